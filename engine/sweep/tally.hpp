#pragma once

#include "engine/metrics/verdict.hpp"
#include "engine/recipe/level_id.hpp"
#include "engine/sweep/histogram.hpp"
#include "engine/sweep/rejected_seeds.hpp"
#include "engine/sweep/total.hpp"

#include <map>
#include <set>
#include <span>
#include <string>

namespace karst {

/// The lowest few of the levels added, one for each seed.
struct Examples {
    static constexpr std::size_t few = 8;
    static constexpr std::size_t many = 48;

    std::size_t most = few;
    std::vector<LevelId> levels{};

    void add(LevelId level) {
        if (levels.size() < most || level < levels.back()) insert(level);
    }
    void merge(const Examples& other);
    [[nodiscard]] std::span<const LevelId> first_few() const { return {levels.data(), std::min(levels.size(), few)}; }

    friend bool operator==(const Examples&, const Examples&) = default;

private:
    void insert(LevelId level);
};

struct FailureTally {
    std::uint64_t levels = 0;
    std::uint64_t rejected_seeds = 0; ///< the seeds with a last attempt among the levels
    Examples examples;

    friend bool operator==(const FailureTally&, const FailureTally&) = default;
};

struct MetricTally {
    /// Of several levels with the value, the lowest.
    struct Extreme {
        std::int64_t value = 0;
        LevelId level;

        friend bool operator==(const Extreme&, const Extreme&) = default;
    };

    std::uint64_t count = 0;
    Total sum{};
    Extreme min{INT64_MAX, {}};
    Extreme max{INT64_MIN, {}};
    Histogram histogram;

    void merge(const MetricTally& other);

    /// Exact while values stay within Histogram::max_bins of 0. There must be values.
    [[nodiscard]] std::int64_t quantile(double share) const;

    friend bool operator==(const MetricTally&, const MetricTally&) = default;
};

/// One floor of all runs.
struct FloorTally {
    struct Spread {
        std::uint64_t count = 0;
        Total sum{};
        std::int64_t min = INT64_MAX;
        std::int64_t max = INT64_MIN;

        void merge(const Spread& other);
        [[nodiscard]] double mean() const { return static_cast<double>(sum) / static_cast<double>(count); }

        friend bool operator==(const Spread&, const Spread&) = default;
    };

    std::uint64_t levels = 0;
    std::uint64_t accepted = 0;
    std::map<Metric, Spread> metrics;           ///< of the accepted levels, which are those that players get
    std::map<Reason, std::uint64_t> failures{}; ///< see Tally::knows_failures_by_floor()

    /// The commonest.
    [[nodiscard]] std::optional<Reason> main_failure() const;
    void add(const Verdict& verdict);
    void merge(const FloorTally& other);

    friend bool operator==(const FloorTally&, const FloorTally&) = default;
};

/// The statistics of a set of seeds. All are integers, so tallies of disjoint sets merge exactly and in any order.
/// Failures and metrics cover every level made, retries included. A run of floors counts as its first rejected floor,
/// or else as the one that took the most attempts.
struct Tally {
    std::uint64_t accepted = 0; ///< seeds
    std::uint64_t rejected = 0;
    std::uint64_t levels = 0;
    std::vector<std::uint64_t> attempts; ///< entry k: the accepted seeds that passed on attempt k
    LevelId worst;                       ///< the lowest of the seeds with the most attempts, and its last attempt
    Examples rejected_examples{Examples::many}; ///< last attempts of rejected seeds
    RejectedSeeds rejected_seeds;
    std::uint64_t placed_stairs = 0;                ///< levels that got a stair from karst
    std::map<Reason, FailureTally> failures;        ///< those that occurred
    std::map<Metric, MetricTally> metrics;          ///< those that had a value
    std::map<Metric, MetricTally> accepted_metrics; ///< see knows_accepted_metrics()
    Metric heat_x = Metric::open;                   ///< merged tallies must agree on these two
    Metric heat_y = Metric::regions;
    HeatMap heat_map;
    std::vector<FloorTally> floors;                 ///< from floor 1; empty where a seed is a single level
    std::map<std::uint64_t, std::string> incidents; ///< by seed; only those of the failures' examples
    std::set<std::string> assumptions;              ///< the first few in order; see Outcome

    [[nodiscard]] std::uint64_t seeds() const { return accepted + rejected; }

    /// How many levels there would be without retries.
    [[nodiscard]] std::uint64_t first_attempts() const { return seeds() * std::max<std::size_t>(floors.size(), 1); }
    [[nodiscard]] std::uint64_t accepted_levels() const;
    /// False if no level was accepted, or a part of the tally comes from a file of release 0.1.
    [[nodiscard]] bool knows_accepted_metrics() const;

    /// False for single levels, and if a part of the tally comes from a file of release 0.2.
    [[nodiscard]] bool knows_failures_by_floor() const;

    /// Empty if there is none.
    [[nodiscard]] const FailureTally& of(Reason reason) const;
    [[nodiscard]] const MetricTally& of(Metric metric) const;
    [[nodiscard]] MetricSet metrics_seen() const;

    /// `is_last` says that the level settles its seed.
    void add(LevelId level, const Verdict& verdict, bool is_last);
    /// For a seed whose levels have been added without `is_last`. It is accepted if there are no reasons.
    void settle(LevelId level, const std::vector<Reason>& reasons);
    /// For a level that has been added.
    void note_incident(std::uint64_t seed, const std::string& incident);
    void note_assumption(const std::string& assumption);
    void merge(const Tally& other);
    /// Forgets the seeds that had no level for this reason. They must all be listed. `rejected_examples` may then lack
    /// some, and `worst` may name one of them.
    void remove_seeds_with(Fault fault);

    friend bool operator==(const Tally&, const Tally&) = default;

private:
    void note_worst(LevelId level);
    void prune_incidents();
};

double ratio(std::uint64_t count, std::uint64_t total);

struct Interval {
    double low = 0;
    double high = 1;
};

/// The 95% Wilson score interval for a share, which stays sound when the count is 0 or all.
Interval confidence_interval(std::uint64_t count, std::uint64_t total);

} // namespace karst
