#include "engine/core/text.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

/// Lines that cross and turn but never end, which the solver often fails to join at first.
constexpr std::string_view knots = "sample = ['.............', '.............', '..#######....', '..#.....#....',"
                                   "'..#.....#....', '..#..#######.', '..#..#..#..#.', '..#..#..#..#.',"
                                   "'..#######..#.', '.....#.....#.', '.....#######.']";

std::string bench_sample(std::string_view name) {
    std::ifstream file(source_path(concat("bench/samples/", name, ".txt")));
    std::string rows;
    for (std::string row; file >> row;) rows += "'" + row + "',";
    return "sample = [" + rows + "]";
}

std::string wfc_text(int width, int height, std::string_view keys, std::string_view steps_before = "") {
    return concat("width = ", width, "\nheight = ", height, "\nattempts = 1\nstep = [", steps_before, "{use = 'wfc', ",
                  keys, "}]\n", test_legend);
}

std::string noise_sample(int side, std::string_view symbols) {
    std::mt19937 random(1);
    std::string rows;
    for (int i = 0; i < side * side; ++i)
        rows += concat(i % side == 0 ? "'" : "", symbols[random() % symbols.size()], i % side == side - 1 ? "'," : "");
    return "sample = [" + rows + "]";
}

TEST(WfcStep, GrowsRoundAWalkAndInsideABorder) {
    const std::string walk = "{use = 'walk', steps = 150}, {use = 'border', width = 3},";
    const Recipe dug = recipe_of(concat("width = 40\nheight = 30\nattempts = 1\nstep = [", walk, "]"));
    const Recipe grown = recipe_of(wfc_text(40, 30, bench_sample("cave") + ", keep = 'floor', border = 1", walk));
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Outcome outcome = outcome_of(grown, seed);
        ASSERT_EQ(reasons_of(outcome.verdict), "");
        Grid path = outcome_of(dug, seed).level.floor();
        EXPECT_GT(Backend().count(outcome.level.floor()), Backend().count(path));
        EXPECT_EQ(Backend().count(path -= outcome.level.floor()), 0);
        Grid edge = outcome.level.floor();
        edge.fill(edge.bounds().grown(-1), false);
        EXPECT_EQ(Backend().count(edge), 0);
    }
}

TEST(WfcStep, RepairsSpareWhatIsKeptAndLeaveNoLooseEnd) {
    const Recipe recipe = recipe_of(wfc_text(256, 256, concat(knots, ", keep = 'wall'"),
                                             "{use = 'invert'}, {use = 'stamp', rows = ['#'], count = 60},"));
    Generator generator(recipe);
    Grid open_before;
    const StageObserver observer = [&](std::size_t stage, const Level& level) {
        if (stage == 2) open_before = level.floor();
    };
    const Outcome& outcome = generator.generate(1, &observer);
    ASSERT_EQ(reasons_of(outcome.verdict), "");
    Grid walls = outcome.level.floor();
    EXPECT_EQ(Backend().count(walls -= open_before), 0);
    walls = outcome.level.floor();
    walls.invert();
    walls.for_each_cell([&](Point cell) {
        if (!walls.bounds().grown(-1).contains(cell)) return;
        const auto arms =
            std::count_if(directions.begin(), directions.end(), [&](Point way) { return walls.at(cell + way); });
        EXPECT_TRUE(arms == 2 || arms == 4) << cell.x << ',' << cell.y;
    });
}

TEST(WfcStep, StairsAndItemsKeepTheirGround) {
    const Recipe recipe = recipe_of(wfc_text(6, 2, "sample = ['#.', '.#'], size = 2", map_step("###$##/######") + ","));
    for (std::uint64_t seed = 1; seed <= 8; ++seed) EXPECT_EQ(rows_of(outcome_of(recipe, seed).level), "#.#$#./.#.#.#");
}

TEST(WfcStep, AProtectedStampKeepsItsWallsAndIsPartOfTheSquares) {
    const Recipe recipe = recipe_of(wfc_text(6, 2, "sample = ['#.', '.#'], size = 2",
                                             "{use = 'stamp', rows = ['#'], at = [3, 0], protect = true},"));
    for (std::uint64_t seed = 1; seed <= 8; ++seed) EXPECT_EQ(rows_of(outcome_of(recipe, seed).level), ".#.#.#/#.#.#.");
}

// Its squares fit together in few ways, and a wrong pick shows only far off. The seeds pin the budget.
TEST(WfcStep, GivesUpOnAHardSampleWhenItsBudgetIsSpent) {
    const Recipe recipe =
        recipe_of(wfc_text(80, 45, "sample = ['.#.##.', '..####', '#..###', '##....', '..#..#', '.#####']"));
    Generator generator(recipe);
    std::vector<std::uint64_t> given_up;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const Outcome& outcome = generator.generate(seed);
        if (!outcome.verdict.has(Reason(Fault::contradiction))) continue;
        given_up.push_back(seed);
        EXPECT_EQ(Backend().count(outcome.level.floor()), 0);
        EXPECT_EQ(generator.explain(false).evidence.at(0).cells.size(), 1U);
    }
    EXPECT_THAT(given_up, ::testing::ElementsAre(2));
}

TEST(WfcStep, AContradictionNamesItsCellAndLeavesTheMap) {
    const std::string_view map = ".#####/###.##/######";
    const Recipe recipe = recipe_of(wfc_text(6, 3, "sample = ['#.', '##'], keep = 'floor'", map_step(map) + ","));
    Generator generator(recipe);
    const Outcome& outcome = generator.generate(1);
    EXPECT_EQ(reasons_of(outcome.verdict), "contradiction");
    EXPECT_EQ(rows_of(outcome.level), map);
    EXPECT_EQ(generator.explain(false).evidence.at(0).cells, (std::vector<Point>{{3, 1}}));
}

TEST(WfcStep, ASampleThatCannotContinueFillsOnlyItsOwnSize) {
    const std::string_view keys = "sample = ['#.~', '+%#'], size = 2, symmetry = 1, wrap_sample = false";
    EXPECT_EQ(rows_of(outcome_of(recipe_of(wfc_text(3, 2, keys))).level), "#.~/+%#");
    EXPECT_EQ(reasons_of(outcome_of(recipe_of(wfc_text(9, 9, keys))).verdict), "contradiction");
}

TEST(WfcStep, SquaresComeAsOftenAsInTheSample) {
    const Recipe recipe = recipe_of(wfc_text(2, 2, "sample = ['#...', '....', '....', '....'], size = 2"));
    Generator generator(recipe);
    int open = 0;
    for (std::uint64_t seed = 0; seed < 4000; ++seed)
        open += rows_of(generator.generate(seed).level) == "../.." ? 1 : 0;
    EXPECT_NEAR(open, 3000, 100);
}

// In reading order the cave's two ratios are about 1.1 and 0.75, and the first of the rooms is 1.25.
TEST(WfcStep, FavoursNoDirection) {
    constexpr std::array<Point, 4> ways{{{1, 0}, {0, 1}, {2, 2}, {2, -2}}};
    for (const std::string_view name : {"cave", "rooms"}) {
        const Recipe recipe = recipe_of(wfc_text(64, 64, bench_sample(name)));
        Generator generator(recipe);
        std::array<double, 4> changes{};
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            const Grid& floor = generator.generate(seed).level.floor();
            for (int i = 0; i < 60 * 60; ++i)
                for (std::size_t way = 0; way < ways.size(); ++way)
                    if (const Point cell{2 + i % 60, 2 + i / 60}; floor.at(cell) != floor.at(cell + ways[way]))
                        ++changes[way];
        }
        EXPECT_NEAR(changes[0] / changes[1], 1, 0.05) << name;
        EXPECT_NEAR(changes[2] / changes[3], 1, 0.05) << name;
    }
}

TEST(WfcStep, TakesAsManySquaresAsItsLimit) {
    const std::string keys = noise_sample(64, ".#~+%") + ", size = 5, symmetry = 1";
    EXPECT_EQ(reasons_of(outcome_of(recipe_of(wfc_text(12, 12, keys))).verdict), "");
    EXPECT_THAT(refusal_of(wfc_text(1025, 1024, keys)), HasSubstr("4096 different squares, a map may have 1048576"));
    EXPECT_THAT(refusal_of(wfc_text(12, 12, noise_sample(65, ".#~+%") + ", size = 5")),
                HasSubstr("more than 4096 different squares of 5x5; for fewer, lower size, lower symmetry, crop"));
}

TEST(WfcStep, RefusesWhatCannotWork) {
    for (const auto& [keys, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"size = 3", "needs the rows of a sample"},
             {"sample = []", "empty"},
             {"sample = ['#.', '#']", "row 2 has 1 cells"},
             {"sample = ['#.'], file = 'a.png'", "sample"},
             {"sample = ['#.'], size = 6", "wfc.size"},
             {"sample = ['#.'], size = 5", "at least 5x5"},
             {"sample = ['#.'], symmetry = 3", "1, 2, 4 or 8"},
             {"sample = ['#.'], wrap_sample = false", "holds no square of size 3"},
             {"sample = ['#.'], keep = 'flor'", "is not a tile"},
             {"sample = ['#.'], keep = ['floor', 'rubble']", "the sample has no rubble"}})
        EXPECT_THAT(refusal_of(wfc_text(4, 4, keys)), HasSubstr(message));
}

} // namespace
} // namespace karst::test
