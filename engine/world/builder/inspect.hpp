#pragma once
// Work on many tiles of a finished world, in parallel and in little memory.

#include "engine/core/backend.hpp"
#include "engine/formats/image.hpp"
#include "engine/world/format.hpp"

namespace karst {

/// Called after each tile, from one thread at a time.
using TileProgress = std::function<void(int done)>;

struct WorldAudit {
    std::vector<int> damaged_tiles;
    WorldTotals totals; ///< counted from the stored cells; meaningless if a tile is damaged
};

/// Reads and labels every tile. Throws Error if the file's head or trailer is unsound.
WorldAudit audit_world(const std::string& path, int threads, const Backend& backend, const TileProgress& report);

/// A picture of a window with a pixel for each square of `scale` cells a side, shaded by its share of floor.
/// Progress counts the tiles that the window touches.
Image world_overview(const std::string& path, Rect window, int scale, int threads, const TileProgress& report);

} // namespace karst
