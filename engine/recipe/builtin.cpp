#include "engine/recipe/builtin.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {

std::span<const BuiltinRecipe> builtin_recipes() {
    static constexpr BuiltinRecipe recipes[] = {
#include "builtin_recipes.inc"
    };
    return recipes;
}

const BuiltinRecipe* find_builtin_recipe(std::string_view name) {
    for (const BuiltinRecipe& recipe : builtin_recipes())
        if (recipe.name == lower_case(name)) return &recipe;
    return nullptr;
}

const BuiltinRecipe& builtin_recipe(std::string_view name) {
    if (const BuiltinRecipe* recipe = find_builtin_recipe(name)) return *recipe;
    std::vector<std::string_view> names;
    for (const BuiltinRecipe& recipe : builtin_recipes()) names.push_back(recipe.name);
    throw Error(concat("there is no built-in recipe ", in_quotes(name), "; use ", one_of(names)));
}

} // namespace karst
