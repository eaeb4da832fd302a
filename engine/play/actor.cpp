#include "engine/play/actor.hpp"

#include "engine/core/shifts.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {

void Actor::look_at(const Level& level, Walkable& floor, int size, std::span<const Mark> passed, const Grid* avoided) {
    view_ = find_places(level, size, passed, avoided) ? &own_.view : &floor;
    moves_.begin(places(), floor.movement());
    add_one_way_cells(level, size);
    const std::optional<Body>& body = level.legend().terms.side;
    is_from_side_ = body.has_value();
    if (!body) return;
    moves_.expect_questions();
    side_.begin(level, play::FloorStack::alone(), moves_, *body, size);
}

/// Returns false, and leaves own_ alone, if they are the level's floor.
bool Actor::find_places(const Level& level, int size, std::span<const Mark> passed, const Grid* avoided) {
    const auto stops = [&](const Item& item) {
        return level.blocks(item) && std::find(passed.begin(), passed.end(), Mark::item(item.kind)) == passed.end();
    };
    const int tall = size == 1 ? level.legend().terms.tall() : 1;
    if (size == 1 && avoided == nullptr && !play::limits_room(level, tall) &&
        std::none_of(level.items.begin(), level.items.end(), stops))
        return false;
    play::find_room(level, play::FloorStack::alone(), tall, own_.cells, spare_);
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

/// Calls meet(place, steps) for each from which one with no steps left gets there.
template <class Meet> void Actor::search_back_from_side(std::span<const Point> to, Meet meet) {
    play::SpotSet seen;
    seen.reset(places(), side_.phases());
    std::vector<std::pair<play::Spot, int>> met;
    for (const Point place : to)
        if (seen.add({place})) met.emplace_back(play::Spot{place}, 0);
    for (std::size_t next = 0; next < met.size(); ++next) {
        const auto [spot, steps] = met[next];
        if (spot.phase == 0) meet(spot.cell, steps);
        for (const Point step : directions) {
            const Point from = spot.cell - step;
            if (!places().has(from) || !moves_.allows(from, step)) continue;
            const std::optional<play::Phase> phase = side_.before(spot, step);
            if (phase && seen.add({from, *phase})) met.emplace_back(play::Spot{from, *phase}, steps + 1);
        }
    }
}

const std::vector<int>& Actor::distances_to_nearest(std::span<const Point> from, std::span<const Point> to) {
    if (!moves_.has_rules() && !is_from_side_) return view_->distances_to_nearest(from, to);
    const auto steps_from = [this](Point place) -> int& {
        return steps_by_cell_[static_cast<std::size_t>(place.y) * places().width() + place.x];
    };
    steps_by_cell_.assign(places().bounds().area(), -1);
    for (const Point place : to) steps_from(place) = 0;
    const auto meet = [&](Point place, int steps) {
        steps_from(place) = steps;
        return play::CellSearch::Answer::go_on;
    };
    is_from_side_ ? search_back_from_side(to, meet) : void(search_.run(moves_, to, true, meet));
    nearest_.resize(from.size());
    std::transform(from.begin(), from.end(), nearest_.begin(), steps_from);
    return nearest_;
}

void Actor::find_reached(std::span<const Point> ends, bool backwards, Grid& reached) {
    if (is_from_side_) {
        jumps_.begin(side_, view_->backend(), backwards ? play::Jumps::Aim::backwards : play::Jumps::Aim::forwards);
        jumps_.add_seeds(ends);
        reached = jumps_.spread();
        return;
    }
    reached.reset(places().width(), places().height());
    for (const Point place : ends) reached.set(place, places().at(place));
    moves_.expect_questions();
    search_.run(moves_, ends, backwards, [&](Point met, int /*steps*/) {
        reached.set(met);
        return play::CellSearch::Answer::go_on;
    });
}

void Actor::find_cave(Point place, Grid& cave) {
    if (places().at(place))
        cave = view_->region_of(place);
    else
        cave.reset(places().width(), places().height());
}

void Actor::keep_survived(Grid& places) {
    jumps_.begin(side_, view_->backend(), play::Jumps::Aim::backwards);
    jumps_.add_seeds(side_.held());
    places &= jumps_.spread();
}

} // namespace karst
