#include "tools/text/summary.hpp"

#include "tools/text/numbers.hpp"
#include "tools/text/shell.hpp"
#include "tools/text/tally_tables.hpp"

#include <cmath>
#include <fmt/core.h>
#include <numeric>
#include <set>
#include <utility>

namespace karst {
namespace {

/// Without retries or floors, the table of all levels says the same.
std::string rejected_seed_lines(const TallyView& view) {
    const Tally& tally = view.tally;
    if (tally.rejected == 0 || tally.levels == tally.seeds()) return "";
    std::string text;
    for (const Reason reason : reasons_seen(tally))
        if (const std::uint64_t seeds = tally.of(reason).rejected_seeds; seeds > 0)
            text += fmt::format("  {} ended with {}\n", counted(seeds, "seed"), reason_text(reason, view.rules));
    text += tally.rejected > Examples::few ? "  The first rejected:" : "  Rejected:";
    for (const LevelId level : tally.rejected_examples.first_few())
        text += fmt::format("{} {}", text.ends_with(':') ? "" : ",", seed_text(level));
    return text + '\n';
}

std::string assumption_lines(const Tally& tally) {
    std::string text;
    for (const std::string& assumption : tally.assumptions) text += fmt::format("  karst read {}\n", assumption);
    return text.empty() ? "" : text + "  A recipe's [tile] and [item] tables can say otherwise\n";
}

std::string attempt_lines(const SweepResult& result) {
    const Tally& tally = result.tally;
    if (result.recipe.attempts == 1) return "";
    const Histogram needed{0, tally.attempts};
    std::string text =
        fmt::format("\nAttempts\n  {} in all, {:.2f} a {}\n", grouped(tally.levels),
                    ratio(tally.levels, tally.first_attempts()), tally.floors.empty() ? "seed" : "floor");
    if (tally.accepted > 0)
        text += fmt::format("  {} of the seeds pass at once, and 99% of the accepted within {}\n",
                            percent(ratio(tally.attempts[0], tally.seeds())),
                            counted(needed.quantile(0.99) + 1, "attempt"));
    return text + fmt::format("  Seed {} took the most: {} of {}\n", seed_text(tally.worst), tally.worst.attempt + 1,
                              counted(result.recipe.attempts, "attempt"));
}

/// Of what players would get: another program ships every level that it makes.
std::string shipped_metric_lines(const SweepResult& result) {
    const Tally& tally = result.tally;
    if (const SourceId& source = result.source->id();
        (source.is_steps() || source.is_worlds()) && tally.knows_accepted_metrics())
        return metric_lines(result.view(), tally.accepted_metrics, "Accepted levels");
    return metric_lines(result.view(), tally.metrics, result.recipe.attempts > 1 ? "All attempts" : "All levels");
}

std::string top_lines(const SweepResult& result) {
    if (!result.top) return "";
    const Metric metric = result.top->query.metric;
    std::string text = fmt::format("\nTop {}\n", result.top->query.text(result.recipe));
    if (result.top->levels.empty())
        return text +
               fmt::format("  No {} level has this metric.\n", result.top->query.of_rejected ? "rejected" : "accepted");
    std::size_t place = 0;
    for (const RankedLevel& best : result.top->levels)
        text +=
            fmt::format("  {:>5}. {:>10}   seed {}\n", ++place,
                        metric_text(result.recipe.per(metric), best.value, result.view().width, result.view().height),
                        seed_text(best.level));
    return text;
}

std::string first_lines(const SweepResult& result) {
    if (!result.first) return "";
    constexpr std::size_t most_shown = 1000;
    constexpr std::size_t line_length = 78;
    const std::uint64_t found = result.tally.accepted;
    std::string text = fmt::format("\nFirst {}{}\n", counted(result.first->wanted, "accepted seed"),
                                   result.has_enough() ? "" : ": found only " + grouped(found));
    const std::size_t shown = std::min(result.first->levels.size(), most_shown);
    std::string line;
    for (std::size_t i = 0; i < shown; ++i) {
        const std::string seed = fmt::format(" {}", result.first->levels[i].seed);
        if (line.size() + seed.size() > line_length) text += fmt::format(" {}\n", std::exchange(line, ""));
        line += seed;
    }
    if (shown > 0) text += fmt::format(" {}\n", line);
    if (found > shown) text += fmt::format("  and {} more; --pack and --csv list them all\n", grouped(found - shown));
    return text;
}

std::string pack_lines(const SweepResult& result) {
    const std::optional<std::uint64_t> packed = result.timing.packed_levels;
    if (!packed) return "";
    return fmt::format("\nPacked {}, leaving out {}\n", counted(*packed, result.floors() > 1 ? "run" : "level"),
                       counted(result.selected_seeds() - *packed, "duplicate"));
}

std::string timing_lines(const SweepResult& result) {
    const Timing& timing = result.timing;
    const double sampled = std::accumulate(timing.stage_seconds.begin(), timing.stage_seconds.end(), 0.0);
    if (timing.seconds <= 0) return "";
    std::string text = fmt::format("\n{} in {}{}: {} a second ({}, {})\n", counted(result.tally.levels, "level"),
                                   duration(timing.seconds),
                                   timing.parts > 1 ? fmt::format(", summed over {} parts", timing.parts) : "",
                                   grouped(std::llround(static_cast<double>(result.tally.levels) / timing.seconds)),
                                   counted(timing.threads, "thread"), timing.isa);
    if (sampled <= 0) return text;
    text += ' ';
    for (std::size_t stage = 0; stage < timing.stage_seconds.size(); ++stage)
        text += fmt::format("{} {} {:.0f}%", stage > 0 ? "," : "", stage_name(result.recipe, stage),
                            100 * timing.stage_seconds[stage] / sampled);
    return text + '\n';
}

/// The first of each reason.
std::string incident_lines(const SweepResult& result) {
    std::string text;
    std::set<std::uint64_t> told;
    for (const auto& [reason, failure] : result.tally.failures) {
        if (failure.examples.levels.empty()) continue;
        const auto incident = result.tally.incidents.find(failure.examples.levels[0].seed);
        if (incident == result.tally.incidents.end() || !told.insert(incident->first).second) continue;
        text += fmt::format("\nSeed {}, {}: {}\n", incident->first, result.recipe.name_of(reason), incident->second);
    }
    return text;
}

std::string advice_lines(const SweepResult& result, std::string_view recipe_words) {
    const Tally& tally = result.tally;
    const std::vector<Reason> reasons = reasons_seen(tally);
    if (reasons.empty()) return "";
    const Examples& examples = tally.rejected > 0 ? tally.rejected_examples : tally.of(reasons[0]).examples;
    if (examples.levels.empty()) return "";
    return fmt::format(
        "\nSee a {}: {}\n{}", tally.rejected > 0 ? "rejected level" : "failed attempt",
        gen_command(recipe_words, result.recipe, examples.levels[0], result.source->id().is_worlds()),
        names_piped_recipe(recipe_words) ? fmt::format("  First save the recipe as {}.\n", piped_recipe_name) : "");
}

} // namespace

std::string reason_text(Reason reason, const Rules& rules, int floor) {
    const std::optional<double> bound = rules.bound_of(reason, floor);
    if (!bound) return rules.name_of(reason);
    if (floor == 0 && rules.bound_of(reason, 1) != rules.bound_of(reason, rules.floors))
        return fmt::format("{} too {}", rules.check_of(reason), reason.is_above() ? "high" : "low");
    return fmt::format("{} {} {}", rules.check_of(reason), reason.is_above() ? "above" : "below", *bound);
}

std::string seed_text(LevelId level) {
    return level.floor > 0 ? fmt::format("{} floor {}", level.seed, level.floor) : std::to_string(level.seed);
}

std::string gen_command(std::string_view recipe_words, const Recipe& recipe, LevelId level, bool is_world) {
    return fmt::format("karst {} {} --seed {}{}{}{}", is_world ? "world" : "gen", recipe_words, level.seed,
                       level.floor > 0 ? fmt::format(" --floor {}", level.floor) : "",
                       recipe.attempts > 1 ? fmt::format(" --attempt {}", level.attempt) : "",
                       is_world ? " -o seen.world" : "");
}

std::string unlisted_text(const SweepResult& result) {
    const RejectedSeeds& listed = result.tally.rejected_seeds;
    if (!listed.unlisted_from()) return "";
    return fmt::format("the result lists the first {} of {}, so karst diff can compare only the seeds below {}; "
                       "--rejects FILE lists all",
                       grouped(listed.seeds()), counted(result.tally.rejected, "rejected seed"),
                       *listed.unlisted_from());
}

std::string missing_text(const SweepResult& result, std::size_t most_ranges) {
    const SeedSet missing = result.timing.planned.without(result.covered);
    return missing.size() == 0 ? "" : counted(missing.size(), "seed") + " missing: " + missing.text(most_ranges);
}

std::string sweep_summary(const SweepResult& result, std::string_view recipe_words) {
    const Tally& tally = result.tally;
    std::string job = recipe_words.empty() ? "" : fmt::format("{}: ", recipe_words);
    if (result.source->id().is_worlds())
        job += fmt::format("worlds of {}x{}, ", result.recipe.width, result.recipe.height);
    if (result.source->id().is_steps()) job += fmt::format("{}x{}, ", result.recipe.width, result.recipe.height);
    if (result.floors() > 1) job += fmt::format("{} floors, ", result.floors());
    job += fmt::format("{}, {} ({})\n", movement_text(result.recipe), counted(tally.seeds(), "seed"),
                       result.covered.text());
    if (tally.seeds() == 0) return "No seed was judged.\n" + job;
    const TallyView view = result.view();
    return verdict_sentence(tally, "seed", missing_text(result, 4)) + job +
           held_to_line(result.recipe, result.recipe.has_stairs) + "\nSeeds\n" + verdict_lines(tally) +
           rejected_seed_lines(view) + placed_stairs_line(tally) + assumption_lines(tally) + attempt_lines(result) +
           failure_lines(view, result.recipe.attempts > 1 ? "attempts" : "levels", "example seeds", seed_text) +
           incident_lines(result) + shipped_metric_lines(result) + floor_lines(view) + top_lines(result) +
           first_lines(result) + pack_lines(result) + timing_lines(result) + advice_lines(result, recipe_words);
}

} // namespace karst
