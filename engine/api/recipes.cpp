#include "engine/api/handles.hpp"
#include "engine/api/reasons.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/builtin.hpp"

namespace karst::api {

Setting overridden_source(std::string_view toml, std::string_view name, const char* overrides) {
    Setting source = parse_toml(toml, name);
    for (const std::string_view assignment : split_lines(overrides != nullptr ? overrides : ""))
        if (!trim(assignment).empty()) apply_override(source, assignment);
    return source;
}

karst_recipe* handle_for(Recipe read) {
    auto handle = std::make_unique<karst_recipe>();
    handle->recipe = std::make_shared<const Recipe>(std::move(read));
    const Recipe& recipe = *handle->recipe;
    for (const Step& step : recipe.steps) handle->steps.push_back(c_text(step.label()));
    for (int floor = 1; floor <= recipe.floors; ++floor)
        for (const Step& step : recipe.steps) handle->step_runs.push_back(step.floors[floor] ? 1 : 0);
    handle->reason_names = reason_bit_names();
    for (const std::string& name : handle->reason_names) handle->reasons.push_back(name.c_str());
    handle->info = {.width = recipe.width,
                    .height = recipe.height,
                    .attempts = recipe.attempts,
                    .step_count = static_cast<std::int32_t>(recipe.steps.size()),
                    .reason_count = static_cast<std::int32_t>(handle->reasons.size()),
                    .steps = handle->steps.data(),
                    .reasons = handle->reasons.data(),
                    .floors = recipe.floors,
                    .step_runs = handle->step_runs.data()};
    return handle.release();
}

namespace {

Recipe read_text(std::string_view toml, std::string_view name, const char* overrides) {
    const Setting source = overridden_source(toml, name, overrides);
    return read_recipe(source, {.checks_only = source.find("step") == nullptr});
}

/// Its views are null if there is no such recipe.
BuiltinRecipe builtin_at(std::int32_t index) {
    const auto recipes = builtin_recipes();
    return static_cast<std::size_t>(index) < recipes.size() ? recipes[index] : BuiltinRecipe{};
}

} // namespace
} // namespace karst::api

using namespace karst::api;

const char* karst_builtin_name(int32_t index) { return c_text(builtin_at(index).name); }

const char* karst_builtin_toml(int32_t index) { return c_text(builtin_at(index).toml); }

karst_status karst_recipe_builtin(karst_context* context, const char* name, const char* overrides,
                                  karst_recipe** recipe) {
    return guarded(context, recipe, [&] {
        require_pointer(name, "name");
        return handle_for(read_text(karst::builtin_recipe(name).toml, name, overrides));
    });
}

karst_status karst_recipe_parse(karst_context* context, const char* toml, const char* name, const char* overrides,
                                karst_recipe** recipe) {
    return guarded(context, recipe, [&] {
        require_pointer(toml, "toml");
        return handle_for(read_text(toml, name != nullptr ? name : "recipe", overrides));
    });
}

const karst_recipe_info* karst_recipe_describe(const karst_recipe* recipe) {
    return recipe != nullptr ? &recipe->info : nullptr;
}

void karst_recipe_destroy(karst_recipe* recipe) { delete recipe; }
