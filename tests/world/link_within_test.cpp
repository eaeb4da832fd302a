#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "kernels/dispatch.hpp"
#include "tests/world/worlds.hpp"

#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using LinkWithin = WorldTest;

/// How many regions of a grid have a cell in the area.
std::size_t regions_in(const Grid& cells, Rect area, Movement movement) {
    Regions regions;
    regions.label(cells, joins_corners(movement), {});
    std::set<std::uint32_t> found;
    for (int y = area.y; y < area.bottom(); ++y)
        regions.for_each_run(cells, y, [&](int begin, int end, std::uint32_t region) {
            if (begin < area.right() && end > area.x) found.insert(region);
        });
    return found.size();
}

/// From no floor at all to open caves, with or without a border, pockets and protected stamps.
std::string random_steps(std::minstd_rand& random, int within) {
    const auto pick = [&](std::initializer_list<std::string_view> all) { return all.begin()[random() % all.size()]; };
    return concat("{use='noise', walls=", pick({"0.45", "0.5", "0.56", "0.64", "1"}), "},",
                  pick({"{use='automaton', times=3},", "{use='automaton', times=3},", "{use='automaton'},"}),
                  pick({"", "{use='border'},", "{use='border', width=3},"}), pick({"", "{use='fill_small', below=9},"}),
                  pick({"", "{use='stamp', density=0.01, spacing=1, protect=true, turn=true, "
                            "rows=['#####', '#..##', '##...', '#####']},"}),
                  "{use='link', within=", within, ", width=", pick({"1", "1", "2", "5"}),
                  ", wander=", pick({"0", "0.5", "1"}), "},");
}

TEST_F(LinkWithin, AnyTwoCellsOfAWindowAreJoinedWithinTwiceTheSide) {
    std::minstd_rand random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (int round = 0; round < 45; ++round) {
        const int within = std::array{8, 13, 32, 64, 70}[round % 5];
        const Rect world{0, 0, max_world_side - below(100), max_world_side - below(100)};
        const std::string text = concat("width=", world.width, "\nheight=", world.height, "\nmovement='",
                                        movement_names[round % 3], "'\nstep=[", random_steps(random, within), "]");
        const Recipe recipe = read_recipe(parse_toml(text, "endless"), world_recipe_options());
        const auto place = [&](int side) { return std::array{below(9), below(side), side - 5 - below(60)}[below(3)]; };
        const Rect window = overlap({place(world.width), place(world.height), 1 + below(90), 1 + below(90)}, world);
        const Rect round_it = overlap(window.grown(2 * within), world);
        const Rect inside{window.x - round_it.x, window.y - round_it.y, window.width, window.height};
        ChunkMaker maker(recipe, round);
        const Grid& floor = maker.make(round_it).floor();
        ASSERT_TRUE(has_any(floor)) << text;
        ASSERT_LE(regions_in(floor, inside, recipe.movement), 1U) << text << "\nseed " << round;
    }
}

TEST_F(LinkWithin, ChunksInAnyOrderAreGensLevelAndTheFile) {
    std::minstd_rand random(2);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const auto tables = kernels::available_tables();
    for (int round = 0; round < 10; ++round) {
        const std::string steps = random_steps(random, std::array{8, 13, 32, 64, 70}[round % 5]) + gems;
        const Recipe recipe = furnished_recipe(130 + below(200), 130 + below(100), steps);
        const Outcome whole = outcome_of(recipe, round);
        ASSERT_EQ(whole.verdict.metrics[Metric::regions], 1) << steps;
        const BuiltWorld built = build(recipe, {.seed = static_cast<std::uint64_t>(round), .tile_side = 128});
        EXPECT_EQ(built.verdict.metrics[Metric::regions], 1) << steps;
        ASSERT_EQ(level_hash(built_level()), level_hash(whole.level)) << steps;
        ChunkMaker maker(recipe, round, {tables[round % tables.size()]});
        for (int i = 0; i < 6; ++i) {
            const Rect window = overlap({below(recipe.width), below(recipe.height), 1 + below(70), 1 + below(70)},
                                        whole.level.floor().bounds());
            ASSERT_EQ(level_hash(maker.make(window)), level_hash(part_of(whole.level, window))) << steps;
        }
    }
}

TEST_F(LinkWithin, DigsNothingWhereAllIsJoinedAndSparesTheBorder) {
    const std::string hall = "{use='invert'}, {use='stamp', rows=['##'], density=0.01, spacing=2}, {use='border'},";
    EXPECT_EQ(outcome_of(world_recipe(200, 150, hall + "{use='link', within=32}")).level.floor(),
              outcome_of(world_recipe(200, 150, hall)).level.floor());
    Grid floor =
        outcome_of(world_recipe(200, 150, "{use='border', width=4}, {use='link', within=16, width=6}")).level.floor();
    floor.fill(floor.bounds().grown(-4), false);
    EXPECT_FALSE(has_any(floor));
}

TEST_F(LinkWithin, TunnelsThroughSolidRockShowNoGrid) {
    constexpr int within = 32;
    const Grid floor = outcome_of(world_recipe(1024, 1024, "{use='link', within=32}")).level.floor();
    std::array<std::array<int, within>, 2> by_offset{};
    floor.for_each_cell([&](Point cell) { ++by_offset[0][cell.x % within], ++by_offset[1][cell.y % within]; });
    for (const auto& counts : by_offset)
        EXPECT_LT(*std::max_element(counts.begin(), counts.end()), 2 * *std::min_element(counts.begin(), counts.end()));
}

TEST_F(LinkWithin, FloorInTheBorderIsJoinedToo) {
    const Recipe recipe = world_recipe(
        90, 70, caves + "{use='border', width=3}, {use='stamp', at=[0, 0], rows=['.']}, {use='link', within=16}");
    EXPECT_EQ(outcome_of(recipe).verdict.metrics[Metric::regions], 1);
}

TEST_F(LinkWithin, RefusesWhatItCannotDo) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{use='link', wander=1}", "needs within"},
        {"{use='link', within=16, rubble=0.5}", "rubble"},
        {"{use='link', within=4}", "8 to 256"},
        {"{use='stamp', protect=true, rows=['.............']}, {use='link', within=8}", "at least 10"}};
    for (const auto& one : cases)
        EXPECT_THAT([&] { world_recipe(64, 64, one.first); }, ThrowsMessage<Error>(HasSubstr(one.second)));
}

} // namespace
} // namespace karst::test
