#include "tools/device/plan.hpp"

#include "engine/core/text.hpp"
#include "tools/device/first_call.hpp"

#include <algorithm>
#include <limits>

namespace karst::device {
namespace {

/// How a recipe's time is shared out. The rest is for the overrun of each measurement.
constexpr double first_call_share = 0.05;
constexpr double levels_share = 0.5;
constexpr double memory_share = levels_share / rounds; // so that it makes the seeds that are timed
constexpr double steps_share = 0.04;
constexpr double sweeps_share = 0.3;

std::vector<Scan> scan_all(const Plan& plan, Report& report, const Progress& progress) {
    std::vector<Scan> scans(plan.recipes.size());
    for (std::size_t i = 0; i < scans.size(); ++i) {
        std::ignore = plan.source->try_out(plan.recipes[i], plan.seeds, plan.backend);
        if (report.budget.at != "worst") continue;
        scans[i] = scan_seeds(plan.job(i), plan.sweep_threads.back(), [&](std::uint64_t done) {
            progress(static_cast<double>(done) / static_cast<double>(plan.seeds.size()), "seeking the slowest seed");
        });
        report.recipes[i].scanned = plan.seeds.text();
    }
    return scans;
}

/// A budget holds for every seed. One process makes them all, as a game keeps its memory from level to level.
void weigh_all(const Plan& plan, Report& report, std::vector<Scan>& scans, const Progress& progress) {
    for (std::size_t i = 0; i < scans.size(); ++i) {
        const PeakMemory peak =
            measure_peak_memory(plan.job(i), {}, std::numeric_limits<double>::infinity(), [&](std::uint64_t done) {
                progress(static_cast<double>(done) / static_cast<double>(plan.seeds.size()), "seeking the peak memory");
            });
        report.recipes[i].peak_bytes = peak.bytes;
        report.recipes[i].weighed = plan.seeds.text();
        if (scans[i].incident.empty()) scans[i].incident = peak.incident;
    }
}

void measure_calls(const Plan& plan, const Job& job, const Scan& scan, double seconds, RecipeCost& cost) {
    cost.times = measure_levels(job, levels_share * seconds, scan);
    cost.steps = measure_steps(job, steps_share * seconds, cost.times.mean.seconds);
    if (!plan.source->id().is_steps())
        std::tie(cost.width, cost.height) = std::pair(cost.times.size.x, cost.times.size.y);
    if (!plan.chunks) return;
    cost.unit = "chunk";
    for (SlowSeed& slow : cost.times.slowest) {
        const Rect window = plan.chunks->window(job.recipe, slow.seed);
        slow.place = concat(window.x, ',', window.y);
    }
}

} // namespace

// The order matters. All that forks comes first, while this process is small and has no threads. Single levels come
// before sweeps heat the device.
void measure(const Plan& plan, Report& report, const Progress& progress) {
    std::vector<Scan> scans = scan_all(plan, report, progress);
    if (report.budget.bytes) weigh_all(plan, report, scans, progress);
    const double each = plan.seconds / static_cast<double>(plan.recipes.size());
    const Stopwatch watch;
    SteadinessMonitor monitor;
    const auto for_each_recipe = [&](const auto& visit) {
        for (std::size_t i = 0; i < plan.recipes.size(); ++i) {
            Job job = plan.job(i);
            job.pause = [&] {
                plan.backend.heed_stop();
                if (monitor.sample()) progress(std::min(watch.seconds() / plan.seconds, 1.0), "measuring");
            };
            visit(job, scans[i], report.recipes[i]);
        }
    };
    for_each_recipe([&](const Job& job, const Scan& scan, RecipeCost& cost) {
        cost.first_call = measure_first_call(job, first_call_share * each);
        if (!report.budget.bytes) cost.peak_bytes = measure_peak_memory(job, scan.slowest, memory_share * each).bytes;
    });
    for_each_recipe(
        [&](const Job& job, const Scan& scan, RecipeCost& cost) { measure_calls(plan, job, scan, each, cost); });
    report.steadiness = monitor.result();
    const double each_sweep =
        sweeps_share * each / static_cast<double>(plan.sweep_kernels.size() * plan.sweep_threads.size());
    for_each_recipe([&](const Job& job, const Scan& /*scan*/, RecipeCost& cost) {
        report.steadiness.lost_share += cost.times.lost_share / static_cast<double>(plan.recipes.size());
        for (const int threads : plan.sweep_threads)
            for (const kernels::Table* table : plan.sweep_kernels)
                cost.sweeps.push_back(measure_throughput(job, *table, threads, each_sweep));
    });
    plan.backend.heed_stop();
    report.isa = plan.backend.kernels->name;
}

} // namespace karst::device
