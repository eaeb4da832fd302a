#pragma once
// Telling the titles and comments in a text from the rows of its levels. See docs/reference/formats.md.

#include "engine/formats/read/cell_decoder.hpp"

#include <span>

namespace karst {

/// A line such as "; 12" or "// by Ann". One may stand anywhere, and ends the level before it.
bool is_comment(std::string_view line, const CellDecoder& decoder);

/// The lines of a level, without the titles above and below it. At least one stays.
std::span<const std::string_view> without_titles(std::span<const std::string_view> lines, const CellDecoder& decoder);

/// Whether lines that stand apart are a heading. Past the start of the file they must begin like "Level 2", as a
/// generator that prints an error in place of a level must not pass.
bool is_heading(std::string_view lines, bool starts_file, const CellDecoder& decoder);

} // namespace karst
