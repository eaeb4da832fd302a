#include "engine/formats/read/editors/tiled_project.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"

#include <set>

namespace karst {
namespace {

std::vector<std::string> names_in(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        names.push_back(entry->path().filename().string());
    return names;
}

} // namespace

// A member's own members sort after it, so one pass reaches every depth.
void add_defaults(Properties& properties, std::string_view type, const ClassDefaults& classes) {
    constexpr std::size_t most_properties = 4096; // classes that hold each other have no end
    if (const auto own = classes.find(lower_case(type)); own != classes.end()) inherit(properties, own->second);
    for (auto entry = properties.begin(); entry != properties.end() && properties.size() < most_properties; ++entry)
        if (entry->first.ends_with('.') && entry->first.size() <= longest_property_name)
            if (const auto inner = classes.find(entry->second); inner != classes.end())
                inherit(properties, inner->second, entry->first);
}

const ClassDefaults& TiledProjects::classes_for(std::string_view map_file, const MapOptions& options) {
    std::error_code ignored; // a folder that is gone has no project
    const std::scoped_lock lock(mutex_);
    const std::filesystem::path map = path_of(map_file);
    return classes_in((options.list_folder ? map : absolute(map, ignored)).lexically_normal().parent_path(), options);
}

const ClassDefaults& TiledProjects::classes_in(const std::filesystem::path& folder, const MapOptions& options) {
    if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
    std::set<std::string> projects;
    for (const std::string& name : options.list_folder ? options.list_folder(folder.string()) : names_in(folder))
        if (name.ends_with(".tiled-project")) projects.insert((folder / path_of(name)).string());
    ClassDefaults classes;
    if (projects.empty() && folder.has_relative_path()) classes = classes_in(folder.parent_path(), options);
    for (const std::string& path : projects) {
        try {
            classes.merge(read_project_classes(LinkedFiles(options).read(path)));
        } catch (const Error& cause) {
            throw Error(concat("the project is needed: ", path, ": ", cause.what()));
        }
    }
    return by_folder_[folder] = std::move(classes);
}

} // namespace karst
