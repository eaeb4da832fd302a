#pragma once
// The pictures in which `gen` shows how a level came about. Each returns a PNG; `scale` 0 is the default.

#include "engine/formats/level_document.hpp"
#include "engine/sweep/blame.hpp"

namespace karst::cli {

/// Every stage of the level that the maker made last. Throws Error if a program printed none.
std::string stages_png(Maker& maker, bool starts_blank, int scale);

/// The level before and after each step that is to blame, with the cells at fault. If none is, just the level.
std::string blame_png(const std::vector<Blame>& blames, const LevelDocument& document, int scale);

} // namespace karst::cli
