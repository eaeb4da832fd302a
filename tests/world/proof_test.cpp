#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/level/rows.hpp"
#include "engine/world/proof/world_judge.hpp"
#include "tests/world/worlds.hpp"

#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

/// Judges a level as a world with tiles of 64 cells.
WorldVerdict as_world(const Level& level, const Recipe& rules) {
    const Tiling tiling{level.width(), level.height(), 64};
    const auto new_reader = [&]() -> WorldSource::Reader {
        return [&, part = Level()](int tile, Rect /*window*/) mutable {
            part = part_of(level, tiling.area(tile));
            return WorldPart{part, tiling.area(tile).corner()};
        };
    };
    const WorldSource world{{tiling, 0, 0, ""}, rules.legend, new_reader};
    std::vector<Places> things(thing_marks(*rules.legend).size());
    for_each_thing({level, {}}, tiling.bounds(), [&](std::size_t kind, Point cell) { things[kind].add(cell); });
    Walkable floor(level.floor(), rules.movement, {});
    return judge_world({world, {floor.area(), floor.region_count()}, things}, Fault::none, rules,
                       MetricSet().set(index_of(Metric::items_unreachable)), 1, {});
}

/// What the world's verdict must be, by playing the whole level.
std::pair<std::string, std::int64_t> by_whole_play(const Level& level, const Recipe& rules) {
    Walkable floor(level.floor(), rules.movement, {});
    Play play(floor, default_search_budget, rules.terms);
    play.look_at(level, floor);
    const Play::Result result = play.judge(false);
    const std::int64_t unreachable = std::ssize(play.unreachable_items()->cells);
    if (result == Play::Result::cannot_win) return {"exit_unreachable", unreachable};
    if (result == Play::Result::soft_lock) return {"soft_lock", unreachable};
    const Grid reached = *play.reached();
    Grid lost(level.width(), level.height());
    reached.for_each_cell([&](Point cell) {
        if (!lost.at(cell)) lost |= floor.region_of(cell);
    });
    Grid passable;
    play::find_passable(level, passable);
    return {has_any((lost &= passable) -= reached) ? "cut_off" : "", unreachable};
}

/// A small level that lies across the corner of four tiles.
Level random_level(std::minstd_rand& random, const Recipe& rules) {
    constexpr std::string_view things = "DDEGKkkkkkkeeggv^[]O$$+lRNPPXbbF";
    const std::size_t walls = 10 + random() % 25;
    const std::size_t furnished = 2 + random() % 9;
    std::vector<std::string> rows(70, std::string(70, '#'));
    for (int y = 59; y < 69; ++y)
        for (int x = 58; x < 70; ++x)
            rows[y][x] = random() % 100 < walls       ? '#'
                         : random() % 100 < furnished ? things[random() % things.size()]
                                                      : '.';
    rows[59 + random() % 5][58 + random() % 12] = '<';
    rows[64 + random() % 5][58 + random() % 12] = '>';
    return level_from_rows(rows, rules.legend);
}

TEST(WorldProof, AgreesWithPlayingTheWholeLevel) {
    std::minstd_rand random(1);
    std::map<std::string, int> seen;
    for (const std::string_view movement : movement_names) {
        const Recipe rules =
            recipe_of(concat("movement = '", movement, "'\nstep = [{use='invert'}]\n", test_legend, mechanics_legend));
        for (int round = 0; round < 150; ++round) {
            const Level level = random_level(random, rules);
            const auto [reasons, unreachable] = by_whole_play(level, rules);
            const Verdict verdict = as_world(level, rules).verdict;
            const std::string rows = concat(movement, ' ', rows_of(part_of(level, {58, 59, 12, 10})));
            ASSERT_EQ(reasons_of(verdict), reasons) << rows;
            if (reasons.empty()) {
                ASSERT_EQ(verdict.metrics[Metric::items_unreachable], unreachable) << rows;
            }
            ++seen[reasons];
        }
    }
    for (const char* reasons : {"", "exit_unreachable", "soft_lock", "cut_off"}) EXPECT_GT(seen[reasons], 3) << reasons;
}

std::string told(std::string_view rows, std::string_view keys = "") {
    const Recipe recipe = recipe_of(concat(keys, "\nstep = [", map_step(rows), "]\n", test_legend, mechanics_legend));
    const WorldVerdict judged = as_world(outcome_of(recipe).level, recipe);
    return reasons_of(judged.verdict, recipe) + (judged.whys.empty() ? "" : ": " + judged.whys[0].second);
}

TEST(WorldProof, WithoutStairsPlayStartsAndEndsInTheLargestCave) {
    EXPECT_EQ(told("....D.$"),
              "cut_off: obstacles shut off 3 cells, such as 5,0; nobody passes the gate at 4,0, which needs a key");
    EXPECT_EQ(told("k...D.$"), "");
    EXPECT_EQ(told("...O.."), "cut_off: obstacles shut off 2 cells, such as 4,0");
    EXPECT_EQ(told("....]."), "soft_lock: from 4,0 a player may not get to the largest cave");
    EXPECT_EQ(told("....].", "allow_soft_locks = true"), "");
    EXPECT_EQ(told("<.]...."), "");
    EXPECT_EQ(told("<.#...."), "cut_off: no play leads to the largest cave");
    EXPECT_EQ(told("<...#.."), "");
}

TEST(WorldProof, WhatCannotBeProvedIsUndecided) {
    EXPECT_THAT(told("<...C.../........"), HasSubstr("undecided: a world in which a crate can be pushed"));
    EXPECT_THAT(told("<...T..."), HasSubstr("undecided"));
    const Recipe side = recipe_of(concat("movement = 'side'\nstep = [", map_step("<...>/#####"), "]"));
    EXPECT_EQ(reasons_of(as_world(outcome_of(side).level, side).verdict), "undecided");
}

using ProvedWorlds = WorldTest;

TEST_F(ProvedWorlds, TooManyLedgesAreUndecided) {
    const Recipe recipe = world_recipe(400, 400, "{use='invert'}, {use='paint', tile='ledge', shape=[{use='noise'}]}",
                                       {"tile.ledge.way='down'"});
    EXPECT_EQ(reasons_of(build(recipe, {}).verdict), "undecided");
}

const std::string crypts = R"(width = 400
height = 300
step = [{use="noise", walls=0.5}, {use="automaton", times=4}, {use="border"},
        {use="stamp", recipe="dungeon", variants=3, count=3, landmark="crypt", goal="idol"},
        {use="link", within=64, width=2}, {use="entrance"}, {use="items", name="boulder", blocks=true, density=0.002}]
check = { count_crypt = { min = 3 }, items_unreachable = { max = 0 }, paired = "count_idol == count_crypt" }
)";

TEST_F(ProvedWorlds, DungeonsAreProvedAndCountedWhateverTheTiles) {
    write("r.toml", crypts);
    const std::string said = output_of("karst world r.toml --seed 2 -o w --tile 64 --threads 3 | tail -n +2");
    EXPECT_THAT(said, HasSubstr("regions 1, items_unreachable 0"));
    EXPECT_THAT(said, HasSubstr("count_crypt 3"));
    EXPECT_EQ(output_of("karst world r.toml --seed 2 -o w | tail -n +2"), said);
    const Finished few = run("karst world r.toml --seed 2 -o w --set stamp.count=2 --set check.count_door.max=1");
    EXPECT_EQ(few.status, 1);
    EXPECT_THAT(few.out, HasSubstr("count_crypt below 3: it is 2"));
    EXPECT_THAT(few.out, HasSubstr("count_door above 1"));
    expect_refusal("karst world r.toml -o w --set check.loops.max=1", "loops: a world cannot measure this");
}

TEST_F(ProvedWorlds, TheEstimateIsWithinAFactorOfTwo) {
    const Recipe recipe = recipe_of("underworld", {"width=2500", "height=1500"});
    const WorldOptions options{.tile_side = 256};
    build(recipe, options);
    const std::uint64_t estimate = WorldBuilder(recipe, options).estimate_bytes();
    EXPECT_LT(estimate, 2 * read("w").size());
    EXPECT_GT(2 * estimate, read("w").size());
}

} // namespace
} // namespace karst::test
