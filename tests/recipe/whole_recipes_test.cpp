// Steps in any order, and the built-in recipes with locks. KARST_RECIPE_LEVELS=1000 runs them for longer.

#include "engine/core/error.hpp"
#include "tests/support/reference_play.hpp"
#include "tests/support/tiled_levels.hpp"

#include <cstdlib>
#include <random>
#include <set>

namespace karst::test {
namespace {

int levels_to_try(int usual) {
    const char* wanted = std::getenv("KARST_RECIPE_LEVELS");
    return wanted != nullptr ? static_cast<int>(parse_unsigned(wanted).value()) : usual;
}

constexpr std::array<std::string_view, 20> terrain_steps{
    "{use = 'noise', walls = {first = 0.4, last = 0.55}}",
    "{use = 'automaton', times = 2}",
    "{use = 'bsp', min_leaf = 6, loops = 0.2, caves = 0.3}",
    "{use = 'rogue', rows = 2, corridor_width = 2}",
    "{use = 'walk', steps = 200, start = 'random'}",
    "{use = 'maze', braid = 0.3}",
    "{use = 'maze', width = 2, floors = 2}",
    "{use = 'border'}",
    "{use = 'invert'}",
    "{use = 'keep_largest'}",
    "{use = 'fill_small', below = 9}",
    "{use = 'link'}",
    "{use = 'link', method = 'prim', width = 2, links_per_round = 3, rubble = 0.5}",
    "{use = 'doors', chance = 0.7}",
    "{use = 'doors', tile = 'ledge', chance = 0.15}",
    "{use = 'paint', tile = 'water', keep_connected = true, shape = [{use = 'noise', walls = 0.8}]}",
    "{use = 'paint', tile = 'water', on = ['wall', 'floor'], not_in = 'corridors', shape = [{use = 'walk', steps = "
    "60}]}",
    "{use = 'stamp', protect = true, turn = true, rows = ['#####', '#k$.#', '##D##']}",
    "{use = 'stamp', protect = true, mirror = true, rows = ['?#.#', '.O>]', '?~~#']}",
    "{use = 'stamp', in = 'rooms', rows = ['.~.', 'gG$']}"};

constexpr std::array<std::string_view, 4> stairs_steps{"{use = 'stairs'}", "{use = 'stairs', place = 'shaft'}",
                                                       "{use = 'stairs', place = 'random', keep = true}",
                                                       "{use = 'stairs', keep = true, not_in = 'dead_ends'}"};

constexpr std::array<std::string_view, 6> filling_steps{"{use = 'lock', count = {first = 1, last = 2}}",
                                                        "{use = 'lock', guards = 'side'}",
                                                        "{use = 'lock', tile = 'red_gate'}",
                                                        "{use = 'lock', tile = 'gem_door', guards = 'side'}",
                                                        "{use = 'items', name = 'boulder', count = 4, spacing = 3}",
                                                        "{use = 'items', name = 'coin', min_distance = 9}"};

std::string random_recipe(std::mt19937& random) {
    std::string steps = concat(terrain_steps[2 + random() % 4], ',');
    const auto add = [&](const auto& choices) { steps += concat(choices[random() % choices.size()], ','); };
    for (auto count = random() % 5; count > 0; --count) add(terrain_steps);
    if (random() % 4 != 0) steps += "{use = 'link'},";
    add(stairs_steps);
    for (auto count = 1 + random() % 3; count > 0; --count) random() % 4 == 0 ? add(terrain_steps) : add(filling_steps);
    return tiled_text(steps,
                      concat("width = 30\nheight = 19\nfloors = 2\nmovement = '", all_movements[random() % 3], "'"));
}

/// What the reference says of a level with stairs, in the words of a verdict.
std::string by_reference(const Level& level, Movement movement) {
    const ReferencePlay play(level, movement);
    return !play.is_winnable() ? "exit_unreachable" : play.has_dead_state() ? "soft_lock" : "";
}

TEST(AnyOrder, VerdictsAreTrueAndLevelsDependOnlyOnRecipeAndSeed) {
    std::mt19937 random(16);
    std::set<std::string> seen;
    for (int round = 0; round < levels_to_try(150); ++round) {
        const std::string text = random_recipe(random);
        SCOPED_TRACE(concat(round, ": ", text.substr(0, 70), text.substr(text.find("step = "))));
        const Recipe recipe = recipe_of(text);
        Generator used(recipe);
        used.generate(round + 1);
        const Outcome& outcome = used.on_floor(2).generate(round);

        const Recipe again = recipe_of(to_toml(recipe.resolved));
        const Outcome fresh = Generator(again).on_floor(2).generate(round);
        ASSERT_EQ(rows_of(fresh.level), rows_of(outcome.level));
        ASSERT_EQ(fresh.verdict, outcome.verdict);

        const std::string reasons = reasons_of(outcome.verdict, recipe);
        seen.insert(reasons);
        if (reasons.starts_with("no_") || !outcome.level.has_stairs()) continue;
        ASSERT_EQ(reasons, by_reference(outcome.level, recipe.movement)) << rows_of(outcome.level);
    }
    EXPECT_THAT(seen, ::testing::IsSupersetOf({"", "exit_unreachable", "no_room_for_lock"}));
}

TEST(AnyOrder, ALockNeverMakesASafeLevelUnsafe) {
    std::mt19937 random(61);
    int locks = 0;
    for (int round = 0; round < levels_to_try(120); ++round) {
        const std::string text = random_recipe(random);
        const Recipe recipe = recipe_of(text);
        const std::vector<Level> stages = stages_of(recipe, round);
        for (std::size_t step = 0; step + 1 < stages.size(); ++step) {
            if (recipe.steps[step].name != "lock" || stages[step].items.size() == stages[step + 1].items.size() ||
                !by_reference(stages[step], recipe.movement).empty())
                continue;
            ASSERT_EQ(by_reference(stages[step + 1], recipe.movement), "") << text << rows_of(stages[step + 1]);
            ++locks;
        }
    }
    EXPECT_GT(locks, 25);
}

TEST(Dungeon, FirstAttemptsAreSafeByTheReferenceAndMostPass) {
    const Recipe recipe = recipe_of("dungeon");
    Generator generator(recipe, {}, MetricSet().set(index_of(Metric::solution_length)));
    const int levels = levels_to_try(20);
    int accepted = 0;
    for (int level = 0; level < levels; ++level) {
        const Outcome& outcome = generator.on_floor(1 + level % 10).generate_attempt(1 + level / 10, 0);
        SCOPED_TRACE(concat("seed ", outcome.seed, ", floor ", outcome.floor));
        const ReferencePlay play(outcome.level, recipe.movement);
        EXPECT_FALSE(play.has_dead_state());
        EXPECT_TRUE(play.unreachable_items() == 0 || !outcome.verdict.accepted());
        EXPECT_EQ(outcome.verdict.metrics[Metric::solution_length].value(), play.solution_length().value());
        EXPECT_THAT(reasons_of(outcome.verdict, recipe),
                    ::testing::Not(::testing::ContainsRegex("soft_lock|exit_unreachable|undecided")));
        accepted += outcome.verdict.accepted() ? 1 : 0;
    }
    EXPECT_GT(accepted, levels / 2);
}

TEST(Dungeon, FloorsLineUpGetHarderAndNeedTheirKeys) {
    const Recipe recipe = recipe_of("dungeon");
    Generator generator(recipe);
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Level above;
        for (int floor = 1; floor <= 10; ++floor) {
            const Outcome& outcome = generator.on_floor(floor).generate(seed);
            const Level& level = outcome.level;
            ASSERT_TRUE(outcome.verdict.accepted());
            Grid keyless = level.floor();
            keyless -= cells_named(level, "gate");
            EXPECT_EQ(reference_distances(keyless, level.entrances[0])[level.exits[0]] < 0, floor > 1);
            EXPECT_EQ(set_cells(cells_named(level, "boss")).size(), floor == 10 ? 1U : 0U);
            if (floor > 1) {
                EXPECT_EQ(level.entrance(), above.exit());
                EXPECT_GT(set_cells(cells_named(level, "monster")).size(),
                          set_cells(cells_named(above, "monster")).size());
            }
            above = level;
        }
    }
}

TEST(LostKey, HasARareSoftLockThatOneLineMends) {
    const Recipe recipe = recipe_of("lost_key");
    const Recipe mended = recipe_of("lost_key", {"items.not_in=stairwell"});
    Generator faulty(recipe);
    Generator sound(mended);
    int stuck = 0;
    for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
        const Outcome& outcome = faulty.generate(seed);
        if (outcome.verdict.accepted()) continue;
        EXPECT_EQ(reasons_of(outcome.verdict, recipe), "soft_lock");
        EXPECT_EQ(by_reference(outcome.level, recipe.movement), "soft_lock");
        EXPECT_TRUE(sound.generate(seed).verdict.accepted());
        ++stuck;
    }
    EXPECT_THAT(stuck, ::testing::AllOf(::testing::Ge(1), ::testing::Le(5)));
}

} // namespace
} // namespace karst::test
