#pragma once

#include "tools/device/levels.hpp"
#include "tools/device/machine.hpp"
#include "tools/device/steadiness.hpp"
#include "tools/device/step_times.hpp"
#include "tools/device/throughput.hpp"

#include <optional>

namespace karst::device {

struct RecipeCost {
    std::string name;        ///< as typed, with its --set options
    std::string recipe_hash; ///< of the resolved recipe
    int width = 0;
    int height = 0;
    std::string unit = "level"; ///< or "chunk"
    Figure first_call{};
    std::uint64_t peak_bytes = 0;
    LevelTimes times{};
    std::string scanned{}; ///< the seeds, if the worst is that of them all
    std::string weighed{}; ///< likewise for the peak memory
    std::vector<StepTime> steps{};
    std::vector<Throughput> sweeps{};

    /// Without that, its times mean nothing.
    [[nodiscard]] bool gives_levels() const { return times.whole_seeds > 0 && times.incident.empty(); }
};

struct Budget {
    std::optional<double> seconds{};
    std::string at = "p99"; ///< or "p50" or "worst"
    std::optional<std::uint64_t> bytes{};

    [[nodiscard]] bool is_set() const { return seconds || bytes; }
    [[nodiscard]] const Figure& figure_of(const RecipeCost& cost) const {
        return at == "worst" ? cost.times.worst : at == "p50" ? cost.times.p50 : cost.times.p99;
    }
    [[nodiscard]] bool has_time_for(const RecipeCost& cost) const {
        return !seconds || figure_of(cost).seconds <= *seconds;
    }
    [[nodiscard]] bool has_room_for(const RecipeCost& cost) const { return !bytes || cost.peak_bytes <= *bytes; }
    [[nodiscard]] bool admits(const RecipeCost& cost) const {
        return cost.gives_levels() && has_time_for(cost) && has_room_for(cost);
    }
};

/// What `karst bench` found. All times are in seconds.
struct Report {
    Machine machine;
    std::string isa; ///< of the single levels
    Budget budget;
    std::vector<RecipeCost> recipes;
    Steadiness steadiness;
    std::vector<std::string> warnings;

    /// Whether every recipe gives levels, and within the budget if there is one.
    [[nodiscard]] bool passes() const {
        for (const RecipeCost& cost : recipes)
            if (!budget.admits(cost)) return false;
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

/// An earlier report, or another device's.
struct Baseline {
    std::string path;
    Report report;
};

inline constexpr std::string_view report_format = "karst-bench";
inline constexpr int report_format_version = 1;
inline constexpr std::size_t max_report_bytes = std::size_t{4} << 20;

/// See docs/reference/formats.md.
std::string report_json(const Report& report);

/// The inverse. Safe on any text; throws an Error that names `source`.
Report read_report_json(std::string_view text, std::string_view source);

} // namespace karst::device
