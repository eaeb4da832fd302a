// Joins a Tiled map with its tilesets and templates.

#include "engine/formats/read/editors/tiled_files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/own_formats.hpp"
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

void read_export_notes(Properties& properties, EditorMap& map, MapDraft& draft) {
    const std::int64_t version = whole_number(properties[tiled_version_property]).value_or(0);
    if (version > tiled_export_version)
        throw Error(concat("this karst reads its Tiled maps up to version ", tiled_export_version));
    if (version <= 0) return;
    map.usual_layer = terrain_layer_name;
    map.margin = !map.is_infinite && properties[tiled_margin_property] == "1" ? 1 : 0;
    if (const std::string& legend = properties[tiled_legend_property]; !legend.empty())
        draft.adopt(legend_from_text(legend), false);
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
    map.is_isometric = document.orientation == "isometric";
    if (!document.orientation.empty() && document.orientation != "orthogonal" && !map.is_isometric)
        throw Error(concat("the map is ", in_quotes(document.orientation), ", but karst judges square grids only"));
    if (!(map.tile_size.x > 0 && map.tile_size.y > 0)) map.tile_size = {1, 1}; // a script may leave it out
    draw_editor_map(map, draft);
}

} // namespace karst
