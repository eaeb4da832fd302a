#pragma once
// Parts of a world: grids and levels that each have their top left cell at some place in it.

#include "engine/level/level.hpp"

#include <algorithm>

namespace karst {

inline constexpr int max_world_side = 1 << 21;

/// Has no width or no height if the two are apart.
inline Rect overlap(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(std::min(a.right(), b.right()) - x, 0), std::max(std::min(a.bottom(), b.bottom()) - y, 0)};
}

/// Sets the cells of `to` that are set in `from`, the two grids having their top left cells at these places.
void add_cells(const Grid& from, Point from_corner, Grid& to, Point to_corner);

/// The same for floor, tiles, items and stairs. `to` must be blank where the two overlap.
void add_cells(const Level& from, Point from_corner, Level& to, Point to_corner);

/// Makes `to` a copy of a window of the world, as far as `from` holds it.
void copy_cells(const Level& from, Point from_corner, Level& to, Rect window);

/// The cells within `reach` of an area, and further to the left up to a multiple of 32, where noise can begin.
Rect with_halo(Rect area, int reach, Rect world);

/// Throws Error unless the window has cells and lies within the world.
void require_inside(Rect window, Rect world);
/// Throws Error if the window is larger than a level can be.
void require_level_size(Rect window);

/// Puts the items in reading order.
void sort_items(Level& level);

} // namespace karst
