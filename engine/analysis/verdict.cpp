#include "engine/analysis/verdict.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

namespace karst {

std::string_view Reason::side() const {
    if (is_fault()) return "";
    return is_above() ? "max" : "min";
}

std::string Reason::name() const { return is_fault() ? std::string(check()) : concat(check(), '.', side()); }

std::optional<double> broken_bound(const std::vector<Check>& checks, Reason reason) {
    for (const Check& check : checks)
        if (!reason.is_fault() && check.metric == reason.metric()) return reason.is_above() ? check.max : check.min;
    return std::nullopt;
}

// Comparing quotients, not products, makes 35 cells of 100 meet a bound written as 0.35.
std::int64_t least_count_for(double share, std::int64_t denominator) {
    const auto whole = static_cast<double>(denominator);
    constexpr double beyond_any_metric = 1e15;
    if (share * whole > beyond_any_metric) return static_cast<std::int64_t>(beyond_any_metric);
    auto count = static_cast<std::int64_t>(std::max(share * whole - 2, 0.0));
    while (static_cast<double>(count) / whole < share) ++count;
    return count;
}

Bounds::Bounds(const std::vector<Check>& checks, int width, int height) {
    for (const Check& check : checks) {
        const std::int64_t whole = denominator(check.metric, width, height);
        ranges_.at(count_++) = {check.metric, least_count_for(check.min.value_or(0), whole),
                                least_count_for(std::nextafter(check.max.value_or(HUGE_VAL), HUGE_VAL), whole) - 1};
    }
}

std::uint32_t Bounds::broken_by(const Metrics& metrics) const {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        const Range& range = ranges_[i];
        if (const auto value = metrics[range.metric]) {
            bits |= static_cast<std::uint32_t>(*value < range.min) << Reason(range.metric, false).number();
            bits |= static_cast<std::uint32_t>(*value > range.max) << Reason(range.metric, true).number();
        }
    }
    return bits;
}

std::vector<Reason> Verdict::reasons() const {
    std::vector<Reason> list;
    for (std::size_t number = 0; number < Reason::count; ++number)
        if (has(Reason(number))) list.emplace_back(number);
    return list;
}

} // namespace karst
