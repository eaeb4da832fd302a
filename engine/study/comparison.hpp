#pragma once
// What `karst diff` finds between two sweeps or two checks, A and B.

#include "engine/study/regressions.hpp"
#include "engine/study/significance.hpp"

namespace karst {

/// A side that lacks the key has nothing.
struct RecipeChange {
    std::string key;
    std::optional<std::string> a;
    std::optional<std::string> b;
};

struct RateChange {
    std::string name; ///< "seeds", "levels" or a reason's
    double a = 0;
    double b = 0;
    Estimate change;
};

struct MetricChange {
    std::string name;
    double a = 0; ///< means
    double b = 0;
    std::optional<Estimate> change; ///< nothing if there are too few values
    double gap = 0;                 ///< see distribution_gap()
    double gap_limit = 0;

    [[nodiscard]] bool mean_moved() const { return change && change->excludes_zero(); }
    [[nodiscard]] bool beyond_chance() const { return mean_moved() || gap > gap_limit; }
};

struct Comparison {
    std::array<SeedSet, 2> seeds;          ///< empty for checks
    std::array<std::uint64_t, 2> judged{}; ///< seeds, or for checks levels
    std::uint64_t shared_seeds = 0;
    std::vector<RecipeChange> recipe{};
    std::vector<RateChange> rates{};
    std::vector<MetricChange> metrics{};
    std::array<std::vector<std::string>, 2> unmatched{}; ///< metrics that only this side has

    Regressions regressions{};

    [[nodiscard]] std::string_view noun() const { return seeds[0].size() > 0 ? "seed" : "level"; }
    [[nodiscard]] std::size_t beyond_chance() const;
    /// Whether something is newly broken, or may be, or more is rejected than chance explains.
    [[nodiscard]] bool is_worse() const;
};

/// Both must cover seeds.
Comparison compare(const SweepResult& a, const SweepResult& b);
/// Both must have levels.
Comparison compare(const CheckRecord& a, const CheckRecord& b);

/// What `karst diff` prints, given the files' names.
std::string comparison_text(const Comparison& comparison, const std::array<std::string, 2>& names);

/// See docs/reference/formats.md.
std::string comparison_json(const Comparison& comparison);

} // namespace karst
