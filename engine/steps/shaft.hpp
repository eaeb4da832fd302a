#pragma once
// Stairs that line up from floor to floor.

#include "engine/steps/step.hpp"

namespace karst {

/// Draws the cells of a floor's stairs from seed and floor alone: its exit is the next floor's entrance.
Shaft draw_shaft(const ShaftRoom& room, std::uint64_t seed, int floor);

/// A stair that lies elsewhere than the shaft to the floor above or below, if both floors have one.
std::optional<Point> stair_off_shaft(const Level& level, const ShaftRoom& room, const Attempt& attempt, int floors);

/// Makes the cell plain floor, and digs the shortest tunnel from it to `region` that spares all protected cells and
/// a border of this width. Returns false if there is none. `region` may be null, and must not be the level's floor.
bool dig_shaft(Point cell, const Grid* region, int border, StepContext& context);

} // namespace karst
