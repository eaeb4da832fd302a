#pragma once
// The legend that a file carries, and how it goes together with the recipe's.

#include "engine/json/json.hpp"
#include "engine/level/legend.hpp"

namespace karst {

/// From any object that may have the keys of docs/reference/formats.md, or from its text. Throws Error.
Legend legend_from_json(const Json& json);
Legend legend_from_text(std::string_view text);

/// The recipe's rows, and then those of the file that it has no name for. The terms are the file's
/// unless the recipe states any. Throws Error if the rows are too many.
Legend joined_legend(const Legend& recipe, const Legend& file);

/// `joined`, for reading the file's rows: each symbol of the file's tiles and stairs means the row of that name.
Legend with_symbols_of(const Legend& file, Legend joined);

/// The kind gets another symbol if it has none, or one that is taken. Throws Error past the limit.
void add_item_kind(Legend& legend, ItemKind kind);

} // namespace karst
