// Joins a Tiled map with its tilesets and templates.

#include "engine/formats/read/editors/tiled_files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/own_formats.hpp"
#include "engine/formats/read/editors/shapes.hpp"
#include "engine/formats/read/editors/tiled_project.hpp"
#include "engine/formats/read/file_legend.hpp"

#include <algorithm>

namespace karst {
namespace {

/// A file that cannot be read is a fault only for those who need it.
template <class Part>
Part load_part(const std::string& path, LinkedFiles& files, std::string_view kind, Part (*from_xml)(std::string_view),
               Part (*from_json)(std::string_view)) {
    std::string place;
    try {
        const std::string text = files.read(path);
        place = path + ": ";
        return trim(text).starts_with('{') ? from_json(text) : from_xml(text);
    } catch (const Error& error) {
        return {concat("a ", kind, " is needed: ", place, error.what())};
    }
}

/// Reads each file once.
class TilesetLoader {
public:
    explicit TilesetLoader(const MapOptions& options) : files_(options) {}

    void link(std::vector<TilesetUse>& tilesets, std::string_view referrer) {
        for (TilesetUse& use : tilesets) {
            if (use.set) {
                for (const std::string& image : use.set->images)
                    files_.protect(LinkedFiles::path_from(referrer, image));
                continue;
            }
            const std::string path = LinkedFiles::path_from(referrer, use.source);
            std::shared_ptr<const Tileset>& known = tilesets_[path];
            if (!known) known = std::make_shared<Tileset>(load_tileset(path, files_));
            use.set = known;
        }
        std::ranges::stable_sort(tilesets, {}, &TilesetUse::first);
    }

    void link(MapObject& object, std::string_view referrer) {
        if (object.template_source.empty()) return;
        const std::string path = LinkedFiles::path_from(referrer, object.template_source);
        std::shared_ptr<const ObjectTemplate>& known = templates_[path];
        if (!known) {
            ObjectTemplate loaded = load_part(path, files_, "template", read_xml_template, read_json_template);
            link(loaded.tilesets, path);
            known = std::make_shared<ObjectTemplate>(std::move(loaded));
        }
        object.base = known;
    }

private:
    LinkedFiles files_;
    std::map<std::string, std::shared_ptr<const Tileset>> tilesets_;
    std::map<std::string, std::shared_ptr<const ObjectTemplate>> templates_;
};

/// The hidden terrain does not follow the art, so it would pass a level that the user has walled up.
void require_unedited_art(std::string_view hash, const EditorMap& map, MapDraft& draft) {
    std::uint64_t sum = 0;
    for (const EditorLayer& layer : map.layers)
        if (layer.name == art_layer_name)
            for_each_tile(map, layer, draft,
                          [&](Point cell, std::uint32_t tile) { sum += hash_of_art_tile(cell, tile); });
    if (hash_text(sum) != hash)
        throw Error("the layer \"art\" has been edited since the export; give --layer terrain if that hidden layer "
                    "is still right, or --layer art and --wall");
}

void read_export_notes(const Properties& properties, EditorMap& map, MapDraft& draft) {
    const std::int64_t version =
        whole_number(find_property(properties, tiled_version_property).value_or("")).value_or(0);
    if (version > tiled_export_version)
        throw Error(concat("this karst reads its Tiled maps up to version ", tiled_export_version));
    if (version <= 0) return;
    map.usual_layer = terrain_layer_name;
    if (const auto hash = find_property(properties, tiled_art_property); hash && draft.options.layer.empty()) {
        require_modest_layers(map);
        require_unedited_art(*hash, map, draft);
    }
    map.margin = !map.is_infinite && find_property(properties, tiled_margin_property) == "1" ? 1 : 0;
    if (const std::string_view legend = find_property(properties, tiled_legend_property).value_or(""); !legend.empty())
        draft.adopt(legend_from_text(legend), false);
}

void add_class_defaults(EditorMap& map, const ClassDefaults& classes) {
    if (classes.empty()) return;
    WorkLimit limit;
    const auto complete = [&](Properties& properties, std::string_view type) {
        add_defaults(properties, type, classes);
        limit.spend(256 * std::ssize(properties));
    };
    for (EditorLayer& layer : map.layers)
        for (MapObject& object : layer.objects) {
            const PlacedObject placed(object, map.tilesets);
            object.properties = placed.properties();
            complete(object.properties, placed.type());
        }
    for (TilesetUse& use : map.tilesets) {
        Tileset set = *use.set;
        limit.spend(256 * std::ssize(set.tiles));
        for (auto& [id, tile] : set.tiles) complete(tile.properties, tile.type);
        use.set = std::make_shared<Tileset>(std::move(set));
    }
}

} // namespace

Tileset load_tileset(const std::string& path, LinkedFiles& files) {
    Tileset tileset = load_part(path, files, "tileset", read_xml_tileset, read_json_tileset);
    for (const std::string& image : tileset.images) files.protect(LinkedFiles::path_from(path, image));
    return tileset;
}

void draw_tiled_map(TiledDocument document, MapDraft& draft) {
    EditorMap& map = document.map;
    TilesetLoader loader(draft.options);
    loader.link(map.tilesets, draft.file);
    for (EditorLayer& layer : map.layers)
        for (MapObject& object : layer.objects) loader.link(object, draft.file);

    read_export_notes(document.properties, map, draft);
    const bool properties_count = draft.decoder().states_words() || !draft.decoder().is_numeric();
    if (properties_count && !map.is_exported() && (draft.options.list_folder || !draft.options.read_linked))
        add_class_defaults(map, draft.tiled_projects->classes_for(draft.file, draft.options));
    map.is_isometric = document.orientation == "isometric";
    const bool is_square =
        map.is_isometric || document.orientation == "orthogonal" || document.orientation == "oblique";
    if (!document.orientation.empty() && !is_square)
        throw Error(concat("the map is ", in_quotes(document.orientation), ", but karst judges square grids only"));
    if (!(map.tile_size.x > 0 && map.tile_size.y > 0)) map.tile_size = {1, 1}; // a script may leave it out
    draw_editor_map(map, draft);
}

} // namespace karst
