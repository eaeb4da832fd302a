#include "engine/store/recipe_source.hpp"

#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/store/pack.hpp"
#include "engine/sweep/result.hpp"

#include <filesystem>

namespace karst {

namespace fs = std::filesystem;

namespace {

Setting embedded_settings(const Recipe& recipe, const std::string& file) {
    Setting settings = parse_toml(to_toml(recipe.resolved), file + ", recipe");
    // Resolving gives every recipe this table, so for one with steps an empty one says nothing.
    if (Setting* checks = settings.find("check")) checks->is_implied = recipe.checks.empty() && !recipe.steps.empty();
    return settings;
}

bool is_json_object(std::string_view text) { return trim(without_byte_order_mark(text)).starts_with('{'); }

Setting settings_in(std::string_view text, const std::string& name) {
    if (!is_json_object(text)) return parse_toml(text, name);
    return embedded_settings(read_sweep_json(text, name).recipe, name);
}

Setting recipe_settings(const RecipeSource& source) {
    const std::string& name = source.name;
    if (source.text) return settings_in(*source.text, name);
    if (name.empty()) return parse_toml("", "the default checks");
    if (!source.is_file()) return parse_toml(builtin_recipe(name).toml, name);
    if (is_pack_file(name))
        return embedded_settings(read_pack(name, [](const PackFacts&, const PackEntry&) {}).recipe, name);
    const std::string text = read_file(
        name, [](std::string_view start) { return is_json_object(start) ? max_result_bytes : max_recipe_bytes; });
    require_utf8(text, name);
    return settings_in(text, name);
}

} // namespace

bool RecipeSource::is_file() const {
    std::error_code ignored;
    return name == "-" || name.find_first_of("./\\") != std::string::npos ||
           fs::is_regular_file(path_of(name), ignored);
}

Recipe RecipeSource::load(RecipeOptions options) const {
    Setting source = recipe_settings(*this);
    if (options.may_lack_steps && source.find("step") == nullptr) options.checks_only = true;
    for (const std::string& assignment : overrides) apply_override(source, assignment);
    for (const std::string& assignment : varied) apply_override(source, assignment, "--vary");
    if (options.checks_only) apply_override(source, "attempts=1"); // a level from elsewhere has no second try
    options.load_map = [this](const MapRequest& request) {
        return read_map_file((path_of(name).parent_path() / path_of(request.file)).string(), {.layer = request.layer,
                                                                                              .wall = request.wall,
                                                                                              .floor = request.floor,
                                                                                              .legend = request.legend,
                                                                                              .level = request.level});
    };
    options.load_recipe = [this](const std::string& file, const RecipeOptions& inner) {
        RecipeSource other;
        other.name = (fs::path(".") / path_of(name).parent_path() / path_of(file)).string();
        return other.load(inner).resolved;
    };
    return read_recipe(source, options);
}

} // namespace karst
