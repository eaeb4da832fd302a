#pragma once

#include "engine/metrics/fault.hpp"
#include "engine/metrics/metric.hpp"

#include <algorithm>
#include <compare>

namespace karst {

/// One ground for rejection: a fault, or something about a metric. Faults sort first. Rules has the names.
class Reason {
public:
    /// An expression is `undefined` where it divides by zero, and `untrue` where it is a check that fails.
    enum class Side : std::uint8_t { min, max, unreachable, undefined, untrue };
    static constexpr std::uint32_t sides = 5;

    explicit constexpr Reason(Fault fault) : number_(static_cast<std::uint32_t>(fault)) {}
    constexpr Reason(Metric metric, Side side)
        : number_(first_of_metrics + sides * static_cast<std::uint32_t>(metric) + static_cast<std::uint32_t>(side)) {}

    [[nodiscard]] bool is_fault() const { return number_ < first_of_metrics; }
    [[nodiscard]] Fault fault() const { return static_cast<Fault>(number_); }
    [[nodiscard]] Metric metric() const { return static_cast<Metric>((number_ - first_of_metrics) / sides); }
    [[nodiscard]] Side side() const { return static_cast<Side>((number_ - first_of_metrics) % sides); }
    /// Whether it is a value outside a check's bounds.
    [[nodiscard]] bool is_bound() const { return !is_fault() && side() <= Side::max; }
    [[nodiscard]] bool is_above() const { return side() == Side::max; }
    /// "min", "max", "unreachable" or "undefined". It is empty for a fault, and for an expression that is untrue.
    [[nodiscard]] std::string_view side_name() const {
        constexpr std::array<std::string_view, sides> names{"min", "max", "unreachable", "undefined", ""};
        return is_fault() ? "" : names[static_cast<std::size_t>(side())];
    }

    friend auto operator<=>(Reason, Reason) = default;

private:
    static constexpr std::uint32_t first_of_metrics = fault_table.size();

    std::uint32_t number_;
};

struct Verdict {
    Metrics metrics;
    std::vector<Reason> reasons{}; ///< sorted, each once
    bool placed_stairs = false;    ///< the level came without an entrance or an exit, and karst chose one

    [[nodiscard]] bool accepted() const { return reasons.empty(); }
    [[nodiscard]] bool has(Reason reason) const { return std::binary_search(reasons.begin(), reasons.end(), reason); }
    void add(Reason reason) {
        const auto place = std::lower_bound(reasons.begin(), reasons.end(), reason);
        if (place == reasons.end() || *place != reason) reasons.insert(place, reason);
    }

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

} // namespace karst
