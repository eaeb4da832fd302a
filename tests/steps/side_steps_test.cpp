// The steps that make levels from the side, and the promises that the others keep there.

#include "engine/core/text.hpp"
#include "engine/play/game.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference_play.hpp"

#include <gmock/gmock.h>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view small_cave = "{ use = 'noise', walls = 0.42 }, { use = 'automaton', times = 3 }, "
                                        "{ use = 'border' }, { use = 'keep_largest' }, ";

Recipe side_recipe(std::string_view keys, std::string_view steps) {
    return recipe_of(concat("movement = 'side'\n", keys, test_legend, side_legend, "step = [", steps, "]"));
}

Recipe cave_recipe(std::string_view keys, std::string_view steps) {
    return side_recipe(concat("width = 36\nheight = 22\n", keys), concat(small_cave, steps));
}

/// From an entrance that is also the only exit, a safe level is one in which every ledge leads back.
void expect_every_ledge_at_home(const Recipe& recipe, Level level) {
    level.exits = level.entrances;
    const ReferencePlay reference(level, recipe.movement, recipe.terms);
    EXPECT_FALSE(reference.has_dead_state()) << rows_of(level);
    Grid room;
    Grid scratch;
    play::find_room(level, play::FloorStack::alone(), recipe.terms.tall(), room, scratch);
    Grid ledges = reference.held();
    ledges &= Walkable(room, recipe.movement, {}).region_of(level.entrances[0]);
    EXPECT_FALSE((ledges -= reference.reached()).first_from({})) << rows_of(level);
}

TEST(Ladders, JoinEveryLedgeOfTheCaveToTheEntranceBothWays) {
    for (const std::string_view body : {"jump = 0, drift = 0", "jump = 1", "jump = 3, drift = 2", "tall = 2"})
        for (const std::string_view steps :
             {"{ use = 'stairs' }, { use = 'ladders' }", "{ use = 'ladders' }, { use = 'stairs', place = 'random' }",
              "{ use = 'paint', tile = 'spikes', in = 'ground', keep_connected = false, shape = [{ use = 'noise', "
              "walls = 0.8 }] }, { use = 'stairs' }, { use = 'ladders' }"}) {
            const Recipe recipe = cave_recipe(concat("player = { ", body, " }"), steps);
            for (std::uint64_t seed = 1; seed <= 5; ++seed) {
                const Outcome outcome = outcome_of(recipe, seed);
                SCOPED_TRACE(concat(body, ", ", steps, ", seed ", seed));
                ASSERT_EQ(reasons_of(outcome.verdict), "");
                expect_every_ledge_at_home(recipe, outcome.level);
            }
        }
}

TEST(Ladders, StandOnlyWhereAJumpWillNotDo) {
    const auto laddered = [](std::string_view rows) {
        return rows_of(outcome_of(side_recipe("", map_step(rows) + ", { use = 'ladders' }")).level);
    };
    EXPECT_EQ(laddered("..>/..#/<.#/###"), "..>/..#/<.#/###");
    EXPECT_EQ(laddered("..>/..#/..#/<.#/###"), "..>/.H#/.H#/<H#/###");
    EXPECT_EQ(laddered("<......>/#!!!!!!#/########"), "<HHHHHH>/#!!!!!!#/########");
}

TEST(Ladders, NameALedgeThatNoneCanJoin) {
    const Recipe recipe = side_recipe("", map_step("<.>/===/.../###") + ", { use = 'ladders' }");
    Generator generator(recipe);
    EXPECT_EQ(reasons_of(generator.generate(1).verdict), "no_room_for_ladders");
    EXPECT_EQ(generator.explain(false).evidence.at(0).cells, std::vector{(Point{0, 2})});
}

TEST(FromTheSide, StairsStandOnTheGroundAndJumpsLeadFromOneToTheOther) {
    for (const std::string_view place : {"farthest", "random"}) {
        const Recipe recipe =
            cave_recipe("allow_soft_locks = true", concat("{ use = 'stairs', place = '", place, "' }"));
        for (std::uint64_t seed = 1; seed <= 30; ++seed) {
            const Outcome outcome = outcome_of(recipe, seed);
            ASSERT_EQ(reasons_of(outcome.verdict), "") << place << seed;
            const ReferencePlay reference(outcome.level, recipe.movement, recipe.terms);
            EXPECT_TRUE(reference.is_winnable());
            EXPECT_TRUE(reference.held().at(outcome.level.entrances[0]) && reference.held().at(outcome.level.exits[0]));
        }
    }
}

TEST(FromTheSide, ItemsAreInReachAndBlockingOnesSpoilNoJump) {
    const Recipe recipe =
        cave_recipe("", "{ use = 'stairs' }, { use = 'ladders' }, { use = 'items', name = 'coin', count = 12 }, "
                        "{ use = 'items', name = 'boulder', count = 12 }");
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const Outcome outcome = outcome_of(recipe, seed);
        ASSERT_EQ(reasons_of(outcome.verdict), "") << seed;
        const ReferencePlay reference(outcome.level, recipe.movement, recipe.terms);
        EXPECT_EQ(outcome.level.items.size(), 24U);
        EXPECT_EQ(reference.unreachable_items(), 0);
        EXPECT_FALSE(reference.has_dead_state());
    }
}

TEST(FromTheSide, GoldInTheAirCanAllBeCollected) {
    const Recipe recipe =
        cave_recipe("win.collect = 'coin'", "{ use = 'stairs' }, { use = 'ladders' }, "
                                            "{ use = 'items', name = 'coin', count = 40, not_in = 'ground' }");
    Generator generator(recipe);
    for (std::uint64_t seed = 1; seed <= 10; ++seed)
        EXPECT_EQ(reasons_of(generator.generate(seed).verdict), "") << seed;
}

TEST(FromTheSide, LocksLeaveTheLevelSafe) {
    const Recipe recipe = cave_recipe("", "{ use = 'stairs' }, { use = 'ladders' }, { use = 'lock', width = 4 }");
    int locked = 0;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        const Outcome outcome = outcome_of(recipe, seed);
        if (reasons_of(outcome.verdict) == "no_room_for_lock") continue;
        ASSERT_EQ(reasons_of(outcome.verdict), "") << seed;
        EXPECT_FALSE(ReferencePlay(outcome.level, recipe.movement, recipe.terms).has_dead_state());
        Level keyless = outcome.level;
        keyless.items.clear();
        EXPECT_FALSE(ReferencePlay(keyless, recipe.movement, recipe.terms).is_winnable());
        ++locked;
    }
    EXPECT_GT(locked, 5);
}

TEST(FromTheSide, GroundIsWhereAPlayerIsHeld) {
    const std::string paint = ", { use = 'paint', tile = 'door', in = 'ground', shape = [{ use = 'invert' }] }";
    EXPECT_EQ(rows_of(outcome_of(side_recipe("", map_step("#...../...O../#=!##.") + paint)).level),
              "#..+../++.O+./#=!##.");
    EXPECT_EQ(rows_of(outcome_of(side_recipe("player.tall = 2", map_step("#./../##") + paint)).level), "#./.+/##");
}

TEST(FromTheSide, ARouteJumpsAsThePlayerDoes) {
    const auto reasons = [](std::string_view rows, int size) {
        const Recipe recipe =
            side_recipe(concat("route.way = { from = 'gem', to = 'coin', size = ", size, " }"), map_step(rows));
        return reasons_of(outcome_of(recipe).verdict, recipe);
    };
    EXPECT_EQ(reasons("..../..$./..##/g.##/####", 1), "");
    EXPECT_EQ(reasons("..../..$./..##/..##/g.##/####", 1), "way.unreachable");
    EXPECT_EQ(reasons("..../..$./..##/g.##/####", 2), "");
    EXPECT_EQ(reasons("..../..$./..##/..##/g.##/####", 2), "way.unreachable");
}

TEST(Pieces, MeetAlongARouteFromTheTopRowToTheBottom) {
    const Recipe recipe = recipe_of(R"(width = 20
height = 16
step = [{ use = "pieces", columns = 5, rows = 4, mirror = true, fragments = [
  ["####", "....", "####", "####"], ["####", "...#", "#.##", "#.##"], ["#.##", "#...", "####", "####"],
  ["##.#", "#...", "#..#", "#.##"], ["####", "####", "....", "####"], ["#.##", "##.#", "....", "#.##"]] },
  { use = "stairs", place = "walk" }])");
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        const Outcome outcome = outcome_of(recipe, seed);
        ASSERT_EQ(reasons_of(outcome.verdict), "") << rows_of(outcome.level);
        EXPECT_LT(outcome.level.entrances[0].y, 4);
        EXPECT_GE(outcome.level.exits[0].y, 12);
        EXPECT_EQ(outcome.level.rooms.size(), 20U);
    }
}

TEST(Pieces, WithStairsLieOnlyAtTheEndsOfTheRoute) {
    const Recipe recipe = recipe_of(R"(width = 9
height = 9
step = [{ use = "pieces", columns = 3, rows = 3, fragments = [["#.#", "...", "#.#"], ["###", ".<.", "###"], ["###", ".>.", "###"]] }])");
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Outcome outcome = outcome_of(recipe, seed);
        ASSERT_EQ(reasons_of(outcome.verdict), "");
        ASSERT_EQ(outcome.level.entrances.size() + outcome.level.exits.size(), 2U);
        EXPECT_EQ(std::pair(outcome.level.entrances[0].y, outcome.level.exits[0].y), std::pair(1, 7));
    }
}

TEST(Pieces, WithoutFloorAreNoRooms) {
    const Recipe recipe = recipe_of(R"(width = 9
height = 9
step = [{ use = "pieces", columns = 3, rows = 3, fragments = [["#.#", "...", "#.#"], ["###", "###", "###"]] }])");
    std::size_t rooms = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Level level = outcome_of(recipe, seed).level;
        EXPECT_EQ(5 * std::ssize(level.rooms), Backend().count(level.floor())) << rows_of(level);
        rooms += level.rooms.size();
    }
    EXPECT_LT(rooms, 20U * 9);
}

TEST(Pieces, ThatCannotMeetOrFitAreNamed) {
    const auto pieces = [](std::string_view keys) { return concat("step = [{ use = 'pieces', ", keys, " }]"); };
    EXPECT_EQ(reasons_of(outcome_of(recipe_of(pieces("fragments = [['###', '...', '###']]"))).verdict),
              "no_room_for_pieces");
    EXPECT_THAT(refusal_of(pieces("fragments = [['..'], ['.']]")), HasSubstr("all pieces must have one size"));
    EXPECT_THAT(refusal_of(pieces("columns = 41, fragments = [['..']]")), HasSubstr("41x4 pieces of 2x1 do not fit"));
    EXPECT_THAT(refusal_of(pieces("rows = 2")), HasSubstr("pieces need a list of fragments"));
}

TEST(FromTheSide, WhatCannotWorkIsRefused) {
    const std::string step = "\nstep = [{ use = 'noise' }]";
    EXPECT_THAT(refusal_of("player.jump = 3" + step), HasSubstr(R"(needs movement = "side")"));
    EXPECT_THAT(refusal_of("movement = 'side'\nitem.box.pushes = true" + step), HasSubstr("nothing can be pushed"));
    EXPECT_THAT(refusal_of("movement = 'side'\ntile.ladder.footing = 'rope'\nstep = [{ use = 'ladders' }]"),
                HasSubstr("footing = \"ladder\""));
}

TEST(FromTheSide, TheBuiltInRecipesAreClosedAndSafeByTheReference) {
    for (const std::string_view name : {"cliffs", "mine"}) {
        const Recipe recipe = recipe_of(name);
        Generator generator(recipe, {}, recipe.all_metrics());
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const Outcome& outcome = generator.generate(seed);
            ASSERT_TRUE(outcome.verdict.accepted());
            EXPECT_EQ(outcome.verdict.metrics[Metric::edge_cells], 0);
            const ReferencePlay reference(outcome.level, recipe.movement, recipe.terms);
            EXPECT_FALSE(reference.has_dead_state());
            EXPECT_EQ(reference.unreachable_items(), 0);
            EXPECT_TRUE(reference.wins_by(generator.explain(true).solution.value()));
        }
    }
}

} // namespace
} // namespace karst::test
