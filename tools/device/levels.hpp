#pragma once
// The times of single calls. The same seeds are made in each round, and a call's own time is the least that it took.
// So no interruption stays in it, and no call is helped by a CPU that has just learnt its branches.

#include "tools/device/slow_seeds.hpp"

namespace karst::device {

/// Every call's times are kept, so their number is bounded.
inline constexpr std::uint64_t max_timed_levels = 200'000;

struct SlowSeed {
    std::uint64_t seed = 0;
    int attempts = 0;
    double seconds = 0;
    int floor = 0;       ///< see LevelId
    std::string place{}; ///< of a chunk: "X,Y"
};

/// A bar of the histogram.
struct TimeBin {
    static constexpr int per_octave = 8;

    double seconds = 0; ///< where it begins
    std::uint64_t levels = 0;
};

struct LevelTimes {
    std::uint64_t levels = 0;
    std::uint64_t attempts = 0;
    std::uint64_t rejected = 0; ///< levels that used up their attempts
    std::uint64_t seeds = 0;
    std::uint64_t whole_seeds = 0; ///< those with no rejected floor
    std::string incident;          ///< of the first seed for which a program gave no level
    Figure mean;
    Figure p50;
    Figure p99;
    Figure worst;                  ///< of these levels and of the scan's
    std::vector<SlowSeed> slowest; ///< likewise; slowest first
    std::vector<TimeBin> bins;     ///< those that have levels, in order
    double lost_share = 0;         ///< of the wall time, the part for which others had the CPU
    Point size;                    ///< the greatest width and height
};

/// Takes as many of the first seeds as all the rounds can make in about `seconds`; one at least.
LevelTimes measure_levels(const Job& job, double seconds, const Scan& scan = {});

/// The least of the values that at least `percent` of them do not exceed. There must be values; they are reordered.
double percentile(std::vector<double>& values, double percent);

} // namespace karst::device
