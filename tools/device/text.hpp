#pragma once
// What `karst bench` prints.

#include "tools/device/report.hpp"

namespace karst::device {

/// All but the verdict and the warnings.
std::string report_text(const Report& report);

/// A sentence for each reason to doubt the timings.
std::vector<std::string> warnings_for(const Report& report);

/// The warnings, and the verdict if there is a budget.
std::string conclusion_text(const Report& report);

/// The recipes that both reports hold, side by side. `source` names the old one.
std::string comparison_text(const Report& report, const Report& old, std::string_view source);

/// The CPU on one line and the program on the next, each after `indent`.
std::string machine_lines(const Machine& machine, std::string_view indent);

/// Seeds a second: "1,234,567" or "0.25"
std::string rate_text(double rate);

} // namespace karst::device
