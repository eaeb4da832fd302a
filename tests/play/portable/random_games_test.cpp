// Every pair of mechanics against the cell-by-cell reference, on random levels and runs.

#include "engine/core/text.hpp"
#include "engine/recipe/inspector.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference_play.hpp"

#include <cstdlib>
#include <random>

namespace karst::test {
namespace {

/// What a mechanic brings to a random game.
struct Ingredient {
    std::string_view tiles;
    std::string_view items;
    std::string_view keys{};
};

constexpr std::array<Ingredient, 16> ingredients{{{"DDK", "kk"},
                                                  {"v^[]F", ""},
                                                  {"llRRNZ", ""},
                                                  {"PPP", ""},
                                                  {"TQY", "k$"},
                                                  {"", "CCO"},
                                                  {"UU", "CB"},
                                                  {"_RN", "C"},
                                                  {"XXX", "b", "player.has = { bomb = 1, key = 1 }"},
                                                  {"", "$$$k", "win.collect = ['coin', 'key']"},
                                                  {"t", "CC", "win.cover = 'target'"},
                                                  {"v", "$$$$", "win.exit = false\nwin.collect = 'coin'"},
                                                  {"", "$", "win.at_once = true"},
                                                  {"H-=!L", "O"},
                                                  {"+", "", "player.starts_on = 'door'"},
                                                  {"", "", "player.travels = 'down'"}}};

class RandomGame {
public:
    RandomGame(const Rules& rules, const std::string& tiles, const std::string& items, unsigned seed)
        : rules_(rules), tiles_(tiles + '.'), items_(items), random_(seed) {}

    Level make() {
        const int floors = rules_.terms.joins_floors() ? 2 + below(2) : 1;
        Point size = floors > 1 ? Point{3 + below(3), 1 + below(3)} : Point{3 + below(5), 2 + below(4)};
        if (rules_.terms.side) size = size + Point{below(3), 1};
        std::vector<Level> run(floors);
        for (Level& level : run) fill(level, size, floors);
        Level last = run.back();
        run.pop_back();
        if (floors > 1) last.floors_above = std::make_shared<const std::vector<Level>>(run);
        return last;
    }

private:
    int below(std::size_t end) { return static_cast<int>(random_() % end); }
    [[nodiscard]] Mark mark(char symbol) const { return rules_.legend->of_symbol({&symbol, 1}).value(); }

    void fill(Level& level, Point size, int floors) {
        level.set_legend(rules_.legend);
        level.reset(size.x, size.y);
        const int special = 8 + below(30);
        const int walls = below(floors > 1 ? 15 : 30);
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) {
                const int roll = below(100);
                level.add({x, y}, mark(roll < special           ? tiles_[below(tiles_.size())]
                                       : roll < special + walls ? '#'
                                                                : '.'));
            }
        if (rules_.terms.side && below(4) > 0) level.edit_floor().fill_run(size.y - 1, 0, size.x - below(2), false);
        for (int count = items_.empty() ? 0 : below(floors > 1 ? 3 : 6); count > 0; --count) {
            const char symbol = items_[below(items_.size())];
            if ((symbol != 'C' && symbol != 'B') || ++crates_ <= 2) put(level, symbol);
        }
        for (const char stair : {'<', '>'})
            for (int count = below(8) == 0 ? 2 : 1; count > 0; --count) put(level, stair);
    }

    /// Mostly on free floor.
    void put(Level& level, char symbol) {
        const auto is_free = [&](Point cell) {
            return level.tile_at(cell) == Tile::floor && level.entrance() != cell &&
                   std::none_of(level.items.begin(), level.items.end(),
                                [&](const Item& item) { return item.at == cell; });
        };
        Point cell;
        do cell = {below(level.width()), below(level.height())};
        while (!is_free(cell) && below(8) != 0);
        level.add(cell, mark(symbol));
    }

    const Rules& rules_;
    std::string tiles_;
    std::string items_;
    std::mt19937 random_;
    int crates_ = 0;
};

std::string game_text(const Level& last) {
    std::vector<Level> run = last.floors_above ? *last.floors_above : std::vector<Level>();
    run.push_back(last);
    std::string text;
    for (const Level& level : run) {
        text += concat('\n', rows_of(level), " on");
        for (const std::string& row : terrain_rows(level)) text += ' ' + row;
        for (const Item& item : level.items)
            text += concat(", ", level.legend().items[item.kind].name, ' ', item.at.x, ' ', item.at.y);
    }
    return text;
}

void expect_true_jumps(const Verdict& verdict, const Rules& rules, const Level& level, const ReferencePlay& reference) {
    if (!rules.terms.side) return;
    ASSERT_EQ(verdict.metrics[rules.metric_named("jumps")], reference.jumps());
    const auto wins_with = [&](std::int64_t jump) {
        Terms terms = rules.terms;
        terms.side.value().jump = static_cast<int>(jump);
        return ReferencePlay(level, rules.movement, terms).is_winnable();
    };
    const std::optional<std::int64_t> lowest = verdict.metrics[rules.metric_named("lowest_jump")];
    ASSERT_EQ(wins_with(lowest.value_or(Body::max_jump)), lowest.has_value());
    ASSERT_TRUE(lowest.value_or(0) == 0 || !wins_with(*lowest - 1));
}

/// A low budget leaves no room for the shortest win, so the solver's own is told.
void expect_true_answers(Inspector& inspector, Inspector& hurried, const Rules& rules, Level& level,
                         std::map<std::string, int>& seen) {
    const Verdict verdict = inspector.judge(level);
    const std::string reasons = reasons_of(verdict);
    if (reasons == "no_room_for_stairs" || reasons == "no_floor") return;
    const ReferencePlay reference(level, rules.movement, rules.terms);
    const std::string unwon = rules.terms.has_tasks() ? "unwinnable" : "exit_unreachable";
    ASSERT_EQ(reasons, !reference.is_winnable() ? unwon : reference.has_dead_state() ? "soft_lock" : "");
    ASSERT_EQ(verdict.metrics[Metric::solution_length], reference.solution_length());
    ASSERT_EQ(verdict.metrics[Metric::items_unreachable], reference.unreachable_items());
    ++seen[reasons];
    ASSERT_NO_FATAL_FAILURE(expect_true_jumps(verdict, rules, level, reference));
    const Explanation explanation = inspector.explain(level, true);
    ASSERT_EQ(explanation.solution.has_value(), reference.is_winnable());
    ASSERT_TRUE(!explanation.solution || reference.wins_by(*explanation.solution)) << explanation.solution->in_words();
    for (const Explanation::Evidence& evidence : explanation.evidence) {
        ASSERT_EQ(evidence.why.empty(), evidence.play.has_value());
        ASSERT_TRUE(!evidence.play || reference.loses_at_last_step(*evidence.play)) << evidence.play->in_words();
    }
    const std::string hurried_reasons = reasons_of(hurried.judge(level));
    ASSERT_TRUE(hurried_reasons == reasons || hurried_reasons == "undecided" || hurried_reasons == "soft_lock")
        << hurried_reasons;
    if (const std::optional<Walkthrough> some = hurried.explain(level, true).solution) {
        ASSERT_TRUE(reference.wins_by(*some)) << some->in_words();
        seen["longer"] += std::ssize(some->cells) - 1 > reference.solution_length() ? 1 : 0;
    }
}

class Games : public EachIsa {};

/// KARST_PLAY_LEVELS asks for a longer run.
unsigned levels_for_each_pair() {
    const char* asked = std::getenv("KARST_PLAY_LEVELS");
    return static_cast<unsigned>(parse_unsigned(asked != nullptr ? asked : "").value_or(600)) / 50;
}

std::string keys_of(const Ingredient& a, const Ingredient& b) {
    const bool clash = &a == &b || (a.keys.ends_with("'coin'") && b.keys.starts_with("win.collect"));
    return concat(a.keys, '\n', clash ? "" : b.keys, test_legend, mechanics_legend, side_legend, "[check]");
}

TEST_P(Games, OfEveryPairOfMechanicsEqualTheReference) {
    const unsigned levels = levels_for_each_pair();
    std::map<std::string, int> seen;
    unsigned pair = 0;
    for (const Ingredient* a = ingredients.data(); a != ingredients.data() + ingredients.size(); ++a)
        for (const Ingredient* b = ingredients.data(); b <= a; ++b, ++pair) {
            Recipe rules = read_recipe(parse_toml(keys_of(*a, *b), "test"), {.checks_only = true});
            for (unsigned variant = 0; variant < 6; ++variant) {
                rules.movement = static_cast<Movement>(variant % 3);
                if (rules.terms.joins_floors() && variant >= 3) rules.terms.travels = Terms::Travels::both;
                Rules hurried_rules = rules;
                hurried_rules.search_budget = 1500;
                Inspector inspector(rules, backend(), rules.all_metrics());
                Inspector hurried(hurried_rules, backend(), {});
                const std::string third(variant < 3 ? "" : ingredients[(pair + variant) % 5].tiles);
                for (unsigned seed = variant; seed < levels; seed += 6) {
                    Level level = RandomGame(rules, concat(a->tiles, b->tiles, third), concat(a->items, b->items),
                                             1000 * seed + pair)
                                      .make();
                    SCOPED_TRACE(concat(a->keys, ' ', b->keys, ", variant ", variant, game_text(level)));
                    ASSERT_NO_FATAL_FAILURE(expect_true_answers(inspector, hurried, rules, level, seen));
                }
            }
        }
    for (const char* kind : {"", "exit_unreachable", "unwinnable", "soft_lock"})
        EXPECT_GT(seen[kind], levels * 4) << kind;
    EXPECT_GT(seen["longer"], 0);
}

/// The recipe from above is made over, since its legend has crates.
Recipe seen_from_side(Recipe rules, unsigned variant) {
    Legend legend = *rules.legend;
    rules.terms.side = Body{static_cast<int>(variant % 4), static_cast<int>(variant / 4 % 3), variant % 5 == 0 ? 2 : 1};
    if (rules.terms.joins_floors() && variant % 7 < 3) rules.terms.travels = Terms::Travels::both;
    legend.terms = rules.terms;
    rules.legend = std::make_shared<Legend>(legend);
    for (const MetricKind& kind : side_metrics()) rules.metrics.push_back(kind);
    return rules;
}

TEST_P(Games, FromTheSideEqualTheReference) {
    const unsigned levels = levels_for_each_pair();
    std::map<std::string, int> seen;
    unsigned game = 0;
    for (const Ingredient* a = ingredients.data(); a != ingredients.data() + ingredients.size(); ++a)
        for (const Ingredient* b = ingredients.data(); b <= a; ++b) {
            const std::string items = concat(a->items, b->items);
            if (items.find_first_of("CB") != std::string::npos) continue;
            const Recipe from_above = read_recipe(parse_toml(keys_of(*a, *b), "test"), {.checks_only = true});
            for (unsigned seed = 0; seed < levels; ++seed, ++game) {
                const Recipe rules = seen_from_side(from_above, game + game / 12);
                Rules hurried_rules = rules;
                hurried_rules.search_budget = 4000;
                Inspector inspector(rules, backend(), rules.all_metrics());
                Inspector hurried(hurried_rules, backend(), {});
                Level level =
                    RandomGame(rules, concat(a->tiles, b->tiles, seed % 2 == 0 ? "H=!" : ""), items, game).make();
                const Body body = rules.terms.side.value();
                SCOPED_TRACE(
                    concat(a->keys, ' ', b->keys, ", body ", body.jump, body.drift, body.tall, game_text(level)));
                ASSERT_NO_FATAL_FAILURE(expect_true_answers(inspector, hurried, rules, level, seen));
            }
        }
    for (const char* kind : {"", "exit_unreachable", "unwinnable", "soft_lock"})
        EXPECT_GT(seen[kind], levels * 2) << kind;
}

KARST_ON_EACH_ISA(Games);

} // namespace
} // namespace karst::test
