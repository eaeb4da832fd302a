#pragma once

#include "engine/world/builder/outline.hpp"
#include "engine/world/format.hpp"

#include <functional>

namespace karst {

/// The outline of a tile, by its number.
using OutlineSource = std::function<Outline(int tile)>;

/// Joins the regions of tiles across their borders by union-find. It takes the world a band (a row of tiles) at a
/// time and forgets each region once that has ended, so memory follows the world's width and not its area.
class Stitcher {
public:
    /// The parts into which a band's nodes fall. Parts below `open` go on, as the first nodes of the next band.
    /// The others are whole regions of the world.
    struct Band {
        std::vector<std::uint32_t> part_of;
        std::uint32_t open = 0;
        std::uint32_t parts = 0;
    };

    Stitcher(const Tiling& tiling, bool join_corners) : tiling_(tiling), reach_(join_corners ? 1 : 0) {}

    /// Takes the tiles in order. Returns the band's number for the tile's node 0.
    std::uint32_t add(int tile, const Outline& outline);
    [[nodiscard]] bool band_is_full() const { return band_is_full_; }
    /// Call it when the band is full. The parts of `held` nodes stay open, even if they end here.
    const Band& close_band(std::span<const std::uint32_t> held = {});

private:
    struct Span {
        int begin;
        int end;
        std::uint32_t node;
    };

    void join(const std::vector<Span>& near, const std::vector<Span>& far);

    Tiling tiling_;
    int reach_;
    bool band_is_full_ = false;
    std::vector<std::uint32_t> parent_;
    std::array<std::vector<Span>, 4> sides_; ///< top and bottom of the band so far; left and right of its last tile
    std::vector<Span> above_;
    Band band_;
};

/// Counts a world's floor and regions from the outlines of its tiles, taken in order.
class Census {
public:
    Census(const Tiling& tiling, bool join_corners) : stitcher_(tiling, join_corners) {}

    void add(int tile, const Outline& outline);
    [[nodiscard]] WorldTotals totals() const { return totals_; }

private:
    Stitcher stitcher_;
    WorldTotals totals_;
};

} // namespace karst
