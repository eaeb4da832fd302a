// Runs of floors, and overrides of nested keys.

#include "engine/core/error.hpp"
#include "tests/support/tiled_levels.hpp"

#include <set>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

/// The items on each of five floors, as digits.
std::string coins_by_floor(std::string_view keys, const std::vector<std::string>& overrides = {}) {
    const Recipe recipe = recipe_of(
        tiled_text(concat(map_step("<.........>"), ", {use = 'items', name = 'coin', ", keys, '}'), "floors = 5"),
        overrides);
    Generator generator(recipe);
    std::string counts;
    for (int floor = 1; floor <= recipe.floors; ++floor)
        counts += concat(generator.on_floor(floor).generate(1).level.items.size());
    return counts;
}

TEST(FloorSteps, RunOnlyOnTheirFloors) {
    EXPECT_EQ(coins_by_floor("floors = '2..4'"), "01110");
    EXPECT_EQ(coins_by_floor("floors = 3"), "00100");
    EXPECT_EQ(coins_by_floor("floors = '1,4..'"), "10011");
    EXPECT_EQ(coins_by_floor("floors = '..last-1'"), "11110");
    EXPECT_EQ(coins_by_floor("floors = 'last'", {"floors=2"}), "01");
    EXPECT_THAT(refusal_of("floors = 3\nstep = [{use = 'bsp', floors = '2..4'}]"), HasSubstr("there is no floor 4"));
    EXPECT_THAT(refusal_of("floors = 3\nstep = [{use = 'bsp', floors = '3..2'}]"), HasSubstr("backwards"));
}

TEST(FloorSteps, NumbersRunEvenlyFromFirstToLast) {
    EXPECT_EQ(coins_by_floor("count = {first = 1, last = 9}"), "13579");
    EXPECT_EQ(coins_by_floor("count = {first = 2, last = 0}"), "22110");
    EXPECT_EQ(coins_by_floor("count = {first = 1, last = 9}", {"items.count.last=5"}), "12345");
    EXPECT_EQ(coins_by_floor("count = {first = 4, last = 9}", {"floors=1"}), "4");
}

TEST(FloorSteps, ChecksMayTightenWithDepth) {
    const Recipe recipe =
        recipe_of(tiled_text(map_step("<...>"), "floors = 3\ncheck.exit_distance.min = {first = 2, last = 6}"));
    Generator generator(recipe);
    EXPECT_TRUE(generator.on_floor(2).generate(1).verdict.accepted());
    EXPECT_EQ(reasons_of(generator.on_floor(3).generate(1).verdict, recipe), "exit_distance.min");
    EXPECT_THROW(generator.on_floor(4), Error);
}

TEST(FloorSteps, ShaftsLineUpWhenEachFloorIsMadeAlone) {
    for (const std::string_view ground :
         {"{use = 'bsp'},", "{use = 'noise', walls = 0.6}, {use = 'automaton'}, {use = 'border'},", ""}) {
        const Recipe recipe = small_recipe(concat(ground, "{use = 'stairs', place = 'shaft'}"), "4-way",
                                           "floors = 4\ncheck.edge_cells.max = 0");
        std::set<std::uint64_t> hashes;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            std::optional<Point> above;
            for (int floor = 1; floor <= recipe.floors; ++floor) {
                const Outcome outcome = Generator(recipe).on_floor(floor).generate_attempt(seed, floor % 3);
                ASSERT_EQ(reasons_of(outcome.verdict, recipe), "") << ground << seed << ' ' << floor;
                EXPECT_TRUE(floor == 1 || outcome.level.entrance() == above);
                above = outcome.level.exit();
                hashes.insert(level_hash(outcome.level));
            }
        }
        EXPECT_EQ(hashes.size(), 24U);
    }
}

TEST(NestedKeys, AnOverrideReachesIntoShapes) {
    const auto lake = [](std::string_view walls) {
        return tiled_text(concat("{use = 'invert'}, {use = 'paint', tile = 'water', shape = [{use = 'noise', walls = ",
                                 walls, "}, {use = 'border'}]}"));
    };
    const std::string expected = to_toml(recipe_of(lake("0.7")).resolved);
    for (const std::string_view key : {"paint.shape.noise", "step.2.shape.1", "paint.shape.1", "step.2.shape.noise"})
        EXPECT_EQ(to_toml(recipe_of(lake("0.5"), {concat(key, ".walls=0.7")}).resolved), expected) << key;
    EXPECT_THAT(refusal_of(lake("0.5"), {"paint.shape.walk.steps=1"}), HasSubstr("the shape has no step"));
    EXPECT_THAT(refusal_of(lake("0.5"), {"paint.shape.3.walls=1"}), HasSubstr("there is no step 3"));
}

} // namespace
} // namespace karst::test
