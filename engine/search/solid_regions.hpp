#pragma once

#include "engine/core/grid.hpp"

namespace karst {

/// The number of regions under straight steps, in a time that follows the words with cells. Nothing unless it is plain
/// that no region has a hole, as it mostly is with a few small ones.
std::optional<std::int64_t> count_solid_regions(const Grid& cells);

} // namespace karst
