#pragma once
// A level's rooms and links record what steps dug. These bring the record up to what later steps have left.

#include "engine/level/level.hpp"

namespace karst {

/// Forgets the first rooms and links, whose map is gone.
void drop_first(Level& level, std::size_t rooms, std::size_t links);

/// Forgets the rooms that have no floor left and the links that are walled up, and marks anew which links close loops.
void drop_filled_in(Level& level);

} // namespace karst
