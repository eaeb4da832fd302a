// Stairs, items, metrics and checks.

#include "engine/core/text.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

#include <gtest/gtest.h>
#include <set>

namespace karst::test {
namespace {

Outcome on_map(std::string_view rows, std::string_view steps = "", std::string_view rest = "", std::uint64_t seed = 1) {
    return outcome_of(recipe_of(concat("step = [", map_step(rows), ',', steps, "]\n", rest)), seed);
}

std::string reasons_in(const Outcome& outcome) { return reasons_of(outcome.verdict); }

TEST(Terrain, SmallStepsDoWhatTheySay) {
    EXPECT_EQ(rows_of(on_map("..#...#....", "{use = 'fill_small', below = 3}").level), "###...#....");
    EXPECT_EQ(rows_of(on_map("..#..#.", "{use = 'keep_largest'}").level), "..#####");
    EXPECT_EQ(rows_of(on_map("####/#.##/####", "{use = 'invert'}, {use = 'border'}").level), "####/##.#/####");
    EXPECT_EQ(rows_of(on_map(".#/#.", "{use = 'keep_largest'}", "movement = '8-way'").level), ".#/#.");
}

TEST(Checks, BoundsAreInclusiveAndAllAreReported) {
    const auto with_floor = [](int cells) {
        return reasons_in(on_map(std::string(cells, '.') + std::string(100 - cells, '#'), "",
                                 "check.open = {min = 0.35, max = 0.57}"));
    };
    EXPECT_EQ(with_floor(34), "open.min");
    EXPECT_EQ(with_floor(35), "");
    EXPECT_EQ(with_floor(57), "");
    EXPECT_EQ(with_floor(58), "open.max");
    EXPECT_EQ(reasons_in(on_map("<.>#.", "", "check = {regions.max = 1, exit_ratio.min = 0.5}")),
              "regions.max exit_ratio.min");
}

TEST(Checks, SolidRockIsRejected) {
    EXPECT_EQ(reasons_in(outcome_of(recipe_of("step = [{use = 'noise', walls = 1}]"))), "no_floor");
    for (const char* step : {"keep_largest", "link", "stairs"})
        EXPECT_EQ(reasons_in(on_map("##", concat("{use = '", step, "'}"))), "no_floor");
}

TEST(Movement, ACornerIsAWayOnlyIfItMayBeCut) {
    EXPECT_EQ(reasons_in(on_map("<#/#>")), "exit_unreachable");
    EXPECT_EQ(reasons_in(on_map("<#/#>", "", "movement = '8-way-no-cutting'")), "exit_unreachable");
    EXPECT_EQ(on_map("<#/#>", "", "movement = '8-way'").verdict.metrics[Metric::exit_distance], 1);
    EXPECT_EQ(on_map("<../..#/#.>", "", "movement = '8-way-no-cutting'").verdict.metrics[Metric::exit_distance], 3);
    EXPECT_EQ(reasons_in(on_map("<%>")), "exit_unreachable");
}

TEST(Stairs, FarthestBreaksTiesInReadingOrder) {
    EXPECT_EQ(rows_of(on_map(".../.../...", "{use = 'stairs'}").level), "<../.../..>");
    EXPECT_EQ(rows_of(on_map("...#./#####/#####", "{use = 'stairs'}").level), ">.<#./#####/#####");
}

TEST(Stairs, RandomOnesAreTwoCellsOfTheLargestRegion) {
    std::set<std::string> seen;
    for (std::uint64_t seed = 0; seed < 60; ++seed)
        seen.insert(rows_of(on_map("..#...", "{use = 'stairs', place = 'random'}", "", seed).level));
    EXPECT_EQ(seen, (std::set<std::string>{"..#<>.", "..#<.>", "..#><.", "..#.<>", "..#>.<", "..#.><"}));
    EXPECT_EQ(reasons_in(on_map("#.", "{use = 'stairs', place = 'random'}")), "no_room_for_stairs");
}

TEST(Stairs, AWalledUpExitIsUnreachable) {
    EXPECT_EQ(reasons_in(on_map(".../.<./..>", "{use = 'border'}")), "exit_unreachable");
}

TEST(Metrics, DeadEndsHaveOneNeighbour) {
    EXPECT_EQ(on_map("#.###/...#./#.###").verdict.metrics[Metric::dead_ends], 4);
    EXPECT_EQ(on_map(std::string(130, '.')).verdict.metrics[Metric::dead_ends], 2);
}

TEST(Metrics, WaysOnFromACaveLeaveTheSquareRoundTheEntrance) {
    EXPECT_EQ(on_map("....<....>").verdict.metrics[Metric::entrance_exits], 2);
    EXPECT_EQ(on_map("....<....>/..........").verdict.metrics[Metric::entrance_exits], 2);
    EXPECT_EQ(on_map("...#<....>").verdict.metrics[Metric::entrance_exits], 1);
    EXPECT_EQ(on_map("#<.>#").verdict.metrics[Metric::entrance_exits], 0);
}

TEST(Metrics, WaysOnFromARoomAreItsDoors) {
    const Recipe recipe = recipe_of("rogue", {"rogue.loops=1", "rogue.missing=0"});
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Outcome outcome = outcome_of(recipe, seed);
        const Level& level = outcome.level;
        const Rect room = *std::find_if(level.rooms.begin(), level.rooms.end(),
                                        [&](Rect r) { return r.contains(*level.entrance()); });
        EXPECT_EQ(outcome.verdict.metrics[Metric::entrance_exits],
                  std::count_if(level.links.begin(), level.links.end(),
                                [&](const Link& link) { return room.contains(link.from) || room.contains(link.to); }));
        EXPECT_EQ(outcome.verdict.metrics[Metric::rooms], 9);
        EXPECT_EQ(outcome.verdict.metrics[Metric::loops], 4);
    }
}

TEST(Items, TakeExactlyTheFreeCellsWithTheDetour) {
    EXPECT_EQ(rows_of(on_map("<.>#./...#.", "{use = 'items', count = 4}").level), "<t>#./ttt#.");
    const Outcome outcome = on_map("<.>/.../...", "{use = 'items', name = 'Key', count = 3, min_detour = 3}, {use = "
                                                  "'items', name = 'kit', count = 3, min_detour = 1}");
    EXPECT_EQ(rows_of(outcome.level), "<.>/iii/kkk");
    EXPECT_EQ(outcome.verdict.metrics[Metric::item_detour], 2);
    EXPECT_EQ(reasons_in(on_map("<../.../..>", "{use = 'items', count = 100}")), "no_room_for_items");
    EXPECT_EQ(reasons_in(on_map("<../.../..>", "{use = 'items', min_detour = 1}")), "no_room_for_items");
}

TEST(Items, DetoursEqualTheReference) {
    for (const std::string movement : {"4-way", "8-way", "8-way-no-cutting"}) {
        const Recipe recipe = recipe_of("roguelike", {"movement=" + movement});
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            const Outcome outcome = outcome_of(recipe, seed);
            const Level& level = outcome.level;
            const Cells from = reference_distances(level.floor(), *level.entrance(), recipe.movement);
            const Cells to = reference_distances(level.floor(), *level.exit(), recipe.movement);
            int least = INT32_MAX;
            for (const Item& item : level.items)
                least = std::min(least, from[item.at] + to[item.at] - from[*level.exit()]);
            EXPECT_GE(least, 6);
            EXPECT_EQ(outcome.verdict.metrics[Metric::item_detour], least);
            EXPECT_EQ(outcome.verdict.metrics[Metric::exit_distance], from[*level.exit()]);
        }
    }
}

TEST(Items, BlockingOnesCutNothingOff) {
    EXPECT_EQ(reasons_in(on_map("#<...>#", "{use = 'items', blocks = true}")), "no_room_for_items");
    EXPECT_EQ(reasons_in(on_map("<../.#./..>", "{use = 'items', blocks = true}")), "");
    const Recipe recipe = recipe_of("step = [{use = 'rogue', loops = 0.8}, {use = 'stairs'}, {use = 'items', count = "
                                    "20}, {use = 'items', name = 'rock', count = 300, blocks = true}]");
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Outcome outcome = outcome_of(recipe, seed);
        Grid passable = outcome.level.floor();
        for (const Item& item : outcome.level.items) passable.set(item.at, item.kind == 0);
        EXPECT_EQ(reference_regions(passable).areas.size(), 1U);
        EXPECT_EQ(outcome.verdict.metrics[Metric::items_unreachable], 0);
    }
}

} // namespace
} // namespace karst::test
