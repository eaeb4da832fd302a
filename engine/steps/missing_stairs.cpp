#include "engine/steps/missing_stairs.hpp"

#include "engine/play/actor.hpp"
#include "engine/steps/stairs.hpp"

namespace karst {
namespace {

/// By steps over the bare floor. It is `origin` if there is no other.
Point farthest_among(const Grid& cells, Point origin, const Walkable& floor) {
    DistanceField field;
    field.measure(floor.cells(), origin, floor.movement());
    Point farthest = origin;
    cells.for_each_cell([&](Point cell) { farthest = field.at(cell) > field.at(farthest) ? cell : farthest; });
    return farthest;
}

/// Within a region of plain cells a player can go everywhere. From an entrance they may get farther still.
void move_into_reach(Level& level, bool had_entrance, bool had_exit, Walkable& floor, Play& play) {
    OwnWalkable plain(floor);
    Grid spare;
    play::find_plain(level, plain.cells, spare);
    if (had_entrance) {
        const std::vector<Point> entrances = std::exchange(level.entrances, {level.entrances[0]});
        play.look_at(level, floor);
        if (const Grid* reached = play.reached())
            level.exits = {farthest_among(plain.cells &= *reached, entrances[0], floor)};
        level.entrances = entrances;
    } else if (!had_exit) {
        place_farthest_stairs(level, plain.view);
    } else if (plain.cells.at(level.exits[0])) {
        level.entrances = {plain.view.flood(level.exits[0]).cell};
    }
}

/// Both stand on the ground, as far apart as jumps allow.
void add_from_side(Level& level, Walkable& floor) {
    Actor actor(floor);
    actor.look_at(level, floor);
    Grid cells;
    const auto farthest_from = [&](Point stair, bool backwards) {
        actor.find_reached({&stair, 1}, backwards, cells);
        return farthest_among(cells &= actor.side().held(), stair, floor);
    };
    if (level.entrances.empty() && level.exits.empty())
        level.entrances = {farthest_among(actor.side().held(), floor.from_probe().cell, floor)};
    if (level.exits.empty()) level.exits = {farthest_from(level.entrances[0], false)};
    if (level.entrances.empty()) level.entrances = {farthest_from(level.exits[0], true)};
}

} // namespace

Fault add_missing_stairs(Level& level, Walkable& floor, Play& play) {
    if (level.legend().terms.side && floor.area() > 0) {
        add_from_side(level, floor);
        return Fault::none;
    }
    const bool had_entrance = !level.entrances.empty();
    const bool had_exit = !level.exits.empty();
    if (had_entrance || had_exit) {
        const Point own = had_entrance ? level.entrances[0] : level.exits[0];
        level.add(level.floor().at(own) ? floor.flood(own).cell : own, had_entrance ? Mark::exit() : Mark::entrance());
    } else if (const Fault fault = place_farthest_stairs(level, floor); fault != Fault::none) {
        return fault;
    }
    play.look_at(level, floor);
    if (play.has_obstacles() && play.judge(true) == Play::Result::cannot_win)
        move_into_reach(level, had_entrance, had_exit, floor, play);
    return Fault::none;
}

} // namespace karst
