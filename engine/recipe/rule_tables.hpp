#pragma once
// Reads [route.NAME], [sight.NAME], [metric] and [check] from the top level of a recipe, and resolves them there.
// Throws Error.

#include "engine/recipe/recipe.hpp"
#include "engine/settings/fields.hpp"

namespace karst {

inline constexpr std::size_t max_routes = 64;
inline constexpr std::size_t max_sights = 64;
inline constexpr std::size_t max_formulas = 128; ///< under [metric], and as many under [check]

Keys route_keys();
Keys sight_keys();

/// Adds a count for each tile and kind of item in rules.legend, and the metrics that the recipe defines.
void read_own_metrics(Fields& recipe, Rules& rules);
/// For a recipe that was read with `options`, and knows whether it has stairs. It also sets Recipe::for_inspection().
void read_checks(Fields& fields, const RecipeOptions& options, Recipe& recipe);

} // namespace karst
