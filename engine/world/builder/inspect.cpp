#include "engine/world/builder/inspect.hpp"

#include "engine/sweep/pipeline.hpp"
#include "engine/world/builder/stitcher.hpp"
#include "engine/world/reader.hpp"

namespace karst {
namespace {

/// Reads only what it needs of the recipe, so that later kinds of step do not stand in the way.
bool recipe_joins_corners(const WorldHead& head, const std::string& path) {
    const Setting recipe = parse_toml(head.recipe, path + " (its recipe)");
    const Setting* movement = recipe.find("movement");
    const std::string* name = movement != nullptr ? movement->as<std::string>() : nullptr;
    return name != nullptr && *name == "8-way";
}

struct Auditor {
    explicit Auditor(const std::string& path) : reader(path) {}

    WorldReader reader;
    Outliner outliner;
    Grid cells;
};

struct TileAudit {
    std::optional<Outline> outline; ///< nothing if the tile is damaged
    std::vector<std::int64_t> marks;
};

} // namespace

WorldAudit audit_world(const std::string& path, int threads, const Backend& backend, const TileProgress& report) {
    const WorldHead head = WorldReader(path).head();
    const bool join_corners = recipe_joins_corners(head, path);
    Census census(head.tiling, join_corners);
    WorldAudit audit;
    run_in_order<TileAudit>(
        0, head.tiling.count(), threads, [&] { return std::make_unique<Auditor>(path); },
        [&](Auditor& auditor, int tile, TileAudit& result) {
            try {
                const Level& level = auditor.reader.read_tile(tile);
                auditor.outliner.begin(level.floor(), join_corners, backend);
                result = {auditor.outliner.finish(), {}};
                for (const Mark mark : level.legend().marks()) {
                    level.cells_of(mark, auditor.cells);
                    result.marks.push_back(backend.count(auditor.cells));
                }
            } catch (const DamagedTile&) {
                result = {};
            }
        },
        [&](int tile, const TileAudit& result) {
            if (!result.outline)
                audit.damaged_tiles.push_back(tile);
            else if (audit.damaged_tiles.empty())
                census.add(tile, *result.outline);
            audit.marks.resize(std::max(audit.marks.size(), result.marks.size()));
            for (std::size_t i = 0; i < result.marks.size(); ++i) audit.marks[i] += result.marks[i];
            report(tile + 1);
        });
    audit.totals = census.totals();
    return audit;
}

} // namespace karst
