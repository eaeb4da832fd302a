#pragma once
// Searches that count single steps, by going through every cell in every state.

#include "engine/play/solve/player.hpp"

namespace karst::play {

/// A win of the fewest steps. There must be one.
Path fewest_steps(const Zones& zones, Zones::Start start, Budget& budget);

/// Of the entrances and all further cells that play may start on, the one whose win needs most steps.
/// Each must have a win.
Zones::Start farthest_start(const Zones& zones, Budget& budget);

} // namespace karst::play
