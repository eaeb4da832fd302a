// The search of all plays against the cell-by-cell reference, on random levels.

#include "engine/core/text.hpp"
#include "engine/recipe/inspector.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference_play.hpp"

#include <cstdlib>
#include <random>

namespace karst::test {
namespace {

/// Open ground, or rooms of one to four cells whose openings hold most of the locks and ledges.
class RandomLevel {
public:
    RandomLevel(const Rules& rules, unsigned seed) : random_(seed) {
        constexpr std::array<std::string_view, 8> tile_sets{"D",     "Dv", "DDv^[]",      "DE",
                                                            "GD[]v", "DK", "DEGKv^[]W~+", "v^[]G"};
        tiles_ = tile_sets[below(tile_sets.size())];
        pitch_ = 1 + below(3);
        level_.set_legend(rules.legend);
        level_.reset(pitch_ == 1 ? 3 + below(7) : pitch_ * (2 + below(4)) - 1,
                     pitch_ == 1 ? 2 + below(5) : pitch_ * (1 + below(3)) - 1);
        lay_tiles();
        const std::string_view items = below(2) == 0 ? "k" : "kkkkeegO$";
        for (int count = below(8); count > 0; --count) put(pick(items));
        for (const char stair : {'<', '>'})
            for (int count = below(6) == 0 ? 2 : 1; count > 0; --count) put(stair);
    }

    Level& level() { return level_; }

private:
    int below(std::size_t end) { return static_cast<int>(random_() % end); }
    char pick(std::string_view symbols) { return symbols[below(symbols.size())]; }
    [[nodiscard]] Mark mark(char symbol) const { return level_.legend().of_symbol({&symbol, 1}).value(); }

    void lay_tiles() {
        const int special = 5 + below(pitch_ == 1 ? 25 : 50);
        const int walls = below(45);
        for (int y = 0; y < level_.height(); ++y)
            for (int x = 0; x < level_.width(); ++x) {
                const int lines = (x % pitch_ == pitch_ - 1 ? 1 : 0) + (y % pitch_ == pitch_ - 1 ? 1 : 0);
                const int roll = below(100);
                char symbol = roll < special ? pick(tiles_) : roll < special + walls ? '#' : '.';
                if (pitch_ > 1 && lines == 0) symbol = '.';
                if (pitch_ > 1 &&
                    (lines == 2 || (lines == 1 && pitch_ == 3 && (x % 3 == 1 || y % 3 == 1) && below(8) != 0)))
                    symbol = '#';
                level_.add({x, y}, mark(symbol));
            }
    }

    /// Mostly on plain floor.
    void put(char symbol) {
        Point cell;
        do cell = {below(level_.width()), below(level_.height())};
        while (level_.tile_at(cell) != Tile::floor && below(12) != 0);
        level_.add(cell, mark(symbol));
    }

    std::mt19937 random_;
    std::string_view tiles_;
    int pitch_ = 1;
    Level level_;
};

/// Items and stairs may lie on each other and on locks.
std::string described(const Level& level) {
    std::string text = rows_of(level) + " on";
    for (const std::string& row : terrain_rows(level)) text += ' ' + row;
    for (const Item& item : level.items)
        text += concat(", ", level.legend().items[item.kind].name, ' ', item.at.x, ' ', item.at.y);
    return text;
}

void expect_true_plays(const Explanation& explanation, const ReferencePlay& reference) {
    ASSERT_EQ(explanation.solution.has_value(), reference.is_winnable());
    if (explanation.solution) {
        ASSERT_TRUE(reference.wins_by(*explanation.solution));
        ASSERT_EQ(std::ssize(explanation.solution->cells) - 1, reference.solution_length());
    }
    for (const Explanation::Evidence& evidence : explanation.evidence) {
        ASSERT_FALSE(evidence.cells.empty());
        ASSERT_EQ(evidence.play.has_value(), evidence.reason == Reason(Fault::soft_lock));
        ASSERT_TRUE(!evidence.play || reference.loses_at_last_step(*evidence.play));
    }
}

class Plays : public EachIsa {};

// KARST_PLAY_LEVELS asks for a longer run.
TEST_P(Plays, EqualTheReferenceAndCanBeReplayed) {
    const char* asked = std::getenv("KARST_PLAY_LEVELS");
    const auto levels = static_cast<unsigned>(parse_unsigned(asked != nullptr ? asked : "").value_or(600));
    std::map<std::string, unsigned> seen;
    for (const std::string_view movement : {"4-way", "8-way", "8-way-no-cutting"}) {
        const Recipe rules = rules_of(concat("movement = '", movement, "'"));
        Inspector inspector(rules, backend(), rules.all_metrics());
        for (unsigned seed = 0; seed < levels; ++seed) {
            RandomLevel random(rules, seed);
            Level& level = random.level();
            SCOPED_TRACE(concat(movement, " seed ", seed, ": ", described(level)));
            const Verdict verdict = inspector.judge(level);
            const std::string reasons = reasons_of(verdict);
            if (reasons == "no_room_for_stairs" || reasons == "no_floor") continue;
            const ReferencePlay reference(level, rules.movement);
            ASSERT_EQ(reasons, !reference.is_winnable()     ? "exit_unreachable"
                               : reference.has_dead_state() ? "soft_lock"
                                                            : "");
            ASSERT_EQ(verdict.metrics[Metric::solution_length], reference.solution_length());
            ASSERT_EQ(verdict.metrics[Metric::items_unreachable], reference.unreachable_items());
            ASSERT_NO_FATAL_FAILURE(expect_true_plays(inspector.explain(level, true), reference));
            ++seen[reasons];
        }
    }
    for (const char* reasons : {"", "exit_unreachable", "soft_lock"}) EXPECT_GT(seen[reasons], levels / 10) << reasons;
}

KARST_ON_EACH_ISA(Plays);

} // namespace
} // namespace karst::test
