#pragma once
// The levels that a page shows. Each function returns cards, and returns fewer when levels are large.

#include "tools/report/report.hpp"

namespace karst::report {

/// Up to `most` of the examples, each with the steps that broke it. For `reason`, that step is drawn.
std::string rejected_cards(const Report& report, const Examples& examples, std::size_t most,
                           std::optional<Reason> reason = {});

/// The samples nearest to the medians of all metrics, accepted ones first.
std::string typical_cards(const Report& report);

/// The levels with the least and the greatest value of each metric that varies.
std::string extreme_cards(const Report& report);

} // namespace karst::report
