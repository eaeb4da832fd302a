#include "kernels/dispatch.hpp"
#include "tests/world/worlds.hpp"

#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Chunks = WorldTest;

TEST_F(Chunks, AnyWindowIsThatPartOfGensLevelOnEveryInstructionSet) {
    const Recipe recipe = furnished_recipe(
        260, 170, caves + lakes + moss + huts + R"({use="border", width=2}, {use="fill_small", below=30},)" + gems);
    const Level whole = outcome_of(recipe, 8).level;
    std::minstd_rand random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (const kernels::Table* table : kernels::available_tables()) {
        ChunkMaker maker(recipe, 8, {table});
        EXPECT_EQ(level_hash(maker.make(whole.floor().bounds())), level_hash(whole));
        for (int i = 0; i < 30; ++i) {
            const Point at{below(260), below(170)};
            const Rect window = overlap({at.x, at.y, 1 + below(90), 1 + below(70)}, whole.floor().bounds());
            ASSERT_EQ(level_hash(maker.make(window)), level_hash(part_of(whole, window))) << at.x << ',' << at.y;
        }
    }
}

TEST_F(Chunks, NeighboursAgreeInTheFarCornerOfTheLargestWorld) {
    const std::string text = "width = 2097152\nheight = 2097152\nstep = [" + caves + moss + gems + "]\n[tile.moss]";
    const Recipe recipe = read_recipe(parse_toml(text, "far"), world_recipe_options());
    ChunkMaker maker(recipe, 1);
    const Rect corner{max_world_side - 150, max_world_side - 100, 150, 100};
    const Level whole = maker.make(corner);
    EXPECT_GT(whole.items.size(), 50U);
    EXPECT_EQ(level_hash(maker.make({corner.x + 71, corner.y + 33, 79, 67})),
              level_hash(part_of(whole, {71, 33, 79, 67})));
    EXPECT_THROW(maker.make({corner.x, corner.y, 151, 1}), Error);
}

TEST_F(Chunks, AnAttemptMustBeNamedIfThereAreSeveral) {
    const Recipe recipe = world_recipe(100, 70, caves, {"attempts=3"});
    EXPECT_THAT([&] { ChunkMaker(recipe, 4); }, ThrowsMessage<Error>(HasSubstr("attempts")));
    build(recipe, {.seed = 4, .attempt = 2});
    EXPECT_TRUE(ChunkMaker(recipe, 4, {}, 2).make({0, 0, 100, 70}).floor() == built_cells());
}

TEST_F(Chunks, WhatNeedsTheWholeMapIsRefusedByName) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({use="paint", tile="moss", shape=[{use="noise"}, {use="keep_largest"}]})", "shape's step 2 (keep_largest)"},
        {R"({use="paint", tile="water", keep_connected=true, shape=[{use="noise"}]})", "keep_connected"},
        {R"({use="stamp", rows=["."], count=2000})", "a count above 1000"},
        {R"({use="stamp", rows=["."], density=0.1, protect=true})", "protect"},
        {R"({use="paint", tile="moss", shape=[{use="stamp", rows=["."]}]})", "choosing places"},
        {R"({use="stamp", rows=["."], density=0.1, name="a"}, {use="items", density=0.1, in="a"})", "a name under in"},
        {R"({use="items", density=0, spacing=2000})", "farther than 1024"},
        {R"({use="invert", floors="1"})", "floors"}};
    for (const auto& [step, cause] : cases) {
        const Recipe recipe = furnished_recipe(64, 64, caves + step);
        EXPECT_THAT([&] { ChunkMaker(recipe, 1); }, ThrowsMessage<Error>(HasSubstr(cause)));
        EXPECT_THAT([&] { WorldBuilder(recipe, {}); }, ThrowsMessage<Error>(HasSubstr(cause)));
    }
    const Recipe linked = world_recipe(64, 64, caves + link_all);
    EXPECT_THAT([&] { ChunkMaker(linked, 1); }, ThrowsMessage<Error>(HasSubstr("step 3 (link)")));
}

} // namespace
} // namespace karst::test
