#pragma once

#include "engine/search/regions.hpp"

namespace karst {

/// Whether the passable cells round `cell` form one unbroken arc, so that any way through it can go round it.
bool has_bypass(const Grid& passable, Point cell);

/// Tells whether clearing one cell has cut a region apart. It looks at ever larger windows round the cell, so it costs
/// as much as the way round or the piece cut off, and not as much as the map.
class CutFinder {
public:
    /// Whether the set neighbours of `cell`, which is clear, lie in more than one region.
    bool parts_neighbours(const Grid& cells, Point cell, bool join_corners, const Backend& backend);

private:
    /// Copies and labels whole words round the cell, and returns their place in the map.
    Rect label_window(const Grid& cells, Rect wanted, bool join_corners, const Backend& backend);
    /// Takes those out of `sides_` that touch an edge of the window beyond which the map goes on.
    void drop_open_sides(Rect window, Rect map);

    Grid window_;
    Regions regions_;
    std::vector<std::uint32_t> sides_; ///< the neighbours' regions in the window
};

} // namespace karst
