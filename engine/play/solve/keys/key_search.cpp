#include "engine/play/solve/keys/key_search.hpp"

#include "engine/play/solve/fewest_steps.hpp"
#include "engine/play/solve/walker.hpp"

namespace karst::play {

void KeySearch::look_at(const Zones& zones, Budget& budget) {
    zones_ = &zones;
    budget_ = &budget;
    has_prepared_shortest_ = false;
    drawn_from_.reset();
    exits_.resize(zones.size());
    for (Node node = 0; node < zones.size(); ++node) exits_[node] = zones[node].is_exit;
}

// The work counts each time, so that no answer depends on the questions before it.
void KeySearch::start_at(std::size_t start) {
    if (drawn_from_ == start) return budget_->spend(work_of_drawing_);
    drawn_from_.reset();
    const std::int64_t before = budget_->left;
    chokepoints_.draw(*zones_, zones_->starts()[start].node, *budget_);
    start_.begin(*zones_, chokepoints_.start());
    work_of_drawing_ = static_cast<std::size_t>(before - budget_->left);
    drawn_from_ = start;
}

bool KeySearch::can_win(std::size_t start) {
    start_at(start);
    safety_.prepare(chokepoints_);
    is_proved_ = safety_.is_past_drops(start_.place()) && safety_.proves(start_);
    if (is_proved_) return true;
    wins_.aim(chokepoints_, exits_);
    return wins_.succeeds(start_);
}

bool KeySearch::can_get_stuck(std::size_t /*start*/) {
    if (is_proved_) return false;
    std::optional<std::vector<Node>> stops =
        soft_locks_.find(chokepoints_, start_, safety_, wins_, SoftLockSearch::Order::quickest);
    if (stops) fatal_stops_ = std::move(*stops);
    return stops.has_value();
}

Path KeySearch::walk_by(std::size_t start, const std::vector<Node>& stops, bool wins) const {
    Walker walker(*zones_, start, wins);
    for (const Node stop : stops) walker.walk_into(stop);
    if (wins) walker.walk_to_win();
    return walker.finish();
}

Path KeySearch::shortest_win(std::size_t start) {
    if (zones_->game().has_far_steps()) return fewest_steps(*zones_, zones_->starts()[start], *budget_);
    if (!has_prepared_shortest_) shortest_.prepare(zones_->game(), *zones_);
    has_prepared_shortest_ = true;
    start_at(start);
    shortest_.search(chokepoints_, zones_->starts()[start].cell, exits_);
    Path path;
    for (const Point cell : shortest_.cells()) path.push_back({cell, cell});
    return path;
}

Path KeySearch::some_win(std::size_t start) {
    start_at(start);
    wins_.aim(chokepoints_, exits_);
    wins_.succeeds(start_);
    return walk_by(start, wins_.stops(start_), true);
}

Path KeySearch::fatal_play(std::size_t start) {
    constexpr std::int64_t work_for_a_short_play = 2'000'000;
    const std::int64_t allowance = std::exchange(budget_->left, INT64_MAX);
    start_at(start);
    safety_.prepare(chokepoints_);
    wins_.aim(chokepoints_, exits_);
    std::vector<Node> stops = fatal_stops_;
    try {
        budget_->left = work_for_a_short_play;
        stops =
            soft_locks_.find(chokepoints_, start_, safety_, wins_, SoftLockSearch::Order::fewest_moves).value_or(stops);
    } catch (const OutOfBudget&) { // NOLINT(bugprone-empty-catch): the play that the verdict found will do
    }
    Path path = walk_by(start, stops, false);
    try {
        budget_->left = allowance;
        cut_after_fatal_step(path);
    } catch (const OutOfBudget&) { // NOLINT(bugprone-empty-catch): the play loses all the same
    }
    return path;
}

// The last stretch may lose before it arrives, by another drop than the one that the search took.
void KeySearch::cut_after_fatal_step(Path& path) {
    const Player player(*zones_);
    State state = start_;
    for (std::size_t step = 1; step < path.size(); ++step) {
        const Node node = zones_->at(path[step].to);
        player.take(state, path[step - 1].to, path[step]);
        if (node == state.place() && path[step].to == path[step].entered) continue;
        state.set_place(node);
        if (!wins_.succeeds(state)) path.resize(step + 1);
    }
}

// One play that opens every gate that it can. In most levels that gets everywhere.
void KeySearch::visit_greedily(std::vector<bool>& visited) {
    greedy_.fill(chokepoints_, greedy_state_ = start_);
    for (std::size_t before = 0; std::exchange(before, greedy_.zones().size()) != greedy_.zones().size();)
        for (std::size_t next = 0; next < greedy_.gates().size(); budget_->spend(1)) // opening adds more
            if (const Node gate = greedy_.gates()[next++]; greedy_.can_move_to(gate)) greedy_.open(gate);
    for (const Node node : greedy_.zones()) visited[node] = true;
}

void KeySearch::visit(std::size_t start, std::span<const Wish> wishes, std::vector<bool>& visited) {
    start_at(start);
    visit_greedily(visited);
    goals_.assign(zones_->size(), false);
    for (const Wish wish : wishes) goals_[wish.zone] = true;
    for (bool goes_on = true; goes_on;) {
        bool any_left = false;
        for (const Node node : chokepoints_.order()) {
            goals_[node] = goals_[node] && !visited[node];
            any_left = any_left || goals_[node];
        }
        if (any_left) wins_.aim(chokepoints_, goals_);
        goes_on = any_left && wins_.succeeds(start_, &visited);
    }
}

} // namespace karst::play
