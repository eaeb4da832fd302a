#pragma once
// Combines each cell of a grid with the cell at an offset from it in another grid of the same size.
// Cells outside are clear. An offset goes less than 64 cells sideways.

#include "engine/core/grid.hpp"

namespace karst {

using kernels::Combine;

/// Makes `cells`, which may be `own` but not `other`, the combination of the two.
void combine(Combine how, Grid& cells, const Grid& own, const Grid& other, Point offset);
/// Keeps a cell only if `other` has the cell at this offset from it.
inline void keep_where(Grid& cells, const Grid& other, Point offset) {
    combine(Combine::keep, cells, cells, other, offset);
}
/// Clears a cell if `other` has the cell at this offset from it.
inline void drop_where(Grid& cells, const Grid& other, Point offset) {
    combine(Combine::drop, cells, cells, other, offset);
}
/// Sets a cell if `other` has the cell at this offset from it.
inline void add_where(Grid& cells, const Grid& other, Point offset) {
    combine(Combine::add, cells, cells, other, offset);
}

/// The same with both of the cells that lie a straight `step` away, forwards and backwards.
void combine_beside(Combine how, Grid& cells, const Grid& own, const Grid& other, Point step);

/// Adds the cells that touch a set one, by a side or a corner.
void add_neighbours(Grid& cells, Grid& scratch);
/// Keeps the cells all of whose eight neighbours are set.
void keep_surrounded(Grid& cells, Grid& scratch);
/// Makes `cells` those of `within` that are a straight step from a cell of `from`. Returns whether there are any.
bool find_steps(Grid& cells, const Grid& from, const Grid& within);
/// The same, but `cells` also receives those of `own`, which it may be.
bool add_steps(Grid& cells, const Grid& own, const Grid& from, const Grid& within);
/// Keeps the top left corners of the squares that are wholly set.
void keep_corners_of_squares(Grid& cells, int side, Grid& scratch);
/// Makes each set cell the top left corner of a set square.
void grow_into_squares(Grid& cells, int side, Grid& scratch);

/// Makes `cells` a copy of `window` of another grid. The window may reach outside it.
void copy_window(Grid& cells, const Grid& other, Rect window);

[[nodiscard]] bool has_any(const Grid& cells);
/// Within the part of `area` that lies in the grid.
[[nodiscard]] inline bool has_any(const Grid& cells, Rect area) {
    Word any = 0;
    const auto look = [&](std::ptrdiff_t word, Word mask) { any |= cells.words()[word] & mask; };
    if (area.width <= 64) [[likely]]
        cells.for_each_word_of(area, look);
    else
        for (int y = std::max(area.y, 0); any == 0 && y < std::min(area.bottom(), cells.height()); ++y)
            cells.for_each_word_of({area.x, y, area.width, 1}, look);
    return any != 0;
}
[[nodiscard]] inline bool has_all(const Grid& cells, Rect area) {
    Word missing = 0;
    cells.for_each_word_of(area, [&](std::ptrdiff_t word, Word mask) { missing |= ~cells.words()[word] & mask; });
    return missing == 0;
}

} // namespace karst
