#pragma once
// What `karst bench` prints.

#include "tools/device/comparison.hpp"

namespace karst::device {

/// All but the verdict and the warnings.
std::string report_text(const Report& report);

/// A sentence for each reason to doubt the timings.
std::vector<std::string> warnings_for(const Report& report);

struct Finding {
    bool passes = false;
    std::string recipe;
    std::string text;
};

/// One for each budget and recipe, or for a recipe that gives no levels.
std::vector<Finding> budget_findings(const Report& report);

/// One for each recipe that both hold: whether it is surely slower by more than that share.
std::vector<Finding> slowdown_findings(const Report& report, const Baseline& baseline, double max_slowdown);

/// The warnings and the findings.
std::string conclusion_text(const Report& report, const std::vector<Finding>& findings);

/// The recipes that both reports hold, side by side.
std::string comparison_text(const Report& report, const Baseline& baseline);

/// "1.02x (0.95 to 1.10), no clear change"
std::string change_text(const Change& change);

/// The CPU on one line and the program on the next, each after `indent`.
std::string machine_lines(const Machine& machine, std::string_view indent);

/// "seed 7 floor 2, 3 attempts" or "the chunk at 640,128"
std::string slow_seed_text(const SlowSeed& slow);

/// "3.4 MB", of a million bytes
std::string megabytes(std::uint64_t bytes);

} // namespace karst::device
