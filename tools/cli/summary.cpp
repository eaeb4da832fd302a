#include "tools/cli/summary.hpp"

#include "tools/cli/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numeric>

namespace karst::cli {
namespace {

double ratio(std::uint64_t count, std::uint64_t total) {
    return static_cast<double>(count) / static_cast<double>(total);
}

std::string verdict_lines(const Tally& tally) {
    const auto line = [&](std::string_view name, std::uint64_t count) {
        const Interval interval = confidence_interval(count, tally.seeds());
        return fmt::format("  {}  {:>{}}  {:>9}   95% interval {} to {}\n", name, grouped(count),
                           grouped(tally.seeds()).size(), percent(ratio(count, tally.seeds())), percent(interval.low),
                           percent(interval.high));
    };
    return line("accepted", tally.accepted) + line("rejected", tally.rejected);
}

std::string attempt_lines(const SweepResult& result) {
    const Tally& tally = result.tally;
    if (result.recipe.attempts == 1) return "";
    const Histogram needed{0, tally.attempts};
    std::string text = fmt::format("  attempts  {:.2f} a seed", ratio(tally.levels, tally.seeds()));
    if (tally.accepted > 0)
        text += fmt::format("; {} pass at once, 99% of the accepted within {}",
                            percent(ratio(tally.attempts[0], tally.seeds())), needed.quantile(0.99) + 1);
    return text + fmt::format("\n  worst     seed {} took {} of {}\n", tally.worst.seed, tally.worst.attempt + 1,
                              counted(result.recipe.attempts, "attempt"));
}

/// The reasons that occurred, commonest first.
std::vector<Reason> reasons_seen(const Tally& tally) {
    std::vector<Reason> reasons;
    for (std::size_t number = 0; number < Reason::count; ++number)
        if (tally.failures[number].levels > 0) reasons.emplace_back(number);
    std::stable_sort(reasons.begin(), reasons.end(), [&](Reason a, Reason b) {
        return tally.failures[a.number()].levels > tally.failures[b.number()].levels;
    });
    return reasons;
}

std::string failure_lines(const SweepResult& result) {
    const Tally& tally = result.tally;
    std::string text;
    std::string hopeless;
    for (const Reason reason : reasons_seen(tally)) {
        const FailureTally& failure = tally.failures[reason.number()];
        std::string seeds;
        for (std::size_t i = 0; i < std::min<std::size_t>(failure.examples.levels.size(), 4) && seeds.size() < 20; ++i)
            seeds += fmt::format("{}{}", i > 0 ? ", " : "", failure.examples.levels[i].seed);
        text += fmt::format("  {:<28}{:>13} {:>10}   {}\n", reason_text(reason, result.recipe.checks),
                            grouped(failure.levels), percent(ratio(failure.levels, tally.levels)), seeds);
        if (failure.levels < tally.levels) continue;
        if (reason.is_fault()) {
            hopeless += fmt::format("  In every level, {}.\n", fault_table[reason.number()].help);
        } else {
            const MetricTally& metric = tally.metrics[index_of(reason.metric())];
            const auto shown = [&](std::int64_t value) {
                return metric_text(reason.metric(), value, result.recipe.width, result.recipe.height);
            };
            hopeless += fmt::format("  No level passed the {} check: it ranged from {} to {}.\n", reason.check(),
                                    shown(metric.min.value), shown(metric.max.value));
        }
    }
    if (text.empty()) return "";
    return fmt::format("\n{:<30}{:>13} {:>10}   {}\n", "Failed checks", "levels", "share", "example seeds") + text +
           hopeless;
}

std::string metric_lines(const SweepResult& result) {
    std::string text = fmt::format("\n{:<20}{:>10} {:>10} {:>10} {:>10} {:>10}\n", "Metrics, all levels", "min", "1%",
                                   "median", "99%", "max");
    for (const MetricInfo& info : metric_table) {
        const MetricTally& metric = result.tally.metrics[index_of(info.metric)];
        if (metric.count == 0) continue;
        text += fmt::format("  {:<17}", info.name);
        for (const std::int64_t value :
             {metric.min.value, metric.quantile(0.01), metric.quantile(0.5), metric.quantile(0.99), metric.max.value})
            text += fmt::format(" {:>10}", metric_text(info.metric, value, result.recipe.width, result.recipe.height));
        text += '\n';
    }
    return text;
}

std::string timing_lines(const SweepResult& result) {
    const Timing& timing = result.timing;
    const double sampled = std::accumulate(timing.stage_seconds.begin(), timing.stage_seconds.end(), 0.0);
    if (timing.seconds <= 0 || sampled <= 0) return "";
    std::string text = fmt::format("\n{} in {}: {} a second ({}, {})\n ", counted(result.tally.levels, "level"),
                                   duration(timing.seconds),
                                   grouped(std::llround(static_cast<double>(result.tally.levels) / timing.seconds)),
                                   counted(timing.threads, "thread"), timing.isa);
    for (std::size_t stage = 0; stage < timing.stage_seconds.size(); ++stage)
        text += fmt::format("{} {} {:.0f}%", stage > 0 ? "," : "", stage_name(result.recipe, stage),
                            100 * timing.stage_seconds[stage] / sampled);
    return text + '\n';
}

std::string advice_lines(const SweepResult& result, std::string_view recipe_words) {
    const Tally& tally = result.tally;
    const std::vector<Reason> reasons = reasons_seen(tally);
    if (reasons.empty()) return "";
    const Examples& examples =
        tally.rejected > 0 ? tally.rejected_examples : tally.failures[reasons[0].number()].examples;
    if (examples.levels.empty()) return "";
    return fmt::format("\nSee a rejected level: {}\n", gen_command(recipe_words, result.recipe, examples.levels[0]));
}

} // namespace

std::string reason_text(Reason reason, const std::vector<Check>& checks) {
    const std::optional<double> bound = broken_bound(checks, reason);
    if (!bound) return reason.name();
    return fmt::format("{} {} {}", reason.check(), reason.is_above() ? "above" : "below", *bound);
}

std::string gen_command(std::string_view recipe_words, const Recipe& recipe, LevelId level) {
    return fmt::format("karst gen {} --seed {}{}", recipe_words, level.seed,
                       recipe.attempts > 1 ? fmt::format(" --attempt {}", level.attempt) : "");
}

std::string sweep_summary(const SweepResult& result, std::string_view recipe_words) {
    const std::string title =
        fmt::format("{}, {}x{}: {} ({})\n", recipe_words, result.recipe.width, result.recipe.height,
                    counted(result.tally.seeds(), "seed"), result.covered.text());
    if (result.tally.seeds() == 0) return title;
    return title + '\n' + verdict_lines(result.tally) + attempt_lines(result) + failure_lines(result) +
           metric_lines(result) + timing_lines(result) + advice_lines(result, recipe_words);
}

} // namespace karst::cli
