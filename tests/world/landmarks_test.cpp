#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/level/rows.hpp"
#include "tests/world/worlds.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const std::string temples =
    R"({use="stamp", count=5, spacing=30, protect=true, landmark="temple", name="shrine", turn=true,
    on=["floor", "wall"], rows=["#######", "#.....#", "#..*...", "#######"]},)";

std::vector<Point> items_named(const Level& level, std::string_view name) {
    std::vector<Point> cells;
    for (const Item& item : level.items)
        if (level.legend().items[item.kind].name == name) cells.push_back(item.at);
    return cells;
}

std::string on_one_line(std::string steps) {
    std::replace(steps.begin(), steps.end(), '\n', ' ');
    return steps;
}

class Landmarks : public WorldTest {
protected:
    /// Returns gen's level.
    Level expect_same_everywhere(const Recipe& recipe, std::uint64_t seed) {
        const Outcome made = outcome_of(recipe, seed);
        EXPECT_EQ(reasons_of(made.verdict), "");
        const Rect map = made.level.floor().bounds();
        EXPECT_EQ(reasons_of(build(recipe, {.seed = seed, .tile_side = 128}).verdict), "");
        EXPECT_EQ(level_hash(built_level()), level_hash(part_of(made.level, map)));
        ChunkMaker maker(recipe, seed);
        for (int y = 0; y < map.height; y += 97)
            for (int x = 0; x < map.width; x += 83) {
                const Rect window = overlap({x, y, 83, 97}, map);
                EXPECT_EQ(level_hash(maker.make(window)), level_hash(part_of(made.level, window))) << x << ',' << y;
            }
        return made.level;
    }
};

TEST_F(Landmarks, AreCountedSpacedAndWholeWhateverTheTunnelsWidth) {
    for (const int width : {1, 3, 16}) {
        const Recipe recipe = furnished_recipe(
            260, 190,
            on_one_line(concat(
                caves, lakes, temples, "{use='automaton'}, {use='fill_small'}, {use='link', within=16, width=", width,
                "}, {use='entrance', in='rooms'}, {use='items', name='gem', density=0.2, in='shrine'}")));
        const Level level = expect_same_everywhere(recipe, width);
        const std::vector<Point> marks = items_named(level, "temple");
        ASSERT_EQ(marks.size(), 5U);
        for (const Point mark : marks) {
            for (const Point other : marks)
                EXPECT_TRUE(mark == other || std::max(std::abs(mark.x - other.x), std::abs(mark.y - other.y)) > 30);
            Grid inside; // holds the temple, which has 17 cells of wall
            copy_window(inside, level.floor(), Rect{mark.x, mark.y, 1, 1}.grown(4));
            EXPECT_GE(81 - Backend().count(inside), 17);
        }
    }
}

TEST_F(Landmarks, ALevelOfAnotherRecipeLiesInAWorldAndItsRecipeStandsAlone) {
    const Recipe recipe = world_recipe(
        300, 200,
        caves + "{use='stamp', recipe='dungeon', variants=2, count=2, turn=true, landmark='crypt', goal='idol'},"
                "{use='link', within=64}, {use='entrance', near=[10, 10]}");
    const Level level = expect_same_everywhere(recipe, 3);
    EXPECT_EQ(items_named(level, "crypt").size(), 2U);
    EXPECT_EQ(items_named(level, "idol").size(), 2U);
    EXPECT_EQ(level.entrances.size(), 1U);
    EXPECT_TRUE(level.exits.empty());
    const Recipe again = recipe_of(recipe.toml());
    EXPECT_EQ(again.toml(), recipe.toml());
    EXPECT_EQ(level_hash(outcome_of(again, 3).level), level_hash(level));
}

TEST_F(Landmarks, ThePassageIntoALevelBypassesNoLock) {
    const Recipe recipe = recipe_of(R"(width = 9
        height = 7
        [[step]]
        use = "stamp"
        at = [0, 0]
        goal = "idol"
        [step.recipe]
        tile.gate = { symbol = "D", needs = "key" }
        item.key.symbol = "k"
        step = [{ use = "map", rows = ["#########", "#.......#", "#.#####.#", "#.D<k##>#", "#########", "#########", "#########"] }])");
    EXPECT_THAT(marked_rows(outcome_of(recipe).level),
                ::testing::ElementsAre("#########", "#.......#", "#.#####.#", "#.D.k##i#", "####.####", "####.####",
                                       "####.####"));
}

TEST_F(Landmarks, TheEntranceIsTheNearestCellOrTheFirstGround) {
    const auto entrance = [](const std::string& keys) {
        const std::string map = map_step("....../..#.../.##.../####../#.####");
        return outcome_of(recipe_of(concat("step = [", map, ", {use='entrance', ", keys, "}]"))).level.entrance();
    };
    EXPECT_EQ(entrance("near=[0, 4]"), Point(1, 4));
    EXPECT_EQ(entrance("near=[2, 0], surface=true"), Point(2, 0));
    EXPECT_EQ(entrance("near=[5, 0], surface=true"), Point(5, 3));
    EXPECT_EQ(entrance("near=[3, 1], surface=true"), Point(3, 2));
    const std::string hills =
        "{use='noise', by_depth=[[0.5, 0], [0.6, 0.55]]}, {use='automaton', times=4}, {use='border'},";
    const Level level = expect_same_everywhere(
        world_recipe(150, 700, hills + "{use='link', within=32}, {use='entrance', surface=true}"), 1);
    EXPECT_EQ(level.entrance()->x, 75);
    EXPECT_GT(level.entrance()->y, 350);
}

TEST_F(Landmarks, SitesAreFoundAfterStepsThatNeedTheWholeWorld) {
    const Recipe recipe = furnished_recipe(
        300, 200, caves + keep_largest + "{use='stamp', count=9, on='floor', rows=['...', '.*.']}, {use='entrance'}");
    build(recipe, {.seed = 5, .tile_side = 64});
    const Level whole = outcome_of(recipe, 5).level;
    EXPECT_EQ(level_hash(built_level()), level_hash(part_of(whole, whole.floor().bounds())));
}

TEST_F(Landmarks, NoRoomRejectsTheWorldAndRefusesItsChunks) {
    const Recipe recipe = world_recipe(100, 100, caves + "{use='stamp', count=2, spacing=200, rows=['.']}");
    EXPECT_EQ(reasons_of(build(recipe, {}).verdict), "no_room_for_stamp");
    EXPECT_THAT([&] { ChunkMaker(recipe, 0); }, ThrowsMessage<Error>(HasSubstr("no_room_for_stamp")));
    const Recipe linked = furnished_recipe(100, 100, on_one_line(caves + temples + link_all));
    EXPECT_THAT([&] { WorldBuilder(linked, {}); }, ThrowsMessage<Error>(HasSubstr("needs within")));
}

TEST_F(Landmarks, ARecipeFileIsRelativeAndCannotHoldItself) {
    write("self.toml", "step = [{use='stamp', recipe='self.toml'}]");
    EXPECT_THAT(run("karst gen self.toml").err, HasSubstr("nest at most"));
    write("inner.toml", "step = [{use='map', rows=['#####', '#<.>#', '#####']}]");
    write("outer.toml",
          "width = 5\nheight = 3\nstep = [{use='stamp', recipe='inner.toml', at=[0, 0], landmark='hut'}]");
    EXPECT_THAT(run("karst gen outer.toml --seed 1").out, HasSubstr("#h..#"));
}

} // namespace
} // namespace karst::test
