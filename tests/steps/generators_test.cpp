// walk, bsp, rogue, stamp and link.

#include "engine/core/text.hpp"
#include "engine/steps/bsp.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

#include <gmock/gmock.h>
#include <numeric>
#include <set>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

Outcome made(int width, int height, std::string_view steps, std::uint64_t seed = 1) {
    return outcome_of(recipe_of(concat("width = ", width, "\nheight = ", height, "\nstep = [", steps, "]")), seed);
}

void expect_connected_and_walled(const Grid& floor) {
    EXPECT_EQ(reference_regions(floor).areas.size(), 1U) << drawn(floor);
    bool is_walled = true;
    floor.for_each_cell([&](Point cell) { is_walled = is_walled && floor.bounds().grown(-1).contains(cell); });
    EXPECT_TRUE(is_walled) << drawn(floor);
}

TEST(Generators, GiveConnectedWalledLevelsOnTheirDefaults) {
    for (const char* step : {"'walk'", "'bsp'", "'rogue'", "'bsp', caves = 0.7",
                             "'bsp', min_leaf = 4, split = [0, 1], corridors = 'z', caves = 0.3",
                             "'rogue', columns = 5, rows = 1, missing = 1"})
        for (int seed = 0; seed < 12; ++seed)
            expect_connected_and_walled(
                made(23 + seed * 7, 23 + seed * seed % 30, concat("{use = ", step, '}'), seed).level.floor());
}

TEST(Generators, AtSmallSizesWorkOrStateTheLeastSize) {
    std::vector<Point> sizes{{42, 16}};
    for (int i = 0; i < 400; ++i) sizes.push_back({1 + i % 20, 1 + i / 20});
    for (const auto& [name, least] : {std::pair{"bsp", 10}, std::pair{"rogue", 12}}) {
        for (const Point size : sizes) {
            const std::vector<std::string> overrides{concat("width=", size.x), concat("height=", size.y)};
            if (std::min(size.x, size.y) < least)
                EXPECT_THAT(refusal_of(name, overrides), HasSubstr(concat("at least ", least, 'x', least)));
            else
                expect_connected_and_walled(outcome_of(recipe_of(name, overrides)).level.floor());
        }
    }
}

TEST(Bsp, LeavesTileTheMapAndAreNeverTooSmall) {
    Random random;
    std::vector<BspNode> tree;
    for (int width = 20; width < 120; ++width) {
        const Chance least = Chance::of(width % 2 == 0 ? 0.45 : 0.1);
        partition({10, least, width == 20 ? least : Chance::of(0.9), {}, {}}, {0, 0, width, 33}, random, tree);
        std::int64_t area = 0;
        for (const BspNode& node : tree) {
            EXPECT_GE(std::min(node.site.plot.width, node.site.plot.height), 10);
            area += node.children == 0 ? node.site.plot.area() : 0;
        }
        EXPECT_EQ(area, width * 33);
    }
}

TEST(Bsp, CavesTakeThePlaceOfRooms) {
    const Outcome rooms = made(80, 45, "{use = 'bsp', min_leaf = 15}");
    EXPECT_EQ(rooms.level.links.size() + 1, rooms.level.rooms.size());
    EXPECT_EQ(made(80, 45, "{use = 'bsp', min_leaf = 15, caves = 1}").level.rooms.size(), 0U);
}

TEST(Walk, StopsOnReachingItsCoverage) {
    for (const char* extra : {"", ", walkers = 5, start = 'random', straight = 0.7"})
        EXPECT_EQ(made(20, 15, concat("{use = 'walk', coverage = 0.4", extra, '}')).verdict.metrics[Metric::open], 120);
    EXPECT_EQ(made(9, 9, "{use = 'walk', coverage = 0.6049}").verdict.metrics[Metric::open], 49);
}

TEST(Walk, ThatCannotGetThereIsRefusedOrRejected) {
    EXPECT_THAT(refusal_of("walk", {"width=5", "height=5", "walk.coverage=0.9"}), HasSubstr("walk.coverage"));
    EXPECT_TRUE(
        made(20, 20, "{use = 'walk', coverage = 0.5, straight = 1}").verdict.has(Reason(Fault::coverage_not_reached)));
}

TEST(Walk, FollowsItsMatrixAndABlockedMoveUsesAStep) {
    EXPECT_EQ(rows_of(made(7, 3,
                           "{use = 'walk', steps = 9, turns = [[0,0,0,1],[0,0,0,2],[0,0,0,1],[0,0,0,1]]}, {use = "
                           "'stairs', place = 'walk'}")
                          .level),
              "#######/###<.>#/#######");
    EXPECT_EQ(made(9, 9, "{use = 'walk', steps = 50, turns = [[0,0,0,1],[0,0,1,0],[1,0,0,0],[0,1,0,0]]}")
                  .verdict.metrics[Metric::open],
              4);
    EXPECT_EQ(rows_of(made(5, 3, "{use = 'walk', steps = 0, walkers = 2, start = [[1, 1], [3, 1]]}").level),
              "#####/#.#.#/#####");
}

TEST(Walk, ALowChanceToKeepDirectionGivesDenserCaves) {
    const auto dug = [](std::string_view straight) {
        return *made(400, 400, concat("{use = 'walk', steps = 5000, straight = ", straight, '}'))
                    .verdict.metrics[Metric::open];
    };
    EXPECT_LT(2 * dug("0"), dug("0.85"));
}

TEST(Stamp, GoesWhereAndHowItIsTold) {
    EXPECT_EQ(rows_of(made(4, 3, "{use = 'invert'}, {use = 'stamp', rows = ['<#?', '%.>'], at = [1, 1]}").level),
              "..../.<#./.%.>");
    EXPECT_EQ(rows_of(made(2, 3, "{use = 'stamp', rows = ['<#.', '%.>'], turn = 90}").level), "%</.#/>.");
    EXPECT_EQ(rows_of(made(3, 1, "{use = 'stamp', rows = '<.>', mirror = 'always'}").level), ">.<");
    std::set<std::string> seen;
    for (int seed = 0; seed < 80; ++seed)
        seen.insert(
            rows_of(made(2, 2, "{use = 'stamp', rows = ['<>', '.#'], turn = true, mirror = true}", seed).level));
    EXPECT_EQ(seen.size(), 8U);
}

TEST(Stamp, CopiesDoNotOverlap) {
    EXPECT_EQ(made(30, 30, "{use = 'stamp', rows = ['...', '...'], count = 20}").verdict.metrics[Metric::open], 120);
    EXPECT_TRUE(
        made(5, 5, "{use = 'stamp', rows = ['...', '...'], count = 2}").verdict.has(Reason(Fault::no_room_for_stamp)));
    EXPECT_THAT(refusal_of("step = [{use = 'stamp', rows = '...', at = [78, 0]}]"),
                HasSubstr("stamp.at: a fragment of 3x1 does not fit"));
}

/// Prim's algorithm on the distances between all pairs of cells.
int brute_force_tree(const Grid& floor) {
    const ReferenceRegions caves = reference_regions(floor);
    std::vector<Point> cells;
    floor.for_each_cell([&](Point cell) { cells.push_back(cell); });
    std::vector<int> gap(caves.areas.size(), INT32_MAX);
    std::vector<bool> joined(gap.size());
    int total = 0;
    for (int next = 0; next >= 0;) {
        joined[next] = true;
        for (const Point a : cells)
            for (std::size_t i = 0; caves.region[a] == next && i < cells.size(); ++i) {
                int& known = gap[caves.region[cells[i]]];
                known = std::min(known, std::abs(a.x - cells[i].x) + std::abs(a.y - cells[i].y) - 1);
            }
        next = -1;
        for (int cave = 0; cave < std::ssize(gap); ++cave)
            if (!joined[cave] && (next < 0 || gap[cave] < gap[next])) next = cave;
        total += next < 0 ? 0 : gap[next];
    }
    return total;
}

int total_length(const Level& level) {
    return std::accumulate(level.links.begin(), level.links.end(), 0,
                           [](int sum, const Link& link) { return sum + link.length; });
}

TEST(Link, KruskalAndPrimEqualABruteForceTree) {
    for (int seed = 0; seed < 30; ++seed) {
        const std::string caves =
            seed % 2 == 0 ? "{use = 'noise', walls = 0.57}, {use = 'automaton', times = 2}, {use = 'border'}"
                          : "{use = 'noise', walls = 0.95}, {use = 'border'}";
        const Grid before = made(70, 21, caves, seed).level.floor();
        const int expected = brute_force_tree(before);
        for (const char* method : {"kruskal", "prim"}) {
            const Level level = made(70, 21, concat(caves, ", {use = 'link', method = '", method, "'}"), seed).level;
            EXPECT_EQ(total_length(level), expected) << method << ' ' << seed;
            EXPECT_EQ(level.links.size() + 1, reference_regions(before).areas.size());
            EXPECT_LE(Backend().count(level.floor()), Backend().count(before) + expected);
            before.for_each_cell([&](Point cell) { ASSERT_TRUE(level.floor().at(cell)); });
            expect_connected_and_walled(level.floor());
        }
    }
}

TEST(Link, WorksWhereDistancesAndCavesOutgrowThirtyTwoBits) {
    const std::string caves = "{use = 'noise', walls = 0.5}";
    const Grid before = made(65'000, 1, caves).level.floor();
    const Outcome after = made(65'000, 1, caves + ", {use = 'link'}");
    EXPECT_EQ(after.verdict.metrics[Metric::regions], 1);
    EXPECT_EQ(after.verdict.metrics[Metric::open], Backend().count(before) + total_length(after.level));
}

TEST(Link, JoinsSingleCellsInsideTheBorder) {
    for (const int width : {1, 2, 5}) {
        const Level level = made(9, 5,
                                 concat(map_step("#########/#.#####.#/#########/#.#####.#/#########"),
                                        ", {use = 'link', width = ", width, '}'))
                                .level;
        EXPECT_EQ(level.links.size(), 3U);
        EXPECT_EQ(total_length(level), 7);
        expect_connected_and_walled(level.floor());
    }
    EXPECT_EQ(
        rows_of(made(7, 5, map_step("#######/#######/.#####./#######/#######") + ", {use = 'link', width = 3}").level),
        "#######/......./......./......./#######");
}

TEST(Link, RoundsCloseLoopsAndRubbleBlocksOnlyThose) {
    for (const std::string method : {"link.method=kruskal", "link.method=prim"}) {
        int blocked = 0;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const Outcome open = outcome_of(recipe_of("linked_caves", {method, "link.rubble=0", "attempts=1"}), seed);
            const Outcome shut = outcome_of(recipe_of("linked_caves", {method, "link.rubble=1", "attempts=1"}), seed);
            expect_connected_and_walled(shut.level.floor());
            const auto count = std::count_if(shut.level.links.begin(), shut.level.links.end(),
                                             [](const Link& link) { return link.blocked; });
            EXPECT_EQ(open.verdict.metrics[Metric::loops], count);
            EXPECT_EQ(shut.verdict.metrics[Metric::loops], 0);
            blocked += rows_of(shut.level).find('%') != std::string::npos ? 1 : 0;
        }
        EXPECT_GT(blocked, 3) << method;
    }
}

} // namespace
} // namespace karst::test
