// Writing Tiled's XML.

#include "engine/core/text.hpp"
#include "engine/formats/write/tiled_export.hpp"

#include <algorithm>
#include <pugixml.hpp>

namespace karst {
namespace {

using Node = pugi::xml_node;

struct Attribute {
    Attribute(const char* key, int number) : name(key), value(std::to_string(number)) {}
    /// XML cannot hold most control characters or U+FFFF, even escaped.
    Attribute(const char* key, std::string text) : name(key), value(std::move(text)) {
        std::replace_if(value.begin(), value.end(), [](unsigned char c) { return c < ' '; }, ' ');
        value = xml_safe(value);
    }

    const char* name;
    std::string value;
};

Node add(Node parent, const char* name, std::initializer_list<Attribute> attributes = {}) {
    Node node = parent.append_child(name);
    for (const Attribute& attribute : attributes) node.append_attribute(attribute.name) = attribute.value.c_str();
    return node;
}

void add_properties(Node owner, const std::vector<TiledExport::Property>& properties) {
    if (properties.empty()) return;
    const Node list = add(owner, "properties");
    for (const auto& [name, value] : properties) {
        if (const bool* flag = std::get_if<bool>(&value))
            add(list, "property", {{"name", name}, {"type", "bool"}, {"value", *flag ? "true" : "false"}});
        else if (const int* number = std::get_if<int>(&value))
            add(list, "property", {{"name", name}, {"type", "int"}, {"value", *number}});
        else
            add(list, "property", {{"name", name}, {"value", std::get<std::string>(value)}});
    }
}

void add_offset(Node layer, Point offset) {
    if (offset == Point{}) return;
    layer.append_attribute("offsetx") = offset.x;
    layer.append_attribute("offsety") = offset.y;
}

void add_tilesets(Node root, const TiledExport& map) {
    const auto count = static_cast<int>(map.legend.tiles.size());
    const Node tileset = add(root, "tileset",
                             {{"firstgid", 1},
                              {"name", "karst"},
                              {"tilewidth", map.square},
                              {"tileheight", map.square},
                              {"tilecount", count},
                              {"columns", count}});
    add(tileset, "image", {{"source", map.image_name}, {"width", count * map.square}, {"height", map.square}});
    for (int id = 0; id < count; ++id) add(tileset, "tile", {{"id", id}, {"type", map.legend.tiles[id].name}});
    if (!map.art_source.empty()) add(root, "tileset", {{"firstgid", count + 1}, {"source", map.art_source}});
}

void add_tile_layer(Node root, int id, const TiledExport::Layer& source, Point size) {
    std::string text;
    for (int y = 0; y < size.y; ++y) {
        text += '\n';
        for (int x = 0; x < size.x; ++x) (text += std::to_string(source.tile_at({x, y}))) += ',';
    }
    text.back() = '\n';
    Node layer = add(root, "layer", {{"id", id}, {"name", source.name}, {"width", size.x}, {"height", size.y}});
    if (!source.is_visible) layer.append_attribute("visible") = 0;
    add_offset(layer, source.offset);
    add(layer, "data", {{"encoding", "csv"}}).text() = text.c_str();
}

void add_object_layer(Node root, int layer_id, const TiledExport& map) {
    const Node layer =
        add(root, "objectgroup", {{"id", layer_id}, {"name", object_layer_name}, {"draworder", "index"}});
    add_offset(layer, map.offset);
    int id = 0;
    for (const TiledExport::Object& object : map.objects)
        add_properties(add(layer, "object",
                           {{"id", ++id},
                            {"name", object.name},
                            {"type", object.type},
                            {"x", object.area.x},
                            {"y", object.area.y},
                            {"width", object.area.width},
                            {"height", object.area.height}}),
                       object.properties);
}

struct TextWriter : pugi::xml_writer {
    void write(const void* bytes, std::size_t size) override { text.append(static_cast<const char*>(bytes), size); }

    std::string text;
};

} // namespace

std::string tmx_text(const TiledExport& map) {
    pugi::xml_document xml;
    Node declaration = xml.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    const Node root = add(xml, "map",
                          {{"version", "1.8"},
                           {"orientation", "orthogonal"},
                           {"renderorder", "right-down"},
                           {"width", map.size.x},
                           {"height", map.size.y},
                           {"tilewidth", map.tile_size.x},
                           {"tileheight", map.tile_size.y},
                           {"infinite", 0},
                           {"nextlayerid", static_cast<int>(map.layers.size()) + 2},
                           {"nextobjectid", static_cast<int>(map.objects.size()) + 1}});
    add_properties(root, map.properties);
    add_tilesets(root, map);
    int id = 0;
    for (const TiledExport::Layer& layer : map.layers) add_tile_layer(root, ++id, layer, map.size);
    add_object_layer(root, ++id, map);
    TextWriter writer;
    xml.save(writer, " ");
    return std::move(writer.text);
}

} // namespace karst
