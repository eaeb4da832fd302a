#pragma once
// A recipe as passes over a world's tiles. Steps that look only nearby run on a tile and a halo round it. A step that
// needs whole regions ends its pass with a survey, and the next pass begins by carrying out what was decided.

#include "engine/recipe/chunks.hpp"
#include "engine/world/builder/tunnels.hpp"

namespace karst {

struct Survey {
    enum class Kind : std::uint8_t { none, count, prune, link };
    Kind kind = Kind::none;
    std::optional<std::int64_t> least_area{}; ///< for prune: fill_small's; nothing for keep_largest
    Brush brush{};                            ///< for link

    [[nodiscard]] bool decides() const { return kind == Kind::prune || kind == Kind::link; }
};

struct Pass {
    Tiling tiling;
    std::vector<NearbyStep> steps{}; ///< of the recipe, which must outlive the pass
    int halo = 0;                    ///< how far the steps look, all told
    Survey survey{};
    bool is_last_to_dig = false;    ///< so an item that lies in rock after it stays buried
    bool leaves_one_region = false; ///< so they need not be counted

    /// Neighbours in a row share a window where the halo between them would cost more than the memory for that.
    [[nodiscard]] int tiles_a_window() const { return 24 * halo > tiling.side ? 2 : 1; }
};

/// Stairs and items, that is, so that it leaves tiles and regions as they are.
bool only_adds_things(const Step& step);

/// The last pass has tiles of `tile_side`. Throws an Error that names whatever cannot be done tile by tile.
std::vector<Pass> plan_passes(const Recipe& recipe, int tile_side, int link_side);

} // namespace karst
