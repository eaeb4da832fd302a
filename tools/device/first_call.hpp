#pragma once
// What is measured in new processes, to which no earlier level has lent warm memory. No thread may have started yet.

#include "tools/device/job.hpp"

namespace karst::device {

/// Setting up a generator and making its first level, in up to about `seconds`. Throws Error.
Figure measure_first_call(const Job& job, double seconds);

/// The most that is resident in a process which only makes levels: those of `slowest`, and then the job's first ones
/// for about `seconds` of its own time. Throws Error.
std::uint64_t measure_peak_bytes(const Job& job, const SeedSet& slowest, double seconds);

} // namespace karst::device
