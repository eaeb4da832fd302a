#pragma once
// The seeds that a sweep searches for: the best by a metric, and the first to pass.

#include "engine/metrics/rules.hpp"
#include "engine/sweep/tally.hpp"

namespace karst {

/// A result names no more levels than this, so that its size is bounded.
inline constexpr std::size_t max_listed_levels = 10'000;

struct RankedLevel {
    LevelId level;
    std::int64_t value = 0;

    friend bool operator==(const RankedLevel&, const RankedLevel&) = default;
};

struct TopQuery {
    std::size_t count = 1; ///< 1 to max_listed_levels
    Metric metric = Metric::open;
    bool lowest = false;
    bool of_rejected = false; ///< it ranks the levels that rejected their seeds

    /// Ties go to the lower level.
    [[nodiscard]] bool prefers(const RankedLevel& a, const RankedLevel& b) const {
        return a.value == b.value ? a.level < b.level : (a.value < b.value) == lowest;
    }
    /// "5 by highest open", or "5 rejected by lowest open"
    [[nodiscard]] std::string text(const Rules& rules) const;

    friend bool operator==(const TopQuery&, const TopQuery&) = default;
};

/// The best levels, best first and one a seed. Ties go to the lower seed, so parts merge exactly and in any
/// order.
struct TopLevels {
    TopQuery query;
    std::vector<RankedLevel> levels{};

    /// In any order.
    void add(const std::vector<RankedLevel>& candidates);
};

/// The accepted levels of a sweep that ends with the `wanted`-th of them.
struct FirstLevels {
    std::uint64_t wanted = 1;
    std::vector<LevelId> levels{}; ///< the first max_listed_levels of them

    /// In seed order, and above all so far.
    void add(const std::vector<LevelId>& accepted);
};

} // namespace karst
