#pragma once

#include "engine/formats/level_document.hpp"

#include <functional>

namespace karst {

/// Calls write(row) for each line of the level's table, with its end. See docs/reference/exports.md.
void write_csv_rows(const LevelDocument& document, const std::function<void(std::string_view)>& write);

} // namespace karst
