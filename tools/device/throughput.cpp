#include "tools/device/throughput.hpp"

#include "engine/io/system.hpp"
#include "engine/sweep/sweep.hpp"

#include <algorithm>

namespace karst::device {

Throughput measure_throughput(const Job& job, const kernels::Table& kernels, int threads, double seconds) {
    constexpr SeedRange seeds_of_every_rng{1, INT32_MAX};
    constexpr double long_sweep = 1; // only such a sweep is paused while it runs, to answer Ctrl-C
    SweepOptions options;
    options.source = job.source;
    options.backend = job.backend;
    options.backend.kernels = &kernels;
    options.threads = threads;
    const auto goes_on = [&](const SweepResult& so_far, const LogRows& /*rows*/) {
        if (so_far.timing.seconds > long_sweep) job.pause();
        return so_far.timing.seconds < seconds || so_far.tally.seeds() < static_cast<std::uint64_t>(threads);
    };
    const auto cpu_seconds = [] { return process_cpu_seconds() + children_cpu_seconds(); };
    const double cpu_before = cpu_seconds();
    const Stopwatch watch;
    const SweepResult result = run_sweep(job.recipe, SeedSet({seeds_of_every_rng}), options, goes_on);
    const double cpu_share = std::min((cpu_seconds() - cpu_before) / watch.seconds() / threads, 1.0);
    job.pause();
    return {kernels.name, threads, static_cast<double>(result.tally.seeds()) / result.timing.seconds, cpu_share};
}

std::vector<int> doubling_thread_counts(int most) {
    std::vector<int> counts;
    for (int threads = 1; threads < most; threads *= 2) counts.push_back(threads);
    counts.push_back(most);
    return counts;
}

} // namespace karst::device
