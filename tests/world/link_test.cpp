#include "engine/core/hash.hpp"
#include "tests/world/worlds.hpp"

namespace karst::test {
namespace {

class WorldLink : public WorldTest {
protected:
    /// Checks the promises of `link`, and returns the cells dug.
    std::int64_t dug_by_link(const Recipe& recipe, const WorldOptions& options) {
        SCOPED_TRACE(to_toml(recipe.resolved) + "seed " + std::to_string(options.seed));
        Recipe unlinked = recipe;
        unlinked.steps.pop_back();
        const Grid before = Generator(unlinked).generate(options.seed).level.floor();
        const BuiltWorld world = build(recipe, options);
        Grid after = built_cells();
        const std::int64_t open = Backend().count(after);
        const std::size_t regions = Backend().count(before) > 0 ? 1 : 0;
        EXPECT_EQ(reference_regions(after, recipe.movement).areas.size(), regions);
        EXPECT_EQ(world.verdict.metrics[Metric::regions], regions);
        add_cells(before, {}, after, {});
        EXPECT_EQ(Backend().count(after), open) << "old floor was lost";
        return open - Backend().count(before);
    }

    static std::int64_t dug_by_gen(const Recipe& recipe, std::uint64_t seed) {
        std::vector<std::int64_t> open;
        const StageObserver count = [&](std::size_t, const Level& level) {
            open.push_back(Backend().count(level.floor()));
        };
        Generator(recipe).generate(seed, &count);
        return open.back() - open[recipe.steps.size() - 1];
    }
};

TEST_F(WorldLink, JoinsEverythingFromDenseCavesToAFewSpecks) {
    std::uint64_t seed = 0;
    for (const std::string& steps : {caves, std::string(R"({use="noise", walls=0.66}, {use="automaton", times=4},)"),
                                     std::string(R"({use="noise", walls=0.6},)"),
                                     std::string(R"({use="noise", walls=0.74}, {use="automaton", times=4},)")})
        for (const Point size : {Point{1, 400}, {400, 1}, {65, 129}, {385, 321}})
            for (const std::string movement : {"4-way", "8-way"})
                dug_by_link(world_recipe(size.x, size.y, steps + link_all, {"movement=" + movement}),
                            {.seed = ++seed, .tile_side = 64, .link_side = 64, .threads = 2});
}

TEST_F(WorldLink, CrossesTilesOfSolidRock) {
    const std::string specks = R"({use="noise", walls=0.97}, {use="fill_small", below=4},)";
    for (std::uint64_t seed = 0; seed < 8; ++seed)
        EXPECT_GT(dug_by_link(world_recipe(640, 640, specks + link_all, {"link.width=" + std::to_string(1 + seed % 3)}),
                              {.seed = seed, .tile_side = 64, .link_side = 64}),
                  128);
}

TEST_F(WorldLink, DigsHardlyMoreThanTheMinimumTree) {
    const Recipe recipe =
        world_recipe(700, 700, R"({use="noise", walls=0.54}, {use="automaton", times=4},)" + link_all);
    const std::int64_t least = dug_by_gen(recipe, 4);
    EXPECT_LE(dug_by_link(recipe, {.seed = 4}), least * 101 / 100);
    EXPECT_LE(dug_by_link(recipe, {.seed = 4, .link_side = 256}), least * 105 / 100);
}

TEST_F(WorldLink, TheFilesTilesChangeNoTunnel) {
    const Recipe recipe = world_recipe(1100, 200, caves + keep_largest + R"({use="invert"},)" + link_all);
    build(recipe, {.seed = 1});
    const Grid first = built_cells();
    for (const int tile : {64, 2048}) {
        build(recipe, {.seed = 1, .tile_side = tile});
        EXPECT_EQ(WorldReader(path("w")).head().tiling.side, tile);
        EXPECT_TRUE(built_cells() == first) << tile;
    }
}

TEST_F(WorldLink, ASeedGivesTheSameWorldForEver) {
    build(recipe_of("world", {"width=2100", "height=1100"}), {.seed = 1, .threads = 2});
    Level level;
    level.edit_floor() = built_cells();
    EXPECT_EQ(hash_text(level_hash(level)), "18652ed7d3ae0f62");
}

TEST_F(WorldLink, WideTunnelsKeepTheBorder) {
    const std::string steps = R"({use="noise", walls=0.6}, {use="automaton", times=3}, {use="border", width=3},)";
    const WorldOptions options{.seed = 2, .tile_side = 64, .link_side = 64};
    const std::int64_t narrow = dug_by_link(world_recipe(258, 197, steps + link_all), options);
    EXPECT_GT(dug_by_link(world_recipe(258, 197, steps + link_all, {"link.width=4"}), options), 3 * narrow);
    Grid edge = built_cells();
    edge.fill(edge.bounds().grown(-3), false);
    EXPECT_EQ(Backend().count(edge), 0);
}

} // namespace
} // namespace karst::test
