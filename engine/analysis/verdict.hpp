#pragma once

#include "engine/analysis/metrics.hpp"

#include <string>
#include <vector>

namespace karst {

/// Why a level is rejected whatever the checks say.
enum class Fault : std::uint8_t {
    none,
    no_floor,
    no_room_for_stairs,
    exit_unreachable,
    no_room_for_items,
    coverage_not_reached,
    no_room_for_stamp,
};

struct FaultInfo {
    std::string_view name;
    std::string_view help;
};

inline constexpr std::array<FaultInfo, 7> fault_table{{
    {"none", ""},
    {"no_floor", "the level has no floor"},
    {"no_room_for_stairs", "there are no two places for the stairs"},
    {"exit_unreachable", "the exit cannot be reached from the entrance"},
    {"no_room_for_items", "too few cells suit the items"},
    {"coverage_not_reached", "the walk ran out of steps before it reached its coverage"},
    {"no_room_for_stamp", "the stamps found no free place"},
}};

/// One ground for rejection: a fault, or one side of a check. Grounds are numbered, faults first.
class Reason {
public:
    static constexpr std::size_t count = fault_table.size() + 2 * metric_count;

    explicit constexpr Reason(std::size_t number) : number_(number) {}
    explicit constexpr Reason(Fault fault) : number_(static_cast<std::size_t>(fault)) {}
    constexpr Reason(Metric metric, bool above)
        : number_(fault_table.size() + 2 * index_of(metric) + (above ? 1 : 0)) {}

    [[nodiscard]] constexpr std::size_t number() const { return number_; }
    [[nodiscard]] bool is_fault() const { return number_ < fault_table.size(); }
    [[nodiscard]] Metric metric() const { return static_cast<Metric>((number_ - fault_table.size()) / 2); }
    [[nodiscard]] bool is_above() const { return (number_ - fault_table.size()) % 2 != 0; }

    /// The metric's or the fault's name.
    [[nodiscard]] std::string_view check() const {
        return is_fault() ? fault_table[number_].name : info_of(metric()).name;
    }
    /// The bound that was broken: "min" or "max", and empty for a fault.
    [[nodiscard]] std::string_view side() const;
    /// "open.max" or "no_floor"
    [[nodiscard]] std::string name() const;

private:
    std::size_t number_;
};

/// Inclusive bounds on a metric, a share being given as a share.
struct Check {
    Metric metric = Metric::open;
    std::optional<double> min;
    std::optional<double> max;
};

/// The bound of `checks` that a reason speaks of; nothing for a fault.
std::optional<double> broken_bound(const std::vector<Check>& checks, Reason reason);

/// Checks as bounds on the metrics' integers, for levels of one size.
class Bounds {
public:
    Bounds() = default;
    Bounds(const std::vector<Check>& checks, int width, int height);

    /// A bit for each broken bound, by Reason::number(). A missing metric breaks none.
    [[nodiscard]] std::uint32_t broken_by(const Metrics& metrics) const;

private:
    struct Range {
        Metric metric;
        std::int64_t min;
        std::int64_t max;
    };
    std::array<Range, metric_count> ranges_{};
    std::size_t count_ = 0;
};

/// The least n for which n / denominator, as a double, is at least `share`.
std::int64_t least_count_for(double share, std::int64_t denominator);

struct Verdict {
    Metrics metrics;
    std::uint32_t reason_bits = 0; ///< by Reason::number()
    static_assert(Reason::count <= 32);

    [[nodiscard]] bool accepted() const { return reason_bits == 0; }
    [[nodiscard]] bool has(Reason reason) const { return ((reason_bits >> reason.number()) & 1) != 0; }
    [[nodiscard]] std::vector<Reason> reasons() const;

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

} // namespace karst
