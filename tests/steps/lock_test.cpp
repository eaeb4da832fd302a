#include "tests/support/reference_play.hpp"
#include "tests/support/tiled_levels.hpp"

namespace karst::test {
namespace {

constexpr std::array<std::string_view, 5> grounds_to_lock{
    "{use = 'bsp', min_leaf = 6},", "{use = 'bsp', min_leaf = 7, loops = 0.1, caves = 0.5}, {use = 'doors'},",
    "{use = 'bsp', min_leaf = 7, corridor_width = 2},", "{use = 'maze', width = 2},",
    "{use = 'noise', walls = 0.56}, {use = 'automaton', times = 3}, {use = 'border'}, {use = 'link'},"};

/// Makes levels of each ground under each movement. Each must be safe by the reference, and then goes to `check`.
void for_locked_levels(std::string_view steps, const std::function<void(const Level&, Movement)>& check) {
    constexpr int seeds = 3;
    int locked = 0;
    for (const std::string_view ground : grounds_to_lock)
        for (const std::string_view movement : all_movements) {
            const Recipe recipe = small_recipe(concat(ground, steps), movement);
            Generator generator(recipe);
            for (int seed = 1; seed <= seeds; ++seed) {
                const Outcome& outcome = generator.generate(seed);
                SCOPED_TRACE(concat(ground, movement, ' ', seed, '\n', rows_of(outcome.level)));
                const std::string reasons = reasons_of(outcome.verdict, recipe);
                if (reasons == "no_room_for_lock") continue;
                ASSERT_EQ(reasons, "");
                const ReferencePlay play(outcome.level, recipe.movement);
                EXPECT_FALSE(play.has_dead_state());
                EXPECT_EQ(play.unreachable_items(), 0);
                check(outcome.level, recipe.movement);
                ++locked;
            }
        }
    EXPECT_GT(locked, std::ssize(grounds_to_lock) * std::ssize(all_movements) * seeds / 2);
}

/// For each gate, the steps from the entrance while that one alone stays shut.
std::vector<Cells> reach_without_each_gate(const Level& level, Movement movement) {
    const ReferenceRegions gates = reference_regions(cells_named(level, "gate"));
    std::vector<Cells> reaches;
    for (int gate = 0; gate < std::ssize(gates.areas); ++gate) {
        const Grid ground = grid_where(level.width(), level.height(), [&](Point cell) {
            return level.floor().at(cell) && gates.region[cell] != gate;
        });
        reaches.push_back(reference_distances(ground, level.entrances[0], movement));
    }
    return reaches;
}

TEST(Lock, EachGateBarsTheWayToTheExit) {
    for_locked_levels("{use = 'stairs'}, {use = 'lock', count = 2}", [](const Level& level, Movement movement) {
        const std::vector<Cells> reaches = reach_without_each_gate(level, movement);
        EXPECT_EQ(reaches.size(), 2U);
        EXPECT_EQ(level.items.size(), 2U);
        for (const Cells& reach : reaches) EXPECT_LT(reach[level.exits[0]], 0);
    });
}

// The cells for up to three keys are found by floods, and those for more by labels.
TEST(Lock, EachKeyLiesInTheZoneJustBeforeItsGate) {
    for (const int count : {1, 3, 4, 6}) {
        const Recipe recipe =
            small_recipe(concat("{use = 'maze'}, {use = 'stairs'}, {use = 'lock', count = ", count, '}'));
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const Level level = Generator(recipe).generate(seed).level;
            const Cells zone = reference_regions(cells_named(level, "floor")).region;
            const Cells steps = reference_distances(level.floor(), level.entrances[0]);
            std::vector<int> before_gates;
            for (const Point gate : set_cells(cells_named(level, "gate")))
                for (const Point step : directions)
                    if (steps[gate + step] == steps[gate] - 1) before_gates.push_back(zone[gate + step]);
            std::vector<int> of_keys;
            of_keys.reserve(level.items.size());
            for (const Item& key : level.items) of_keys.push_back(zone[key.at]);
            EXPECT_EQ(std::ssize(of_keys), count);
            EXPECT_THAT(of_keys, ::testing::UnorderedElementsAreArray(before_gates));
        }
    }
}

TEST(Lock, ASideGateHidesWhatItsNameHoldsButNeverTheExit) {
    for_locked_levels("{use = 'stairs'}, {use = 'lock', guards = 'side', name = 'den'}, "
                      "{use = 'items', name = 'coin', in = 'den'}",
                      [](const Level& level, Movement movement) {
                          const Cells reach = reach_without_each_gate(level, movement).at(0);
                          EXPECT_GT(reach[level.exits[0]], 0);
                          EXPECT_LT(reach[level.items.back().at], 0);
                      });
}

TEST(Lock, AGateShutsAStampOff) {
    for_locked_levels(
        "{use = 'stamp', name = 'vault', protect = true, turn = true, rows = ['#####', '#.$.#', '##.##']},"
        "{use = 'link'}, {use = 'stairs'}, {use = 'lock', guards = 'vault'}",
        [](const Level& level, Movement movement) {
            EXPECT_LT(reach_without_each_gate(level, movement).at(0)[level.items[0].at], 0);
        });
}

TEST(Lock, NoOrderOfSpendingLosesAmongSeveralSteps) {
    for_locked_levels("{use = 'stairs'}, {use = 'lock', guards = 'side'}, {use = 'lock'}, "
                      "{use = 'lock', tile = 'gem_door'}",
                      [](const Level& level, Movement /*movement*/) { EXPECT_EQ(level.items.size(), 3U); });
}

TEST(Lock, NoKeyIsLeftAboveALedge) {
    const Recipe recipe =
        recipe_of(tiled_text(concat(map_step("...#########.../<..].........../...#########..>"), ", {use = 'lock'}")));
    Generator generator(recipe);
    int locked = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Outcome& outcome = generator.generate(seed);
        EXPECT_FALSE(ReferencePlay(outcome.level, recipe.movement).has_dead_state()) << rows_of(outcome.level);
        locked += outcome.verdict.accepted() ? 1 : 0;
    }
    EXPECT_EQ(locked, 20);
}

TEST(Lock, SaysWhenNothingCanBeCutOff) {
    EXPECT_EQ(after_steps("<...../.####./.....>", "{use = 'lock'}"), "no_room_for_lock");
    EXPECT_THAT(refusal_of(tiled_text("{use = 'bsp'}, {use = 'lock'}")), ::testing::HasSubstr("need stairs"));
    EXPECT_THAT(refusal_of(tiled_text("{use = 'bsp'}, {use = 'stairs'}, {use = 'lock', tile = 'door'}")),
                ::testing::HasSubstr("a tile with needs"));
}

} // namespace
} // namespace karst::test
