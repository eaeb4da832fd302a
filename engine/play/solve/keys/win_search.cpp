#include "engine/play/solve/keys/win_search.hpp"

#include <algorithm>

namespace karst::play {

void WinSearch::aim(const Chokepoints& chokepoints, const std::vector<bool>& goals) {
    chokepoints_ = &chokepoints;
    goals_ = &goals;
    gates_.weigh(chokepoints, goals);
    states_.clear();
    known_.clear();
}

/// Whether both its sides are in reach already, so that opening it gains nothing.
bool WinSearch::is_idle(Node gate) const {
    const Zones& zones = chokepoints_->zones();
    const std::span<const Graph::Edge> edges = zones.graph().from(gate);
    return zones[gate].is_whole_lock && zones.keys_in(gate).empty() && !(*goals_)[gate] &&
           edges.size() == zones.graph().into(gate).size() &&
           std::all_of(edges.begin(), edges.end(),
                       [this](const Graph::Edge& edge) { return edge.two_way && reach_.has(edge.to); });
}

/// Takes every key in reach, and opens each gate that gives its key back. Neither can lose a win: the player ends up
/// with no fewer keys, more open gates, and the same way back.
void WinSearch::settle() {
    reach_.fill(*chokepoints_, state_);
    for (std::size_t before = 0; before != reach_.zones().size();) {
        before = reach_.zones().size();
        chokepoints_->budget().spend(reach_.gates().size());
        for (std::size_t next = 0; next < reach_.gates().size();) // opening adds more
            if (const Node gate = reach_.gates()[next++]; gates_.refunds(gate) && reach_.can_move_to(gate))
                reach_.open(gate);
    }
}

Node WinSearch::goal_in_reach() const {
    const auto goal =
        std::find_if(reach_.zones().begin(), reach_.zones().end(), [this](Node node) { return (*goals_)[node]; });
    return goal != reach_.zones().end() ? *goal : no_node;
}

void WinSearch::add_moves(std::uint32_t number) {
    for (const Node drop : reach_.drops())
        if (reach_.can_move_to(drop)) open_.push_back({number, {drop, false}});
    for (const Node gate : reach_.gates())
        if (reach_.can_move_to(gate) && !gates_.is_useless(gate) && !is_idle(gate))
            open_.push_back({number, {gate, true}});
}

bool WinSearch::succeeds(const State& from, std::vector<bool>* visited) {
    ++search_;
    state_ = from;
    for (open_.assign(1, {}); !open_.empty();) {
        last_ = open_.back();
        open_.pop_back();
        if (last_.from != States::none) {
            states_.load(last_.from, state_);
            last_.move.make(chokepoints_->zones(), state_);
        }
        settle();
        if (visited != nullptr)
            for (const Node node : reach_.zones()) (*visited)[node] = true;
        bool wins = goal_in_reach() != no_node;
        if (!wins) {
            // Idle gates are stored as open. Then states that differ only in which of two gates side by side was
            // paid for are one.
            for (const Node gate : reach_.gates())
                if (is_idle(gate)) state_.set(chokepoints_->zones()[gate].opened);
            const auto [number, is_new] = states_.add(state_, chokepoints_->budget());
            if (is_new) known_.emplace_back();
            wins = known_[number].wins;
            if (!wins && known_[number].search != search_) {
                known_[number] = {last_, search_};
                add_moves(number);
            }
        }
        if (!wins) continue;
        for (std::uint32_t number = last_.from; number != States::none; number = known_[number].reached_by.from)
            known_[number].wins = true;
        return true;
    }
    return false;
}

std::vector<Node> WinSearch::stops(const State& from) {
    std::vector<Move> moves;
    for (Step step = last_; step.from != States::none; step = known_[step.from].reached_by) moves.push_back(step.move);
    std::vector<Node> stops;
    for (state_ = from;; moves.pop_back()) {
        const State before = state_;
        settle();
        const Node goal = goal_in_reach();
        for (const Node node : reach_.zones()) {
            const Zone& zone = chokepoints_->zones()[node];
            if (node == goal || before.has_keys_left(zone) || before.is_closed_gate(zone)) stops.push_back(node);
            if (node == goal) return stops;
        }
        stops.push_back(moves.back().to);
        moves.back().make(chokepoints_->zones(), state_);
    }
}

} // namespace karst::play
