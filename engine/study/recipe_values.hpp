#pragma once

#include "engine/recipe/recipe.hpp"

namespace karst {

/// One value of a resolved recipe, under the keys by which --set knows it.
struct RecipeValue {
    std::string key; ///< "noise.walls", unless the step occurs twice
    std::string text;
    std::vector<std::string> all_keys{}; ///< each step on the way by number or by kind
};

/// All values in order. The key "steps" holds the steps' names.
std::vector<RecipeValue> recipe_values(const Recipe& recipe);

/// Null if there is none such.
const RecipeValue* find_value(const std::vector<RecipeValue>& values, std::string_view key);

} // namespace karst
