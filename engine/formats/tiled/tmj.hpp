#pragma once

#include "engine/formats/json.hpp"
#include "engine/formats/tiled/tiled_map.hpp"

namespace karst {

/// The result points into `json`. Throws Error.
TiledMap read_tmj(const Json& json);

} // namespace karst
