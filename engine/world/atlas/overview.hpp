#pragma once

#include "engine/formats/draw/image.hpp"
#include "engine/world/atlas/things.hpp"

namespace karst {

struct OverviewOptions {
    int scale = 1; ///< a pixel stands for a square of so many cells a side
    int threads = 1;
    bool paints_items = false;
    bool goes_on_after_damage = false; ///< a damaged tile then counts as solid wall, instead of throwing DamagedTile
    TileProgress report{};             ///< counts the tiles that the window touches
};

struct Overview {
    /// Each pixel is shaded by its square's share of floor. Where the square's top left cell has a further tile, or an
    /// item that is to be painted, the pixel takes that colour instead.
    Image picture;
    std::vector<Places> things; ///< by kind, each in reading order
    std::vector<int> damaged_tiles;
};

/// Reads every tile of a window once, in little memory.
Overview world_overview(const WorldSource& world, Rect window, const OverviewOptions& options);

} // namespace karst
