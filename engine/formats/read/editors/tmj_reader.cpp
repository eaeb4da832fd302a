// Reading Tiled's JSON.

#include "engine/formats/read/editors/tmj_reader.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/tiled_project.hpp"
#include "engine/formats/read/json_values.hpp"

#include <algorithm>

namespace karst {
namespace {

void add_json_property(const Json& value, const std::string& name, Properties& properties) {
    if (const auto text = scalar_text(value)) properties.emplace(name, *text);
    if (!value.is_structured() || name.size() > longest_property_name) return;
    for (auto part = value.begin(); part != value.end(); ++part)
        if (value.is_object())
            add_json_property(*part, concat(name, '.', lower_case(part.key())), properties);
        else
            add_json_property(part->is_object() ? member(*part, "value") : *part, name, properties);
}

/// Files from before Tiled 1.2 keep them in an object. A project spells "propertyType" with a capital.
Properties json_properties(const Json& list) {
    Properties properties;
    for (auto entry = list.begin(); list.is_structured() && entry != list.end(); ++entry) {
        const std::string name = lower_case(list.is_object() ? entry.key() : text_at(*entry, "name"));
        add_json_property(list.is_object() ? *entry : member(*entry, "value"), name, properties);
        if (member(*entry, "type") == "class")
            properties.emplace(name + '.',
                               lower_case(concat(text_at(*entry, "propertytype"), text_at(*entry, "propertyType"))));
    }
    return properties;
}

/// Tiled 1.9 alone writes "class".
std::string class_at(const Json& json) { return std::string(text_at(json, json.contains("class") ? "class" : "type")); }

Spot spot_at(const Json& json, const char* x, const char* y) { return {number_at(json, x), number_at(json, y)}; }

std::optional<double> given_at(const Json& json, const char* key) {
    return json.contains(key) ? std::optional(number_at(json, key)) : std::nullopt;
}

MapObject json_object(const Json& json) {
    MapObject object{.name = std::string(text_at(json, "name")),
                     .type = class_at(json),
                     .at = spot_at(json, "x", "y"),
                     .width = given_at(json, "width"),
                     .height = given_at(json, "height"),
                     .rotation = given_at(json, "rotation"),
                     .tile = json.contains("gid") ? tile_id_of(member(json, "gid")) : 0,
                     .properties = json_properties(member(json, "properties")),
                     .template_source = std::string(text_at(json, "template"))};
    for (const auto& [key, form] : {std::pair{"ellipse", MapObject::Form::ellipse},
                                    {"capsule", MapObject::Form::capsule},
                                    {"polygon", MapObject::Form::polygon},
                                    {"polyline", MapObject::Form::line},
                                    {"text", MapObject::Form::text}}) {
        const Json& value = member(json, key);
        if (value.is_null() || value == false) continue;
        object.form = form;
        if (!value.is_array()) continue;
        for (const Json& point : value) object.points.push_back(spot_at(point, "x", "y"));
    }
    return object;
}

TileInfo json_tile(const Json& json) {
    TileInfo tile{class_at(json), json_properties(member(json, "properties"))};
    for (const Json& shape : list_at(member(json, "objectgroup"), "objects")) tile.shapes.push_back(json_object(shape));
    if (json.contains("imagewidth")) tile.size = spot_at(json, "imagewidth", "imageheight");
    if (json.contains("width")) tile.size = spot_at(json, "width", "height");
    tile.probability = number_at(json, "probability", 1);
    return tile;
}

WangSet json_wang_set(const Json& json) {
    WangSet set{std::string(text_at(json, "name")), std::string(text_at(json, "type"))};
    for (const Json& colour : list_at(json, "colors"))
        set.terrains.push_back({std::string(text_at(colour, "name")), number_at(colour, "probability", 1)});
    if (set.terrains.empty()) return set;
    for (const Json& tile : list_at(json, "wangtiles")) {
        const std::vector<std::uint32_t> pattern = tile_ids(list_at(tile, "wangid"));
        set.add(tile_id_of(member(tile, "tileid")), {pattern.begin(), pattern.end()});
    }
    return set;
}

/// Files from before Tiled 1.2 keep tiles, and apart from them their properties, in objects with ids as keys.
void read_json_tiles(const Json& json, Tileset& set) {
    const auto id_of = [](const std::string& key) {
        return static_cast<std::uint32_t>(parse_unsigned(key).value_or(0));
    };
    const Json& tiles = member(json, "tiles");
    for (auto tile = tiles.begin(); tiles.is_structured() && tile != tiles.end(); ++tile) {
        set.tiles[tiles.is_object() ? id_of(tile.key()) : tile_id_of(member(*tile, "id"))] = json_tile(*tile);
        set.images.emplace_back(text_at(*tile, "image"));
    }
    if (const Json& properties = member(json, "tileproperties"); properties.is_object())
        for (const auto& entry : properties.items())
            set.tiles[id_of(entry.key())].properties = json_properties(entry.value());
}

Tileset json_tileset(const Json& json) {
    const Json& grid = member(json, "grid");
    const Json& moves = member(json, "transformations");
    Tileset set{.tile_size = spot_at(json, "tilewidth", "tileheight"),
                .tile_offset = spot_at(member(json, "tileoffset"), "x", "y"),
                .alignment = std::string(text_at(json, "objectalignment")),
                .fits_grid = text_at(json, "tilerendersize") == "grid",
                .keeps_aspect = text_at(json, "fillmode") == "preserve-aspect-fit",
                .images = {std::string(text_at(json, "image"))},
                .may_flip_x = member(moves, "hflip") == true,
                .may_flip_y = member(moves, "vflip") == true,
                .may_rotate = member(moves, "rotate") == true,
                .prefers_untransformed = member(moves, "preferuntransformed") == true};
    if (text_at(grid, "orientation") == "isometric") set.isometric_grid = spot_at(grid, "width", "height");
    read_json_tiles(json, set);
    std::erase(set.images, "");
    for (const Json& wang : list_at(json, "wangsets")) set.wang_sets.push_back(json_wang_set(wang));
    return set;
}

TilesetUse json_tileset_use(const Json& json) {
    TilesetUse use{json.contains("firstgid") ? tile_id_of(member(json, "firstgid")) : 1,
                   std::string(text_at(json, "source"))};
    if (use.source.empty()) use.set = std::make_shared<Tileset>(json_tileset(json));
    return use;
}

TileChunk json_chunk(const Json& json, bool has_position) {
    const auto at = [&](const char* key) { return coordinate_of(member(json, key), key); };
    TileChunk chunk{{has_position ? at("x") : 0, has_position ? at("y") : 0, at("width"), at("height")}};
    if (member(json, "data").is_string())
        chunk.data = text_at(json, "data");
    else
        chunk.tiles = tile_ids(list_at(json, "data"));
    return chunk;
}

void read_json_layers(const Json& group, const LayerPlace& outer, EditorMap& map) {
    for (const Json& json : list_at(group, "layers")) {
        EditorLayer layer{outer.inner(text_at(json, "name"), spot_at(json, "offsetx", "offsety")),
                          text_at(json, "type") == "tilelayer", text_at(json, "encoding"),
                          text_at(json, "compression")};
        read_json_layers(json, layer, map);
        for (const Json& object : list_at(json, "objects")) layer.objects.push_back(json_object(object));
        for (const Json& chunk : list_at(json, "chunks")) layer.chunks.push_back(json_chunk(chunk, true));
        if (layer.has_tiles && !json.contains("chunks")) layer.chunks.push_back(json_chunk(json, false));
        if (layer.has_tiles || json.contains("objects")) map.layers.push_back(std::move(layer));
    }
}

Json json_file(std::string_view text, const char* key, std::string_view kind) {
    std::size_t line = 0;
    Json json = parse_map_json(text, line);
    if (!json.contains(key) || json.contains("layers")) throw Error(concat("the JSON is not a Tiled ", kind));
    return json;
}

} // namespace

TiledDocument read_tmj(const Json& json) {
    TiledDocument document{{}, std::string(text_at(json, "orientation")), json_properties(member(json, "properties"))};
    EditorMap& map = document.map;
    const auto side = [&](const char* key) { return json.contains(key) ? coordinate_of(member(json, key), key) : 0; };
    map.is_infinite = member(json, "infinite") == true;
    map.size = {side("width"), side("height")};
    map.tile_size = spot_at(json, "tilewidth", "tileheight");
    for (const Json& tileset : list_at(json, "tilesets")) map.tilesets.push_back(json_tileset_use(tileset));
    read_json_layers(json, {}, map);
    return document;
}

Tileset read_json_tileset(std::string_view text) { return json_tileset(json_file(text, "tilewidth", "tileset")); }

ClassDefaults read_project_classes(std::string_view text) {
    std::size_t line = 0;
    const Json project = parse_map_json(text, line);
    ClassDefaults classes;
    for (const Json& type : list_at(project, "propertyTypes"))
        if (Properties members = json_properties(member(type, "members")); !members.empty())
            classes.emplace(lower_case(text_at(type, "name")), std::move(members));
    return classes;
}

bool is_tileset_or_template(std::string_view json) {
    const auto has = [json](std::string_view word) { return json.find(word) != std::string_view::npos; };
    if (!trim(json).starts_with('{') || !(has("\"tilewidth\"") || has("\"template\"")) || has("\"layers\""))
        return false;
    try {
        std::size_t line = 0;
        const Json value = parse_map_json(json, line);
        const Json& type = member(value, "type");
        return type == "tileset" || type == "template" || value.contains("tilecount");
    } catch (const Error&) {
        return false;
    }
}

ObjectTemplate read_json_template(std::string_view text) {
    const Json json = json_file(text, "object", "template");
    ObjectTemplate result{"", json_object(member(json, "object"))};
    if (json.contains("tileset")) result.tilesets = {json_tileset_use(member(json, "tileset"))};
    return result;
}

} // namespace karst
