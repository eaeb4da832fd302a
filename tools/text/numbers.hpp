#pragma once
// Numbers as people read them.

#include "engine/metrics/metric.hpp"

#include <string>

namespace karst {

/// "1,234,567"
std::string grouped(std::uint64_t count);

/// "1 seed", "2,000 seeds"
std::string counted(std::uint64_t count, std::string_view noun);

/// With enough decimals that a share near 0 or 1 is not shown as that.
std::string percent(double share);
/// Without the sign. It takes more decimals only where it would wrongly read as 0 or 100.
std::string brief_percent(double share, int decimals);

/// "850 ns", "1.25 us", "16.0 ms", "2.31 s", "4 min 05 s", "3 h 20 min"
std::string duration(double seconds);

/// A count as it is, a fraction to four decimals, or to as many more as tell it from a bound.
std::string metric_text(Per per, std::int64_t value, int width, int height, std::optional<double> bound = {});

} // namespace karst
