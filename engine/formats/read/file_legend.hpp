#pragma once
// How the legend that a file carries goes together with the recipe's.

#include "engine/level/legend.hpp"

namespace karst {

/// The recipe's rows, and then those of the file that it has no name for. Throws Error if they are too many.
Legend joined_legend(const Legend& recipe, const Legend& file);

/// `joined`, for reading the file's rows: each symbol of the file's tiles and stairs means the row of that name.
Legend with_symbols_of(const Legend& file, Legend joined);

/// The kind gets another symbol if it has none, or one that is taken. Throws Error past the limit.
void add_item_kind(Legend& legend, ItemKind kind);

} // namespace karst
