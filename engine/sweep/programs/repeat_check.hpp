#pragma once

#include "engine/sweep/programs/program_runner.hpp"

#include <chrono>
#include <map>

namespace karst {

/// Makes some seeds a second time, to find a generator that keeps state between levels or is seeded by the clock.
///
/// The last seed of each batch, which has the most history behind it, and the first of each reason are always made
/// again. So are the 1st, 4th, 8th seed and so on, and the other examples of a reason, while starts are cheap or take
/// a tenth of the time at most. A dear start is used for the seeds that follow as well.
class RepeatCheck {
public:
    /// The runner must outlive it, and be another than the one whose outcomes are checked.
    explicit RepeatCheck(ProgramRunner& runner) : runner_(runner) {}

    void learn(const TryOut& try_out);

    /// For each seed in turn, with the seeds of the run that gave it. Empty unless its seed has given another.
    std::string difference(SeedOutcomes outcomes, SeedRange batch);

    /// What has been seen so far. It may be put back if those levels are dropped.
    struct Counts {
        std::uint64_t seeds = 0;
        std::map<Reason, std::size_t> rejected;
    } counts;

private:
    enum class Need : std::uint8_t { none, if_affordable, always };

    Need count(SeedOutcomes outcomes);
    [[nodiscard]] bool can_afford_start() const;
    bool make_again_with_next(std::uint64_t seed, SeedRange batch);

    ProgramRunner& runner_;
    SampleLevels known_; ///< from other runs, for seeds that are still to come
    double start_seconds_ = 0;
    std::uint64_t seeds_per_start_ = 0;
    double spent_seconds_ = 0;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

} // namespace karst
