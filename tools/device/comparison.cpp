#include "tools/device/comparison.hpp"

#include <algorithm>

namespace karst::device {
namespace {

/// What no round of a run can show: each process has its memory in other places, and so other clashes in the caches.
constexpr double between_processes = 1.05;
/// Stands in for the range that a file of karst 0.2 lacks.
constexpr double unknown_range = 1.25;

/// How much slower the device itself was in the second run. Between two devices that is what is asked for, so it is 1.
double drift_between(const Report& then, const Report& now) {
    const bool is_same_device = then.machine.cpu == now.machine.cpu && then.machine.compiler == now.machine.compiler &&
                                then.machine.build_type == now.machine.build_type &&
                                then.machine.architecture == now.machine.architecture;
    const bool is_known = then.steadiness.fixed_work > 0 && now.steadiness.fixed_work > 0;
    return is_same_device && is_known ? now.steadiness.fixed_work / then.steadiness.fixed_work : 1;
}

Figure with_range(const Report& report, const RecipeCost& cost, Figure figure) {
    if (cost.times.p50.high > 0) return figure;
    const double lost = std::clamp(report.steadiness.lost_share, 0.0, 1.0);
    return {figure.seconds, figure.seconds, figure.seconds * (1 - lost) / unknown_range,
            figure.seconds * unknown_range};
}

/// A sweep is run once, so it is taken to vary as p50 does. It would have been quicker if it had had its cores.
Figure best_sweep(const RecipeCost& cost) {
    const auto best = std::max_element(cost.sweeps.begin(), cost.sweeps.end(), [](const auto& a, const auto& b) {
        return a.seeds_per_second < b.seeds_per_second;
    });
    if (best == cost.sweeps.end() || best->seeds_per_second <= 0) return {};
    const double seconds = 1 / best->seeds_per_second;
    const Figure& p50 = cost.times.p50;
    if (p50.low <= 0) return {seconds};
    double least = seconds;
    for (const Throughput& sweep : cost.sweeps) least = std::min(least, sweep.cpu_share / sweep.seeds_per_second);
    return {seconds, seconds, least * p50.low / p50.high, seconds * p50.high / p50.low};
}

} // namespace

std::vector<Change> changes_between(const Report& then, const RecipeCost& cost_then, const Report& now,
                                    const RecipeCost& cost_now) {
    const double drift = drift_between(then, now);
    std::vector<Change> changes;
    const auto add = [&](std::string name, Figure before, Figure after, bool is_gated, bool has_enough = true) {
        Change& change = changes.emplace_back(Change{std::move(name), before.seconds, after.seconds});
        before = with_range(then, cost_then, before);
        change.is_gated = is_gated;
        if (!has_enough || before.low <= 0 || before.high <= 0 || after.low <= 0) return;
        change.low = after.low / before.high / between_processes / std::max(drift, 1.0);
        change.high = after.high / before.low * between_processes / std::min(drift, 1.0);
    };
    // A few seeds say little about the others, so they can be compared only with the same few.
    const LevelTimes& before = cost_then.times;
    const LevelTimes& after = cost_now.times;
    const auto has = [&](std::uint64_t levels) {
        return before.levels == after.levels || std::min(before.levels, after.levels) >= levels;
    };
    add("first call", cost_then.first_call, cost_now.first_call, false);
    add("p50", before.p50, after.p50, true, has(10));
    add("p99", before.p99, after.p99, true, has(500));
    if (before.mean.seconds > 0) add("mean", before.mean, after.mean, true, has(100));
    if (!cost_now.scanned.empty() && cost_now.scanned == cost_then.scanned)
        add("worst", before.worst, after.worst, true);
    add("a seed of the best sweep", best_sweep(cost_then), best_sweep(cost_now), false, has(10));
    return changes;
}

} // namespace karst::device
