#include "tests/world/worlds.hpp"

#include <random>

namespace karst::test {
namespace {

using Landscapes = WorldTest;

// fill_small ends a pass, so the ids after it name shapes that an earlier pass has drawn.
TEST_F(Landscapes, AreTheSameInGenWorldsAndChunks) {
    const Recipe recipe = furnished_recipe(330, 270, R"(
        {use="paint", id="biome", tile="rubble", on="wall", depth=[0.1, 0.9], shape=[{use="field", scale=90}, {use="automaton"}]},
        {use="field", id="caves", scale=[30, 12], warp=0.5, not_in="biome"},
        {use="field", kind="cells", scale=24, in="biome"},
        {use="field", kind="ridges", band=[0.8, 0.98], depth=[0.45, 0.7]},
        {use="surface", id="sky", height=[0.4, 0.95]},
        {use="fill_small", below=39},
        {use="paint", tile="moss", in=["caves", "sky"], shape=[{use="field", scale=5}]},
        {use="items", name="gem", density=0.004, depth=[0.3, 0.8]},
        {use="pour", tile="water", width=20, share=0.7, not_in="sky"},)");
    const Level whole = outcome_of(recipe, 5).level;
    for (const int side : {64, 256}) {
        build(recipe, {.seed = 5, .tile_side = side});
        EXPECT_EQ(level_hash(built_level()), level_hash(whole)) << side;
    }
    ChunkMaker maker(recipe, 5);
    std::minstd_rand random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (int i = 0; i < 40; ++i) {
        const Point at{below(330), below(270)};
        const Rect window = overlap({at.x, at.y, 1 + below(70), 1 + below(70)}, whole.floor().bounds());
        ASSERT_EQ(level_hash(maker.make(window)), level_hash(part_of(whole, window))) << at.x << ',' << at.y;
    }
}

TEST_F(Landscapes, AllStepsThatCannotRunThereAreNamedAtOnce) {
    const Recipe recipe =
        world_recipe(64, 64, R"({use="bsp"}, {use="walk", id="worm", steps=9}, {use="field"}, {use="maze"})");
    const auto names_all =
        ::testing::ThrowsMessage<Error>(::testing::ContainsRegex("step 1 .bsp.*step worm .walk.*step 3 .maze"));
    EXPECT_THAT([&] { ChunkMaker(recipe, 1); }, names_all);
    EXPECT_THAT([&] { WorldBuilder(recipe, {}); }, names_all);
}

} // namespace
} // namespace karst::test
