#include "engine/recipe/inner_recipe.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/generator.hpp"

namespace karst {
namespace {

struct InnerLevels {
    explicit InnerLevels(Recipe read) : recipe(std::move(read)), generator(recipe) {}

    Recipe recipe;
    Generator generator;
};

Setting settings_of_inner(const Setting& source, const RecipeOptions& options) {
    if (source.as<Setting::Table>() != nullptr) return source;
    const auto* name = source.as<std::string>();
    if (name == nullptr) throw Error("expected the name of a built-in recipe, a file or a table");
    if (name->find_first_of("./\\") == std::string::npos) return parse_toml(builtin_recipe(*name).toml, *name);
    if (!options.load_recipe) throw Error("files cannot be read here; give the recipe as a table");
    return options.load_recipe(*name, options);
}

} // namespace

InnerRecipe read_inner_recipe(const Setting& source, const std::vector<std::string>& assignments,
                              const RecipeOptions& outer) {
    constexpr int max_nesting = 2;
    constexpr int max_inner_side = 512;
    if (outer.nesting == max_nesting) throw Error(concat("recipes may nest at most ", max_nesting, " deep"));
    const RecipeOptions options{.load_map = outer.load_map,
                                .max_side = max_inner_side,
                                .load_recipe = outer.load_recipe,
                                .nesting = outer.nesting + 1};
    Setting settings = settings_of_inner(source, options);
    for (const std::string& assignment : assignments) apply_override(settings, assignment, "set");
    const auto levels = std::make_shared<InnerLevels>(read_recipe(settings, options));
    return {levels->recipe.resolved, levels->recipe.movement, levels->recipe.terms, [levels](std::uint64_t seed) {
                const Outcome& outcome = levels->generator.generate(seed);
                return outcome.verdict.accepted() ? &outcome.level : nullptr;
            }};
}

} // namespace karst
