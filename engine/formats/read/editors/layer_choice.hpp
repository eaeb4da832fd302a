#pragma once
// Which layers say what is wall.

#include "engine/formats/read/editors/editor_map.hpp"

namespace karst {

using Layers = std::vector<const EditorLayer*>;

/// Those that MapOptions::layer names, from the bottom up. Without it, all tile layers. Throws Error.
Layers chosen_layers(const EditorMap& map, MapDraft& draft);

Layers tile_layers(const EditorMap& map);

/// "; the map has ..." with its layers.
std::string layer_list(const EditorMap& map);

} // namespace karst
