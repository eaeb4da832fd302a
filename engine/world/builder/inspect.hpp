#pragma once
// Checking every tile of a finished world, in parallel and in little memory.

#include "engine/core/backend.hpp"
#include "engine/world/atlas/source.hpp"

namespace karst {

struct WorldAudit {
    std::vector<int> damaged_tiles;
    WorldTotals totals;              ///< counted from the stored cells; meaningless if a tile is damaged
    std::vector<std::int64_t> marks; ///< likewise: the count of each of Legend::marks()
};

/// Reads and labels every tile. Throws Error if the file's head or trailer is unsound.
WorldAudit audit_world(const std::string& path, int threads, const Backend& backend, const TileProgress& report);

} // namespace karst
