#pragma once

#include "engine/sweep/result.hpp"

namespace karst {

struct SweepOptions : LedgerOptions {
    SourcePointer source = step_source();
    Backend backend;
    int threads = 1;
    bool tries_out_source = true; ///< false for seeds that may all fail although the source works
    MetricSet extra_metrics;      ///< beyond those that the recipe reports
    /// The heat map's axes. By default open against exit_distance, or without stairs against regions.
    std::optional<std::pair<Metric, Metric>> heat_map;
};

/// Called after each lot of seeds, in seed order and by one thread at a time, with the result so far and the
/// lot's rows. Returning false ends the sweep with that result.
using SweepListener = std::function<bool(const SweepResult& so_far, const LogRows& rows)>;

/// Judges the seeds on oneTBB. All but the timing is the same for any threads and backend, and memory does not grow
/// with the seeds. Backend::stop ends it early, with the result of the first so many seeds.
/// Throws Error if the recipe's rng lacks one of them.
SweepResult run_sweep(const Recipe& recipe, const SeedSet& seeds, const SweepOptions& options,
                      const SweepListener& listener = {});

/// The result of no seeds.
SweepResult blank_result(const Recipe& recipe, const SweepOptions& options);

/// The same as run_sweep(), given the result of the first so many of the seeds under the same options.
SweepResult continue_sweep(const SweepResult& start, const SeedSet& seeds, const SweepOptions& options,
                           const SweepListener& listener = {});

/// Throws Error if the recipe's rng lacks one of the seeds.
void require_seeds(const Recipe& recipe, const SeedSet& seeds);

} // namespace karst
