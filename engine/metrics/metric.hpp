#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace karst {

/// The built-in metrics, in the order of all outputs. The file NAME.cpp defines NAME_metric(); see metric_kind.hpp.
// clang-format off
#define KARST_METRICS(X) \
    X(open) \
    X(regions) \
    X(exit_distance) \
    X(exit_ratio) \
    X(entrance_exits) \
    X(items_unreachable) \
    X(item_detour) \
    X(rooms) \
    X(loops) \
    X(dead_ends) \
    X(solution_length) \
    X(edge_cells) \
    X(islands) \
    X(diameter)
// clang-format on

/// A row of Rules::metrics. A recipe's own follow those that are built in.
#define KARST_NAME(name) name,
enum class Metric : std::uint16_t { KARST_METRICS(KARST_NAME) first_own }; // NOLINT(performance-enum-size)
#undef KARST_NAME

constexpr std::size_t index_of(Metric metric) { return static_cast<std::size_t>(metric); }

/// Indexed by index_of(). It has room for all that the limits on a recipe allow.
using MetricSet = std::bitset<640>;
std::vector<Metric> metrics_in(const MetricSet& set);

/// Every metric is kept as an integer, which is divided by one, by the level's cells or width, or by a million.
enum class Per : std::uint8_t { one, cell, width, million };

constexpr std::int64_t denominator(Per per, int width, int height) {
    return per == Per::one     ? 1
           : per == Per::cell  ? std::int64_t{width} * height
           : per == Per::width ? width
                               : 1'000'000;
}

/// No such integer is this far from 0, so a double holds it exactly.
inline constexpr std::int64_t metric_limit = 1'000'000'000'000'000;

/// A level's values, in the order of their metrics. One is missing if it was not asked for, or has no meaning there.
class Metrics {
public:
    using Entry = std::pair<Metric, std::int64_t>;

    [[nodiscard]] std::optional<std::int64_t> operator[](Metric metric) const {
        for (const auto& [other, value] : values_)
            if (other == metric) return value;
        return std::nullopt;
    }
    void set(Metric metric, std::int64_t value) {
        if (!values_.empty() && values_.back().first >= metric) return insert(metric, value);
        values_.emplace_back(metric, value);
    }
    void clear() { values_.clear(); }
    [[nodiscard]] auto begin() const { return values_.begin(); }
    [[nodiscard]] auto end() const { return values_.end(); }

    friend bool operator==(const Metrics&, const Metrics&) = default;

private:
    void insert(Metric metric, std::int64_t value);

    std::vector<Entry> values_;
};

} // namespace karst
