#include "tools/device/text.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"
#include "tools/text/tally_tables.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst::device {
namespace {

std::string memory_text(const FirstCall& call) {
    return fmt::format("{:.1f} MiB", static_cast<double>(call.peak_bytes) / (1 << 20));
}

std::string steps_text(const LevelTimes& times) {
    std::string text;
    for (const StepShare& step : times.steps)
        text += fmt::format("{}{} {:.0f}%", text.empty() ? "" : ", ", step.name, 100 * step.share);
    return text;
}

std::string single_recipe_lines(const RecipeCost& cost) {
    const LevelTimes& times = cost.times;
    std::string text;
    const auto line = [&](std::string_view name, const std::string& value) {
        text += fmt::format("  {:<14} {}\n", name, value);
    };
    line("levels timed", fmt::format("{}, with {:.2f} attempts each; {} rejected", grouped(times.levels),
                                     ratio(times.attempts, times.levels), grouped(times.rejected)));
    line("first call", duration(cost.first_call.seconds));
    line("p50", duration(times.p50));
    line("p99", duration(times.p99));
    line("worst", duration(times.worst));
    for (const SlowSeed& slow : times.slowest)
        line(&slow == times.slowest.data() ? "slowest seeds" : "",
             fmt::format("{:<8} seed {}, {}", duration(slow.seconds), seed_text({slow.seed, 0, slow.floor}),
                         counted(slow.attempts, "attempt")));
    if (!times.steps.empty()) line("steps", steps_text(times));
    line("peak memory", memory_text(cost.first_call) + ", the whole process");
    return text;
}

std::string recipe_table(const std::vector<RecipeCost>& recipes, std::size_t name_width) {
    static constexpr std::string_view row = "  {:<{}} {:>9} {:>8} {:>8} {:>8} {:>8} {:>8} {:>9} {:>13}\n";
    std::string text =
        fmt::format(row, "", name_width, "size", "attempts", "first", "p50", "p99", "worst", "memory", "slowest seed");
    for (const RecipeCost& cost : recipes) {
        const LevelTimes& times = cost.times;
        text += fmt::format(row, cost.name, name_width, fmt::format("{}x{}", cost.width, cost.height),
                            fmt::format("{:.2f}", ratio(times.attempts, times.levels)),
                            duration(cost.first_call.seconds), duration(times.p50), duration(times.p99),
                            duration(times.worst), memory_text(cost.first_call), times.slowest.front().seed);
    }
    text += "\nEach step's share\n";
    for (const RecipeCost& cost : recipes)
        text += fmt::format("  {:<{}}  {}\n", cost.name, name_width, steps_text(cost.times));
    return text;
}

/// Sweeps come by thread count, and within one by instruction set.
std::string throughput_table(const std::vector<RecipeCost>& recipes, std::size_t name_width) {
    const std::vector<Throughput>& first = recipes.front().sweeps;
    std::string text = fmt::format("\nSweeps, seeds a second\n  {:<{}} {:>7}", "", name_width, "threads");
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
                                       cost.name, counted(cost.times.levels, "level")));
    if (cost.times.p50 < 10 * clock_step)
        warnings.push_back(fmt::format("{}: the clock moves in steps of {}, which is coarse for levels this quick",
                                       cost.name, duration(clock_step)));
}

std::string verdict_line(const RecipeCost& cost, double budget) {
    const double p99 = cost.times.p99;
    if (!cost.times.incident.empty()) return fmt::format("FAIL  {}: {}\n", cost.name, cost.times.incident);
    if (!cost.gives_levels())
        return fmt::format("FAIL  {}: none of {} gave a {} that passes the checks\n", cost.name,
                           counted(cost.times.seeds, "seed"),
                           cost.times.levels > cost.times.seeds ? "whole run" : "level");
    if (!cost.fits(budget))
        return fmt::format("FAIL  {}: p99 is {}, {:.2f} times the budget of {}\n", cost.name, duration(p99),
                           p99 / budget, duration(budget));
    const double first = cost.first_call.seconds;
    return fmt::format("PASS  {}: p99 is {}, {} of the budget of {}{}\n", cost.name, duration(p99),
                       percent(p99 / budget), duration(budget),
                       first > budget ? fmt::format("; but the first call took {}", duration(first)) : "");
}

} // namespace

std::string rate_text(double rate) { return rate < 100 ? fmt::format("{:.3g}", rate) : grouped(std::llround(rate)); }

std::string machine_lines(const Machine& machine, std::string_view indent) {
    return fmt::format("{}{}{}, {}, {}\n{}karst {} for {}, {}, {} build\n", indent,
                       machine.emulated ? "An emulator on " : "", machine.cpu, counted(machine.cores, "core"),
                       machine.system, indent, machine.karst_version, machine.architecture, machine.compiler,
                       machine.build_type);
}

std::string report_text(const Report& report) {
    const std::string machine = machine_lines(report.machine, "") + '\n';
    const std::string how = fmt::format("on one thread, retries included ({})\n", report.isa);
    if (const RecipeCost& cost = report.recipes.front(); report.recipes.size() == 1)
        return fmt::format("{}{}, {}x{}: one level {}", machine, cost.name, cost.width, cost.height, how) +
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
        warnings.push_back(
            fmt::format("the clock was noisy: the time for fixed work varied by {:.0f}%", 100 * steadiness.spread));
    if (steadiness.was_crowded())
        warnings.push_back(fmt::format("other programs had the CPU for {:.0f}% of the time; stop them and run again",
                                       100 * steadiness.lost_share));
    for (const RecipeCost& cost : report.recipes) add_sample_warnings(warnings, cost, steadiness.clock_step);
    return warnings;
}

std::string conclusion_text(const Report& report) {
    std::string text = report.warnings.empty() ? "" : "\n";
    for (const std::string& warning : report.warnings) text += "Warning: " + warning + '\n';
    if (!report.budget && report.passes()) return text;
    text += '\n';
    for (const RecipeCost& cost : report.recipes)
        if (report.budget || !cost.gives_levels()) text += verdict_line(cost, report.budget.value_or(0));
    return text;
}

} // namespace karst::device
