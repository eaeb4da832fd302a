#pragma once
// Whether a level's file would be judged as the level was. The documents need their verdict and rules.

#include "engine/formats/write/level_writer.hpp"

namespace karst {

/// Whether `check` with the same rules would find all of the verdict's reasons in a file of this format.
bool keeps_reasons(const LevelDocument& document, LevelFormat format);

/// What the format drops, if `check` would then pass a rejected level or reject an accepted one. Otherwise empty.
std::string export_warning(const LevelDocument& document, LevelFormat format);

} // namespace karst
