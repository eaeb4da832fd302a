#pragma once
// Reading and writing Terms.

#include "engine/level/level.hpp"
#include "engine/settings/fields.hpp"

namespace karst {

Keys player_keys();
Keys win_keys();

/// Reads and resolves the two keys of a recipe's top level.
Terms read_terms(Fields& recipe, bool is_from_side);
/// Refuses names that the finished legend lacks, or that do not suit their key.
void check_terms(const Fields& recipe, const Terms& terms, const Legend& legend);

/// For a level file: `movement`, `player` and `win` as a recipe has them, where they differ from the default. One
/// floor of a run that is one game keeps only the movement.
Setting terms_table(const Terms& terms);
/// Throws Error.
Terms read_terms_table(const Setting& table, const Legend& legend);

} // namespace karst
