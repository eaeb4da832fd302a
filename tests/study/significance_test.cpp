#include "engine/study/significance.hpp"

#include <cmath>
#include <gtest/gtest.h>

namespace karst {
namespace {

/// The chance of each count of hits.
std::vector<double> binomial(int total, double share) {
    std::vector<double> chances(total + 1);
    for (int hits = 0; hits <= total; ++hits)
        chances[hits] = std::exp(std::lgamma(total + 1) - std::lgamma(hits + 1) - std::lgamma(total - hits + 1) +
                                 hits * std::log(share) + (total - hits) * std::log1p(-share));
    return chances;
}

std::vector<Estimate> estimates(const Significance& significance, int total) {
    std::vector<Estimate> all(total + 1);
    for (int hits = 0; hits <= total; ++hits) all[hits] = significance.share(hits, total);
    return all;
}

MetricTally tally_of(const std::vector<std::pair<std::int64_t, int>>& counts) {
    Tally tally;
    for (const auto& [value, count] : counts) {
        Verdict verdict;
        verdict.metrics.set(Metric::dead_ends, value);
        for (int i = 0; i < count; ++i) tally.add({}, verdict, false);
    }
    return tally.of(Metric::dead_ends);
}

TEST(Significance, ShareMatchesKnownIntervals) {
    const Significance significance(1, 0);
    EXPECT_NEAR(significance.share(500'000, 1'000'000).high, 0.5 + 1.959964 * 0.0005, 1e-8);
    EXPECT_EQ(significance.share(0, 100).low, 0);
    EXPECT_NEAR(significance.share(0, 100).high, 1 - std::exp(-3.841459 / 200), 1e-7);
    EXPECT_EQ(significance.share(100, 100).high, 1);
    EXPECT_NEAR(Significance(10, 0).share(500'000, 1'000'000).high, 0.5 + 2.807034 * 0.0005, 1e-8);
}

// Summed exactly over all outcomes. Counts are whole, so the risk swings about its aim.
TEST(Significance, EqualRatesAreSeldomCalledDifferentEvenIfRareOrUnevenlySampled) {
    constexpr std::size_t comparisons = 10;
    const Significance significance(comparisons, 0);
    for (const auto& [small, large] : {std::pair(10, 1000), std::pair(200, 200), std::pair(50, 400)}) {
        const std::vector<Estimate> ours = estimates(significance, small);
        const std::vector<Estimate> theirs = estimates(significance, large);
        for (const double share : {0.001, 0.01, 0.1, 0.5, 0.97}) {
            const std::vector<double> a = binomial(small, share);
            const std::vector<double> b = binomial(large, share);
            double risk = 0;
            for (int i = 0; i <= small; ++i)
                for (int j = 0; j <= large; ++j)
                    risk += significance.change(ours[i], theirs[j]).excludes_zero() ? a[i] * b[j] : 0;
            EXPECT_LT(risk, 1.5 * 0.05 / comparisons) << small << ' ' << large << ' ' << share;
        }
    }
}

// As when a check is turned round: each seed passes in exactly one of the two sweeps.
TEST(Significance, SharedSeedsWithOppositeVerdictsDoNotRaiseTheRisk) {
    constexpr int total = 2000;
    const std::vector<double> chances = binomial(total, 0.5);
    const auto risk = [&](double overlap) {
        const Significance significance(1, overlap);
        const std::vector<Estimate> all = estimates(significance, total);
        double sum = 0;
        for (int hits = 0; hits <= total; ++hits)
            sum += significance.change(all[hits], all[total - hits]).excludes_zero() ? chances[hits] : 0;
        return sum;
    };
    EXPECT_NEAR(risk(1), 0.05, 0.005);
    EXPECT_GT(risk(0), 0.15);
}

TEST(Significance, MeansGetTheTextbookMargin) {
    const MetricTally a = tally_of({{10, 200}, {20, 200}});
    const MetricTally b = tally_of({{11, 200}, {21, 200}});
    const Estimate change = Significance(1, 0).change_of_mean({a, 1}, {b, 1}).value();
    EXPECT_DOUBLE_EQ(change.value, 1);
    EXPECT_NEAR(change.high - 1, 1.959964 * std::sqrt(2 * 25.0 / 399), 1e-6);
}

TEST(Significance, ASmallSampleThatMissesRareValuesIsNoChange) {
    const MetricTally small = tally_of({{1, 100}});
    const MetricTally large = tally_of({{1, 19'900}, {2, 100}});
    EXPECT_FALSE(Significance(1, 0).change_of_mean({small, 1}, {large, 1})->excludes_zero());
    EXPECT_FALSE(Significance(1, 0).change_of_mean({tally_of({{1, 99}}), 1}, {large, 1}));
}

TEST(Significance, AChangeOfShapeShowsWhereTheMeanStays) {
    const MetricTally narrow = tally_of({{50, 1000}});
    const MetricTally wide = tally_of({{0, 300}, {50, 400}, {100, 300}});
    EXPECT_FALSE(Significance(1, 0).change_of_mean({narrow, 1}, {wide, 1})->excludes_zero());
    EXPECT_NEAR(distribution_gap({narrow, 1}, {wide, 1}), 0.3, 1e-12);
    EXPECT_LT(Significance(1, 0).gap_limit({narrow, 1}, {wide, 1}), 0.1);
}

TEST(Significance, BinsAndDenominatorsMakeNoGap) {
    const MetricTally fine = tally_of({{1001, 500}, {2003, 500}});
    const MetricTally coarse = tally_of({{10'010, 500}, {20'030, 500}});
    ASSERT_GT(coarse.histogram.shift, 0);
    EXPECT_EQ(distribution_gap({fine, 3600}, {coarse, 36'000}), 0);
}

} // namespace
} // namespace karst
