// Writing Tiled's JSON.

#include "engine/formats/write/tiled_export.hpp"
#include "engine/json/json.hpp"

namespace karst {
namespace {

Json properties_json(const std::vector<TiledExport::Property>& properties) {
    constexpr std::array types{"bool", "int", "string"};
    Json list = Json::array();
    for (const auto& [name, value] : properties)
        list.push_back({{"name", name},
                        {"type", types[value.index()]},
                        {"value", std::visit([](const auto& held) { return Json(held); }, value)}});
    return list;
}

Json layer_json(std::size_t id, const char* name, const char* type, Point offset, bool is_visible) {
    Json layer{{"id", id}, {"name", name}, {"type", type}, {"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", is_visible}};
    if (offset != Point{}) layer.update({{"offsetx", offset.x}, {"offsety", offset.y}});
    return layer;
}

Json tile_layer_json(std::size_t id, const TiledExport::Layer& source, Point size) {
    Json layer = layer_json(id, source.name, "tilelayer", source.offset, source.is_visible);
    layer["width"] = size.x;
    layer["height"] = size.y;
    Json& data = layer["data"] = Json::array();
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) data.push_back(source.tile_at({x, y}));
    return layer;
}

Json objects_json(const TiledExport& map) {
    Json layer = layer_json(map.layers.size() + 1, object_layer_name, "objectgroup", map.offset, true);
    layer["draworder"] = "index";
    Json& list = layer["objects"] = Json::array();
    for (const TiledExport::Object& object : map.objects) {
        list.push_back({{"id", list.size() + 1},
                        {"name", object.name},
                        {"type", object.type},
                        {"x", object.area.x},
                        {"y", object.area.y},
                        {"width", object.area.width},
                        {"height", object.area.height},
                        {"rotation", 0},
                        {"visible", true}});
        if (!object.properties.empty()) list.back()["properties"] = properties_json(object.properties);
    }
    return layer;
}

Json tilesets_json(const TiledExport& map) {
    const std::size_t count = map.legend.tiles.size();
    Json tiles = Json::array();
    for (const TileKind& tile : map.legend.tiles) tiles.push_back({{"id", tiles.size()}, {"type", tile.name}});
    Json tilesets = Json::array();
    tilesets.push_back({{"firstgid", 1},
                        {"name", "karst"},
                        {"tilewidth", map.square},
                        {"tileheight", map.square},
                        {"tilecount", count},
                        {"columns", count},
                        {"margin", 0},
                        {"spacing", 0},
                        {"image", map.image_name},
                        {"imagewidth", map.square * count},
                        {"imageheight", map.square},
                        {"tiles", std::move(tiles)}});
    if (!map.art_source.empty()) tilesets.push_back({{"firstgid", count + 1}, {"source", map.art_source}});
    return tilesets;
}

} // namespace

std::string tmj_text(const TiledExport& map) {
    Json json{{"type", "map"},
              {"version", "1.8"},
              {"orientation", "orthogonal"},
              {"renderorder", "right-down"},
              {"width", map.size.x},
              {"height", map.size.y},
              {"tilewidth", map.tile_size.x},
              {"tileheight", map.tile_size.y},
              {"infinite", false},
              {"nextlayerid", map.layers.size() + 2},
              {"nextobjectid", map.objects.size() + 1},
              {"properties", properties_json(map.properties)},
              {"tilesets", tilesets_json(map)}};
    Json& layers = json["layers"];
    for (const TiledExport::Layer& layer : map.layers)
        layers.push_back(tile_layer_json(layers.size() + 1, layer, map.size));
    layers.push_back(objects_json(map));
    return json_text(json);
}

} // namespace karst
