// The metrics of shape, counts and routes against their definitions, and the legends that name them.

#include "engine/core/text.hpp"
#include "engine/recipe/inspector.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

#include <gmock/gmock.h>
#include <set>

namespace karst::test {
namespace {

/// Calls visit(movement's key, movement, floor) for random floors.
template <class Visit> void for_each_floor(Visit visit) {
    for (const char* movement : {"4-way", "8-way", "8-way-no-cutting"})
        for (unsigned seed = 0; seed < 40; ++seed) {
            SCOPED_TRACE(concat(movement, " seed ", seed));
            Grid floor = random_grid(seed % 8 == 0 ? 70 : 3 + static_cast<int>(seed % 11),
                                     3 + static_cast<int>(seed % 6), 45 + static_cast<int>(seed * 7 % 55), seed);
            floor.fill({1, 1, 2, 1}, true);
            visit(concat("movement = '", movement, "'\n"), floor);
        }
}

int reference_islands(const Grid& floor) {
    const Grid rock = grid_where(floor.width(), floor.height(), [&](Point cell) { return !floor.at(cell); });
    const ReferenceRegions patches = reference_regions(rock, Movement::eight_way);
    std::set<int> on_edge;
    for (const Point cell : all_cells(rock))
        if (rock.at(cell) && !rock.bounds().grown(-1).contains(cell)) on_edge.insert(patches.region[cell]);
    return static_cast<int>(patches.areas.size() - on_edge.size());
}

TEST(Metrics, OfShapeEqualTheirDefinitions) {
    for_each_floor([](const std::string& keys, const Grid& floor) {
        const Recipe rules = rules_of(keys);
        Level level;
        level.edit_floor() = floor;
        const Metrics metrics = Inspector(rules, {}, rules.all_metrics()).judge(level).metrics;
        int diameter = 0;
        int edge_cells = 0;
        floor.for_each_cell([&](Point cell) {
            const Cells distances = reference_distances(floor, cell, rules.movement);
            diameter = std::max(diameter, distances[first_greatest(distances)]);
            edge_cells += floor.bounds().grown(-1).contains(cell) ? 0 : 1;
        });
        EXPECT_EQ(metrics[Metric::diameter], diameter);
        EXPECT_EQ(metrics[Metric::edge_cells], edge_cells);
        EXPECT_EQ(metrics[Metric::islands], reference_islands(floor));
    });
}

TEST(Metrics, CountOnlyTheRoomsAndLoopsThatAreStillThere) {
    const auto after = [](std::string_view steps) {
        const Recipe recipe = recipe_of(concat("step = [{use = 'rogue', loops = 1, missing = 0}, ", steps, "]"));
        const Metrics metrics = outcome_of(recipe).verdict.metrics;
        return std::pair(metrics[Metric::rooms].value(), metrics[Metric::loops].value());
    };
    using Counts = std::pair<std::int64_t, std::int64_t>;
    EXPECT_EQ(after("{use = 'keep_largest'}"), Counts(9, 4));
    EXPECT_EQ(after("{use = 'invert'}, {use = 'invert'}"), Counts(9, 4));
    EXPECT_EQ(after("{use = 'noise', walls = 0}"), Counts(0, 0));
    EXPECT_EQ(after("{use = 'invert'}"), Counts(0, 0));
    std::string corner = "{use = 'stamp', at = [0, 0], rows = [";
    for (int y = 0; y < 14; ++y) corner += concat('"', std::string(25, '#'), "\",");
    EXPECT_EQ(after(corner + "]}"), Counts(8, 3));
}

TEST(Legends, ThatAreWrongAreRefusedWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"tile.a.symbol = '~'\ntile.b.symbol = 'x~'", R"(test.toml:3: tile.b.symbol: "~" is already the symbol of a)"},
        {"item.a.symbol = '#'", R"(test.toml:2: item.a.symbol: "#" is already the symbol of wall)"},
        {"tile.a.symbol = 'a'\ntile.a.needs = 'ky'", R"(test.toml:3: tile.a.needs: there is no item "ky")"},
        {"tile.a.spends = true", "test.toml:2: tile.a.spends: has no effect without needs"},
        {"tile.a = { way = 'north' }", "test.toml:2: tile.a.way: expected up, down, left or right"},
        {"tile.a = {}\nitem.a = {}", "test.toml:3: item.a: a tile or a stair has this name already"},
        {"tile.open = {}", "test.toml:2: tile.open: a metric or a reason has this name"},
        {"tile.a = {}\nroute.count_a = { from = 'a', to = 'exit' }", "test.toml:3: route.count_a: a metric"},
        {"route.r = { from = 'boss', to = 'exit' }", "test.toml:2: route.r.from: expected floor, wall"}};
    for (const auto& [tables, cause] : cases)
        EXPECT_THAT(refusal_of("step = [{use = 'noise'}]\n" + tables), ::testing::HasSubstr(cause));
}

TEST(Legends, SurviveBeingResolvedAndReadAgain) {
    const Recipe recipe = recipe_of(concat("step = [{use = 'map', rows = ['<kD~', '.O+>'], put = [['coin', 2, 1]]}]\n",
                                           "route.r = { from = 'coin', to = 'exit' }", test_legend));
    const Recipe again = recipe_of(to_toml(recipe.resolved));
    EXPECT_EQ(to_toml(again.resolved), to_toml(recipe.resolved));
    EXPECT_TRUE(*again.legend == *recipe.legend);
    EXPECT_EQ(level_hash(outcome_of(again).level), level_hash(outcome_of(recipe).level));
    EXPECT_EQ(outcome_of(again).verdict, outcome_of(recipe).verdict);
}

} // namespace
} // namespace karst::test
