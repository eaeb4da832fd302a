#pragma once
// Searches that count single steps, by going through every cell in every state.

#include "engine/play/solve/player.hpp"

namespace karst::play {

/// A win of the fewest steps, and of those one with the fewest jumps. There must be one.
Path fewest_steps(const Zones& zones, Zones::Start start, Budget& budget);
/// The same from any start to one of these cells.
Path fewest_steps_to(const Grid& goals, const Zones& zones, Budget& budget);

/// Of the entrances and all further cells that play may start on, the one whose win needs most steps.
/// Each must have a win.
Zones::Start farthest_start(const Zones& zones, Budget& budget);

} // namespace karst::play
