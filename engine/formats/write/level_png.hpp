#pragma once

#include "engine/formats/level_document.hpp"

namespace karst {

/// The PNG of explained_picture(), with the notes by which karst reads it back.
std::string level_png(const LevelDocument& document, int scale);

} // namespace karst
