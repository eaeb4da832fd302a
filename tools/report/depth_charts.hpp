#pragma once
// What changes from floor to floor of a run. Both are empty where a seed is a single level.

#include "tools/report/report.hpp"

namespace karst::report {

/// For each floor, the share of its attempts that fails for each of the commonest reasons.
std::string reasons_by_floor(const TallyView& view);

/// A chart for each metric that changes with depth. Those that the tally lacks are measured on the samples.
std::string depth_cards(const Report& report);

} // namespace karst::report
