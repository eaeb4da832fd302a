#pragma once

#include "engine/formats/level_document.hpp"
#include "engine/sweep/blame.hpp"

namespace karst {

/// What `gen` says of a judged and explained level: the verdict, each reason with its evidence and its blame, and these
/// metrics.
std::string verdict_text(const LevelDocument& document, const MetricSet& shown, const std::vector<Blame>& blames);

} // namespace karst
