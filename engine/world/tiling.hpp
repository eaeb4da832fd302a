#pragma once

#include "engine/level/windows.hpp"

#include <algorithm>
#include <string>

namespace karst {

inline constexpr int max_world_tiles = 1 << 22;
inline constexpr int default_tile_side = 1024;
inline constexpr int max_tile_side = 4096;

/// A world cut into squares, numbered in reading order. Those at the right and bottom edges may be cut short.
struct Tiling {
    int width = 0;
    int height = 0;
    int side = default_tile_side; ///< a multiple of 64, so that tiles begin on words

    /// Throws Error if a size is out of range. Nothing else may be called on such a tiling.
    void require_sound() const;

    [[nodiscard]] Rect bounds() const { return {0, 0, width, height}; }
    [[nodiscard]] int columns() const { return (width + side - 1) / side; }
    [[nodiscard]] int rows() const { return (height + side - 1) / side; }
    [[nodiscard]] int count() const { return columns() * rows(); }
    [[nodiscard]] Rect area(int tile) const;
    /// "tile 5 (1024x1024 cells at 1024,2048)"
    [[nodiscard]] std::string describe(int tile) const;

    /// Calls visit(tile) for each tile that a window within the world touches.
    template <class Visit> void for_each_tile(Rect window, Visit visit) const {
        for (int row = window.y / side; row * side < window.bottom(); ++row)
            for (int column = window.x / side; column * side < window.right(); ++column)
                visit(row * columns() + column);
    }

    friend bool operator==(const Tiling&, const Tiling&) = default;
};

/// Gathers a window: add(tile, level) adds each tile that it touches. Throws Error if the window leaves the world, or
/// is larger than a level can be.
template <class Add>
Level level_of_window(const Tiling& tiling, const std::shared_ptr<const Legend>& legend, Rect window, Add add) {
    require_inside(window, tiling.bounds());
    require_level_size(window);
    Level level;
    level.set_legend(legend);
    level.reset(window.width, window.height);
    tiling.for_each_tile(window, [&](int tile) { add(tile, level); });
    sort_items(level);
    return level;
}

} // namespace karst
