#pragma once

#include "tools/device/job.hpp"

namespace karst::device {

struct Throughput {
    std::string isa;
    int threads = 1;
    double seeds_per_second = 0; ///< by the wall clock
    double cpu_share = 1;        ///< of its threads' time, the part for which they ran
};

/// A real sweep from seed 1 on, stopped after about `seconds`, but not before each thread has judged a seed.
Throughput measure_throughput(const Job& job, const kernels::Table& kernels, int threads, double seconds);

/// 1, 2, 4 and so on, ending with `most`.
std::vector<int> doubling_thread_counts(int most);

} // namespace karst::device
