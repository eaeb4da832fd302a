// Reading Tiled's XML.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/tiled_files.hpp"

#include <algorithm>
#include <charconv>
#include <pugixml.hpp>

namespace karst {
namespace {

using Node = pugi::xml_node;

std::size_t offset_of(Node node) { return static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0)); }

/// Tiled 1.9 alone writes "class".
std::string class_of(Node node) { return node.attribute("class").as_string(node.attribute("type").value()); }

Spot spot_of(Node node, const char* x, const char* y) {
    return {node.attribute(x).as_double(), node.attribute(y).as_double()};
}

std::optional<double> given_number(Node node, const char* name) {
    return node.attribute(name).empty() ? std::nullopt : std::optional(node.attribute(name).as_double());
}

void add_xml_properties(Node owner, const std::string& prefix, Properties& properties);

/// A value of several lines is the element's text.
void add_xml_property(Node property, const std::string& name, Properties& properties) {
    if (property.attribute("type").value() == std::string_view("class")) {
        if (name.size() > longest_property_name) return;
        properties.emplace(name + '.', lower_case(property.attribute("propertytype").value()));
        add_xml_properties(property, name + '.', properties);
    } else if (property.child("item").empty()) {
        properties.emplace(name, property.attribute("value").as_string(property.child_value()));
    } else if (name.size() <= longest_property_name) {
        for (const Node item : property.children("item")) properties.emplace(name, item.attribute("value").value());
    }
}

void add_xml_properties(Node owner, const std::string& prefix, Properties& properties) {
    for (const Node property : owner.child("properties").children("property"))
        add_xml_property(property, prefix + lower_case(property.attribute("name").value()), properties);
}

Properties xml_properties(Node owner) {
    Properties properties;
    add_xml_properties(owner, "", properties);
    return properties;
}

std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view word : split(text, ", \t\r\n")) {
        if (word.empty()) continue;
        const char* end = word.data() + word.size();
        if (std::from_chars(word.data(), end, numbers.emplace_back()).ptr != end)
            throw Error(concat("expected a number, not ", in_quotes(word)));
    }
    return numbers;
}

class TmxReader {
public:
    /// Parses the text and returns its root, which must have this name.
    Node open(std::string_view text, const char* name) {
        const auto result = xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        offset = static_cast<std::size_t>(result.offset);
        if (!result) throw Error("not valid XML: " + lower_case(result.description()));
        const Node root = xml_.child(name);
        if (root.empty()) throw Error(concat("the XML is not a Tiled ", name, ": it has no <", name, '>'));
        if (const Node second = root.next_sibling(name); !second.empty()) {
            offset = offset_of(second);
            throw Error(concat("a second <", name, "> starts here, but a file holds one"));
        }
        return root;
    }

    /// The result points into the reader.
    TiledDocument read_map(Node root, std::string_view text) {
        TiledDocument document{{text}, root.attribute("orientation").value(), xml_properties(root)};
        EditorMap& map = document.map;
        map.is_infinite = root.attribute("infinite").as_bool();
        const auto side = [&](const char* name) {
            return std::clamp(root.attribute(name).as_int(), 0, max_coordinate);
        };
        map.size = {side("width"), side("height")};
        map.tile_size = spot_of(root, "tilewidth", "tileheight");
        map.tilesets = read_tileset_uses(root);
        read_layers(root, {}, map);
        return document;
    }

    std::vector<TilesetUse> read_tileset_uses(Node owner) {
        std::vector<TilesetUse> uses;
        for (const Node node : owner.children("tileset")) {
            uses.push_back({tile_id(node, "firstgid"), node.attribute("source").value()});
            if (uses.back().source.empty()) uses.back().set = std::make_shared<Tileset>(read_tileset(node));
        }
        return uses;
    }

    Tileset read_tileset(Node node) {
        const Node grid = node.child("grid");
        const Node moves = node.child("transformations");
        Tileset set{.tile_size = spot_of(node, "tilewidth", "tileheight"),
                    .tile_offset = spot_of(node.child("tileoffset"), "x", "y"),
                    .alignment = node.attribute("objectalignment").value(),
                    .fits_grid = node.attribute("tilerendersize").value() == std::string_view("grid"),
                    .keeps_aspect = node.attribute("fillmode").value() == std::string_view("preserve-aspect-fit"),
                    .images = {node.child("image").attribute("source").value()},
                    .may_flip_x = moves.attribute("hflip").as_bool(),
                    .may_flip_y = moves.attribute("vflip").as_bool(),
                    .may_rotate = moves.attribute("rotate").as_bool(),
                    .prefers_untransformed = moves.attribute("preferuntransformed").as_bool()};
        if (grid.attribute("orientation").value() == std::string_view("isometric"))
            set.isometric_grid = spot_of(grid, "width", "height");
        for (const Node tile : node.children("tile")) {
            set.tiles[tile_id(tile, "id")] = read_tile(tile);
            set.images.emplace_back(tile.child("image").attribute("source").value());
        }
        std::erase(set.images, "");
        for (const Node wang : node.child("wangsets").children("wangset")) set.wang_sets.push_back(read_wang_set(wang));
        return set;
    }

    MapObject read_object(Node node) {
        MapObject object{.name = node.attribute("name").value(),
                         .type = class_of(node),
                         .at = spot_of(node, "x", "y"),
                         .width = given_number(node, "width"),
                         .height = given_number(node, "height"),
                         .rotation = given_number(node, "rotation"),
                         .tile = node.attribute("gid").empty() ? 0 : tile_id(node, "gid"),
                         .properties = xml_properties(node),
                         .template_source = node.attribute("template").value(),
                         .offset = offset = offset_of(node)};
        for (const auto& [name, form] : {std::pair{"ellipse", MapObject::Form::ellipse},
                                         {"capsule", MapObject::Form::capsule},
                                         {"polygon", MapObject::Form::polygon},
                                         {"polyline", MapObject::Form::line},
                                         {"text", MapObject::Form::text}}) {
            if (node.child(name).empty()) continue;
            object.form = form;
            const std::vector<double> numbers = numbers_in(node.child(name).attribute("points").value());
            for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
                object.points.push_back({numbers[i], numbers[i + 1]});
        }
        return object;
    }

    std::size_t offset = 0; ///< of the cause, after an Error

private:
    std::int64_t integer(Node node, const char* name, std::int64_t least, std::int64_t most) {
        const auto value = whole_number(trim(node.attribute(name).value()));
        if (value && *value >= least && *value <= most) return *value;
        offset = offset_of(node);
        throw Error(concat('<', node.name(), "> needs ", name, ", a whole number up to ", most));
    }

    int coordinate(Node node, const char* name) {
        return static_cast<int>(integer(node, name, -max_coordinate, max_coordinate));
    }

    std::uint32_t tile_id(Node node, const char* name) {
        return static_cast<std::uint32_t>(integer(node, name, 0, UINT32_MAX));
    }

    TileInfo read_tile(Node node) {
        TileInfo tile{class_of(node), xml_properties(node)};
        for (const Node shape : node.child("objectgroup").children("object")) tile.shapes.push_back(read_object(shape));
        const Node sized = node.attribute("width").empty() ? node.child("image") : node;
        if (!sized.attribute("width").empty()) tile.size = spot_of(sized, "width", "height");
        tile.probability = node.attribute("probability").as_double(1);
        return tile;
    }

    /// The sets of Tiled before 1.5 have other elements, and come out without terrains.
    WangSet read_wang_set(Node node) {
        WangSet set{node.attribute("name").value(), node.attribute("type").value()};
        for (const Node colour : node.children("wangcolor"))
            set.terrains.push_back({colour.attribute("name").value(), colour.attribute("probability").as_double(1)});
        for (const Node tile : set.terrains.empty() ? Node().children("wangtile") : node.children("wangtile"))
            set.add(tile_id(tile, "tileid"), numbers_in(tile.attribute("wangid").value()));
        return set;
    }

    TileChunk read_chunk(Node data, Point corner, Node sized) {
        TileChunk chunk{{corner.x, corner.y, coordinate(sized, "width"), coordinate(sized, "height")},
                        {},
                        data.child_value(),
                        offset_of(data)};
        for (const Node tile : data.children("tile"))
            chunk.tiles.push_back(tile.attribute("gid").empty() ? 0 : tile_id(tile, "gid"));
        return chunk;
    }

    EditorLayer read_tile_layer(Node node, const LayerPlace& place, bool is_infinite) {
        const Node data = node.child("data");
        EditorLayer layer{place, true, data.attribute("encoding").value(), data.attribute("compression").value()};
        for (const Node chunk : data.children("chunk"))
            layer.chunks.push_back(read_chunk(chunk, {coordinate(chunk, "x"), coordinate(chunk, "y")}, chunk));
        if (layer.chunks.empty() && !is_infinite) layer.chunks.push_back(read_chunk(data, {}, node));
        return layer;
    }

    void read_layers(Node group, const LayerPlace& outer, EditorMap& map) {
        for (const Node node : group.children()) {
            const std::string_view kind = node.name();
            if (kind != "layer" && kind != "group" && kind != "objectgroup") continue;
            const LayerPlace place = outer.inner(node.attribute("name").value(), spot_of(node, "offsetx", "offsety"));
            if (kind == "layer") map.layers.push_back(read_tile_layer(node, place, map.is_infinite));
            if (kind == "group") read_layers(node, place, map);
            if (kind != "objectgroup") continue;
            map.layers.push_back({place});
            for (const Node object : node.children("object")) map.layers.back().objects.push_back(read_object(object));
        }
    }

    pugi::xml_document xml_;
};

} // namespace

void parse_tmx_map(std::string_view text, MapDraft& draft) {
    TmxReader reader;
    TiledDocument document;
    try {
        document = reader.read_map(reader.open(text, "map"), text);
    } catch (const Error&) {
        draft.move_to_offset(text, reader.offset);
        throw;
    }
    draw_tiled_map(std::move(document), draft);
}

Tileset read_xml_tileset(std::string_view text) {
    TmxReader reader;
    return reader.read_tileset(reader.open(text, "tileset"));
}

ObjectTemplate read_xml_template(std::string_view text) {
    TmxReader reader;
    const Node root = reader.open(text, "template");
    return {"", reader.read_object(root.child("object")), reader.read_tileset_uses(root)};
}

} // namespace karst
