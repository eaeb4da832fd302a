// Protected stamps, maps from files, and where stairs and items may go.

#include "engine/core/error.hpp"
#include "tests/support/tiled_levels.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view protected_vault =
    "{use = 'stamp', name = 'vault', protect = true, turn = true, rows = ['#####', '#~$.#', '#...#', '##+##']},";

TEST(ProtectedStamp, NoLaterStepChangesIt) {
    const std::string before = concat("{use = 'bsp', min_leaf = 7}, {use = 'stamp', protect = true, at = [20, 10], ",
                                      "rows = ['#####', '#~$.#', '#...#', '##+##']},");
    for (const std::string_view later :
         {"{use = 'noise'}", "{use = 'automaton'}", "{use = 'invert'}", "{use = 'border', width = 12}",
          "{use = 'fill_small', below = 2000}", "{use = 'keep_largest'}", "{use = 'walk', steps = 4000}",
          "{use = 'bsp'}", "{use = 'rogue'}", "{use = 'maze'}", "{use = 'doors', tile = 'gate'}",
          "{use = 'link', width = 3, links_per_round = 9, rubble = 0.5}", "{use = 'stamp', rows = ['%%'], count = 200}",
          "{use = 'paint', tile = 'rubble', on = ['wall', 'floor', 'water', 'door'], shape = [{use = 'noise'}]}",
          "{use = 'link'}, {use = 'stairs', place = 'shaft'}, {use = 'items', name = 'gem', count = 200}"}) {
        const Recipe recipe = small_recipe(concat(before, later));
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const std::vector<std::string> rows = marked_rows(stages_of(recipe, seed).back());
            std::string kept;
            for (int y = 10; y < 14; ++y) kept += rows[y].substr(20, 5);
            EXPECT_EQ(kept, "######~$.##...###+##") << later << ' ' << seed;
        }
    }
}

TEST(ProtectedStamp, LinkEntersByItsDoor) {
    for (const std::string_view movement : all_movements) {
        const Recipe recipe = small_recipe(concat("{use = 'bsp', min_leaf = 7},", protected_vault, "{use = 'link'}"),
                                           movement, "check = {regions.max = 1, edge_cells.max = 0}");
        Generator generator(recipe);
        for (std::uint64_t seed = 1; seed <= 30; ++seed) {
            const Outcome& outcome = generator.generate(seed);
            ASSERT_EQ(reasons_of(outcome.verdict, recipe), "") << rows_of(outcome.level);
            Grid shut = outcome.level.floor();
            shut -= cells_named(outcome.level, "door");
            const ReferenceRegions regions = reference_regions(shut, recipe.movement);
            EXPECT_EQ(regions.areas[regions.region[outcome.level.items[0].at]], 5);
        }
    }
    EXPECT_EQ(after_steps(".######/#######/#######/#######/#######",
                          "{use = 'stamp', protect = true, at = [3, 1], rows = ['###', '#.#', '###']}, {use = 'link'}"),
              "no_way_to_link");
}

TEST(ItemRules, DistanceAndSpacingHoldUnderEachMovement) {
    for (const std::string_view movement : all_movements) {
        const Recipe recipe = small_recipe("{use = 'bsp', min_leaf = 7}, {use = 'stairs', place = 'random'}, "
                                           "{use = 'items', name = 'coin', count = 12, min_distance = 14, spacing = 3}",
                                           movement);
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const Level level = stages_of(recipe, seed).back();
            const Cells steps = reference_distances(level.floor(), level.entrances[0], recipe.movement);
            ASSERT_EQ(level.items.size(), 12U);
            for (const Item& item : level.items) {
                EXPECT_GE(steps[item.at], 14);
                const Rect near = Rect{item.at.x, item.at.y, 1, 1}.grown(2);
                EXPECT_EQ(std::count_if(level.items.begin(), level.items.end(),
                                        [&](const Item& other) { return near.contains(other.at); }),
                          1);
            }
        }
    }
}

TEST(ItemRules, PlacesAndTilesMeanWhatTheManualSays) {
    const auto coins = [](int count, std::string_view keys) {
        return after_steps("<..####/....+../..>####",
                           concat("{use = 'items', name = 'coin', count = ", count, ", ", keys, '}'));
    };
    EXPECT_EQ(coins(7, "in = 'rooms'"), "<$$####/$$$.+../$$>####");
    EXPECT_EQ(coins(3, "in = 'corridors'"), "<..####/...$+$$/..>####");
    EXPECT_EQ(coins(1, "in = 'dead_ends'"), "<..####/....+.$/..>####");
    EXPECT_EQ(coins(2, "not_in = ['rooms', 'dead_ends']"), "<..####/...$+$./..>####");
    EXPECT_EQ(coins(1, "on = 'door'"), "<..####/....$../..>####");
    EXPECT_EQ(coins(2, "min_distance = 6"), "<..####/....+$$/..>####");
    EXPECT_EQ(coins(3, "min_distance = 6"), "no_room_for_items");
}

TEST(ItemRules, AProtectedStampTakesItemsOnlyByName) {
    constexpr std::string_view vault = "{use = 'stamp', name = 'vault', protect = true, at = [3, 0], rows = ['..']},";
    EXPECT_EQ(after_steps("<>...", concat(vault, "{use = 'items', name = 'coin'}")), "<>$..");
    EXPECT_EQ(after_steps("<>...", concat(vault, "{use = 'items', name = 'coin', count = 2, in = 'vault'}")), "<>.$$");
    EXPECT_THAT(refusal_of(tiled_text("{use = 'stairs', in = 'vault'}")),
                HasSubstr("rooms, corridors, dead_ends or ground"));
}

TEST(StairRules, KeepPlacesOnlyTheMissingOne) {
    EXPECT_EQ(after_steps("..>....", "{use = 'stairs', keep = true}"), "..>...<");
    EXPECT_EQ(after_steps("....<..", "{use = 'stairs', keep = true}"), ">...<..");
    EXPECT_EQ(after_steps(".<.>...", "{use = 'stairs', keep = true}"), ".<.>...");
    EXPECT_EQ(after_steps(".<..+..", "{use = 'stairs', keep = true, on = 'door'}"), ".<..>..");
    EXPECT_EQ(after_steps(".<.....", "{use = 'stairs', keep = true, in = 'rooms'}"), "no_room_for_stairs");
}

TEST(StairRules, EachWayToPlaceThemObeysIn) {
    for (const std::string_view place : {"farthest", "random", "rooms"}) {
        const Recipe recipe = small_recipe(concat("{use = 'bsp'}, {use = 'maze'}, {use = 'link'}, ",
                                                  "{use = 'stairs', in = 'rooms', place = '", place, "'}"));
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const Level level = stages_of(recipe, seed).back();
            ASSERT_TRUE(level.has_stairs());
            for (const Point stair : {level.entrances[0], level.exits[0]})
                EXPECT_TRUE(std::any_of(level.rooms.begin(), level.rooms.end(),
                                        [&](Rect room) { return room.contains(stair); }));
        }
    }
}

/// What a `map` step makes of a file with these rows and legend, or else its refusal.
std::string from_file(std::string_view rows, const Recipe& file, std::string_view tables = "") {
    RecipeOptions options;
    options.load_map = [&](const MapRequest& /*request*/) { return level_from_rows({std::string(rows)}, file.legend); };
    try {
        const Setting source = parse_toml(concat(tables, "\nstep = [{use = 'map', file = 'level.json'}]"), "test.toml");
        return rows_of(outcome_of(read_recipe(source, options)).level);
    } catch (const Error& error) {
        return error.what();
    }
}

TEST(MapFile, LosesNothingThatChangesPlay) {
    const Recipe file = small_recipe("{use = 'invert'}");
    EXPECT_EQ(from_file("<+$k>~", file), "<...>#");
    EXPECT_THAT(from_file("<kD>", file), HasSubstr(R"(add [tile.gate] with needs = "key", spends = true)"));
    EXPECT_THAT(from_file("<]>", file), HasSubstr(R"(add [tile.right] with way = "right")"));
    EXPECT_THAT(from_file("<O>", file), HasSubstr("add [item.boulder] with blocks = true"));
    EXPECT_THAT(from_file("<kD>", file, "tile.gate.needs = 'gem'\nitem.gem = {}"), HasSubstr("add [item.key]"));
    EXPECT_EQ(from_file("<kD>", file, test_legend), "<kD>");
}

TEST(MapFile, KeepsNoLevelWithoutItsBlockingItems) {
    const Recipe file =
        recipe_of("step = [{use = 'bsp'}, {use = 'stairs'}, {use = 'items', name = 'b', blocks = true}]");
    EXPECT_THAT(from_file("<b>", file), HasSubstr("add [item.b] with blocks = true"));
}

} // namespace
} // namespace karst::test
