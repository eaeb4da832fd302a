#include "engine/play/solve/states/links.hpp"

#include <map>

namespace karst::play {

void Links::find(const Zones& zones, const Tasks& tasks, Budget& budget) {
    zones_ = &zones;
    budget_ = &budget;
    budget.spend(4 * (zones.size() + zones.graph().edge_count()));
    for (std::vector<Node>* list : {&guarded_, &levers_, &exits_, &spare_coins_}) list->clear();
    is_free_.assign(zones.size(), false);
    holding_.assign((zones.size() + 63) / 64, 0);
    for (Node node = 0; node < zones.size(); ++node) {
        const Zone& zone = zones[node];
        if (is_guarded(node) || zone.taken != Zone::no_flag) guarded_.push_back(node);
        if (!zone.is_airborne) set_bit(holding_.data(), node);
        if (zone.is_lever()) levers_.push_back(node);
        if (zone.is_exit) exits_.push_back(node);
        const bool may_be_covered = zones[zone.is_ride ? zones.at(zone.cell) : node].may_hold_crate;
        is_free_[node] = !is_guarded(node) && !may_be_covered && zone.fallback == no_node && holds_only_coins(node);
    }
    find_circuits();
    if (!tasks.to_collect().empty()) choose_spare_coins(tasks);
    list_steps();
}

bool Links::any_holds(const Word* set) const {
    for (std::size_t word = 0; word < holding_.size(); ++word)
        if ((set[word] & holding_[word]) != 0) return true;
    return false;
}

bool Links::is_guarded(Node node) const {
    const Zone& zone = (*zones_)[node];
    return zone.is_lock() || zone.is_bars() || zone.filled != Zone::no_flag || zone.is_corner() ||
           (zone.is_exit && zones_->game().terms().at_once);
}

/// A coin is collected, but opens nothing.
bool Links::holds_only_coins(Node node) const {
    const std::span<const int> keys = zones_->keys_in(node);
    return std::none_of(keys.begin(), keys.end(), [this](int key) { return zones_->game().keys()[key].is_needed; });
}

// The strongly connected components, by Kosaraju's two searches.
void Links::find_circuits() {
    const Graph& graph = zones_->graph();
    seen_.reset(zones_->size());
    finished_.clear();
    for (Node root = 0; root < zones_->size(); ++root) {
        if (!is_free_[root] || !seen_.add(root)) continue;
        for (stack_.assign(1, {root, 0}); !stack_.empty();) {
            const auto [node, next] = stack_.back();
            ++stack_.back().second;
            if (next == graph.from(node).size()) {
                finished_.push_back(node);
                stack_.pop_back();
            } else if (const Node to = graph.from(node)[next].to; is_free_[to] && seen_.add(to)) {
                stack_.emplace_back(to, 0);
            }
        }
    }
    circuit_.assign(zones_->size(), no_circuit);
    for (auto root = finished_.rbegin(); root != finished_.rend(); ++root) {
        if (circuit_[*root] != no_circuit) continue;
        seen_.reset(zones_->size());
        seen_.add(*root);
        seen_.spread([&](Node node) {
            circuit_[node] = *root;
            for (const Node before : graph.into(node))
                if (is_free_[before] && circuit_[before] == no_circuit) seen_.add(before);
        });
    }
}

/// Whether a play may have to pass this zone of a circuit: to come in, to go on, or to pull a lever.
bool Links::is_port(Node node) const {
    const auto is_outside = [&](Node other) { return circuit_[other] != circuit_[node]; };
    const std::span<const Graph::Edge> edges = zones_->graph().from(node);
    const std::span<const Node> entries = zones_->graph().into(node);
    return is_start_[node] || (*zones_)[node].is_lever() || std::any_of(entries.begin(), entries.end(), is_outside) ||
           std::any_of(edges.begin(), edges.end(), [&](const Graph::Edge& edge) { return is_outside(edge.to); });
}

bool Links::joins_ports_without(Node coin, const std::vector<Node>& ports) {
    const auto reaches_all = [&](bool backwards) {
        const auto meet = [&](Node node) {
            return (*zones_)[node].taken != (*zones_)[coin].taken && circuit_[node] == circuit_[coin] &&
                   seen_.add(node);
        };
        seen_.reset(zones_->size());
        meet(ports[0]);
        seen_.spread([&](Node node) {
            budget_->spend(1 + zones_->graph().from(node).size());
            if (backwards)
                for (const Node before : zones_->graph().into(node)) meet(before);
            else
                for (const Graph::Edge& edge : zones_->graph().from(node)) meet(edge.to);
        });
        return std::all_of(ports.begin(), ports.end(), [this](Node port) { return seen_.has(port); });
    };
    return ports.empty() || (reaches_all(false) && reaches_all(true));
}

// Whoever is in a circuit can collect all its coins, so it matters only whether any is left. If one of them can always
// be walked round, it stands for them all. A coin in the air has a zone for each phase, and its flag names it.
void Links::choose_spare_coins(const Tasks& tasks) {
    const Zones& zones = *zones_;
    is_start_.assign(zones.size(), false);
    for (const Zones::Start& start : zones.starts())
        if (start.node != no_node) is_start_[start.node] = true;
    std::map<std::uint32_t, std::vector<Node>> coins;                // by circuit
    std::vector<std::uint32_t> home(zones.flag_count(), no_circuit); // by coin: the circuit of its last zone
    std::vector<bool> is_tied(zones.flag_count());                   // it lies at a port, or in several circuits
    for (const Node node : tasks.to_collect()) {
        const int flag = zones[node].taken;
        if (zones.game().side() != nullptr && zones.graph().into(node).empty() && !is_start_[node]) continue;
        is_tied[flag] = is_tied[flag] || !is_free_[node] || is_port(node) ||
                        (home[flag] != no_circuit && home[flag] != circuit_[node]);
        home[flag] = circuit_[node];
        if (is_free_[node]) coins[circuit_[node]].push_back(node);
    }
    std::map<std::uint32_t, std::vector<Node>> ports;
    for (Node node = 0; node < zones.size(); ++node)
        if (coins.contains(circuit_[node]) && is_port(node)) ports[circuit_[node]].push_back(node);
    std::vector<bool> is_spare(zones.flag_count());
    for (const auto& [circuit, own] : coins) {
        const std::vector<Node>& its_ports = ports[circuit];
        const auto loose = std::find_if(own.rbegin(), own.rend(), [&](Node coin) {
            return !is_tied[zones[coin].taken] && joins_ports_without(coin, its_ports);
        });
        for (const Node coin : own)
            if (loose != own.rend() && zones[coin].taken != zones[*loose].taken) is_spare[zones[coin].taken] = true;
    }
    for (const Node coin : tasks.to_collect()) {
        is_free_[coin] = is_free_[coin] && is_spare[zones[coin].taken];
        if (is_free_[coin]) spare_coins_.push_back(coin);
    }
    find_circuits();
}

void Links::list_steps() {
    const Zones& zones = *zones_;
    first_.assign(1, 0);
    neighbours_.clear();
    borders_.clear();
    is_harmless_ = zones.game().crates().empty();
    for (Node node = 0; node < zones.size(); ++node) {
        for (const Graph::Edge& edge : zones.graph().from(node)) {
            const Zone& to = zones[edge.to];
            const bool is_ride = zones[node].is_ride || to.is_ride; // which cannot be turned back from
            const bool returns = (edge.two_way && !is_ride) || (is_free_[node] && circuit_[node] == circuit_[edge.to]);
            if (!returns || to.is_gate() || to.taken != Zone::no_flag || (to.is_exit && zones.game().terms().at_once))
                borders_.push_back({node, edge.to});
            is_harmless_ = is_harmless_ && returns;
            if (!returns) continue;
            if (neighbours_.size() == first_.back() || neighbours_.back().word != edge.to / 64)
                neighbours_.push_back({0, edge.to / 64});
            neighbours_.back().bits |= Word{1} << (edge.to % 64);
        }
        first_.push_back(static_cast<std::uint32_t>(neighbours_.size()));
    }
    std::sort(borders_.begin(), borders_.end(),
              [](Border a, Border b) { return std::pair(a.to, a.from) < std::pair(b.to, b.from); });
    for (int key = 0; key < zones.key_kinds(); ++key) is_harmless_ = is_harmless_ && !zones.is_contested(key);
    for (const Node lever : levers_) is_harmless_ = is_harmless_ && !zones[lever].is_bars();
    for (const Zones::Start& start : zones.starts())
        is_harmless_ = is_harmless_ && start.node != no_node && !zones[start.node].is_bars();
}

} // namespace karst::play
