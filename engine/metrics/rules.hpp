#pragma once

#include "engine/metrics/bounds.hpp"
#include "engine/metrics/metric_kind.hpp"

namespace karst {

/// What levels are judged by, whoever made them. It also names their metrics and reasons.
struct Rules {
    std::shared_ptr<const Legend> legend = Legend::built_in();
    Movement movement = Movement::four_way;
    Terms terms;
    std::vector<MetricKind> metrics = built_in_metrics(); ///< by index_of()
    std::size_t conditions = 0;   ///< so many at their end are checks that are expressions, and have no value
    MetricSet declared;           ///< sights and formulas, which are always measured
    std::vector<Metric> formulas; ///< the last metrics, conditions too, each after those that it uses
    std::vector<Metric> routes;   ///< always measured, as they reject without a check
    std::vector<Check> checks;    ///< in the order of their metrics; the widest of any floor
    std::vector<std::vector<Check>> checks_by_floor; ///< from floor 1; empty if all floors have the same
    int floors = 1;                                  ///< the levels of a run
    bool require_stairs = false;
    bool completes_stairs = false; ///< a level made elsewhere that has one kind of stair gets the other
    bool aligns_stairs = true;     ///< in a run made elsewhere, each entrance must lie below an exit
    bool allow_soft_locks = false;
    std::int64_t search_budget = default_search_budget;

    /// Floors count from 1. For 0, and past the last, these are `checks`.
    [[nodiscard]] const std::vector<Check>& checks_on(int floor) const {
        return floor >= 1 && floor <= std::ssize(checks_by_floor) ? checks_by_floor[floor - 1] : checks;
    }
    /// Whether a player can get from one region of floor to another, so that a sound level may have several.
    [[nodiscard]] bool parts_may_lie_apart() const;
    [[nodiscard]] MetricSet all_metrics() const;
    /// Those that a verdict depends on, directly or through a formula.
    [[nodiscard]] MetricSet checked_metrics() const;
    /// The same with the declared ones, and all that they use.
    [[nodiscard]] MetricSet needed_metrics() const;

    [[nodiscard]] const MetricKind& kind_of(Metric metric) const { return metrics[index_of(metric)]; }
    [[nodiscard]] Per per(Metric metric) const { return kind_of(metric).per; }
    [[nodiscard]] const std::string& name_of(Metric metric) const { return kind_of(metric).name; }
    [[nodiscard]] std::optional<Metric> find_metric(std::string_view name) const;
    /// Throws Error, listing the names, if there is none such.
    [[nodiscard]] Metric metric_named(std::string_view name) const;

    /// The metric's or the fault's name.
    [[nodiscard]] std::string_view check_of(Reason reason) const;
    /// "open.max", "no_floor", or the name of a check that is an expression
    [[nodiscard]] std::string name_of(Reason reason) const;
    /// What a fault or an unreachable route means, what a bounded metric measures, or what is wrong with an expression.
    [[nodiscard]] std::string help_of(Reason reason) const;
    /// The bound that a reason speaks of, if any.
    [[nodiscard]] std::optional<double> bound_of(Reason reason, int floor = 0) const;
    [[nodiscard]] std::optional<Reason> find_reason(std::string_view name) const;
};

} // namespace karst
