#include "tools/cli/summary.hpp"

#include "tools/cli/numbers.hpp"
#include "tools/cli/tally_tables.hpp"

#include <cmath>
#include <fmt/core.h>
#include <numeric>

namespace karst::cli {
namespace {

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
    const TallyView view{result.tally, result.recipe.checks, result.recipe.width, result.recipe.height};
    const auto seed_of = [](LevelId level) { return std::to_string(level.seed); };
    return title + '\n' + verdict_lines(result.tally) + attempt_lines(result) +
           failure_lines(view, "example seeds", seed_of) + metric_lines(view) + timing_lines(result) +
           advice_lines(result, recipe_words);
}

} // namespace karst::cli
