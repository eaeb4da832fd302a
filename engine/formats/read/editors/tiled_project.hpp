#pragma once
// A Tiled map leaves out each property that has the default of its class. Those are in the project's file.

#include "engine/formats/read/editors/linked_files.hpp"
#include "engine/formats/read/editors/properties.hpp"

#include <filesystem>
#include <mutex>

namespace karst {

/// The members of each class, by its name in lower case.
using ClassDefaults = std::map<std::string, Properties, std::less<>>;

/// From a .tiled-project file. Throws Error.
ClassDefaults read_project_classes(std::string_view text);

/// Adds what `properties` lack of a class's members, also within those that are classes themselves.
void add_defaults(Properties& properties, std::string_view type, const ClassDefaults& classes);

/// Finds the projects of maps, and looks into each folder once. Threads may share it.
class TiledProjects {
public:
    /// Those of the nearest project in or above the map's folder. Throws Error if that cannot be read.
    const ClassDefaults& classes_for(std::string_view map_file, const MapOptions& options);

private:
    const ClassDefaults& classes_in(const std::filesystem::path& folder, const MapOptions& options);

    std::mutex mutex_;
    std::map<std::filesystem::path, ClassDefaults> by_folder_;
};

} // namespace karst
