#pragma once

#include "engine/core/level.hpp"

namespace karst {

struct MapOptions {
    std::string layer; ///< empty unless given
    std::string wall;
};

/// The one level in a map file. Throws an Error that names file and line.
Level read_map_file(const std::string& path, const MapOptions& options);

} // namespace karst
