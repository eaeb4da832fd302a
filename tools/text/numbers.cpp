#include "tools/text/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>

namespace karst {

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string percent(double share) {
    const double from_end = std::min(share, 1 - share);
    if (from_end <= 0) return fmt::format("{:.0f}%", 100 * share);
    return fmt::format("{:.{}f}%", 100 * share, std::max(2, -1 - static_cast<int>(std::floor(std::log10(from_end)))));
}

std::string brief_percent(double share, int decimals) {
    const double from_end = 100 * std::min(share, 1 - share);
    while (from_end > 0 && from_end * std::pow(10, decimals) <= 0.5) ++decimals;
    return fmt::format("{:.{}f}", 100 * share, decimals);
}

std::string duration(double seconds) {
    const std::int64_t whole = std::llround(seconds);
    if (whole >= 3600) return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
    if (whole >= 60) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    std::size_t unit = 0;
    for (; unit < 3 && seconds < 0.9995; ++unit) seconds *= 1000;
    const int decimals = static_cast<int>(seconds < 9.995) + static_cast<int>(seconds < 99.95);
    return fmt::format("{:.{}f} {}", seconds, decimals, std::array{"s", "ms", "us", "ns"}[unit]);
}

std::string metric_text(Per per, std::int64_t value, int width, int height, std::optional<double> bound) {
    if (per == Per::one) return (value < 0 ? "-" : "") + grouped(std::abs(value));
    const double share = static_cast<double>(value) / static_cast<double>(denominator(per, width, height));
    int decimals = 4;
    while (bound && share != *bound && decimals < 16 && std::abs(share - *bound) < std::pow(10, -decimals)) ++decimals;
    return fmt::format("{:.{}f}", share, decimals);
}

} // namespace karst
