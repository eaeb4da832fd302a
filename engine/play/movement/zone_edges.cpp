// The steps between zones.

#include "engine/play/movement/zones.hpp"

#include <algorithm>
#include <map>

namespace karst::play {

/// Adds one of the passable `cells` on a floor for each zone that listed_ lacks.
void Zones::list_zones_of(const Grid& cells, int floor, std::vector<Start>& found) {
    for (int y = game_->floors().top(floor); y < std::min(game_->floors().top(floor + 1), cells.height()); ++y)
        cells.for_each_run(y, [&](int begin, int end) {
            for (int x = begin; x < end; ++x) {
                const bool is_like_last = x > begin && plain_.at({x, y}) && plain_.at({x - 1, y});
                if (!is_like_last && listed_.add(at({x, y}))) found.push_back({{x, y}, at({x, y})});
            }
        });
}

bool Zones::add_rides() {
    std::map<std::pair<const Game::RuledCells*, int>, std::vector<Start>> arrivals; // by rule and floor
    std::size_t edges = 0;
    for (const MarkedCell& mark : marks_) {
        if (mark.rule == nullptr || mark.rule->leads_to.empty() || mark.node == no_node) continue;
        const int floor = game_->floors().floor_of(mark.cell);
        const auto [known, is_new] = arrivals.try_emplace({mark.rule, floor});
        if (is_new) {
            listed_.reset(size());
            list_zones_of(mark.rule->arrivals, floor, known->second);
        }
        edges += known->second.size();
        if (edges > most_edges) return false;
        add_ride(mark.node, known->second);
    }
    return true;
}

// The ride asks for what the pad asks for. What lies on the pad is left there.
void Zones::add_ride(Node pad, const std::vector<Start>& arrivals) {
    const auto is_other = [pad](const Start& arrival) { return arrival.node != pad; };
    if (std::none_of(arrivals.begin(), arrivals.end(), is_other)) return;
    zones_[pad].is_whole_lock = false;
    const Zone& own = zones_[pad];
    const Node ride = add_zone({.needs = own.needs,
                                .opened = own.opened,
                                .rule = own.rule,
                                .cell = own.cell,
                                .fallback = pad,
                                .is_airborne = game_->side() != nullptr,
                                .is_ride = true,
                                .is_whole_lock = false});
    zones_[pad].ride = ride;
    for (const Start& arrival : arrivals) {
        if (!is_other(arrival)) continue;
        graph_.add(ride, arrival.node);
        if (!zones_[arrival.node].may_hold_crate) zones_[ride].fallback = no_node;
    }
    if (zones_[ride].fallback != no_node) graph_.add(ride, pad);
}

bool Zones::ends_play(Node node) const {
    return zones_[node].is_exit && game_->terms().at_once && !game_->terms().has_tasks();
}

void Zones::add_edge(Node from, Node to) {
    if (!ends_play(from)) graph_.add(from, to);
}

void Zones::add_steps(const MarkedCell& mark) {
    const FromAbove& moves = game_->moves();
    Node joined = no_node; // both ways, by an earlier step. Most cells lie in the midst of one region
    for (const Point step : moves.steps()) {
        const Point beside = mark.cell + step;
        if (!game_->passable().has(beside)) continue;
        if (step.x != 0 && step.y != 0 && !joins_corners(moves.movement())) {
            if (!moves.allows(mark.cell, step)) continue;
            add_diagonal(mark.cell, beside);
            add_diagonal({beside.x, mark.cell.y}, {mark.cell.x, beside.y});
            continue;
        }
        const Node other = at(beside);
        if (other == joined) continue;
        const bool leads_out = moves.allows(mark.cell, step);
        const bool leads_in = !marked_.at(beside) && moves.allows(beside, Point{} - step);
        if (leads_out) add_edge(mark.node, entered(other));
        if (leads_in) add_edge(other, entered(mark.node));
        if (leads_out && leads_in) joined = other;
    }
}

// Where corners may not be cut, regions are joined by straight steps alone, and a diagonal step could be made as two of
// those. It matters only as a way past keys, or past an exit at which play ends.
void Zones::add_diagonal(Point from, Point to) {
    const std::array<Node, 2> brushed{at({from.x, to.y}), at({to.x, from.y})};
    const auto is_inert = [this](Node node) {
        return zones_[node].taken == Zone::no_flag && !(zones_[node].is_exit && game_->terms().at_once);
    };
    std::array<Node, 2> ends{at(from), at(to)};
    if (zones_[brushed[0]].may_hold_crate || zones_[brushed[1]].may_hold_crate) {
        if (is_inert(brushed[0]) || is_inert(brushed[1])) return;
        const Node corner = add_zone({.brushed = brushed});
        add_edge(corner, ends[1]);
        add_edge(std::exchange(ends[1], corner), corner);
    }
    add_edge(ends[0], ends[1]);
    add_edge(ends[1], ends[0]);
}

// A player who starts on a lock has not opened it, so that start is a zone of its own with no way back.
void Zones::add_starts() {
    starts_.clear();
    for (const Point entrance : game_->entrances()) {
        const auto is_here = [entrance](const Game::Thing& crate) { return crate.at == entrance; };
        Node start = game_->passable().at(entrance) ? at(entrance) : no_node;
        if (start != no_node && zones_[start].may_hold_crate &&
            (zones_[start].filled != Zone::no_flag ||
             std::any_of(game_->crates().begin(), game_->crates().end(), is_here)))
            start = no_node;
        if (start != no_node && zones_[start].is_lock()) {
            zones_[start].is_whole_lock = false;
            const Zone lock = zones_[start];
            start = add_zone({.taken = lock.taken,
                              .first_key = lock.first_key,
                              .end_key = lock.end_key,
                              .rule = lock.rule,
                              .cell = entrance,
                              .is_airborne = lock.is_airborne});
            for (const Point step : directions)
                if (game_->side() == nullptr && game_->moves().allows(entrance, step))
                    add_edge(start, entered(at(entrance + step)));
            for (const Game::Flight& flight : game_->flights())
                if (flight.from == entrance) add_edge(start, at(flight.to));
        }
        starts_.push_back({entrance, start});
    }
    if (game_->further_starts() == nullptr) return;
    listed_.reset(size());
    list_zones_of(*game_->further_starts(), 0, starts_);
}

/// Whether steps lead from two zones with keys to one zone, or from one of them to another.
bool Zones::has_keys_together() {
    listed_.reset(size());
    for (Node node = regions_.count(); node < size(); ++node) {
        if (keys_in(node).empty()) continue;
        if (!listed_.add(node)) return true;
        for (const Graph::Edge& edge : graph_.from(node))
            if (!listed_.add(edge.to)) return true;
    }
    return false;
}

// Like keys that lie in one region and lead nowhere can be taken in any order, and only their number matters. They
// are rewired as one dead-end row, which has n + 1 states instead of 2^n. Each can be walked to over those before it.
bool Zones::chain_loose_keys() {
    if (keys_.size() <= static_cast<std::size_t>(key_kinds()) || !has_keys_together()) return false;
    std::vector<int> kind(size(), Game::none);
    for (const MarkedCell& mark : marks_)
        if (mark.keys == 1 && mark.rule == nullptr && !mark.may_hold_crate && !zones_[mark.node].is_exit)
            kind[mark.node] = keys_in(mark.node)[0];
    for (const Start& start : starts_)
        if (start.node != no_node) kind[start.node] = Game::none;
    for (const Game::Flight& flight : game_->flights()) kind[at(flight.from)] = kind[at(flight.to)] = Game::none;

    std::vector<bool> is_loose(size());
    std::vector<bool> is_seen(size());
    std::map<std::pair<Node, int>, Node> row_ends;
    std::vector<std::pair<Node, Node>> rows;
    NodeSet heap; // like keys that touch each other
    for (Node first = regions_.count(); first < size(); ++first) {
        if (kind[first] == Game::none || is_seen[first] || graph_.from(first).empty()) continue;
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
