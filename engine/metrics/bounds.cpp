#include "engine/metrics/bounds.hpp"

#include "engine/metrics/rules.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace karst {
namespace {

/// Not a denormal, which is 0 in a game that was linked with -ffast-math.
double just_above(double value) {
    return value == 0 ? std::numeric_limits<double>::min() : std::nextafter(value, HUGE_VAL);
}

} // namespace

// Comparing quotients, not products, makes 35 cells of 100 meet a bound written as 0.35.
std::int64_t least_count_for(double share, std::int64_t denominator) {
    const auto whole = static_cast<double>(denominator);
    constexpr auto limit = static_cast<double>(metric_limit);
    if (std::abs(share * whole) > limit) return share < 0 ? -metric_limit : metric_limit;
    auto count = static_cast<std::int64_t>(share * whole - 2);
    while (static_cast<double>(count) / whole < share) ++count;
    return count;
}

Bounds::Bounds(const Rules& rules, const std::vector<Check>& checks, int width, int height) {
    for (const Check& check : checks) {
        if (rules.kind_of(check.metric).formula) continue;
        const std::int64_t whole = denominator(rules.per(check.metric), width, height);
        ranges_.push_back({check.metric, least_count_for(check.min.value_or(0), whole),
                           least_count_for(just_above(check.max.value_or(HUGE_VAL)), whole) - 1});
    }
    std::sort(ranges_.begin(), ranges_.end(), [](const Range& a, const Range& b) { return a.metric < b.metric; });
}

void Bounds::apply_to(Verdict& verdict) const {
    auto range = ranges_.begin();
    for (const auto& [metric, value] : verdict.metrics)
        for (; range != ranges_.end() && range->metric <= metric; ++range) {
            if (range->metric != metric) continue;
            if (value < range->min) verdict.add({metric, Reason::Side::min});
            if (value > range->max) verdict.add({metric, Reason::Side::max});
        }
}

} // namespace karst
