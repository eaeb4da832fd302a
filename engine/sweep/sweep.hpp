#pragma once

#include "engine/sweep/result.hpp"

namespace karst {

struct SweepOptions {
    Backend backend;
    int threads = 1;
    MetricSet extra_metrics; ///< beyond those that the recipe reports
    /// The heat map's axes. By default open against exit_distance, or without stairs against regions.
    std::optional<std::pair<Metric, Metric>> heat_map;
    bool log_all = false;
    bool log_rejects = false;
};

/// The CSV rows of some consecutive seeds.
struct SweepLogs {
    std::string all;
    std::string rejects;
};

/// Called after each batch of seeds, in seed order and by one thread at a time, with the result so far and the
/// batch's rows. Returning false ends the sweep with that result.
using SweepListener = std::function<bool(const SweepResult& so_far, const SweepLogs& rows)>;

/// Judges the seeds on oneTBB. All but the timing is the same for any threads and backend, and memory does not grow
/// with the seeds. Throws Error if the recipe's rng lacks one of them.
SweepResult run_sweep(const Recipe& recipe, const SeedSet& seeds, const SweepOptions& options,
                      const SweepListener& listener = {});

/// The first line of both logs.
std::string log_header(const Recipe& recipe, const SweepOptions& options);

} // namespace karst
