#include "engine/play/zone_play.hpp"

#include "engine/play/solve/fewest_steps.hpp"
#include "engine/play/solve/teller.hpp"

namespace karst::play {

void ZonePlay::look_at(const Game& game, const Backend& backend, std::int64_t budget) {
    allowance_ = budget;
    budget_.stop = backend.stop;
    longest_.reset();
    has_zones_ = zones_.build(game, backend);
    solver_ = game.method() == Game::Method::keys ? static_cast<Solver*>(&keys_) : &states_;
    if (has_zones_) solver_->look_at(zones_, budget_);
}

// The share for the level's size keeps a huge but simple level from being undecided.
void ZonePlay::refill_budget(std::size_t passes_over_cells) {
    constexpr std::int64_t passes_over_graph = 32;
    const std::int64_t size =
        passes_over_graph * static_cast<std::int64_t>(zones_.size() + zones_.graph().edge_count()) +
        static_cast<std::int64_t>(passes_over_cells) * zones_.game().phases() * zones_.marked().bounds().area();
    budget_.left = allowance_ + (allowance_ >= default_search_budget ? size : 0);
}

ZonePlay::Judgement ZonePlay::judge(bool allow_soft_locks) {
    if (!has_zones_) return {Play::Result::undecided, 0, false};
    refill_budget();
    asked_.reset(zones_.size());
    Judgement worst;
    for (std::size_t start = 0; start < zones_.starts().size(); ++start) {
        const Node node = zones_.starts()[start].node;
        if (node != no_node && !asked_.add(node)) continue;
        bool wins = false;
        try {
            wins = node != no_node && solver_->can_win(start);
            if (!wins) return {Play::Result::cannot_win, start, false};
            if (!allow_soft_locks && worst.result != Play::Result::soft_lock && solver_->can_get_stuck(start))
                worst = {Play::Result::soft_lock, start, worst.is_winnable};
        } catch (const OutOfBudget&) {
            worst.result = std::max(worst.result, Play::Result::undecided);
            worst.is_winnable = worst.is_winnable && wins;
        }
    }
    return worst;
}

/// Of the start that needs most steps.
const ZonePlay::Solution& ZonePlay::longest_solution() {
    if (!longest_) longest_ = find_longest_solution();
    return *longest_;
}

ZonePlay::Solution ZonePlay::find_longest_solution() try {
    constexpr std::size_t passes = 16;
    refill_budget(passes);
    if (zones_.game().further_starts() != nullptr) {
        const Zones::Start start = farthest_start(zones_, budget_);
        return std::pair(start, fewest_steps(zones_, start, budget_));
    }
    std::pair<Zones::Start, Path> longest;
    for (std::size_t start = 0; start < zones_.starts().size(); ++start)
        if (Path path = solver_->shortest_win(start); path.size() > longest.second.size())
            longest = {zones_.starts()[start], std::move(path)};
    return longest;
} catch (const OutOfBudget&) {
    return std::nullopt;
}

std::optional<std::int64_t> ZonePlay::solution_length() {
    const Solution& longest = longest_solution();
    return longest ? std::optional(std::ssize(longest->second) - 1) : std::nullopt;
}

std::optional<std::int64_t> ZonePlay::jumps_of_solution() {
    const Solution& longest = longest_solution();
    if (!longest) return std::nullopt;
    const Path& path = longest->second;
    std::int64_t jumps = 0;
    for (std::size_t step = 1; step < path.size(); ++step)
        jumps += zones_.game().side()->begins_jump(path[step - 1].to, path[step].entered) ? 1 : 0;
    return jumps;
}

Walkthrough ZonePlay::play_into(const Grid& traps) {
    budget_.left = INT64_MAX;
    const Path path = fewest_steps_to(traps, zones_, budget_);
    return tell(zones_, {path[0].to, zones_.at(path[0].to)}, path, false);
}

std::optional<Walkthrough> ZonePlay::solution() try {
    if (const Solution& longest = longest_solution()) return tell(zones_, longest->first, longest->second, true);
    if (zones_.game().method() == Game::Method::jumps) return std::nullopt;
    refill_budget();
    return tell(zones_, zones_.starts()[0], solver_->some_win(0), true);
} catch (const OutOfBudget&) {
    return std::nullopt;
}

Walkthrough ZonePlay::fatal_play(std::size_t start) {
    refill_budget();
    return tell(zones_, zones_.starts()[start], solver_->fatal_play(start), false);
}

bool ZonePlay::visit(std::span<const WishedCell> wishes) {
    wishes_.clear();
    for (const WishedCell& wish : has_zones_ ? wishes : wishes.first(0))
        for (Phase phase = 0; phase < zones_.phases_of(zones_.at(wish.cell)); ++phase)
            wishes_.push_back({zones_.at_spot({wish.cell, phase}), wish.group});
    return visit_wished(std::nullopt);
}

bool ZonePlay::plainly_visits_all() {
    return visit({}) && std::find(visited_.begin(), visited_.end(), false) == visited_.end();
}

bool ZonePlay::visit_all(std::optional<std::size_t> start) {
    wishes_.clear();
    for (Node node = 0; node < zones_.size(); ++node)
        if (!zones_[node].is_ride && !zones_[node].is_corner()) wishes_.push_back({node, node});
    return visit_wished(start);
}

bool ZonePlay::visit_wished(std::optional<std::size_t> start) try {
    visited_.assign(zones_.size(), false);
    if (!has_zones_) return false;
    refill_budget();
    asked_.reset(zones_.size());
    for (std::size_t one = start.value_or(0); one < (start ? *start + 1 : zones_.starts().size()); ++one) {
        const Node node = zones_.starts()[one].node;
        if (node == no_node || !asked_.add(node)) continue;
        solver_->visit(one, wishes_, visited_);
    }
    return true;
} catch (const OutOfBudget&) {
    return false;
}

// A start on a lock is a zone of its own.
bool ZonePlay::has_visited(Point cell) const {
    if (!zones_.game().passable().has(cell)) return false;
    const Node node = zones_.at(cell);
    const auto starts_here = [&](const Zones::Start& start) {
        return start.cell == cell && start.node != no_node && visited_[start.node];
    };
    for (Phase phase = 0; phase < zones_.phases_of(node); ++phase)
        if (visited_[zones_.at_spot({cell, phase})]) return true;
    return zones_[node].is_lock() && std::any_of(zones_.starts().begin(), zones_.starts().end(), starts_here);
}

void ZonePlay::find_visited(Grid& cells) {
    const Grid& passable = zones_.game().passable();
    cells.reset(passable.width(), passable.height());
    if (!has_zones_) return;
    passable.for_each_cell([&](Point cell) { cells.set(cell, has_visited(cell)); });
    if (zones_.game().side() != nullptr) zones_.add_air_round(visited_, cells);
}

void ZonePlay::find_cut_off(Grid& cells) {
    find_visited(cells);
    asked_.reset(zones_.size());
    for (Node node = 0; node < zones_.size(); ++node)
        if (zones_[node].is_exit || !zones_.game().terms().needs_exit) asked_.add(node);
    asked_.spread([this](Node node) {
        for (const Node before : zones_.graph().into(node)) asked_.add(before);
    });
    zones_.game().passable().for_each_cell([&](Point cell) {
        if (asked_.has(zones_.at(cell))) cells.set(cell, false);
    });
}

} // namespace karst::play
