#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

namespace karst {

enum class Metric : std::uint8_t {
    open,
    regions,
    exit_distance,
    exit_ratio,
    entrance_exits,
    items_unreachable,
    item_detour,
    rooms,
    loops,
    dead_ends,
};

/// Every metric is measured as an integer. A share is that integer over the level's cells or width.
struct MetricInfo {
    enum class Per : std::uint8_t { one, cell, width };
    Metric metric;
    std::string_view name;
    Per per;
    bool needs_stairs;
    std::string_view help;
};

inline constexpr std::array<MetricInfo, 10> metric_table{{
    {Metric::open, "open", MetricInfo::Per::cell, false, "floor cells / all cells"},
    {Metric::regions, "regions", MetricInfo::Per::one, false, "connected regions of floor"},
    {Metric::exit_distance, "exit_distance", MetricInfo::Per::one, true, "steps from entrance to exit"},
    {Metric::exit_ratio, "exit_ratio", MetricInfo::Per::width, true, "exit_distance / width"},
    {Metric::entrance_exits, "entrance_exits", MetricInfo::Per::one, true, "separate ways on from the entrance's room"},
    {Metric::items_unreachable, "items_unreachable", MetricInfo::Per::one, true, "items that cannot be reached"},
    {Metric::item_detour, "item_detour", MetricInfo::Per::one, true, "the least detour of any item"},
    {Metric::rooms, "rooms", MetricInfo::Per::one, false, "rooms"},
    {Metric::loops, "loops", MetricInfo::Per::one, false, "open links beyond a tree"},
    {Metric::dead_ends, "dead_ends", MetricInfo::Per::one, false, "floor cells with one floor neighbour"},
}};
inline constexpr std::size_t metric_count = metric_table.size();

constexpr std::size_t index_of(Metric metric) { return static_cast<std::size_t>(metric); }
constexpr const MetricInfo& info_of(Metric metric) { return metric_table[index_of(metric)]; }
constexpr bool is_share(Metric metric) { return info_of(metric).per != MetricInfo::Per::one; }

/// Throws Error, listing the names, if there is none such.
Metric metric_named(std::string_view name);

/// What a metric's integer is divided by in a level of this size.
std::int64_t denominator(Metric metric, int width, int height);

/// Indexed by index_of().
using MetricSet = std::bitset<metric_count>;

/// A metric is missing if it was not asked for, or has no meaning for the level.
class Metrics {
public:
    [[nodiscard]] std::optional<std::int64_t> operator[](Metric metric) const {
        if (!present_[index_of(metric)]) return std::nullopt;
        return values_[index_of(metric)];
    }
    void set(Metric metric, std::int64_t value) {
        present_[index_of(metric)] = true;
        values_[index_of(metric)] = value;
    }

    friend bool operator==(const Metrics&, const Metrics&) = default;

private:
    std::array<std::int64_t, metric_count> values_{};
    MetricSet present_;
};

} // namespace karst
