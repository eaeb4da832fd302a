#pragma once

#include "engine/world/builder/passes.hpp"
#include "engine/world/builder/tile_linker.hpp"
#include "engine/world/format.hpp"
#include "engine/world/proof/world_judge.hpp"

namespace karst {

/// Counted in tiles, over all passes of one attempt.
struct WorldProgress {
    int attempt = 0;
    int pass = 0; ///< from 0
    std::int64_t done = 0;
    std::int64_t resumed = 0; ///< the part of `done` that an earlier run left
    std::int64_t total = 0;
};

struct WorldOptions {
    std::uint64_t seed = 0;
    std::optional<int> attempt{}; ///< exactly this one, instead of the first that passes
    int tile_side = default_tile_side;
    int link_side = link_tile_side; ///< changes the tunnels; smaller ones let tests reach many tiles quickly
    int threads = 1;
    Backend backend{};         ///< without an executor
    MetricSet extra_metrics{}; ///< beyond those that the recipe needs
};

struct BuiltWorld : WorldVerdict {
    int attempt = 0;
};

/// Builds the world of a recipe, which must outlive it, at the recipe's size.
class WorldBuilder {
public:
    /// Throws an Error that names whatever cannot be done tile by tile.
    WorldBuilder(const Recipe& recipe, WorldOptions options);

    [[nodiscard]] int passes() const { return static_cast<int>(passes_.size()); }
    /// The file's size, judged from a sample of tiles.
    [[nodiscard]] std::uint64_t estimate_bytes() const;

    /// The file appears whole or not at all. If this ends early in any way, even by `report` throwing, the work so far
    /// stays in WorkFolder::path_for(path), and the next call goes on from there.
    /// `report` is called after each tile, from one thread at a time.
    BuiltWorld build(const std::string& path, const std::function<void(const WorldProgress&)>& report) const;

private:
    [[nodiscard]] WorldHead head(int attempt) const;

    const Recipe& recipe_;
    WorldOptions options_;
    std::vector<Pass> passes_;
};

} // namespace karst
