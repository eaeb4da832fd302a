#pragma once

#include "engine/metrics/fault.hpp"
#include "engine/play/play.hpp"

namespace karst {

/// Gives a finished level the stairs that it lacks, as far apart as can be, and such that a player gets from one to
/// the other. `floor` views the level's floor, and `play` is used for the questions.
Fault add_missing_stairs(Level& level, Walkable& floor, Play& play);

} // namespace karst
