#include "engine/steps/placement.hpp"
#include "tests/world/worlds.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;

const std::string open_ground = R"({use="invert"},)";

TEST(Scatter, PlacesFollowTheDefinition) {
    const Level level =
        outcome_of(furnished_recipe(95, 60, open_ground + R"({use="items", name="gem", density=0.01})"), 5).level;
    constexpr std::uint32_t side = 7; // the largest with side * side * density <= 1/2
    Grid expected(95, 60);
    for (const Point square : all_cells(Grid(14, 9))) {
        const auto words = reference_threefry(
            {static_cast<std::uint32_t>(square.x), static_cast<std::uint32_t>(square.y), 4, 0}, {5, 0, 0, 1});
        const auto along = [](int number, std::uint64_t word) {
            return static_cast<int>(number * side + (word * side >> 32));
        };
        if (words[0] < Chance::of(0.01).units * side * side)
            expected.fill({along(square.x, words[2]), along(square.y, words[3]), 1, 1}, true);
    }
    Grid found;
    level.cells_of(Mark::item(0), found);
    EXPECT_TRUE(found == expected);
}

TEST(Scatter, TheDensityIsMetFromRareToFull) {
    for (const double density : {0.0, 0.002, 0.03, 0.6, 1.0}) {
        const std::string items = R"({use="items", density=)" + std::to_string(density) + "}";
        const Level level = outcome_of(world_recipe(400, 300, open_ground + items)).level;
        EXPECT_NEAR(static_cast<double>(level.items.size()) / 120'000, density, density * 0.12);
    }
}

TEST(Scatter, StampsAreWholeAndKeepToTheirTilesAndOffTheBorder) {
    const std::string stamps = R"({use="stamp", density=0.05, on="floor", turn=true, rows=["%%%", "%*%"]})";
    const std::string ground = caves + R"({use="border", width=4},)";
    const Grid before = outcome_of(furnished_recipe(200, 150, ground)).level.floor();
    const Level level = outcome_of(furnished_recipe(200, 150, ground + stamps)).level;
    Grid rubble;
    level.cells_of(Mark::of(Tile::rubble), rubble);
    EXPECT_GT(level.items.size(), 200U);
    EXPECT_EQ(Backend().count(rubble), 5 * std::ssize(level.items));
    EXPECT_EQ(Backend().count(rubble -= before), 0);

    const std::string anywhere = R"({use="border", width=4}, {use="stamp", density=0.2, rows=["..", ".."]})";
    Grid edge = outcome_of(world_recipe(50, 50, anywhere)).level.floor();
    EXPECT_GT(Backend().count(edge), 1000);
    edge.fill(edge.bounds().grown(-4), false);
    EXPECT_EQ(Backend().count(edge), 0);
}

TEST(Scatter, ItemsKeepTheirSpacingAcrossSteps) {
    const std::string items = R"({use="items", density=0.01, spacing=7},)";
    const Level level = outcome_of(world_recipe(150, 100, open_ground + items + items)).level;
    EXPECT_GT(level.items.size(), 120U);
    for (const Item& a : level.items)
        for (const Item& b : level.items)
            ASSERT_TRUE(&a == &b || std::max(std::abs(a.at.x - b.at.x), std::abs(a.at.y - b.at.y)) >= 7);
}

TEST(Scatter, ItemsThatBlockCutNoWay) {
    const std::string rocks = R"({use="items", name="rock", density=0.25},)";
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const Level level = outcome_of(furnished_recipe(90, 60, caves + link_all + rocks + rocks), seed).level;
        Grid passable;
        play::find_passable(level, passable);
        EXPECT_GT(level.items.size(), 500U);
        EXPECT_EQ(reference_regions(passable).areas.size(), 1U);
    }
}

class BuriedItems : public WorldTest {};

TEST_F(BuriedItems, LeaveAWorldAsTheyLeaveALevel) {
    for (const std::string& later : {keep_largest, keep_largest + moss, caves + link_all}) {
        const Recipe recipe = furnished_recipe(200, 150, caves + gems + later);
        const Level whole = outcome_of(recipe).level;
        build(recipe, {.seed = 1});
        const Level built = built_level();
        ASSERT_FALSE(built.items.empty());
        for (const Item& item : built.items) EXPECT_TRUE(built.floor().at(item.at)) << later;
        EXPECT_TRUE(later.ends_with(link_all) || built.items.size() == whole.items.size()) << later;
    }
}

TEST(Scatter, RefusesWhatCannotBeMet) {
    const auto refusal = [](const std::string& step, const std::vector<std::string>& overrides = {}) {
        return refusal_of("step = [" + step + "]\n", overrides);
    };
    EXPECT_THAT(refusal(R"({use="stamp", density=0.2, rows=["..."]})"), HasSubstr("at most 1/9"));
    EXPECT_THAT(refusal(R"({use="stamp", density=0.1, rows=["<"]})"), HasSubstr("cannot hold stairs"));
    EXPECT_THAT(refusal(R"({use="stamp", density=0.1, rows=["."], at=[1, 1]})"), HasSubstr("density"));
    EXPECT_THAT(refusal(R"({use="items", density=0.1, count=3})"), HasSubstr("count"));
    EXPECT_THAT(refusal(R"({use="items", density=0.1, min_distance=3})"), HasSubstr("min_distance"));
    EXPECT_THAT(refusal(R"({use="items", density=0.1})", {"rng=python"}), HasSubstr("items.density"));
}

} // namespace
} // namespace karst::test
