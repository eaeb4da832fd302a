#pragma once
// The map is made of square pieces. At zoom z a cell is 2^z pixels wide.

#include "engine/world/atlas/overview.hpp"

namespace karst::view {

inline constexpr int piece_pixels = 256;
inline constexpr int least_zoom = -13; ///< at which one piece holds the largest world
inline constexpr int most_zoom = 5;

/// The cells along a piece's side.
constexpr int piece_side(int zoom) { return zoom >= 0 ? piece_pixels >> zoom : piece_pixels << -zoom; }

/// Farther out, reading or making all the cells of a piece would take too long, so it shows only samples.
int least_whole_zoom(const WorldSource& world);

/// The picture has no stairs or items, and ends with the world. A piece of samples has no list of things either.
Overview draw_piece(const WorldSource& world, int zoom, Point corner);

} // namespace karst::view
