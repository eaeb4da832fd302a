#pragma once

#include "engine/metrics/verdict.hpp"

namespace karst {

/// Inclusive bounds on a metric, a share being given as a share. A check that is an expression has neither.
struct Check {
    Metric metric = Metric::open;
    std::optional<double> min;
    std::optional<double> max;

    friend bool operator==(const Check&, const Check&) = default;
};

struct Rules;

/// Checks as bounds on the metrics' integers, for levels of one size. Those on formulas are left to the Calculator.
class Bounds {
public:
    Bounds() = default;
    Bounds(const Rules& rules, const std::vector<Check>& checks, int width, int height);

    /// Adds a reason for each bound that the verdict's metrics break. A missing metric breaks none.
    void apply_to(Verdict& verdict) const;

private:
    struct Range {
        Metric metric;
        std::int64_t min;
        std::int64_t max;
    };
    std::vector<Range> ranges_; ///< in the order of their metrics
};

/// The least n for which n / denominator, as a double, is at least `share`.
std::int64_t least_count_for(double share, std::int64_t denominator);

} // namespace karst
