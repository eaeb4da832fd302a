#include "engine/play/solve/key_search.hpp"

namespace karst::play {

void KeySearch::look_at(const Game& game, const Backend& backend, std::int64_t budget) {
    game_ = &game;
    allowance_ = budget;
    budget_.stop = backend.stop;
    zones_.build(game, backend);
    exits_.resize(zones_.size());
    for (Node node = 0; node < zones_.size(); ++node) exits_[node] = zones_[node].is_exit;
}

// The share for the level's size keeps a huge but simple level from being undecided.
void KeySearch::refill_budget(std::size_t passes_over_cells) {
    constexpr std::int64_t passes_over_graph = 32;
    const std::int64_t size =
        passes_over_graph * static_cast<std::int64_t>(zones_.size() + zones_.graph().edge_count()) +
        static_cast<std::int64_t>(passes_over_cells) * game_->passable().bounds().area();
    budget_.left = allowance_ + (allowance_ >= default_search_budget ? size : 0);
}

void KeySearch::start_at(std::size_t entrance) {
    chokepoints_.draw(zones_, zones_.start(entrance), budget_);
    start_.begin(zones_, chokepoints_.start());
}

Play::Result KeySearch::judge_from(std::size_t entrance, bool looks_for_soft_locks, std::size_t& winnable) {
    start_at(entrance);
    safety_.prepare(chokepoints_);
    const bool is_proved = safety_.is_past_drops(start_.place()) && safety_.proves(start_);
    if (!is_proved) {
        wins_.aim(chokepoints_, exits_);
        if (!wins_.succeeds(start_)) return Play::Result::cannot_win;
    }
    ++winnable;
    if (is_proved || !looks_for_soft_locks) return Play::Result::safe;
    std::optional<std::vector<Node>> stops =
        soft_locks_.find(chokepoints_, start_, safety_, wins_, SoftLockSearch::Order::quickest);
    if (!stops) return Play::Result::safe;
    fatal_stops_ = std::move(*stops);
    return Play::Result::soft_lock;
}

KeySearch::Judgement KeySearch::judge(bool allow_soft_locks) {
    refill_budget();
    judged_.reset(zones_.size());
    Judgement worst;
    std::size_t winnable = 0;
    for (std::size_t entrance = 0; entrance < game_->starts().size(); ++entrance) {
        if (zones_.start(entrance) == no_node) return {Play::Result::cannot_win, entrance, false};
        if (!judged_.add(zones_.start(entrance))) continue;
        Play::Result result = Play::Result::undecided;
        try {
            result = judge_from(entrance, !allow_soft_locks && worst.result != Play::Result::soft_lock, winnable);
        } catch (const OutOfBudget&) { // NOLINT(bugprone-empty-catch): the result stays undecided
        }
        if (result > worst.result) worst = {result, entrance};
    }
    worst.is_winnable = winnable == judged_.nodes().size();
    return worst;
}

std::optional<std::pair<std::size_t, std::int64_t>> KeySearch::longest_solution() try {
    constexpr std::size_t passes = 16;
    refill_budget(passes);
    shortest_.prepare(*game_, zones_);
    const std::span<const Point> entrances = game_->starts();
    std::pair<std::size_t, std::int64_t> longest{0, -1};
    for (std::size_t entrance = 0; entrance < entrances.size(); ++entrance) {
        start_at(entrance);
        if (const std::int64_t steps = shortest_.search(chokepoints_, entrances[entrance], exits_);
            steps > longest.second)
            longest = {entrance, steps};
    }
    return longest;
} catch (const OutOfBudget&) {
    return std::nullopt;
}

Walkthrough KeySearch::told(std::vector<Point> cells, bool wins) const {
    std::vector<Walkthrough::Event> events = events_along(*game_, zones_, cells);
    return {std::move(cells), std::move(events), wins};
}

std::optional<Walkthrough> KeySearch::solution() try {
    if (const auto longest = longest_solution()) {
        budget_.left = INT64_MAX; // this repeats a search that has ended
        start_at(longest->first);
        shortest_.search(chokepoints_, game_->starts()[longest->first], exits_);
        return told(shortest_.cells(), true);
    }
    refill_budget();
    start_at(0);
    wins_.aim(chokepoints_, exits_);
    wins_.succeeds(start_);
    return told(walk_by(*game_, zones_, 0, wins_.stops(start_), true), true);
} catch (const OutOfBudget&) {
    return std::nullopt;
}

Walkthrough KeySearch::fatal_play(std::size_t entrance) {
    constexpr std::int64_t work_for_a_short_play = 2'000'000;
    budget_.left = INT64_MAX;
    start_at(entrance);
    safety_.prepare(chokepoints_);
    wins_.aim(chokepoints_, exits_);
    std::vector<Node> stops = fatal_stops_;
    try {
        budget_.left = work_for_a_short_play;
        stops =
            soft_locks_.find(chokepoints_, start_, safety_, wins_, SoftLockSearch::Order::fewest_moves).value_or(stops);
    } catch (const OutOfBudget&) { // NOLINT(bugprone-empty-catch): the play that the verdict found will do
    }
    std::vector<Point> cells = walk_by(*game_, zones_, entrance, stops, false);

    // The last stretch may lose before it arrives, by another drop than the one that the search took.
    try {
        refill_budget();
        State state = start_;
        for (std::size_t step = 1; step < cells.size(); ++step) {
            const Node node = zones_.at(cells[step]);
            if (node == state.place()) continue;
            Move{node}.make(zones_, state);
            if (!wins_.succeeds(state)) cells.resize(step + 1);
        }
    } catch (const OutOfBudget&) { // NOLINT(bugprone-empty-catch): the play loses all the same
    }
    return told(std::move(cells), false);
}

// One play that opens every gate that it can. In most levels that gets everywhere.
void KeySearch::visit_greedily(std::vector<bool>& visited) {
    greedy_.fill(chokepoints_, greedy_state_ = start_);
    for (std::size_t before = 0; std::exchange(before, greedy_.zones().size()) != greedy_.zones().size();)
        for (std::size_t next = 0; next < greedy_.gates().size(); budget_.spend(1)) // opening adds more
            if (const Node gate = greedy_.gates()[next++]; greedy_.can_move_to(gate)) greedy_.open(gate);
    for (const Node node : greedy_.zones()) visited[node] = true;
}

bool KeySearch::find_reached(std::size_t first, std::size_t end, const Grid& wanted, Grid& reached) {
    refill_budget();
    std::vector<bool> visited(zones_.size());
    std::vector<bool> goals(zones_.size());
    wanted.for_each_cell([&](Point cell) {
        if (game_->passable().at(cell)) goals[zones_.at(cell)] = true;
    });
    bool is_exact = true;
    judged_.reset(zones_.size());
    try {
        for (std::size_t entrance = first; entrance < end; ++entrance) {
            if (zones_.start(entrance) == no_node || !judged_.add(zones_.start(entrance))) continue;
            start_at(entrance);
            visit_greedily(visited);
            for (bool goes_on = true; goes_on;) {
                bool any_left = false;
                for (const Node node : chokepoints_.order()) {
                    goals[node] = goals[node] && !visited[node];
                    any_left = any_left || goals[node];
                }
                if (any_left) wins_.aim(chokepoints_, goals);
                goes_on = any_left && wins_.succeeds(start_, &visited);
            }
        }
    } catch (const OutOfBudget&) {
        is_exact = false;
    }
    reached.reset(wanted.width(), wanted.height());
    wanted.for_each_cell(
        [&](Point cell) { reached.set(cell, game_->passable().at(cell) && visited[zones_.at(cell)]); });
    for (std::size_t entrance = first; entrance < end; ++entrance)
        if (zones_.start(entrance) != no_node) reached.set(game_->starts()[entrance]);
    return is_exact;
}

} // namespace karst::play
