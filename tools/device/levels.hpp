#pragma once
// Single levels as a game asks for them: on one thread, one call each, retries included. Each floor is a call.

#include "engine/sweep/seeded_source.hpp"
#include "tools/device/clock.hpp"
#include "tools/device/slow_seeds.hpp"

namespace karst::device {

/// Every call's time is kept, so their number is bounded.
inline constexpr std::uint64_t max_timed_levels = 1'000'000;

struct StepShare {
    std::string name;
    double share = 0;
};

struct LevelTimes {
    std::uint64_t levels = 0;
    std::uint64_t attempts = 0;
    std::uint64_t rejected = 0; ///< levels that used up their attempts
    std::uint64_t seeds = 0;
    std::uint64_t whole_seeds = 0; ///< those with no rejected floor
    std::string incident;          ///< of the first seed for which a program gave no level
    double p50 = 0;
    double p99 = 0;
    double worst = 0;              ///< as it happened, so perhaps the system's doing
    std::vector<SlowSeed> slowest; ///< slowest first; these are slow every time
    std::vector<StepShare> steps;  ///< the last is the checks; empty for a source without steps
    Point size;                    ///< the greatest width and height
};

/// Takes the seeds in order until about `seconds` have passed; at least one. There must be one, and the recipe's rng
/// must have them all.
LevelTimes measure_levels(const Recipe& recipe, const SeedSet& seeds, const Backend& backend, double seconds,
                          const Pause& pause, const SeededSource& source = *step_source());

/// The least of the values that at least `percent` of them do not exceed. There must be values; they are reordered.
double percentile(std::vector<double>& values, std::size_t percent);

} // namespace karst::device
