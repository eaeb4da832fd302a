#include "engine/play/movement/zones.hpp"
#include "engine/core/disjoint_sets.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace karst::play {

void Zones::build(const Game& game, const Backend& backend) {
    game_ = &game;
    mark_cells();
    plain_ = game.passable();
    plain_ -= marked_;
    regions_.label(plain_, joins_corners(game.moves().movement()), backend);
    zones_.assign(regions_.count(), {});
    join_locks();
    add_marked_zones();
    list_keys();
    graph_.clear();
    for (const MarkedCell& mark : marks_)
        if (mark.node != no_node) add_steps(mark);
    add_starts_and_goals();
    graph_.finish(size());
    if (chain_loose_keys()) graph_.finish(size());
}

bool Zones::any_can_shut() const {
    return std::any_of(uses_.begin(), uses_.end(), [](KeyUse use) { return use.by_door && use.by_gate; });
}

std::uint32_t Zones::mark_at(Point cell) const {
    const std::size_t word = static_cast<std::size_t>(cell.y) * marked_.stride() + (cell.x >> 6);
    return marks_before_[word] + count_bits(marked_.words()[word] & ((Word{1} << (cell.x & 63)) - 1));
}

void Zones::mark_cells() {
    marked_ = game_->moves().ruled();
    for (const Game::Pickup& pickup : game_->pickups()) marked_.set(pickup.at);
    marks_before_.resize(marked_.word_count());
    const Word* words = std::as_const(marked_).words();
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < marks_before_.size(); ++i) {
        marks_before_[i] = count;
        if (words[i] != 0) count += count_bits(words[i]);
    }
    marks_.clear();
    marked_.for_each_cell([&](Point cell) { marks_.push_back({cell, game_->rule_at(cell)}); });
    for (const Game::Pickup& pickup : game_->pickups()) ++marks_[mark_at(pickup.at)].keys;
}

// A lock opens as a whole, but keys, blocking items and limits on steps cut it into several zones.
void Zones::join_locks() {
    lock_of_.resize(marks_.size());
    std::iota(lock_of_.begin(), lock_of_.end(), 0U);
    zone_of_ = lock_of_;
    const auto is_bare = [this](const MarkedCell& mark) {
        return mark.keys == 0 && game_->passable().at(mark.cell) && !mark.rule->limits_steps();
    };
    for (std::uint32_t mark = 0; mark < marks_.size(); ++mark) {
        if (marks_[mark].needs() == Game::no_key) continue;
        for (const Point back : {Point{-1, 0}, Point{0, -1}}) {
            if (!marked_.has(marks_[mark].cell + back)) continue;
            const std::uint32_t other = mark_at(marks_[mark].cell + back);
            if (marks_[other].rule != marks_[mark].rule) continue;
            unite(lock_of_.data(), mark, other);
            if (is_bare(marks_[mark]) && is_bare(marks_[other])) unite(zone_of_.data(), mark, other);
        }
    }
}

void Zones::add_marked_zones() {
    flag_count_ = 0;
    uses_.assign(key_kinds(), {});
    first_of_lock_.assign(marks_.size(), no_node);
    std::uint32_t keys = 0;
    for (std::uint32_t mark = 0; mark < marks_.size(); ++mark) {
        if (!game_->passable().at(marks_[mark].cell)) continue;
        Node& node = marks_[find_root(zone_of_.data(), mark)].node;
        if (node == no_node) {
            node = static_cast<Node>(size());
            Zone zone{.needs = marks_[mark].needs(), .first_key = keys, .end_key = keys};
            if (marks_[mark].keys > 0) zone.taken = flag_count_++;
            if (zone.is_lock()) add_lock(mark, zone);
            zones_.push_back(zone);
            keys += marks_[mark].keys;
        }
        marks_[mark].node = node;
    }
    keys_.resize(keys);
}

void Zones::add_lock(std::uint32_t mark, Zone& zone) {
    const bool spends = marks_[mark].rule->spends;
    (spends ? uses_[zone.needs].by_gate : uses_[zone.needs].by_door) = true;
    Node& first = first_of_lock_[find_root(lock_of_.data(), mark)];
    if (first == no_node) {
        first = static_cast<Node>(size());
        if (spends) zone.opened = flag_count_++;
    } else {
        zone.opened = zones_[first].opened;
        zone.is_whole_lock = zones_[first].is_whole_lock = false;
    }
}

void Zones::list_keys() {
    for (const Game::Pickup& pickup : game_->pickups()) keys_[zones_[at(pickup.at)].end_key++] = pickup.key;
}

void Zones::add_steps(const MarkedCell& mark) {
    for (const Point step : game_->moves().steps()) {
        const Point beside = mark.cell + step;
        if (!game_->passable().has(beside)) continue;
        const Node other = at(beside);
        const bool leads_out = game_->moves().allows(mark.cell, step);
        if (leads_out) graph_.add(mark.node, other);
        if (game_->moves().allows(beside, Point{} - step)) graph_.add(other, mark.node);
        // Regions are 4-connected under this movement, and leave out the diagonal steps past keys.
        if (leads_out && step.x != 0 && step.y != 0 && !joins_corners(game_->moves().movement())) {
            const Node across = at({beside.x, mark.cell.y});
            const Node along = at({mark.cell.x, beside.y});
            graph_.add(across, along);
            graph_.add(along, across);
        }
    }
}

// A player who starts on a lock has not opened it, so that start is a zone of its own with no way back.
void Zones::add_starts_and_goals() {
    for (const Point exit : game_->goals())
        if (game_->passable().at(exit)) zones_[at(exit)].is_exit = true;
    starts_.clear();
    for (const Point entrance : game_->starts()) {
        Node start = game_->passable().at(entrance) ? at(entrance) : no_node;
        if (start != no_node && zones_[start].is_lock()) {
            zones_[start].is_whole_lock = false;
            const Zone lock = zones_[start];
            start = static_cast<Node>(size());
            zones_.push_back({.taken = lock.taken, .first_key = lock.first_key, .end_key = lock.end_key});
            for (const Point step : directions)
                if (game_->moves().allows(entrance, step)) graph_.add(start, at(entrance + step));
        }
        starts_.push_back(start);
    }
}

// Like keys that lie in one region and lead nowhere can be taken in any order, and only their number matters. They
// are rewired as one dead-end row, which has n + 1 states instead of 2^n. Each can be walked to over those before it.
bool Zones::chain_loose_keys() {
    if (keys_.size() <= static_cast<std::size_t>(key_kinds())) return false;
    std::vector<int> kind(size(), Game::no_key);
    for (const MarkedCell& mark : marks_)
        if (mark.keys == 1 && !game_->moves().ruled().at(mark.cell) && !zones_[mark.node].is_exit)
            kind[mark.node] = keys_in(mark.node)[0];
    for (const Node start : starts_)
        if (start != no_node) kind[start] = Game::no_key;

    std::vector<bool> is_loose(size());
    std::vector<bool> is_seen(size());
    std::map<std::pair<Node, int>, Node> row_ends;
    std::vector<std::pair<Node, Node>> rows;
    NodeSet heap; // like keys that touch each other
    for (Node first = regions_.count(); first < size(); ++first) {
        if (kind[first] == Game::no_key || is_seen[first] || graph_.from(first).empty()) continue;
        const Node region = graph_.from(first).front().to;
        if (region >= regions_.count()) continue;
        bool leads_on = false;
        heap.reset(size());
        heap.add(first);
        heap.spread([&](Node key) {
            is_seen[key] = true;
            for (const Graph::Edge& edge : graph_.from(key))
                if (kind[edge.to] == kind[first])
                    heap.add(edge.to);
                else
                    leads_on = leads_on || edge.to != region;
            for (const Node before : graph_.into(key))
                leads_on = leads_on || (before != region && kind[before] != kind[first]);
        });
        if (leads_on) continue;
        Node& end = row_ends.try_emplace({region, kind[first]}, region).first->second;
        for (const Node key : heap.nodes()) {
            is_loose[key] = true;
            rows.emplace_back(std::exchange(end, key), key);
        }
    }
    graph_.remove_nodes_edges([&](Node node) { return is_loose[node]; });
    for (const auto& [before, key] : rows) {
        graph_.add(before, key);
        graph_.add(key, before);
    }
    return !rows.empty();
}

} // namespace karst::play
