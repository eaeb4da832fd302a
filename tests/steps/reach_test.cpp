// Steps ask play where a player can go.

#include "engine/recipe/chunks.hpp"
#include "engine/recipe/inspector.hpp"
#include "tests/support/reference_play.hpp"
#include "tests/support/tiled_levels.hpp"

namespace karst::test {
namespace {

/// For 20 seeds, further steps must make just these rows, or reasons, of a map.
void expect_only(std::string_view rows, std::string_view steps, const std::set<std::string>& expected) {
    const Recipe recipe = recipe_of(tiled_text(concat(map_step(rows), ',', steps)));
    Generator generator(recipe);
    std::set<std::string> found;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Outcome& outcome = generator.generate(seed);
        found.insert(outcome.verdict.accepted() ? rows_of(outcome.level) : reasons_of(outcome.verdict, recipe));
    }
    EXPECT_EQ(found, expected) << rows << ' ' << steps;
}

TEST(ItemsInReach, NotBehindALedgeOrALockWithoutAKey) {
    expect_only("....]<..>", "{use = 'items', name = 'coin', count = 2}", {"....]<$$>"});
    expect_only("....D<.>", "{use = 'items', name = 'coin'}", {"....D<$>"});
    expect_only("....]<.>", "{use = 'items', name = 'coin', count = 2}", {"no_room_for_items"});
}

TEST(ItemsInReach, AKeyComesOutFromBehindItsGateAndTheTreasureStays) {
    expect_only("<.D+.>", "{use = 'items', name = 'coin', on = 'door'}, {use = 'items', name = 'key'}", {"<kD$.>"});
}

TEST(ItemsInReach, ABlockingOneLeavesMoreThanALedgeOrAGate) {
    const std::string_view boulder = "{use = 'items', name = 'boulder'}";
    expect_only("...../<###>/..[..", boulder, {"no_room_for_items"});
    expect_only("...../<###>/k.D..", boulder, {"no_room_for_items"});
    expect_only("#####./....../<###>#/..[..#", boulder, {"#####O/....../<###>#/..[..#"});
}

TEST(ItemsInReach, NoneStaysBuriedOrWalledIn) {
    const std::string_view wall = "{use = 'stamp', rows = '#', at = [3, 0]}";
    expect_only("<>...", concat("{use = 'items', name = 'coin'},", wall), {"<>$#."});
    expect_only("<>...", concat("{use = 'items', name = 'coin', count = 2},", wall), {"no_room_for_items"});
    expect_only("<>.$", wall, {"<>.#"});
    expect_only("<>.$", concat(wall, ", {use = 'invert'}, {use = 'invert'}, {use = 'stamp', rows = '.', at = [3, 0]}"),
                {"<>.$"});
}

TEST(ItemsInReach, OneThatAMapDrawsInRockIsTheMapsFault) {
    const Recipe recipe = recipe_of(tiled_text("{use = 'map', rows = ['<>~'], put = [['coin', 2, 0]]}"));
    EXPECT_EQ(outcome_of(recipe).verdict.metrics[Metric::items_unreachable], 1);
}

TEST(ItemsInReach, ChunksBuryNoneEither) {
    const Recipe recipe =
        small_recipe("{use = 'invert'}, {use = 'items', name = 'coin', density = 0.2}, {use = 'border'}");
    const Level whole = outcome_of(recipe).level;
    ASSERT_FALSE(whole.items.empty());
    for (const Item& item : whole.items) EXPECT_TRUE(whole.floor().at(item.at));
    EXPECT_EQ(rows_of(ChunkMaker(recipe, 1).make(whole.floor().bounds())), rows_of(whole));
}

TEST(ItemsInReach, AnAttemptThatFailsIsLeftSoThatLaterOnesKeepTheirSeeds) {
    const std::string steps = concat(map_step("....]<.>"), ", {use = 'items', name = 'coin'}");
    const Recipe checked = recipe_of(tiled_text(steps, "attempts = 99\ncheck.items_unreachable.max = 0\n"));
    Generator generator(checked);
    int retries = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) retries += generator.generate(seed).attempt;
    EXPECT_GT(retries, 20);
}

TEST(ItemsInReach, ByTheReferenceAmongLedgesLocksAndLaterSteps) {
    int accepted = 0;
    for (const std::string_view movement : all_movements) {
        const Recipe recipe = small_recipe(
            "{use = 'bsp', loops = 0.3}, {use = 'stamp', rows = ['###', '.].', '###'], turn = true, count = 3},"
            "{use = 'doors', tile = 'gate', chance = 0.1}, {use = 'stairs'}, {use = 'items', name = 'boulder', count = "
            "9},"
            "{use = 'items', name = 'coin', count = 9}, {use = 'items', name = 'key', count = 2},"
            "{use = 'stamp', rows = ['###', '###'], count = 4}",
            movement, "allow_soft_locks = true\n");
        Generator generator(recipe);
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            const Outcome& outcome = generator.generate(seed);
            if (!outcome.verdict.accepted()) continue;
            ++accepted;
            ASSERT_EQ(outcome.level.items.size(), 20U);
            ASSERT_EQ(ReferencePlay(outcome.level, recipe.movement).unreachable_items(), 0) << rows_of(outcome.level);
        }
    }
    EXPECT_GT(accepted, 40);
}

TEST(StairsInReach, OfTheStep) {
    expect_only("..]..", "{use = 'stairs'}", {"<.].>"});
    expect_only("..[..", "{use = 'stairs'}", {">.[.<"});
    expect_only("<..O...", "{use = 'stairs', keep = true}", {"<.>O..."});
    expect_only(">.O...", "{use = 'stairs', keep = true}", {"><O..."});
    expect_only("..O.", "{use = 'stairs', place = 'random'}", {"<>O.", "><O."});
}

TEST(StairsInReach, OfALevelThatCameWithoutThem) {
    const Recipe rules =
        read_recipe(parse_toml(concat("require_stairs = false", test_legend), "test"), {.checks_only = true});
    const auto completed = [&](const std::string& row) {
        Level level = level_from_rows({row}, rules.legend);
        return Inspector(rules, {}, {}).judge(level).accepted() ? rows_of(level) : "rejected";
    };
    EXPECT_EQ(completed("<.O..."), "<>O...");
    EXPECT_EQ(completed("<kD.D.."), "<kD>D..");
    EXPECT_EQ(completed(">.O..."), "><O...");
    EXPECT_THAT(completed(".O..."), testing::AnyOf(".O<.>", ".O>.<"));
}

TEST(Shafts, AStairThatIsKeptElsewhereFailsUnlessItEndsTheRun) {
    const Recipe recipe = recipe_of("floors = 2\nstep = [{use = 'rogue'}, {use = 'stamp', rows = '>', on = 'floor'},"
                                    "{use = 'stairs', place = 'shaft', keep = true}]");
    Generator generator(recipe);
    EXPECT_EQ(reasons_of(generator.on_floor(1).generate(1).verdict), "stairs_misaligned");
    EXPECT_EQ(reasons_of(generator.on_floor(2).generate(1).verdict), "");
}

TEST(Floors, ShareTheLargePartsOfAStepWhoseNumbersVary) {
    int loads = 0;
    RecipeOptions options;
    options.load_map = [&](const MapRequest& request) {
        ++loads;
        return level_from_rows({"..#", "#.#", "..."}, request.legend);
    };
    read_recipe(parse_toml("floors = 50\nstep = [{use = 'wfc', file = 'a', border = {first = 0, last = 1}},"
                           "{use = 'stamp', file = 'b', count = {first = 1, last = 50}}]",
                           "test"),
                options);
    EXPECT_EQ(loads, 2);
}

TEST(Doors, OfOneStepSurviveTheNextUnlessItNamesThem) {
    const auto secret_doors = [](std::string_view second_step) {
        const Recipe recipe = recipe_of(concat("tile.secret = {}\ntile.door = {}\nstep = [{use = 'bsp'},",
                                               "{use = 'doors', tile = 'secret', chance = 0.3},", second_step, "]"));
        return set_cells(cells_named(outcome_of(recipe).level, "secret"));
    };
    ASSERT_FALSE(secret_doors("").empty());
    EXPECT_EQ(secret_doors("{use = 'doors'}"), secret_doors(""));
    EXPECT_TRUE(secret_doors("{use = 'doors', on = 'secret'}").empty());
}

} // namespace
} // namespace karst::test
