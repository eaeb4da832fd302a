// Paint, doors, mazes, and the options of corridors.

#include "engine/core/shifts.hpp"
#include "tests/support/tiled_levels.hpp"

#include <map>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

TEST(Shifts, EqualTheirDefinitionsRoundTheEdgesOfWords) {
    for (const Point size :
         {Point{1, 1}, Point{63, 3}, Point{64, 4}, Point{65, 5}, Point{130, 4}, Point{130, 9}, Point{700, 4}})
        for (const Point offset : {Point{1, 0}, Point{-1, 1}, Point{0, -2}, Point{63, 0}, Point{-63, 0}, Point{5, 9}}) {
            const Grid own = random_grid(size.x, size.y, 50, 1);
            const Grid other = random_grid(size.x, size.y, 50, 2);
            const auto expect = [&](void (*combine)(Grid&, const Grid&, Point), bool (*rule)(bool, bool)) {
                Grid cells = own;
                combine(cells, other, offset);
                EXPECT_TRUE(cells == grid_where(size.x, size.y,
                                                [&](Point p) { return rule(own.at(p), other.has(p + offset)); }));
            };
            expect(keep_where, [](bool a, bool b) { return a && b; });
            expect(drop_where, [](bool a, bool b) { return a && !b; });
            expect(add_where, [](bool a, bool b) { return a || b; });
        }
}

TEST(Paint, CoversOnlyTheTilesThatOnNames) {
    const auto painted = [](std::string_view keys) {
        return after_steps("#.+.#.", concat("{use = 'paint', shape = [", map_step("....##"), "], ", keys, '}'));
    };
    EXPECT_EQ(painted("tile = 'water'"), "#~+~#.");
    EXPECT_EQ(painted("tile = 'water', on = ['wall', 'door']"), "~.~.#.");
    EXPECT_EQ(painted("tile = 'floor', on = 'wall'"), "..+.#.");
}

TEST(Paint, DrownsNoStairAndNoItem) {
    EXPECT_EQ(after_steps(".<$>.", "{use = 'paint', tile = 'water', shape = [{use = 'invert'}]}"), "~<$>~");
}

TEST(Paint, LeavesOutOnlyThePatchThatCuts) {
    EXPECT_EQ(after_steps("......./.......", concat("{use = 'paint', tile = 'water', keep_connected = true, shape = [",
                                                    map_step("#.##.##/#.#####"), "]}")),
              "....~../.......");
}

TEST(Paint, KeepsEveryRegionWholeUnderEachMovement) {
    for (const std::string_view movement : all_movements) {
        const Recipe recipe = small_recipe("{use = 'noise', walls = 0.35}, {use = 'paint', tile = 'water', "
                                           "keep_connected = true, shape = [{use = 'noise', walls = 0.7}]}",
                                           movement);
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            const std::vector<Level> stages = stages_of(recipe, seed);
            const ReferenceRegions before = reference_regions(stages[1].floor(), recipe.movement);
            const ReferenceRegions after = reference_regions(stages[2].floor(), recipe.movement);
            std::map<int, int> became;
            for (const Point cell : set_cells(stages[2].floor()))
                ASSERT_EQ(became.emplace(before.region[cell], after.region[cell]).first->second, after.region[cell])
                    << movement << ' ' << seed;
            EXPECT_GT(set_cells(cells_named(stages[2], "water")).size(), 10U);
        }
    }
}

TEST(Paint, EachShapeHasItsOwnRandomNumbers) {
    const Level level = stages_of(small_recipe("{use = 'invert'}, "
                                               "{use = 'paint', tile = 'water', shape = [{use = 'noise'}]}, "
                                               "{use = 'paint', tile = 'door', shape = [{use = 'noise'}]}"),
                                  1)
                            .back();
    for (const std::string_view tile : {"water", "door", "floor"})
        EXPECT_GT(set_cells(cells_named(level, tile)).size(), 100U) << tile;
}

TEST(Doors, HangAtBothEndsOfACorridor) {
    constexpr std::string_view two_rooms = "...####.../........../...####...";
    EXPECT_EQ(after_steps(two_rooms, "{use = 'doors'}"), "...####.../...+..+.../...####...");
    EXPECT_EQ(after_steps(two_rooms, "{use = 'doors', chance = 0}"), two_rooms);
    EXPECT_EQ(after_steps("...##.../......../...##...", "{use = 'doors'}"), "...##.../...+..../...##...");
    EXPECT_EQ(after_steps("...~###.../........../...####...", "{use = 'doors'}"), "...~###.../......+.../...####...");
}

TEST(Doors, SpanTheirCorridorBetweenTwoWalls) {
    for (const int width : {1, 2}) {
        const Recipe recipe =
            small_recipe(concat("{use = 'bsp', loops = 0.3, corridor_width = ", width, "}, {use = 'doors'}"));
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const Level level = stages_of(recipe, seed).back();
            const Grid doors = cells_named(level, "door");
            const auto ends_at_walls = [&](Point cell, Point along) {
                Point before = cell;
                Point after = cell;
                while (doors.has(before)) before = before - along;
                while (doors.has(after)) after = after + along;
                const Point span = after - before;
                return span.x + span.y == width + 1 && !level.floor().has(before) && !level.floor().has(after);
            };
            EXPECT_GE(set_cells(doors).size(), 4U);
            for (const Point door : set_cells(doors))
                EXPECT_TRUE(ends_at_walls(door, {1, 0}) || ends_at_walls(door, {0, 1})) << rows_of(level);
        }
    }
}

TEST(Maze, IsATreeUntilItIsBraided) {
    const auto mean = [](std::string_view keys, Metric metric) {
        const Recipe recipe = small_recipe(concat("{use = 'maze', ", keys, '}'));
        double sum = 0;
        for (std::uint64_t seed = 1; seed <= 8; ++seed) {
            const Outcome outcome = Generator(recipe, {}, MetricSet().set(index_of(metric))).generate(seed);
            EXPECT_EQ(reference_regions(outcome.level.floor()).areas.size(), 1U);
            sum += static_cast<double>(outcome.verdict.metrics[metric].value());
        }
        return sum / 8;
    };
    EXPECT_EQ(mean("braid = 0", Metric::islands), 0);
    EXPECT_EQ(mean("width = 3", Metric::islands), 0);
    EXPECT_EQ(mean("width = 3", Metric::edge_cells), 0);
    EXPECT_EQ(mean("braid = 1", Metric::dead_ends), 0);
    EXPECT_NEAR(mean("braid = 0.5", Metric::dead_ends) / mean("braid = 0", Metric::dead_ends), 0.5, 0.12);
}

TEST(Maze, KeepsAWallBetweenItselfAndWhatWasThere) {
    const Recipe recipe = small_recipe("{use = 'walk', steps = 200}, {use = 'maze'}");
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const std::vector<Level> stages = stages_of(recipe, seed);
        const ReferenceRegions regions = reference_regions(stages[2].floor(), Movement::eight_way);
        const std::vector<Point> walked = set_cells(stages[1].floor());
        EXPECT_EQ(regions.areas[regions.region[walked[0]]], std::ssize(walked));
        EXPECT_GT(regions.areas.size(), 1U);
    }
    EXPECT_EQ(after_steps("...../.###./.....", "{use = 'maze'}"), "no_room_for_maze");
}

TEST(Corridors, LetAnActorOfTheirWidthThrough) {
    for (const std::string_view generator : {"use = 'bsp'", "use = 'rogue', rows = 2"})
        for (const int width : {2, 3}) {
            const Recipe recipe = small_recipe(
                concat('{', generator, ", loops = 0.3, corridor_width = ", width, "}, {use = 'stairs'}"), "4-way",
                concat("check.edge_cells.max = 0\nroute.ogre = {from = 'exit', to = 'entrance', size = ", width, '}'));
            Generator maker(recipe);
            for (std::uint64_t seed = 1; seed <= 40; ++seed)
                EXPECT_EQ(reasons_of(maker.generate(seed).verdict, recipe), "") << generator << width << ' ' << seed;
        }
}

TEST(Corridors, LoopsAddToTheTreeAndChangeNothingElse) {
    const Recipe tree = small_recipe("{use = 'bsp', min_leaf = 7}");
    const Recipe looped =
        small_recipe("{use = 'bsp', min_leaf = 7, loops = 1}", "4-way", "check = {loops.min = 4, islands.min = 2}");
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Outcome outcome = Generator(looped).generate(seed);
        EXPECT_TRUE(outcome.verdict.accepted());
        for (const Point cell : set_cells(stages_of(tree, seed).back().floor()))
            ASSERT_TRUE(outcome.level.floor().at(cell));
    }
}

TEST(TerrainSteps, RefusalsSayWhatIsWrong) {
    const auto refusal = [](std::string_view steps) { return refusal_of(tiled_text(steps)); };
    EXPECT_THAT(refusal("{use = 'paint', tile = 'mud', shape = [{use = 'noise'}]}"), HasSubstr("add a [tile.NAME]"));
    EXPECT_THAT(refusal("{use = 'paint', tile = 'water'}"), HasSubstr("[[step.shape]]"));
    EXPECT_THAT(refusal("{use = 'paint', tile = 'water', shape = [{use = 'noise', wals = 1}]}"), HasSubstr("wals"));
    EXPECT_THAT(refusal("{use = 'doors', tile = 'water'}"), HasSubstr("cannot be walked through"));
    EXPECT_THAT(refusal("{use = 'bsp', min_leaf = 5, corridor_width = 3}"), HasSubstr("min_leaf of at least 8"));
}

} // namespace
} // namespace karst::test
