#pragma once

#include "engine/formats/level_document.hpp"

namespace karst {

inline constexpr std::string_view level_format = "karst-level";
inline constexpr int level_format_version = 2; ///< see LevelDocument::needs_legend()

/// See docs/reference/files.md.
std::string level_json(const LevelDocument& document, bool on_one_line = false);

} // namespace karst
