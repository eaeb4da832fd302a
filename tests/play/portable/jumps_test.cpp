// The kernel for jumps against the cell-by-cell reference, on maps that cross the ends of words.

#include "engine/core/text.hpp"
#include "engine/play/actor.hpp"
#include "engine/play/play.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference_play.hpp"

#include <random>

namespace karst::test {
namespace {

/// Scattered rock over a floor with gaps, with tiles of these symbols, and stairs anywhere.
Level random_side_level(const Rules& rules, Point size, std::string_view tiles, std::mt19937& random) {
    Level level;
    level.set_legend(rules.legend);
    level.reset(size.x, size.y);
    const unsigned rock = 5 + random() % 20;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const unsigned roll = random() % 100;
            const char symbol = roll < (y + 1 == size.y ? 93 : rock) ? '#'
                                : roll >= 94                         ? tiles[random() % tiles.size()]
                                                                     : '.';
            level.add({x, y}, rules.legend->of_symbol({&symbol, 1}).value());
        }
    const auto anywhere = [&] {
        return Point{static_cast<int>(random() % size.x), static_cast<int>(random() % size.y)};
    };
    level.draw(anywhere(), Mark::entrance());
    level.draw(anywhere(), Mark::exit());
    return level;
}

Grid grid_of(const std::vector<Point>& cells, const Grid& like) {
    Grid grid(like.width(), like.height());
    for (const Point cell : cells) grid.set(cell);
    return grid;
}

class JumpKernel : public EachIsa {
protected:
    /// `keys` may make it a game that is played on zones.
    static void expect_reference(std::string_view keys, std::string_view tiles, unsigned seed, int& with_pits) {
        constexpr std::array<Point, 8> sizes{
            {{1, 1}, {2, 40}, {63, 6}, {64, 7}, {65, 9}, {80, 12}, {128, 5}, {131, 8}}};
        std::mt19937 random(seed);
        const Point size = sizes[seed % sizes.size()];
        const int jump = seed % 13 == 0 ? Body::max_jump : static_cast<int>(random() % 5);
        const Recipe rules = rules_of(concat("movement = 'side'\nplayer = { jump = ", jump,
                                             ", drift = ", random() % (seed % 11 == 0 ? 9 : 3),
                                             ", tall = ", 1 + random() % 5 / 4, " }\n", keys, side_legend));
        const Level level = random_side_level(rules, size, tiles, random);
        SCOPED_TRACE(concat("seed ", seed, ' ', rows_of(level)));
        const ReferencePlay reference(level, rules.movement, rules.terms);
        Walkable floor(level.floor(), rules.movement, backend());
        Play play(floor, default_search_budget, rules.terms);
        play.look_at(level, floor);
        const Play::Result result = play.judge(false);
        ASSERT_EQ(result == Play::Result::cannot_win, !reference.is_winnable());
        ASSERT_EQ(result == Play::Result::safe, reference.is_winnable() && !reference.has_dead_state());
        ASSERT_TRUE(*play.reached() == reference.reached());
        const Play::Ledges ledges = play.ledges();
        ASSERT_TRUE(grid_of(ledges.traps, level.floor()) == reference.stuck());
        ASSERT_TRUE(grid_of(ledges.unreached, level.floor()) == (reference.held() -= reference.reached()));
        with_pits += result == Play::Result::soft_lock ? 1 : 0;

        Actor actor(floor);
        actor.look_at(level, floor);
        if (!actor.places().at(level.entrances[0]) || !actor.places().at(level.exits[0])) return;
        ASSERT_EQ(actor.distances_to_nearest(level.entrances, level.exits)[0],
                  reference.solution_length().value_or(-1));
    }
};

TEST_P(JumpKernel, FloodsForwardsAndBackwardsAsTheReferenceDoes) {
    int with_pits = 0;
    for (unsigned seed = 0; seed < 96; ++seed)
        ASSERT_NO_FATAL_FAILURE(expect_reference("", seed % 3 == 0 ? "H-=!Lv^[]" : "HH=!", seed, with_pits));
    EXPECT_GT(with_pits, 3);
}

TEST_P(JumpKernel, LeadsFromZoneToZoneAsTheReferenceDoes) {
    int with_pits = 0;
    for (unsigned seed = 100; seed < 164; ++seed)
        ASSERT_NO_FATAL_FAILURE(
            expect_reference("win.at_once = true", seed % 3 == 0 ? "H-=!Lv^[]" : "HH=!", seed, with_pits));
    EXPECT_GT(with_pits, 2);
}

KARST_ON_EACH_ISA(JumpKernel);

} // namespace
} // namespace karst::test
