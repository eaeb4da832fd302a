#include "engine/core/text.hpp"
#include "engine/metrics/formula.hpp"
#include "tests/support/recipes.hpp"

#include <gmock/gmock.h>
#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

/// Two potions, three monsters and no key, on 8 of 10 cells.
Recipe with_formulas(std::string_view keys) {
    return recipe_of(concat("item.potion.symbol = 'p'\nitem.monster.symbol = 'm'\nitem.big-key.symbol = 'k'\n", keys,
                            "\nstep = [", map_step("<ppm#/#.mm>"), "]"));
}

std::string reasons_under(std::string_view keys) {
    const Recipe recipe = with_formulas(keys);
    return reasons_of(outcome_of(recipe).verdict, recipe);
}

std::optional<std::int64_t> formula_value(std::string_view text) {
    const Recipe recipe = with_formulas(concat("metric.x = '", text, "'"));
    return outcome_of(recipe).verdict.metrics[recipe.metric_named("x")];
}

TEST(Formulas, FollowTheUsualPrecedence) {
    EXPECT_EQ(formula_value("3 * count_potion - 2 * count_monster - 1"), -1);
    EXPECT_EQ(formula_value("-(count_potion + 1) * -Count_Monster"), 9);
    EXPECT_EQ(formula_value("count_big-key-count_potion"), -2);
    EXPECT_EQ(formula_value("(count_potion > 1) + (count_monster != 3) + (open = .8)"), 2);
    EXPECT_EQ(formula_value("1 > 2 and 1 > 2 or not 1 > 2"), 1);
    EXPECT_EQ(formula_value("not 1 > 2 and 1 > 2"), 0);
}

TEST(Formulas, KeepFractionsInMillionths) {
    EXPECT_EQ(formula_value("count_potion / count_monster"), 666'667);
    EXPECT_EQ(formula_value("12 / -count_potion / count_monster"), -2'000'000);
    EXPECT_EQ(formula_value("open - 1"), -200'000);
}

TEST(Formulas, AreExact) {
    EXPECT_EQ(reasons_under("check.a = '0.1 + 0.2 == 0.3 and 1 / count_monster * 3 == 1 and open == 0.8'"), "");
    EXPECT_EQ(reasons_under("metric.third = '1 / count_monster'\ncheck.a = 'third * 3 == 1'"), "");
    EXPECT_EQ(reasons_under("metric.third = '1 / count_monster'\ncheck.third.max = 0.333333"), "third.max");
    EXPECT_EQ(reasons_under("metric.third = '1 / count_monster'\ncheck.third.min = 0.3333333"), "");
    EXPECT_EQ(reasons_under("metric.debt = '-count_monster'\ncheck.debt = { min = -2.5, max = -1 }"), "debt.min");
    EXPECT_EQ(reasons_under("check.a = '999999999999999998 / 999999999999999999 > 0.99999999999999999'"), "");
}

TEST(Formulas, MayUseLaterOnes) {
    EXPECT_EQ(reasons_under("metric.a = 'b + 1'\nmetric.b = 'count_potion'\nmetric.ok = 'a == 3'\n"
                            "check.yes = 'ok'\ncheck.no = 'not ok'"),
              "no");
}

TEST(Formulas, RejectWhereACheckedOneDividesByZero) {
    const std::string ratio = "metric.ratio = 'count_potion / count_big-key'\n";
    EXPECT_EQ(reasons_under(ratio), "");
    EXPECT_EQ(formula_value("count_potion / count_big-key"), std::nullopt);
    EXPECT_EQ(reasons_under(ratio + "check.ratio.min = 1"), "ratio.undefined");
    EXPECT_EQ(reasons_under(ratio + "check.a = 'not ratio < 1'"), "a.undefined");
    EXPECT_EQ(reasons_under(ratio + "check.a = 'count_big-key == 0 or ratio > 1'"), "");
    EXPECT_EQ(reasons_under(ratio + "check.a = 'ratio > 1 or count_big-key == 0'"), "");
    EXPECT_EQ(reasons_under("check.a = 'count_monster * 999999999999999999 * count_monster > 0'"), "a.undefined");
}

TEST(Formulas, PassOverAMissingMetricAsBoundsDo) {
    const std::string route = "route.way = { from = 'big-key', to = 'exit' }\n";
    EXPECT_EQ(reasons_under(route + "check.a = 'way > 100'"), "");
    EXPECT_EQ(reasons_under(route + "check.a = 'way > 100 and count_potion > 2'"), "a");
}

TEST(Formulas, ShowTheirValues) {
    const Recipe recipe = with_formulas("metric.r = '-1 / count_monster'\ncheck.a = 'r * open > count_big-key'\n"
                                        "check.b = '1 / count_big-key > 0'");
    Generator generator(recipe);
    generator.generate(1);
    const Explanation explanation = generator.explain(false);
    ASSERT_EQ(explanation.evidence.size(), 2U);
    EXPECT_EQ(explanation.evidence[0].why, "r is -0.333333, open is 0.8, count_big-key is 0");
    EXPECT_EQ(explanation.evidence[1].why, "it divides by zero: count_big-key is 0");
}

TEST(Formulas, NeverPassOnAnUndecidedInput) {
    const Recipe recipe = rules_of("metric.long = '2 * solution_length'\ncheck.a = 'long < 9'");
    EXPECT_TRUE(recipe.checked_metrics()[index_of(Metric::solution_length)]);
}

TEST(Formulas, AreReadBackFromTheResolvedRecipe) {
    const Recipe recipe = with_formulas("metric.a = 'b +\t 1'\nmetric.b = 'open'\ncheck.c = 'a > 5'\n"
                                        "sight.s = { from = 'monster', to = 'exit', range = 2 }\n"
                                        "route.r = { from = 'entrance', to = 'exit', avoid = 'potion' }");
    const Recipe again = recipe_of(recipe.toml());
    EXPECT_EQ(again.toml(), recipe.toml());
    EXPECT_EQ(reasons_of(outcome_of(again).verdict, again), "r.unreachable c");
}

TEST(Formulas, AreRefusedWithTheCause) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"metric.a=b + 1", "metric.b=c", "metric.c=a"}, "circle: a -> b -> c -> a"},
        {{"metric.a=a"}, "circle: a -> a"},
        {{"metric.a=opne + 1"}, "unknown metric \"opne\""},
        {{"metric.a=open +"}, "a number, a name or a bracket at the end"},
        {{"metric.a=(open"}, "expected \")\""},
        {{"metric.a=open 2"}, "an operator or the end at \"2\""},
        {{"metric.a=open / (2 - 2)"}, "always divides by zero"},
        {{"metric.a=3"}, "an expression in quotes"},
        {{"metric.open=regions"}, "has this name already"},
        {{"metric.shape=regions"}, "another name"},
        {{"check.a=0 < open < 1"}, "cannot be chained"},
        {{"check.a=open > 0 && open < 1"}, "\"and\" or \"or\""},
        {{"check.a=open and regions"}, "take comparisons"},
        {{"check.a=regions + 1"}, "expected a comparison"},
        {{"check.a=open > 0", "check.b=a"}, "unknown metric \"a\""},
        {{"check.open=open > 0"}, "a name of its own"},
        {{"check.soft_lock=open > 0"}, "has this name already"},
        {{"check.a=" + std::string(65, '-') + "open > 0"}, "64 deep"}};
    for (const auto& [overrides, message] : cases) EXPECT_THAT(refusal_of("cave", overrides), HasSubstr(message));
    EXPECT_THAT(refusal_of("step = [{ use = 'noise' }]\ncheck.a = 'exit_distance > 1'"), HasSubstr("needs stairs"));
}

TEST(Fractions, CompareAndAddAtAnySize) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 2000; ++round) {
        const auto small = [&] { return static_cast<std::int64_t>(random() % 41) - 20; };
        const auto scale = [&] { return static_cast<std::int64_t>(random() >> 8) + 1; };
        const Fraction a(small(), std::abs(small()) + 1);
        const Fraction b(small(), std::abs(small()) + 1);
        const auto grown = [](Fraction number, std::int64_t by) {
            return Fraction(number.numerator() * by, number.denominator() * by);
        };
        const Fraction large_a = grown(a, scale());
        const Fraction large_b = grown(b, scale());
        const std::int64_t gap = a.numerator() * b.denominator() - b.numerator() * a.denominator();
        ASSERT_EQ(compare(large_a, large_b), gap < 0 ? -1 : gap > 0 ? 1 : 0);
        ASSERT_EQ(compare(large_a + -large_b, Fraction(gap, a.denominator() * b.denominator())), 0);
        ASSERT_EQ(
            compare(large_a * large_b, Fraction(a.numerator() * b.numerator(), a.denominator() * b.denominator())), 0);
    }
}

TEST(UnreachableItems, AreCountedByKind) {
    const Recipe recipe =
        recipe_of(concat("item.key.symbol = 'k'\nitem.fish.symbol = 'f'\ncheck.unreachable_key.max = 0\n", "step = [",
                         map_step("<kf>#fkf"), "]"));
    Generator generator(recipe, {}, recipe.all_metrics());
    const Verdict& verdict = generator.generate(1).verdict;
    EXPECT_EQ(verdict.metrics[recipe.metric_named("unreachable_key")], 1);
    EXPECT_EQ(verdict.metrics[recipe.metric_named("unreachable_fish")], 2);
    EXPECT_EQ(generator.explain(false).evidence.at(0).cells, (std::vector<Point>{{6, 0}}));
}

TEST(Routes, KeepOffWhatTheyAvoid) {
    const auto length = [](std::string_view keys, std::string_view rows) {
        const Recipe recipe = recipe_of(concat("item.m.symbol = 'm'\ntile.mud.symbol = '~'\n",
                                               "route.way = { from = 'entrance', to = 'exit', ", keys, " }\nstep = [",
                                               map_step(rows), "]"));
        return outcome_of(recipe).verdict.metrics[recipe.metric_named("way")];
    };
    EXPECT_EQ(length("avoid = 'm'", "<m>/.~./..."), 4);
    EXPECT_EQ(length("avoid = ['m', 'mud']", "<m>/.~./..."), 6);
    EXPECT_EQ(length("avoid = ['m', 'mud']", "<m>/.~./.m."), std::nullopt);
    EXPECT_EQ(length("avoid = 'm', size = 2", "<...>/..m../....."), std::nullopt);
    EXPECT_THAT(refusal_of("cave", {"route.r={ from = 'entrance', to = 'exit', avoid = 'exit' }"}),
                HasSubstr("its ends"));
    EXPECT_THAT(refusal_of("cave", {"route.r={ from = 'entrance', to = 'exit', avoid = 'orc' }"}),
                HasSubstr("\"orc\""));
}

} // namespace
} // namespace karst::test
