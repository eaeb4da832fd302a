#pragma once
// Whether two runs differ by more than two runs of the same thing would.

#include "tools/device/report.hpp"

namespace karst::device {

/// How many times as long something takes now as it took then.
struct Change {
    std::string name;
    double then = 0; ///< seconds; for the sweep, those of a seed
    double now = 0;
    /// The interval of the ratio. Both are 0 if too little was measured to give one.
    double low = 0;
    double high = 0;
    bool is_gated = false; ///< by --max-slowdown

    [[nodiscard]] bool has_interval() const { return high > 0; }
    [[nodiscard]] bool is_slower(double by_share = 0) const { return low > 1 + by_share; }
    [[nodiscard]] bool is_faster() const { return has_interval() && high < 1; }
};

/// The first call, p50, p99, the mean, the worst if both runs scanned the same seeds, and the best sweep.
std::vector<Change> changes_between(const Report& then, const RecipeCost& cost_then, const Report& now,
                                    const RecipeCost& cost_now);

} // namespace karst::device
