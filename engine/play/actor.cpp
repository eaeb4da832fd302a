#include "engine/play/actor.hpp"

#include "engine/core/shifts.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {

void Actor::look_at(const Level& level, Walkable& floor, int size, std::span<const Mark> passed, const Grid* avoided) {
    view_ = find_places(level, size, passed, avoided) ? &own_.view : &floor;
    moves_.begin(places(), floor.movement());
    add_one_way_cells(level, size);
}

/// Returns false, and leaves own_ alone, if they are the level's floor.
bool Actor::find_places(const Level& level, int size, std::span<const Mark> passed, const Grid* avoided) {
    const auto stops = [&](const Item& item) {
        return level.blocks(item) && std::find(passed.begin(), passed.end(), Mark::item(item.kind)) == passed.end();
    };
    if (size == 1 && avoided == nullptr && std::none_of(level.items.begin(), level.items.end(), stops)) return false;
    own_.cells = level.floor();
    if (avoided != nullptr) own_.cells -= *avoided;
    for (const Item& item : level.items)
        if (stops(item)) own_.cells.set(item.at, false);
    keep_corners_of_squares(own_.cells, size, spare_);
    return true;
}

// The rule of a cell holds for every place whose square covers it.
void Actor::add_one_way_cells(const Level& level, int size) {
    for (const Tile tile : level.further_tiles()) {
        if (!level.legend()[tile].has_rule()) continue;
        const play::Rule rule = rule_of(level.legend()[tile]);
        if (!rule.limits_steps()) continue;
        level.cells_of(Mark::of(tile), covering_);
        for (const Point inwards : {Point{1, 0}, Point{0, 1}})
            for (int grown = 1; grown < size; ++grown) add_where(covering_, spare_ = covering_, inwards);
        if (has_any(covering_)) moves_.add_rule(covering_, rule);
    }
}

const std::vector<int>& Actor::distances_to_nearest(std::span<const Point> from, std::span<const Point> to) {
    if (!moves_.has_rules()) return view_->distances_to_nearest(from, to);
    const auto steps_from = [this](Point place) -> int& {
        return steps_by_cell_[static_cast<std::size_t>(place.y) * places().width() + place.x];
    };
    steps_by_cell_.assign(places().bounds().area(), -1);
    for (const Point place : to) steps_from(place) = 0;
    search_.run(moves_, to, true, [&](Point place, int steps) {
        steps_from(place) = steps;
        return play::CellSearch::Answer::go_on;
    });
    nearest_.resize(from.size());
    std::transform(from.begin(), from.end(), nearest_.begin(), steps_from);
    return nearest_;
}

void Actor::find_reached(Point place, bool backwards, Grid& reached) {
    reached.reset(places().width(), places().height());
    if (!places().at(place)) return;
    if (!moves_.has_rules()) {
        reached = view_->region_of(place);
        return;
    }
    reached.set(place);
    search_.run(moves_, {&place, 1}, backwards, [&](Point met, int /*steps*/) {
        reached.set(met);
        return play::CellSearch::Answer::go_on;
    });
}

} // namespace karst
