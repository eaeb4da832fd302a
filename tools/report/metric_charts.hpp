#pragma once

#include "engine/sweep/tally_view.hpp"

namespace karst::report {

/// With the metric's bounds drawn in, and what lies outside them in red. The metric must have values.
std::string histogram_chart(const TallyView& view, Metric metric);

/// The tally's heat map with its bounds and a legend; empty if it has no values.
std::string heat_map_chart(const TallyView& view);

} // namespace karst::report
