#pragma once
// What would otherwise take a reading of every tile. A file keeps it in one record: see docs/reference/formats.md.

#include "engine/world/atlas/overview.hpp"

namespace karst {

struct WorldSummary {
    std::vector<Places> things;       ///< by kind
    std::string png;                  ///< an overview of the whole world at summary_scale(), without its items
    std::vector<int> damaged_tiles{}; ///< those that it had to do without. A stored summary has none
};

/// The least power of two, from 64, that gives at most 2048 pixels a side.
int summary_scale(const Tiling& tiling);

/// Reads every tile. Sets the scale of the options itself.
WorldSummary summarize(const WorldSource& world, OverviewOptions options);

std::string summary_payload(const WorldSummary& summary);

/// Nothing if the world is made on demand, its file is older than version 3, or the record is damaged.
std::optional<WorldSummary> stored_summary(const WorldSource& world);

/// All things of a kind in reading order, if that takes no search: a file lists the rare ones, and a recipe knows where
/// it has put its entrance and its counted stamps.
std::optional<std::vector<Point>> known_places(const WorldSource& world, std::size_t kind);

} // namespace karst
