#pragma once
// Reading Tiled's files, each of which is either XML or JSON. All of these are safe on any bytes, and throw Error.

#include "engine/formats/read/editors/editor_map.hpp"
#include "engine/formats/read/editors/linked_files.hpp"

namespace karst {

/// A map as its file has it, before the files that it refers to are read.
struct TiledDocument {
    EditorMap map{};
    std::string orientation{};
    Properties properties{};
};

void draw_tiled_map(TiledDocument document, MapDraft& draft);

Tileset read_xml_tileset(std::string_view text);
Tileset read_json_tileset(std::string_view text);
ObjectTemplate read_xml_template(std::string_view text);
ObjectTemplate read_json_template(std::string_view text);

/// Whether JSON is one of those two, which may lie among the maps that use them. Never throws an Error.
bool is_tileset_or_template(std::string_view json);

/// Never throws an Error: that becomes the tileset's `fault`.
Tileset load_tileset(const std::string& path, LinkedFiles& files);

} // namespace karst
