#include "engine/core/text.hpp"
#include "engine/formats/read/png_file.hpp"
#include "engine/world/atlas/nearest.hpp"
#include "engine/world/atlas/summary.hpp"
#include "tests/world/worlds.hpp"

#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

/// Gems are too many to be listed in a summary, and orbs are not.
const std::string gems_and_orbs =
    R"({use="items", name="gem", density=0.05}, {use="items", name="orb", density=0.0003},)";

class Atlas : public WorldTest {
protected:
    Atlas() { build(recipe, {.seed = 5, .tile_side = 64}); }

    /// In reading order.
    [[nodiscard]] std::vector<Point> places_of(const std::string& name) const {
        std::vector<Point> places;
        for (const Item& item : whole.items)
            if (whole.legend().items[item.kind].name == name) places.push_back(item.at);
        std::sort(places.begin(), places.end(), reads_before);
        return places;
    }

    void damage_record(int record) const {
        std::string bytes = read("w");
        const std::size_t index = bytes.size() - sizeof(world_format::Trailer) - 8 * (records + 1);
        bytes[world_format::value_at<std::uint64_t>(bytes.substr(index + 8 * record)) + 20] ^= 1;
        write("w", bytes);
    }

    static constexpr int records = 8 * 4 + 1;
    Recipe recipe = furnished_recipe(500, 250, caves + gems_and_orbs);
    Level whole = outcome_of(recipe, 5).level;
};

TEST_F(Atlas, TheNearestAreThoseOfASortOfAll) {
    const WorldSource stored = stored_world(path("w"));
    const WorldSource made = made_world(recipe, 5, {});
    std::minstd_rand random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (int i = 0; i < 60; ++i) {
        const std::string name = std::array{"gem", "orb", "orb", "rock"}[i % 4];
        ThingSearch search{
            thing_named(*recipe.legend, name), {below(500), below(250)}, 1 + below(i % 5 == 0 ? 900 : 6)};
        if (i % 3 == 0) search.within = below(200);
        search.threads = 1 + i % 2;
        const auto distance = [&](Point cell) { return distance_between(cell, search.from); };
        std::vector<Point> expected = places_of(name);
        std::erase_if(expected, [&](Point cell) { return distance(cell) > search.within.value_or(1000); });
        std::ranges::stable_sort(expected, {}, distance);
        expected.resize(std::min<std::size_t>(expected.size(), search.count));
        ASSERT_EQ(nearest_things(stored, search).cells, expected) << i;
        ASSERT_EQ(nearest_things(made, search).cells, expected) << i;
    }
}

TEST_F(Atlas, TheSummaryCountsAllThingsAndListsTheRare) {
    const std::optional<WorldSummary> summary = stored_summary(stored_world(path("w")));
    ASSERT_TRUE(summary);
    const std::vector<Point> orbs = places_of("orb");
    ASSERT_GT(orbs.size(), 3);
    EXPECT_EQ(summary->things[thing_named(*recipe.legend, "orb")], (Places{std::ssize(orbs), orbs}));
    EXPECT_EQ(summary->things[thing_named(*recipe.legend, "gem")], (Places{std::ssize(places_of("gem")), {}}));
}

TEST_F(Atlas, TheSketchesOfTilesGiveTheOverviewOfTheirCells) {
    write("r.toml", "tile.water.walk = false\ntile.moss = {}\nstep = [" + caves + lakes + moss + keep_largest + "]");
    for (const std::string size : {"1000x645 --tile 64", "1027x513 --tile 256", "131100x70 --tile 192"}) {
        output_of("karst world r.toml -o w --size " + size);
        const WorldSource world = stored_world(path("w"));
        const int scale = summary_scale(world.head.tiling);
        const PngPixels stored(stored_summary(world).value_or(WorldSummary{}).png);
        const Image drawn = world_overview(world, world.head.tiling.bounds(), {scale}).picture;
        ASSERT_EQ((Point{stored.width, stored.height}), (Point{drawn.width(), drawn.height()}));
        for (const Point pixel : all_cells(Grid(drawn.width(), drawn.height()))) {
            // Where a pixel is made of several squares, its shade is only an estimate.
            if (scale > 64 && drawn.at(pixel) != world.legend->tiles.back().colour) continue;
            ASSERT_EQ(stored.at(pixel.x, pixel.y), drawn.at(pixel)) << size;
        }
    }
}

TEST_F(Atlas, ADamagedSummaryLosesNothing) {
    const std::string looks = "karst crop w; karst find w orb --count 99";
    const std::string before = output_of(looks);
    damage_record(records - 1);
    EXPECT_FALSE(stored_summary(stored_world(path("w"))));
    EXPECT_EQ(output_of(looks), before);
    expect_refusal("karst verify w", "its summary is damaged");
}

TEST_F(Atlas, ASearchDoesNotPassOverADamagedTile) {
    const std::string elsewhere = "karst find w gem --near 490,240; karst find w orb --near 0,0";
    const std::string before = output_of(elsewhere);
    damage_record(0);
    expect_refusal("karst find w gem --near 5,5", "tile 0 (64x64 cells at 0,0) is damaged");
    EXPECT_EQ(output_of(elsewhere), before);
    EXPECT_EQ(summarize(stored_world(path("w")), {.goes_on_after_damage = true}).damaged_tiles, std::vector{0});
}

TEST_F(Atlas, AWorldThatIsReplacedIsNotMixedWithTheOld) {
    const WorldSource old = stored_world(path("w"));
    build(recipe, {.seed = 6, .tile_side = 64});
    EXPECT_FALSE(stored_summary(old));
    EXPECT_THROW(read_window(old, {0, 0, 9, 9}), Error);
}

TEST_F(Atlas, FindPrintsPlacesThatCropTakes) {
    const Point orb = places_of("orb").front();
    const std::string at = concat(orb.x, ',', orb.y);
    EXPECT_EQ(output_of("karst find w ORB --count 1 --near " + at), concat(at, "\torb, 0 cells from ", at, '\n'));
    EXPECT_EQ(output_of("karst crop w --size 1x1 --at $(karst find w gem --count 1 | cut -f1)"), "*\n");
    EXPECT_EQ(output_of("karst find w orb --within 0 --format json --near " + at),
              concat(R"({"format":"karst-places","version":1,"name":"orb","near":[)", at, R"(],"within":0,"places":[[)",
                     at, "]]}\n"));
    const Finished none = run("karst find w rock");
    EXPECT_EQ(none.status, 1);
    EXPECT_THAT(none.err, HasSubstr("the world holds no rock"));
    expect_refusal("karst find w water", "expected entrance, exit, gem, rock or orb");
    expect_refusal("karst find w gem --near 500,0", "the world, which is 500x250");
    expect_refusal("karst find w gem --count 0", "--count");
    expect_refusal("karst find world gem", "give --seed");
}

const std::string landmarks =
    R"({use="stamp", count=3, landmark="temple", turn=true, protect=true, rows=["..*..", "....."]},
    {use="stamp", at=[90, 20], turn=90, landmark="well", rows=["O...."]}, {use="link", within=64},
    {use="stamp", density=0.001, landmark="hut", rows=["..."]}, {use="entrance"},)";

TEST_F(Atlas, ARecipeKnowsJustThePlacesThatItsFileLists) {
    const Recipe planned = furnished_recipe(500, 250, caves + landmarks + gems);
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        build(planned, {.seed = seed, .tile_side = 64});
        const WorldSource made = made_world(planned, seed, {});
        const auto known = [&](const WorldSource& world, const char* name) {
            return known_places(world, thing_named(*planned.legend, name));
        };
        for (const auto& [name, count] :
             {std::pair("entrance", 1), {"exit", 0}, {"temple", 3}, {"well", 1}, {"rock", 1}}) {
            EXPECT_THAT(known(made, name), ::testing::Optional(::testing::SizeIs(count))) << name;
            EXPECT_EQ(known(made, name), known(stored_world(path("w")), name)) << name;
        }
        EXPECT_FALSE(known(made, "hut"));
        EXPECT_FALSE(known(made, "gem")) << "some are scattered";
        EXPECT_EQ(starting_point(made), built_level().entrance());
    }
}

using EndlessSearch = InFolder;

TEST_F(EndlessSearch, FindsCountedLandmarksHoweverFar) {
    write("r.toml", "width = 2097152\nheight = 2097152\nitem.gem.symbol = '*'\nitem.rock.symbol = 'O'\nstep = [" +
                        caves + landmarks + "]");
    EXPECT_EQ(output_of("karst find r.toml temple --seed 1 | wc -l"), "3\n");
    const std::string crop = "karst crop r.toml --seed 1 --size 1x1 --format json --at ";
    EXPECT_THAT(output_of(crop + "$(karst find r.toml temple --seed 1 | tail -1 | cut -f1)"),
                HasSubstr(R"("at": [0,0])"));
}

TEST_F(EndlessSearch, EndsAndSaysHowFarItLooked) {
    write("r.toml", "width = 2097152\nheight = 64\nstep = [" + caves + R"({use="items", name="gem", density=1e-8}])");
    const Finished finished = run("karst find r.toml gem --seed 1 --near 2097151,0");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("no gem lies within 4,096 cells of 2097151,0; --within"));
}

} // namespace
} // namespace karst::test
