#pragma once
// A world to look at, whether it lies in a file or is made on demand.

#include "engine/core/stop.hpp"
#include "engine/recipe/recipe.hpp"
#include "engine/world/format.hpp"

namespace karst {

/// Some cells of a world.
struct WorldPart {
    const Level& cells;
    Point corner;
    std::string_view sketch{}; ///< if there is one, it stands for the terrain, and `cells` has only stairs and items
};

struct WorldSource {
    /// Gives at least those cells of the tile that lie in the window. They are valid until its next call.
    using Reader = std::function<WorldPart(int tile, Rect window)>;

    WorldHead head;
    std::shared_ptr<const Legend> legend;
    std::function<Reader()> new_reader; ///< for one thread. Any may call it
    std::string file{};                 ///< empty if the cells are made on demand
    /// Then, by kind of thing: the few areas in which it may lie, unless that is anywhere.
    std::vector<std::optional<std::vector<Rect>>> areas{};
    /// While the world is being built: a tile's payload, which lives in the buffer. Threads may ask at once.
    std::function<std::string_view(int tile, std::string& buffer)> payload{};
};

/// Throws Error if the file's head or trailer is unsound. Its readers throw DamagedTile.
WorldSource stored_world(const std::string& path);
/// As by a ChunkMaker with these arguments, and throws as that does.
WorldSource made_world(Recipe recipe, std::uint64_t seed, std::optional<int> attempt);

/// Throws Error if the window leaves the world, or is larger than a level can be.
Level read_window(const WorldSource& world, Rect window, const StopFlag* stop = nullptr);

/// Called after each tile, from one thread at a time.
using TileProgress = std::function<void(int done)>;

} // namespace karst
