#pragma once

#include "tools/device/first_call.hpp"
#include "tools/device/levels.hpp"
#include "tools/device/machine.hpp"
#include "tools/device/steadiness.hpp"
#include "tools/device/throughput.hpp"

#include <optional>

namespace karst::device {

struct RecipeCost {
    std::string name;        ///< as typed, with its --set options
    std::string recipe_hash; ///< of the resolved recipe
    int width = 0;
    int height = 0;
    FirstCall first_call{};
    LevelTimes times{};
    std::vector<Throughput> sweeps{};

    /// Without that, its times mean nothing.
    [[nodiscard]] bool gives_levels() const { return times.whole_seeds > 0 && times.incident.empty(); }
    [[nodiscard]] bool fits(double budget) const { return gives_levels() && times.p99 <= budget; }
};

/// What `karst bench` found. All times are in seconds.
struct Report {
    Machine machine;
    std::string isa; ///< of the single levels
    std::optional<double> budget;
    std::vector<RecipeCost> recipes;
    Steadiness steadiness;
    std::vector<std::string> warnings;

    /// Whether every recipe gives levels, and within the budget if there is one.
    [[nodiscard]] bool passes() const {
        for (const RecipeCost& cost : recipes)
            if (budget ? !cost.fits(*budget) : !cost.gives_levels()) return false;
        return true;
    }

    /// The same recipe, or else one of the same name; null if there is neither.
    [[nodiscard]] const RecipeCost* counterpart_of(const RecipeCost& other) const {
        const RecipeCost* namesake = nullptr;
        for (const RecipeCost& cost : recipes) {
            if (cost.recipe_hash == other.recipe_hash) return &cost;
            if (cost.name == other.name) namesake = &cost;
        }
        return namesake;
    }
};

inline constexpr std::string_view report_format = "karst-bench";
inline constexpr int report_format_version = 1;
inline constexpr std::size_t max_report_bytes = std::size_t{4} << 20;

/// See docs/reference/bench.md.
std::string report_json(const Report& report);

/// The inverse. Safe on any text; throws an Error that names `source`.
Report read_report_json(std::string_view text, std::string_view source);

} // namespace karst::device
