#pragma once

#include "engine/level/level.hpp"
#include "engine/metrics/rules.hpp"

namespace karst {

/// A level's metric as the number that users see. Nothing if it was not measured.
inline std::optional<double> metric_value(Metric metric, const Metrics& measured, const Level& level,
                                          const Rules& rules) {
    const std::optional<std::int64_t> value = measured[metric];
    if (!value) return std::nullopt;
    return static_cast<double>(*value) /
           static_cast<double>(denominator(rules.per(metric), level.width(), level.height()));
}

} // namespace karst
