#pragma once
// Whether a run's timings can be trusted. A fixed piece of arithmetic is timed throughout the run: on a steady device
// it always takes the same time.

#include "tools/device/clock.hpp"

#include <vector>

namespace karst::device {

struct Steadiness {
    double spread = 0;     ///< of the fixed work's times: (90th percentile - 10th) / median
    double slowdown = 0;   ///< the fixed work's median in the last third of the run over that in the first, less 1
    double lost_share = 0; ///< the mean of the recipes' LevelTimes::lost_share
    double fixed_work = 0; ///< its median time, in seconds
    double clock_step = 0; ///< the least time that the clock can tell, in seconds

    [[nodiscard]] bool is_noisy() const { return spread > 0.15; }
    [[nodiscard]] bool has_slowed() const { return slowdown > 0.10; }
    [[nodiscard]] bool was_crowded() const { return lost_share > 0.05; }
};

/// Spread and slowdown, from the fixed work's times in the order in which they were taken. Too few give zeros.
Steadiness steadiness_of(const std::vector<double>& fixed_work_seconds);

class SteadinessMonitor {
public:
    /// Times the fixed work, unless that was done a moment ago. Says whether it did.
    bool sample();

    /// Without `lost_share`.
    [[nodiscard]] Steadiness result() const;

private:
    std::vector<double> samples_;
    Stopwatch since_sample_;
};

} // namespace karst::device
