#include "tools/cli/world_source_options.hpp"

#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/io/input.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/chunks.hpp"
#include "engine/world/reader.hpp"
#include "tools/cli/common_options.hpp"

namespace karst::cli {
namespace {

bool looks_like_recipe(const std::string& name) {
    if (lower_case(name).ends_with(".toml")) return true;
    std::error_code absent;
    return !std::filesystem::exists(path_of(name), absent) &&
           std::ranges::any_of(builtin_recipes(), [&](const BuiltinRecipe& builtin) { return builtin.name == name; });
}

} // namespace

Options world_source_options() {
    return {{"FILE", "", "A file from `karst world`, or with --seed a recipe whose steps look only nearby", true},
            {"--seed", "S", "Make the cells from a recipe and this seed, with no world file"},
            {"--seed-text", "TEXT", "The same with the hash of a text as the seed"},
            set_option(),
            {"--attempt", "K", "Which attempt of the recipe, counted from 0"}};
}

WorldSource chosen_world(const Arguments& arguments) {
    const std::string name = arguments.text("FILE");
    const bool has_seed = arguments.has("--seed") || arguments.has("--seed-text");
    const bool has_recipe_options = has_seed || arguments.has("--set") || arguments.has("--attempt");
    if (is_world_file(name)) {
        if (has_recipe_options)
            throw Error(concat(name, " is a built world; --seed, --set and --attempt are for a recipe"));
    } else if (has_seed) {
        std::optional<int> attempt;
        if (arguments.has("--attempt")) attempt = arguments.integer("--attempt", 0, max_attempts - 1, 0);
        return made_world(recipe_source(arguments, "FILE").load(world_recipe_options()), chosen_seed(arguments),
                          attempt);
    } else if (has_recipe_options || looks_like_recipe(name)) {
        throw Error(concat(name, ": not a karst world; to make the cells from a recipe, give --seed S"));
    }
    protect_input(name);
    return stored_world(name);
}

void require_in_world(const WorldSource& world, Rect window) {
    try {
        require_inside(window, world.head.tiling.bounds());
    } catch (const Error& error) {
        throw Error(world.file.empty() ? concat(error.what(), "; --set width=W --set height=H gives it another size")
                                       : concat(world.file, ": ", error.what()));
    }
}

} // namespace karst::cli
