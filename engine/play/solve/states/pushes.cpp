#include "engine/play/solve/states/pushes.hpp"

#include "engine/search/cut_finder.hpp"

#include <cstdlib>

namespace karst::play {

void Pushes::find(const Zones& zones, Budget& budget) {
    zones_ = &zones;
    const Game& game = zones.game();
    cells_.assign(game.crates().empty() ? 0 : zones.size(), {});
    budget.spend(16 * cells_.size());
    std::size_t places = 0;
    for (Node node = 0; node < cells_.size(); ++node) {
        if (!zones[node].may_hold_crate) continue;
        describe(node);
        ++places;
    }
    are_many_ = places > few_places;
    for (const Game::Thing& crate : game.crates()) cells_[zones.at(crate.at)].disorder = 0;
    needs_every_crate_ = game.to_cover().size() >= game.crates().size();
    if (!game.to_cover().empty() && !cells_.empty()) measure_to_cover(budget);
}

void Pushes::describe(Node node) {
    const Game& game = zones_->game();
    const Zone& zone = (*zones_)[node];
    Cell& cell = cells_[node];
    bool is_stuck = true;
    for (std::size_t way = 0; way < directions.size(); ++way) {
        const Point behind = zone.cell - directions[way];
        const Point onto = zone.cell + directions[way];
        if (!game.pushed_onto().has(onto) || !game.passable().has(behind) ||
            !game.moves().allows(behind, directions[way]))
            continue;
        cell.ways[way] = {zones_->at(behind), zones_->at(onto)};
        is_stuck = false;
    }
    const bool has_way_round = has_bypass(game.passable(), zone.cell);
    cell.is_in_the_open = has_way_round && is_in_the_open(node);
    const auto is_door = [&](Point step) { return game.moves().ruled().has(zone.cell + step); };
    const bool is_at_door = std::any_of(directions.begin(), directions.end(), is_door);
    cell.disorder = zone.is_plate() || zone.needs_crate || is_at_door || (is_stuck && !has_way_round) ? 1 : on_the_move;
}

/// Whether it and all cells round it are ordinary, and all that it leads to is among those.
bool Pushes::is_in_the_open(Node node) const {
    const Game& game = zones_->game();
    const Point cell = (*zones_)[node].cell;
    const auto is_ordinary = [&](Point offset) {
        if (!game.passable().has(cell + offset) || !zones_->marked().at(cell + offset)) return true;
        const Zone& zone = (*zones_)[zones_->at(cell + offset)];
        return zone.rule == nullptr && zone.taken == Zone::no_flag && !(zone.is_exit && game.terms().at_once);
    };
    const auto is_stair = [cell](const Game::Flight& flight) { return flight.from == cell || flight.to == cell; };
    return is_ordinary({}) && std::all_of(directions.begin(), directions.end(), is_ordinary) &&
           std::all_of(diagonals.begin(), diagonals.end(), is_ordinary) &&
           std::none_of(game.flights().begin(), game.flights().end(), is_stair) &&
           std::none_of(zones_->graph().from(node).begin(), zones_->graph().from(node).end(),
                        [&](const Graph::Edge& edge) { return (*zones_)[edge.to].is_corner(); });
}

bool Pushes::keeps_reach(const State& state, Node crate, Node onto) const {
    if (!cells_[crate].is_in_the_open || !cells_[onto].is_in_the_open) return false;
    const Point cell = (*zones_)[crate].cell;
    return std::none_of(state.crates().begin(), state.crates().end(), [&](Node other) {
        if (other == crate || other == no_node) return false;
        const Point apart = (*zones_)[other].cell - cell;
        return std::abs(apart.x) <= 2 && std::abs(apart.y) <= 2;
    });
}

bool Pushes::is_hemmed_in(const State& state, Node crate) const {
    return std::all_of(ways(crate).begin(), ways(crate).end(), [&](const Way& way) {
        return way.onto == no_node || is_useless(way.onto) || crate_on(state, way.onto) != no_crate ||
               crate_on(state, way.behind) != no_crate;
    });
}

// All count as frozen at first. One thaws if some push of it needs no cell of a frozen one.
bool Pushes::find_frozen(const State& state, std::vector<bool>& frozen) const {
    const std::span<const Node> crates = state.crates();
    frozen.resize(crates.size());
    for (std::size_t crate = 0; crate < crates.size(); ++crate) frozen[crate] = crates[crate] != no_node;
    const auto is_taken = [&](Node node) {
        const std::size_t crate = crate_on(state, node);
        return crate != no_crate && frozen[crate];
    };
    const auto is_open = [&](const Way& way) {
        return way.onto != no_node && !is_useless(way.onto) && !is_taken(way.onto) && !is_taken(way.behind);
    };
    for (bool thaws = true; std::exchange(thaws, false);)
        for (std::size_t crate = 0; crate < crates.size(); ++crate)
            if (frozen[crate] && std::any_of(ways(crates[crate]).begin(), ways(crates[crate]).end(), is_open)) {
                frozen[crate] = false;
                thaws = true;
            }
    return std::find(frozen.begin(), frozen.end(), true) != frozen.end();
}

/// Searches backwards along the pushes. steps_of(zone) is where the result goes, and starts as `far`.
template <class Steps> void Pushes::measure_from(std::span<const Node> targets, Steps steps_of) {
    queue_.reset(zones_->size());
    for (const Node target : targets) {
        queue_.add(target);
        steps_of(target) = 0;
    }
    queue_.spread([&](Node node) {
        for (std::size_t way = 0; way < directions.size(); ++way) {
            const Point from = (*zones_)[node].cell - directions[way];
            if (!zones_->game().passable().has(from) || !zones_->marked().at(from)) continue;
            if (const Node before = zones_->at(from); ways(before)[way].onto == node && queue_.add(before))
                steps_of(before) = std::min(steps_of(node) + 1, far - 1);
        }
    });
}

void Pushes::measure_to_cover(Budget& budget) {
    targets_.clear();
    for (Node node = 0; node < zones_->size(); ++node)
        if ((*zones_)[node].needs_crate && (*zones_)[node].may_hold_crate) targets_.push_back(node);
    measure_from(targets_, [this](Node node) -> int& { return cells_[node].to_cover; });
    const std::size_t count = targets_.size() <= most_matched ? targets_.size() : 0;
    budget.spend(4 * count * zones_->size());
    to_target_.assign(count * zones_->size(), far);
    for (std::size_t target = 0; target < count; ++target)
        measure_from({&targets_[target], 1}, [&](Node node) -> int& { return to_target_[node * count + target]; });
}

// Crates that are in place keep their targets, and each of the others takes the nearest that is left.
int Pushes::work_to_cover(std::span<const Node> crates) {
    constexpr int for_each_uncovered = 2;
    constexpr int for_no_way = 12;
    const std::size_t count = to_target_.empty() ? 0 : targets_.size();
    std::uint64_t left = (std::uint64_t{1} << count) - 1;
    int work = 0;
    for (const bool is_in_place : {true, false})
        for (const Node crate : crates) {
            if (crate == no_node || (cells_[crate].to_cover == 0) != is_in_place) continue;
            int least = count > 0 ? far : cells_[crate].to_cover;
            std::uint64_t taken = 0;
            for (std::uint64_t rest = left; rest != 0; rest &= rest - 1)
                if (const int steps = to_target_[crate * count + std::countr_zero(rest)]; steps < least) {
                    least = steps;
                    taken = rest & (~rest + 1);
                }
            if (count > 0 && left == 0) break;
            left &= ~taken;
            work += (least < far ? least : for_no_way) + (is_in_place ? 0 : for_each_uncovered);
        }
    return work;
}

} // namespace karst::play
