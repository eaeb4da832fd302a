#pragma once

#include "tools/report/report.hpp"

namespace karst::report {

/// An SVG picture of the specimen's level, which it must have: each region but the largest in a colour, pockets that
/// were walled up, the stairs, and a shortest path between them. Large levels are shrunk, so its size is bounded.
std::string level_figure(const Specimen& specimen, Movement movement);

/// What the colours mean.
std::string level_legend();

} // namespace karst::report
