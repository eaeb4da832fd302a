#pragma once
// Work on many tiles of a finished world, in parallel and in little memory.

#include "engine/core/backend.hpp"
#include "engine/formats/draw/image.hpp"
#include "engine/recipe/recipe.hpp"
#include "engine/world/format.hpp"

namespace karst {

/// Called after each tile, from one thread at a time.
using TileProgress = std::function<void(int done)>;

struct WorldAudit {
    std::vector<int> damaged_tiles;
    WorldTotals totals;              ///< counted from the stored cells; meaningless if a tile is damaged
    std::vector<std::int64_t> marks; ///< likewise: the count of each of Legend::marks()
};

/// Reads and labels every tile. Throws Error if the file's head or trailer is unsound.
WorldAudit audit_world(const std::string& path, int threads, const Backend& backend, const TileProgress& report);

/// A world that can be looked at a tile at a time.
struct TileSource {
    /// What it gives is valid until its next call.
    using Reader = std::function<const Level&(int tile)>;

    Tiling tiling;
    std::shared_ptr<const Legend> legend;
    std::function<Reader()> new_reader; ///< for one thread
};

TileSource stored_tiles(const std::string& path);
/// Made on demand, as by a ChunkMaker with these arguments.
TileSource made_tiles(const Recipe& recipe, std::uint64_t seed, std::optional<int> attempt);

/// A picture of a window with a pixel for each square of `scale` cells a side, shaded by its share of floor.
/// Where the square's top left cell has a further tile or an item, the pixel takes its colour instead.
/// Progress counts the tiles that the window touches.
Image world_overview(const TileSource& world, Rect window, int scale, int threads, const TileProgress& report);

} // namespace karst
