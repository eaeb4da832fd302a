#pragma once

#include "engine/play/solve/player.hpp"
#include "engine/play/walkthrough.hpp"

namespace karst::play {

/// Plays a path from a start, and notes what happens in the words of the mechanics.
Walkthrough tell(const Zones& zones, Zones::Start start, const Path& path, bool wins);

} // namespace karst::play
