#pragma once

#include "engine/formats/level_document.hpp"

#include <functional>

namespace karst {

/// Whether the level holds something that the recipe describes, so that its table is more than 0 and 1.
bool table_names_all(const LevelDocument& document);

/// Calls write(row) for each line of the level's table, with its end. See docs/reference/formats.md.
void write_csv_rows(const LevelDocument& document, const std::function<void(std::string_view)>& write);

} // namespace karst
