#pragma once
// What is measured in new processes, to which no earlier level has lent warm memory. No thread may have started yet.

#include "tools/device/job.hpp"

namespace karst::device {

/// Setting up a generator and making its first level, in up to about `seconds`. Throws Error.
Figure measure_first_call(const Job& job, double seconds);

struct PeakMemory {
    std::uint64_t bytes = 0;
    std::string incident{}; ///< see Job::incident_of(); it ends the measurement
};

/// The most that is resident in a process which only makes levels: those of `slowest`, and then the job's, until it has
/// spent `seconds` of its own time on them. `progress` gets the number of those seeds done. Throws Error.
PeakMemory measure_peak_memory(const Job& job, const SeedSet& slowest, double seconds,
                               const std::function<void(std::uint64_t)>& progress = {});

} // namespace karst::device
