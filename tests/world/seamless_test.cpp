#include "engine/world/builder/inspect.hpp"
#include "engine/world/builder/pruning.hpp"
#include "kernels/dispatch.hpp"
#include "tests/world/worlds.hpp"

namespace karst::test {
namespace {

class Seamless : public WorldTest {
protected:
    void expect_as_gen(const Recipe& recipe, const WorldOptions& options) {
        SCOPED_TRACE(to_toml(recipe.resolved) + "tile " + std::to_string(options.tile_side));
        Generator generator(recipe);
        const Outcome& whole = generator.generate(options.seed);
        const BuiltWorld world = build(recipe, options);
        EXPECT_EQ(level_hash(built_level()), level_hash(whole.level));
        EXPECT_EQ(world.attempt, whole.attempt);
        EXPECT_EQ(world.verdict.reasons, whole.verdict.reasons);
        const WorldTotals totals{*whole.verdict.metrics[Metric::open], *whole.verdict.metrics[Metric::regions]};
        EXPECT_EQ(WorldReader(path("w")).totals(), totals);
        EXPECT_EQ(audit_world(path("w"), 2, {}, [](int) {}).totals, totals);
    }
};

TEST_F(Seamless, AwkwardSizesGiveTheCellsOfGen) {
    const std::string steps = caves + R"({use="border"}, {use="fill_small", below=30}, {use="invert"},)" + keep_largest;
    std::uint64_t seed = 0;
    for (const Point size : {Point{1, 1},
                             {1, 300},
                             {300, 1},
                             {7, 130},
                             {130, 7},
                             {63, 65},
                             {64, 64},
                             {65, 63},
                             {127, 129},
                             {129, 257},
                             {513, 191}})
        for (const int tile : {64, 192}) expect_as_gen(world_recipe(size.x, size.y, steps), {++seed, {}, tile});
}

TEST_F(Seamless, CavesThatWindAcrossManyTiles) {
    // Just at the percolation threshold of each kind of movement, regions of all sizes wind about.
    for (const auto& [walls, movement] : {std::pair{"0.41", "4-way"}, {"0.59", "8-way"}, {"0.41", "8-way-no-cutting"}})
        for (const std::string& last : {keep_largest, std::string(R"({use="fill_small", below=3000})"), std::string()})
            expect_as_gen(world_recipe(601, 523, R"({use="noise"},)" + last,
                                       {std::string("noise.walls=") + walls, std::string("movement=") + movement}),
                          {.seed = 5, .tile_side = 64, .threads = 3});
}

TEST_F(Seamless, PocketsOfEverySizeAtTheSidesOfTiles) {
    std::uint64_t seed = 0;
    for (const std::string walls : {"0.45", "0.52", "0.58", "0.66"})
        for (const std::string movement : {"4-way", "8-way"})
            for (const std::string& last : {keep_largest, std::string(R"({use="fill_small", below=60})")})
                expect_as_gen(world_recipe(321, 258, caves + last,
                                           {"noise.walls=" + walls, "movement=" + movement, "automaton.times=1"}),
                              {.seed = ++seed, .tile_side = 64});
}

TEST_F(Seamless, TiesGoToTheFirstRegionInReadingOrder) {
    for (std::uint64_t seed = 0; seed < 20; ++seed)
        expect_as_gen(world_recipe(300, 140, R"({use="noise", walls=0.995},)" + keep_largest), {seed, {}, 64});
}

TEST_F(Seamless, StepsInAnyOrderAndOfAnyReach) {
    for (const std::string& steps :
         {caves + keep_largest + R"({use="automaton", rule="R2 >= 12", times=2}, {use="fill_small", below=500})",
          caves + R"({use="automaton", rule="B3/S12345", times=140, outside="floor"}, {use="border", width=70})",
          caves + R"({use="automaton", rule="R40 >= 3000 or R1 >= 8", times=4})",
          caves + keep_largest + R"({use="noise", strength=0.3, scale=37}, {use="automaton"})",
          caves + keep_largest + R"({use="border", width=9})", std::string(R"({use="invert"},)") + keep_largest,
          caves + R"({use="fill_small", below=0}, {use="automaton", times=0})"})
        expect_as_gen(world_recipe(333, 270, steps), {.seed = 3, .tile_side = 128, .threads = 2});
}

TEST_F(Seamless, PoursInARowAndSmallRegionsInTheHalo) {
    const std::string halls = R"({use="field", scale=14}, {use="fill_small", below=32},)";
    const std::string wide = R"({use="pour", tile="moss", width=30, share=0.7},)";
    for (const std::string& pours :
         {wide + R"({use="pour", tile="floor", width=12},)", R"({use="pour", tile="moss", width=9},)" + wide,
          wide + R"({use="pour", tile="floor", width=25, on="moss"},)",
          R"({use="pour", tile="water", width=25},)" + wide})
        expect_as_gen(furnished_recipe(333, 270, halls + pours), {.seed = 3, .tile_side = 64, .threads = 2});
}

TEST_F(Seamless, TilesStampsAndItemsAreThoseOfGen) {
    const std::string fill = R"({use="fill_small", below=40},)";
    const std::string invert = R"({use="invert"},)";
    const std::string border = R"({use="border", width=5},)";
    const std::string far_rounds = R"({use="automaton", rule="B3/S12345", times=140},)";
    const std::string rocks = R"({use="items", name="rock", density=0.2, not_in="corridors"},)";
    const std::string rare = R"({use="items", name="crown", density=0.00004, spacing=150, on=["floor", "moss"]},)";
    const std::string nested = R"({use="paint", tile="rubble", in="rooms", shape=[)" + caves + lakes + "]},";
    const std::string home = R"({use="stamp", at=[60, 62], mirror=true, rows=["*~~~~~~,,", "*.......O"]},)";
    const std::vector<std::vector<std::string>> recipes{{lakes, moss, huts, gems, border},
                                                        {moss, gems, huts, lakes, fill, moss, rocks},
                                                        {lakes, moss, keep_largest, huts, invert, gems},
                                                        {moss, lakes, far_rounds, fill, far_rounds},
                                                        {nested, rare, rare, rocks, rocks},
                                                        {gems, home, gems}};
    std::uint64_t seed = 0;
    for (const auto& steps : recipes)
        expect_as_gen(furnished_recipe(333, 200, std::accumulate(steps.begin(), steps.end(), caves)),
                      {.seed = ++seed, .tile_side = 64, .threads = 2});
}

TEST_F(Seamless, AStepWithoutFloorEndsTheRecipe) {
    for (const std::string& failing : {keep_largest, link_all})
        expect_as_gen(world_recipe(130, 70, R"({use="noise", walls=1},)" + failing + R"({use="invert"},)" + caves),
                      {1, {}, 64});
}

TEST_F(Seamless, RetriesAsGenDoes) {
    const Recipe recipe = world_recipe(130, 70, caves + keep_largest, {"attempts=40", "check.open.min=0.57"});
    ASSERT_GT(Generator(recipe).generate(1).attempt, 0);
    expect_as_gen(recipe, {1, {}, 64});
    expect_as_gen(world_recipe(130, 70, caves, {"attempts=3", "check.regions.max=1"}), {2, {}, 64});
    EXPECT_EQ(files(), std::vector<std::string>{"w"});
}

TEST_F(Seamless, ThreadsAndInstructionSetsGiveTheSameBytes) {
    const Recipe recipe = furnished_recipe(500, 300, caves + lakes + moss + huts + link_all + gems);
    WorldOptions options{.seed = 9, .tile_side = 64, .link_side = 128};
    build(recipe, options);
    const std::string first = read("w");
    for (const kernels::Table* table : kernels::available_tables()) {
        options.backend = {table, options.threads % 2 == 0 ? Counts::adders : Counts::summed_area};
        options.threads += 3;
        build(recipe, options);
        EXPECT_TRUE(read("w") == first) << table->name;
    }
}

TEST_F(Seamless, ASerpentineThroughEveryTileIsOneRegion) {
    Grid floor = serpentine(321);
    floor.set({160, 301}, false); // cuts off a tail, which keep_largest removes
    const ReferenceRegions expected = reference_regions(floor);
    ASSERT_EQ(expected.areas.size(), 2U);
    const Tiling tiling{321, 321, 64};
    std::vector<Grid> tiles;
    std::vector<Outline> outlines;
    Census census(tiling, false);
    Outliner outliner;
    for (int tile = 0; tile < tiling.count(); ++tile) {
        const Rect area = tiling.area(tile);
        Grid& cells = tiles.emplace_back(area.width, area.height);
        add_cells(floor, {}, cells, {area.x, area.y});
        outliner.begin(cells, false, {});
        census.add(tile, outlines.emplace_back(outliner.prune(cells, {})));
    }
    RecordLog scratch(path("scratch"), "", 0);
    const Pruning pruning(tiling, false, {}, [&](int tile) { return outlines[tile]; }, scratch);
    Grid kept(321, 321);
    for (int tile = 0; tile < tiling.count(); ++tile) {
        erase_regions(tiles[tile], pruning.doomed_nodes(tile, outlines[tile]), false);
        add_cells(tiles[tile], {tiling.area(tile).x, tiling.area(tile).y}, kept, {});
    }
    EXPECT_EQ(census.totals().regions, 2);
    EXPECT_TRUE(kept == grid_where(321, 321, [&](Point p) { return expected.region[p] == 0; }));
}

} // namespace
} // namespace karst::test
