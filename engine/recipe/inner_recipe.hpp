#pragma once

#include "engine/steps/step.hpp"

namespace karst {

/// What StepReading::read_inner_recipe does, in a recipe that is read with the `outer` options.
InnerRecipe read_inner_recipe(const Setting& source, const std::vector<std::string>& assignments,
                              const RecipeOptions& outer);

} // namespace karst
