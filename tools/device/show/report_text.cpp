#include "engine/core/text.hpp"
#include "tools/device/show/text.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst::device {
namespace {

std::string rate_text(double rate) { return rate < 100 ? fmt::format("{:.3g}", rate) : grouped(std::llround(rate)); }

std::string single_recipe_lines(const RecipeCost& cost) {
    const LevelTimes& times = cost.times;
    std::string text;
    const auto line = [&](std::string_view name, const std::string& value) {
        text += fmt::format("  {:<14} {}\n", name, value);
    };
    const auto figure_line = [&](std::string_view name, const Figure& figure, const std::string& more = "") {
        line(name, fmt::format("{:<8} wall time {}{}", duration(figure.seconds), duration(figure.wall), more));
    };
    line(cost.unit + "s timed", cost.unit == "chunk"
                                    ? grouped(times.levels)
                                    : fmt::format("{}, with {:.2f} attempts each; {} rejected", grouped(times.levels),
                                                  ratio(times.attempts, times.levels), grouped(times.rejected)));
    figure_line("first call", cost.first_call);
    figure_line("mean", times.mean);
    figure_line("p50", times.p50);
    figure_line("p99", times.p99);
    figure_line("worst", times.worst, cost.scanned.empty() ? "" : "; of all the seeds " + cost.scanned);
    for (const SlowSeed& slow : times.slowest)
        line(&slow == times.slowest.data() ? "slowest seeds" : "",
             fmt::format("{:<8} {}", duration(slow.seconds), slow_seed_text(slow)));
    for (const StepTime& step : cost.steps)
        line(&step == cost.steps.data() ? "steps" : "",
             fmt::format("{:<8} {:>3.0f}%  {}", duration(step.seconds), 100 * step.share, step.label()));
    line("peak memory", megabytes(cost.peak_bytes) + ", the whole process");
    return text;
}

std::string dearest_steps(std::vector<StepTime> steps) {
    constexpr std::size_t named = 3;
    std::sort(steps.begin(), steps.end(), [](const StepTime& a, const StepTime& b) { return a.share > b.share; });
    steps.resize(std::min(steps.size(), named));
    std::string text;
    for (const StepTime& step : steps)
        text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", step.label(), duration(step.seconds));
    return text;
}

std::string recipe_table(const std::vector<RecipeCost>& recipes, std::size_t name_width) {
    static constexpr std::string_view row = "  {:<{}} {:>9} {:>8} {:>8} {:>8} {:>8} {:>8} {:>8} {:>8} {:>13}\n";
    std::string text = fmt::format(row, "", name_width, "size", "attempts", "first", "p50", "p99", "wall p99", "worst",
                                   "memory", "slowest seed");
    for (const RecipeCost& cost : recipes) {
        const LevelTimes& times = cost.times;
        text +=
            fmt::format(row, cost.name, name_width, fmt::format("{}x{}", cost.width, cost.height),
                        fmt::format("{:.2f}", ratio(times.attempts, times.levels)), duration(cost.first_call.seconds),
                        duration(times.p50.seconds), duration(times.p99.seconds), duration(times.p99.wall),
                        duration(times.worst.seconds), megabytes(cost.peak_bytes), times.slowest.front().seed);
    }
    text += "\nThe dearest steps\n";
    for (const RecipeCost& cost : recipes)
        text += fmt::format("  {:<{}}  {}\n", cost.name, name_width, dearest_steps(cost.steps));
    return text;
}

/// Sweeps come by thread count, and within one by instruction set.
std::string throughput_table(const std::vector<RecipeCost>& recipes, std::size_t name_width) {
    const std::vector<Throughput>& first = recipes.front().sweeps;
    std::string text = fmt::format("\nSweeps, {} a second\n  {:<{}} {:>7}",
                                   recipes.front().unit == "chunk" ? "chunks" : "seeds", "", name_width, "threads");
    for (const Throughput& sweep : first)
        if (sweep.threads == first.front().threads) text += fmt::format(" {:>12}", sweep.isa);
    for (const RecipeCost& cost : recipes) {
        int threads = 0;
        for (const Throughput& sweep : cost.sweeps) {
            const std::string name = threads == 0 && recipes.size() > 1 ? cost.name : "";
            if (std::exchange(threads, sweep.threads) != sweep.threads)
                text += fmt::format("\n  {:<{}} {:>7}", name, name_width, threads);
            text += fmt::format(" {:>12}", rate_text(sweep.seeds_per_second));
        }
    }
    return text + '\n';
}

void add_sample_warnings(std::vector<std::string>& warnings, const RecipeCost& cost, double clock_step) {
    if (cost.times.levels < 100)
        warnings.push_back(fmt::format("{}: only {} timed, so p99 is merely the worst; raise --time or give more seeds",
                                       cost.name, counted(cost.times.levels, cost.unit)));
    if (cost.times.p50.seconds < 10 * clock_step)
        warnings.push_back(fmt::format("{}: the clock moves in steps of {}, which is coarse for levels this quick",
                                       cost.name, duration(clock_step)));
}

std::string no_levels_text(const LevelTimes& times) {
    if (!times.incident.empty()) return times.incident;
    return fmt::format("none of {} gave a {} that passes the checks", counted(times.seeds, "seed"),
                       times.levels > times.seeds ? "whole run" : "level");
}

std::string part_of_budget(double share) {
    return (share <= 1 ? percent(share) + " of" : fmt::format("{:.2f} times", share)) + " the budget of";
}

std::string time_text(const RecipeCost& cost, const Budget& budget, double allowed) {
    const Figure& figure = budget.figure_of(cost);
    const double first = cost.first_call.seconds;
    return fmt::format(
        "{} is {} (wall time {}), {} {}{}",
        cost.scanned.empty()
            ? budget.at
            : fmt::format("the worst of {} ({})", cost.scanned, slow_seed_text(cost.times.slowest.front())),
        duration(figure.seconds), duration(figure.wall), part_of_budget(figure.seconds / allowed), duration(allowed),
        budget.has_time_for(cost) && first > allowed ? "; but the first call took " + duration(first) : "");
}

} // namespace

std::string megabytes(std::uint64_t bytes) {
    const double size = static_cast<double>(bytes) / 1e6;
    return fmt::format("{:.{}f} MB", size, size < 1 ? 3 : 1);
}

std::string slow_seed_text(const SlowSeed& slow) {
    if (!slow.place.empty()) return "the chunk at " + slow.place;
    return fmt::format("seed {}, {}", seed_text({slow.seed, 0, slow.floor}), counted(slow.attempts, "attempt"));
}

std::string machine_lines(const Machine& machine, std::string_view indent) {
    return concat(indent, machine.emulated ? "An emulator on " : "", printable(machine.cpu), ", ",
                  counted(machine.cores, "core"), ", ", printable(machine.system), '\n', indent, "karst ",
                  printable(machine.karst_version), " for ", printable(machine.architecture), ", ",
                  printable(machine.compiler), ", ", printable(machine.build_type), " build\n");
}

std::string report_text(const Report& report) {
    const std::string machine = machine_lines(report.machine, "") + '\n';
    const std::string how = fmt::format("on one thread{} ({})\n",
                                        report.recipes.front().unit == "chunk" ? "" : ", retries included", report.isa);
    if (const RecipeCost& cost = report.recipes.front(); report.recipes.size() == 1)
        return fmt::format("{}{}, {}x{}: one {} {}", machine, cost.name, cost.width, cost.height, cost.unit, how) +
               single_recipe_lines(cost) + throughput_table(report.recipes, 0);

    std::size_t name_width = 0;
    for (const RecipeCost& cost : report.recipes) name_width = std::max(name_width, cost.name.size());
    return machine + "One level " + how + recipe_table(report.recipes, name_width) +
           throughput_table(report.recipes, name_width);
}

std::vector<std::string> warnings_for(const Report& report) {
    const Steadiness& steadiness = report.steadiness;
    std::vector<std::string> warnings;
    if (report.machine.emulated) warnings.emplace_back("this is an emulator, and its timings are no device's");
    if (steadiness.has_slowed())
        warnings.push_back(fmt::format("the device slowed during the run: fixed work took {:.0f}% longer at the end; "
                                       "it may be hot or short of power",
                                       100 * steadiness.slowdown));
    else if (steadiness.is_noisy())
        warnings.push_back(fmt::format("the device's speed was uneven: the time for fixed work varied by {:.0f}%",
                                       100 * steadiness.spread));
    if (steadiness.was_crowded())
        warnings.push_back(
            fmt::format("other programs had the CPU for {:.0f}% of the time, which slows the sweeps and the wall times",
                        100 * steadiness.lost_share));
    for (const RecipeCost& cost : report.recipes) add_sample_warnings(warnings, cost, steadiness.clock_step);
    return warnings;
}

std::vector<Finding> budget_findings(const Report& report) {
    const Budget& budget = report.budget;
    std::vector<Finding> findings;
    for (const RecipeCost& cost : report.recipes) {
        if (!cost.gives_levels()) {
            findings.push_back({false, cost.name, no_levels_text(cost.times)});
            continue;
        }
        if (budget.seconds)
            findings.push_back({budget.has_time_for(cost), cost.name, time_text(cost, budget, *budget.seconds)});
        if (budget.bytes)
            findings.push_back(
                {budget.has_room_for(cost), cost.name,
                 fmt::format("peak memory of {} is {}, {} {}", cost.weighed, megabytes(cost.peak_bytes),
                             part_of_budget(ratio(cost.peak_bytes, *budget.bytes)), megabytes(*budget.bytes))});
    }
    return findings;
}

std::string conclusion_text(const Report& report, const std::vector<Finding>& findings) {
    std::string text = report.warnings.empty() ? "" : "\n";
    for (const std::string& warning : report.warnings) text += "Warning: " + warning + '\n';
    if (!findings.empty()) text += '\n';
    for (const Finding& finding : findings)
        text += fmt::format("{}  {}: {}\n", finding.passes ? "PASS" : "FAIL", finding.recipe, finding.text);
    return text;
}

} // namespace karst::device
