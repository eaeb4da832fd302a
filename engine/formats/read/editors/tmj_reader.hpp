#pragma once

#include "engine/formats/read/editors/tiled_files.hpp"
#include "engine/json/json.hpp"

namespace karst {

/// The result points into `json`. Throws Error.
TiledDocument read_tmj(const Json& json);

} // namespace karst
