#include "engine/study/comparison.hpp"

#include "engine/study/recipe_values.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

std::vector<RecipeChange> recipe_changes(const Recipe& a, const Recipe& b) {
    const std::vector<RecipeValue> ours = recipe_values(a);
    const std::vector<RecipeValue> theirs = recipe_values(b);
    std::vector<RecipeChange> changes;
    const auto text_under = [](const std::vector<RecipeValue>& values, const std::string& key) {
        const auto value =
            std::find_if(values.begin(), values.end(), [&](const RecipeValue& v) { return v.key == key; });
        return value == values.end() ? std::nullopt : std::optional(value->text);
    };
    for (const RecipeValue& value : ours)
        if (auto other = text_under(theirs, value.key); other != value.text)
            changes.push_back({value.key, value.text, std::move(other)});
    for (const RecipeValue& value : theirs)
        if (!text_under(ours, value.key)) changes.push_back({value.key, std::nullopt, value.text});
    return changes;
}

struct Rate {
    std::string name;
    std::array<std::uint64_t, 2> counts;
    std::array<std::uint64_t, 2> totals;
};

// Two recipes may number their own metrics differently, so those are matched by name.
std::vector<Rate> rates_of(const TallyView& first, const TallyView& second, std::string_view noun) {
    const Tally& a = first.tally;
    const Tally& b = second.tally;
    std::vector<Rate> rates{{std::string(noun) + 's', {a.rejected, b.rejected}, {a.seeds(), b.seeds()}}};
    if (a.levels > a.seeds() || b.levels > b.seeds())
        rates.push_back(
            {"levels", {a.levels - a.accepted_levels(), b.levels - b.accepted_levels()}, {a.levels, b.levels}});
    std::map<std::pair<Reason, std::string>, std::array<std::uint64_t, 2>> failures;
    for (const int side : {0, 1})
        for (const auto& [reason, failure] : (side == 0 ? a : b).failures) {
            const std::string name = (side == 0 ? first : second).rules.name_of(reason);
            failures[{first.rules.find_reason(name).value_or(reason), name}][side] = failure.levels;
        }
    for (const auto& [reason, counts] : failures) rates.push_back({reason.second, counts, {a.levels, b.levels}});
    return rates;
}

/// The metric of this name, if any level had a value for it.
std::optional<Metric> measured(const TallyView& result, std::string_view name) {
    const std::optional<Metric> metric = result.rules.find_metric(name);
    return metric && result.tally.of(*metric).count > 0 ? metric : std::nullopt;
}

Sample sample_of(const TallyView& result, std::string_view name) {
    const Metric metric = result.rules.metric_named(name);
    return {result.tally.of(metric), static_cast<double>(result.denominator_of(metric))};
}

/// For `overlap`, see Significance.
void compare_tallies(const TallyView& a, const TallyView& b, double overlap, Comparison& comparison) {
    comparison.judged = {a.tally.seeds(), b.tally.seeds()};
    std::vector<std::string> common;
    for (const MetricKind& kind : a.rules.metrics)
        if (measured(a, kind.name)) (measured(b, kind.name) ? common : comparison.unmatched[0]).push_back(kind.name);
    for (const MetricKind& kind : b.rules.metrics)
        if (measured(b, kind.name) && !measured(a, kind.name)) comparison.unmatched[1].push_back(kind.name);
    const std::vector<Rate> rates = rates_of(a, b, comparison.noun());
    const Significance significance(rates.size() + 2 * common.size(), overlap); // a metric's mean and its shape

    for (const Rate& rate : rates) {
        const Estimate before = significance.share(rate.counts[0], rate.totals[0]);
        const Estimate after = significance.share(rate.counts[1], rate.totals[1]);
        comparison.rates.push_back({rate.name, before.value, after.value, significance.change(before, after)});
    }
    for (const std::string& metric : common) {
        const Sample before = sample_of(a, metric);
        const Sample after = sample_of(b, metric);
        comparison.metrics.push_back({metric, before.mean(), after.mean(), significance.change_of_mean(before, after),
                                      distribution_gap(before, after), significance.gap_limit(before, after)});
    }
}

} // namespace

std::size_t Comparison::beyond_chance() const {
    return std::count_if(rates.begin(), rates.end(),
                         [](const RateChange& rate) { return rate.change.excludes_zero(); }) +
           std::count_if(metrics.begin(), metrics.end(),
                         [](const MetricChange& metric) { return metric.beyond_chance(); });
}

bool Comparison::is_worse() const {
    return !regressions.broken.empty() || !regressions.gap.empty() ||
           std::any_of(rates.begin(), rates.end(), [](const RateChange& rate) {
               return (rate.name == "seeds" || rate.name == "levels") && rate.change.low > 0;
           });
}

Comparison compare(const SweepResult& a, const SweepResult& b) {
    Comparison comparison{.seeds = {a.covered, b.covered},
                          .shared_seeds = a.covered.size() - a.covered.without(b.covered).size(),
                          .recipe = recipe_changes(a.recipe, b.recipe),
                          .regressions = regressions_between(a, b)};
    const double overlap = static_cast<double>(comparison.shared_seeds) /
                           std::sqrt(static_cast<double>(a.covered.size()) * static_cast<double>(b.covered.size()));
    compare_tallies(a.view(), b.view(), overlap, comparison);
    return comparison;
}

// Nothing says how many of the levels are shared, so all may be.
Comparison compare(const CheckRecord& a, const CheckRecord& b) {
    Comparison comparison{.seeds = {},
                          .recipe = recipe_changes(a.recipe, b.recipe),
                          .regressions = regressions_between(a.rejected_levels, b.rejected_levels)};
    compare_tallies(a.view(), b.view(), 1, comparison);
    return comparison;
}

} // namespace karst
