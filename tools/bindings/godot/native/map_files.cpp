#include "tools/bindings/godot/native/map_files.hpp"

#include "engine/api/handles.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/linked_files.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "engine/recipe/chunks.hpp"

namespace karst::godot {
namespace {

std::string read_project_file(const std::string& path, const Variant& files) {
    if (files.call("has", path).integer() == 0) throw Error(concat("cannot read ", path, ": there is no such file"));
    return files.call("read", path).byte_string();
}

MapOptions options_for(const MapRequest& request, const Variant& files) {
    MapOptions options{.layer = request.layer,
                       .wall = request.wall,
                       .floor = request.floor,
                       .legend = request.legend,
                       .level = request.level};
    options.read_linked = [&files](const std::string& path) { return read_project_file(path, files); };
    options.list_folder = [&files](const std::string& folder) {
        const std::string lines = files.call("list", folder).text();
        const std::vector<std::string_view> names = split_lines(lines);
        return std::vector<std::string>(names.begin(), names.end());
    };
    return options;
}

/// The maps and recipes that it names are found beside `path`.
Recipe read_project_recipe(const Setting& source, const std::string& path, RecipeOptions options,
                           const Variant& files) {
    options.load_map = [&](const MapRequest& request) {
        return read_map_file(LinkedFiles::path_from(path, request.file), options_for(request, files));
    };
    options.load_recipe = [&](const std::string& file, const RecipeOptions& inner) {
        const std::string other = LinkedFiles::path_from(path, file);
        return read_project_recipe(parse_toml(read_project_file(other, files), other), other, inner, files).resolved;
    };
    return read_recipe(source, options);
}

} // namespace

std::string with_maps_embedded(const std::string& toml, const std::string& path, const std::string& overrides,
                               const Variant& files, bool is_world) {
    const Setting source = api::overridden_source(toml, path, overrides.c_str());
    RecipeOptions options = is_world ? world_recipe_options() : RecipeOptions();
    options.checks_only = !is_world && source.find("step") == nullptr;
    return read_project_recipe(source, path, options, files).toml();
}

} // namespace karst::godot
