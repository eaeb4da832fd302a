#pragma once
// A tile's sketch has a byte for each square of its cells, in reading order. From the sketches the builder draws the
// world's overview without unpacking the tiles again.

#include "engine/level/level.hpp"

#include <string>

namespace karst {

inline constexpr int sketch_scale = 64;
/// Up to this, a byte is the square's share of floor. The next stands for tile 0 in its top left cell, and so on; but
/// only further tiles are told.
inline constexpr int lightest_shade = 63;

inline int shade_of(std::int64_t floor, std::int64_t cells) {
    return static_cast<int>((floor * lightest_shade + cells / 2) / cells);
}

/// With the sketch from before some digging, the level need not hold its planes of tiles.
std::string sketch_of(const Level& level, std::string_view before_digging = {});

} // namespace karst
