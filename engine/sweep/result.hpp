#pragma once

#include "engine/recipe/recipe.hpp"
#include "engine/sweep/seeds.hpp"
#include "engine/sweep/tally.hpp"

namespace karst {

/// All that depends on the machine and the run.
struct Timing {
    double seconds = 0;
    int threads = 1;
    std::string isa;
    std::uint64_t resumed_seeds = 0;
    /// Time in a sample of the levels: an entry for each step, and a last one for the checks.
    std::vector<double> stage_seconds;
};

struct SweepResult {
    Recipe recipe;
    SeedSet covered;
    Tally tally;
    Timing timing;
};

/// The name of an entry of Timing::stage_seconds.
inline std::string_view stage_name(const Recipe& recipe, std::size_t stage) {
    return stage < recipe.steps.size() ? recipe.steps[stage].name : "checks";
}

inline constexpr std::string_view sweep_format = "karst-sweep";
inline constexpr int sweep_format_version = 1;

/// See docs/files.md.
std::string sweep_json(const SweepResult& result);

/// The inverse. Safe on any text; throws an Error that names `source`.
SweepResult read_sweep_json(std::string_view text, std::string_view source);

} // namespace karst
