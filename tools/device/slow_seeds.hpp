#pragma once
// Of a million short calls the slowest are those that the system interrupted or slowed, often many in a row.
// So the slowest seeds are found by timing the suspects again later, in rounds that each leave fewer.

#include "tools/device/job.hpp"

namespace karst::device {

struct Suspect {
    std::uint64_t seed = 0;
    double seconds = 0; ///< of its slowest call
};

class SlowSeedFinder {
public:
    void note(Suspect suspect);

    /// Up to `count`, slowest first, each with its least time. `time` makes a seed again and gives the seconds.
    [[nodiscard]] std::vector<Suspect> slowest(std::size_t count,
                                               const std::function<double(std::uint64_t seed)>& time) const;

private:
    std::size_t noted_ = 0;
    std::vector<Suspect> suspects_; ///< a heap with the quickest on top
};

/// What a pass over all of a job's seeds found.
struct Scan {
    SeedSet slowest;        ///< a few dozen
    std::string incident{}; ///< see Job::incident_of(); it ends the pass
};

/// Works in a child process, so that this one stays as small as it was, and without threads. A program runs on one
/// thread. `progress` gets the number of seeds done. Throws Error and Stopped.
Scan scan_seeds(const Job& job, int threads, const std::function<void(std::uint64_t)>& progress);

} // namespace karst::device
