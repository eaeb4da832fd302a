#pragma once

#include "engine/formats/level_document.hpp"

namespace karst {

/// See docs/reference/formats.md. Without the rules, it has only those failures that the cells do not show.
std::string level_json(const LevelDocument& document, bool on_one_line = false);

} // namespace karst
