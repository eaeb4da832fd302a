#pragma once

#include "engine/world/builder/builder.hpp"
#include "engine/world/reader.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

namespace karst::test {

/// `steps` are inline tables, each followed by a comma.
inline Recipe world_recipe(int width, int height, const std::string& steps, std::vector<std::string> overrides = {}) {
    overrides.insert(overrides.end(), {"width=" + std::to_string(width), "height=" + std::to_string(height)});
    return recipe_of("step = [" + steps + "]\n", overrides);
}

/// The same with some tiles and items to use.
inline Recipe furnished_recipe(int width, int height, const std::string& steps) {
    return world_recipe(width, height, steps,
                        {"tile.water.symbol='~'", "tile.water.walk=false", "tile.moss.symbol=','",
                         "item.gem.symbol='*'", "item.rock.symbol='O'", "item.rock.blocks=true"});
}

inline const std::string caves = R"({use="noise", walls=0.48}, {use="automaton", times=4},)";
inline const std::string keep_largest = R"({use="keep_largest"},)";
inline const std::string link_all = R"({use="link"},)";
inline const std::string lakes =
    R"({use="paint", tile="water", on=["floor", "wall"], shape=[{use="noise", walls=0.56}, {use="automaton", rule="R2 >= 13", times=2}]},)";
inline const std::string moss =
    R"({use="paint", tile="moss", shape=[{use="noise", by_depth=[[0, 0.3], [1, 0.7]], strength=0.3, scale=40, octaves=2}, {use="automaton"}]},)";
inline const std::string huts =
    R"({use="stamp", density=0.004, turn=true, on=["floor", "wall", "moss"], rows=["?##~##?", "#..*..#", "#,,,,,,"]},)";
inline const std::string gems = R"({use="items", name="gem", density=0.02, on=["floor", "moss"]},)";

/// The part of a level, as a world or a chunk would give it, made a cell at a time.
inline Level part_of(const Level& whole, Rect window) {
    Level part = whole;
    part.reset(window.width, window.height);
    for (const Point cell : all_cells(part.floor())) part.set_tile(cell, whole.tile_at(cell + window.corner()));
    for (const Item& item : whole.items)
        if (window.contains(item.at)) part.items.push_back({item.kind, item.at - window.corner()});
    for (const Point cell : whole.entrances)
        if (window.contains(cell)) part.add(cell - window.corner(), Mark::entrance());
    for (const Point cell : whole.exits)
        if (window.contains(cell)) part.add(cell - window.corner(), Mark::exit());
    sort_items(part);
    return part;
}

class WorldTest : public InFolder {
protected:
    /// Builds the file "w".
    BuiltWorld build(const Recipe& recipe, const WorldOptions& options) { // NOLINT(modernize-use-nodiscard)
        return WorldBuilder(recipe, options).build(path("w"), [](const WorldProgress&) {});
    }

    [[nodiscard]] Level built_level() const {
        WorldReader reader(path("w"));
        return reader.read_level(reader.head().tiling.bounds());
    }
    [[nodiscard]] Grid built_cells() const { return built_level().floor(); }
};

} // namespace karst::test
