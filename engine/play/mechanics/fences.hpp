#pragma once

#include "engine/level/legend.hpp"
#include "engine/play/rule.hpp"

namespace karst {

/// The tile that is like a walkable `tile`, with a fence on these sides too. If the legend lacks it, it gains it.
/// Throws Error if it is full.
Tile fenced_tile(Legend& legend, Tile tile, play::StepSet sides);

} // namespace karst
