#include "engine/sweep/tally_view.hpp"

namespace karst {

const Verdict& InMillionths::of(const Verdict& verdict, Point size, const Rules& rules) {
    scaled_.reasons = verdict.reasons;
    scaled_.placed_stairs = verdict.placed_stairs;
    scaled_.metrics.clear();
    for (const auto& [metric, value] : verdict.metrics) {
        const Per per = rules.per(metric);
        const std::int64_t whole = denominator(per, size.x, size.y);
        const bool is_share = per == Per::cell || per == Per::width;
        scaled_.metrics.set(metric, is_share ? (value * millionths_size.x + whole / 2) / whole : value);
    }
    return scaled_;
}

} // namespace karst
