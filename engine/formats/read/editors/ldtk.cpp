#include "engine/formats/read/editors/ldtk.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/editor_map.hpp"
#include "engine/formats/read/editors/linked_files.hpp"
#include "engine/formats/read/json_values.hpp"

#include <algorithm>
#include <utility>

namespace karst {
namespace {

/// The key under which a level gets the project's names of IntGrid values: for each layer's uid, a list of them.
constexpr const char* value_names_key = "karst_values";

Json value_names(const Json& project) {
    Json names = Json::object();
    for (const Json& layer : list_at(member(project, "defs"), "layers")) {
        Json list = Json::array();
        for (const Json& value : list_at(layer, "intGridValues")) // older projects number them by their place
            list.push_back({{"value", number_at(value, "value", static_cast<double>(list.size() + 1))},
                            {"identifier", text_at(value, "identifier")}});
        if (!list.empty()) names[member(layer, "uid").dump()] = std::move(list);
    }
    return names;
}

std::vector<Json*> levels_of(Json& project) {
    std::vector<Json*> levels;
    const auto add_those_of = [&](Json& world) {
        if (list_at(world, "levels").empty()) return;
        for (Json& level : world["levels"])
            if (level.is_object()) levels.push_back(&level);
    };
    if (project.contains("layerInstances")) return {&project};
    add_those_of(project);
    if (!list_at(project, "worlds").empty())
        for (Json& world : project["worlds"]) add_those_of(world);
    return levels;
}

/// Finds the lines of levels, which come in the order of the text.
class LevelFinder {
public:
    explicit LevelFinder(std::string_view text) : rest_(text) { skip_to("\"levels\""); }

    std::size_t line_of(std::string_view name) {
        skip_to(concat("\"identifier\": \"", name, '"'));
        return line_;
    }

private:
    void skip_to(std::string_view words) {
        const std::size_t at = rest_.find(words);
        if (at != std::string_view::npos) line_ += std::count(rest_.begin(), rest_.begin() + at, '\n');
        rest_ = at == std::string_view::npos ? "" : rest_.substr(at + 1);
    }

    std::string_view rest_;
    std::size_t line_ = 0;
};

Spot pair_at(const Json& object, const char* key) {
    const Json& pair = list_at(object, key);
    if (pair.empty()) return {};
    if (pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number())
        throw Error(concat('"', key, "\" must be [x, y]"));
    return {pair[0].get<double>(), pair[1].get<double>()};
}

MapObject read_entity(const Json& json, double grid) {
    const Spot size{number_at(json, "width", grid), number_at(json, "height", grid)};
    MapObject object{.type = std::string(text_at(json, "__identifier")),
                     .at = pair_at(json, "px") - pair_at(json, "__pivot") * size,
                     .width = size.x,
                     .height = size.y};
    for (const Json& field : list_at(json, "fieldInstances"))
        if (const auto value = scalar_text(member(field, "__value")))
            object.properties.emplace(lower_case(text_at(field, "__identifier")), *value);
    object.name = object.type;
    return object;
}

void read_int_grid(const Json& json, const Json& names, EditorLayer& layer) {
    if (!json.contains("intGridCsv")) throw Error("the project is from before LDtk 0.8; save it with a newer one");
    const auto size = [&](const char* key) { return coordinate_of(member(json, key), key); };
    layer.has_tiles = true;
    layer.chunks.push_back({{0, 0, size("__cWid"), size("__cHei")}, tile_ids(list_at(json, "intGridCsv"))});
    const auto values = std::make_shared<Tileset>();
    for (const Json& value : list_at(names, member(json, "layerDefUid").dump().c_str()))
        values->tiles[coordinate_of(member(value, "value"), "value")].type = text_at(value, "identifier");
    layer.values = {{0, "", values}};
}

EditorMap read_ldtk_layers(const Json& level, const Json& names) {
    EditorMap map{.is_ldtk = true};
    const Json& layers = list_at(level, "layerInstances");
    for (std::size_t i = layers.size(); i-- > 0;) { // LDtk lists them from the top down
        const Json& json = layers[i];
        const std::string_view type = text_at(json, "__type");
        if (type != "IntGrid" && type != "Entities") continue;
        const double grid = number_at(json, "__gridSize");
        if (!(grid >= 1)) throw Error("\"__gridSize\" must be at least 1");
        EditorLayer layer{LayerPlace{}.inner(
            text_at(json, "__identifier"), {number_at(json, "__pxTotalOffsetX"), number_at(json, "__pxTotalOffsetY")})};
        layer.cell_size = {grid, grid};
        if (type == "IntGrid") read_int_grid(json, names, layer);
        for (const Json& entity : list_at(json, "entityInstances")) layer.objects.push_back(read_entity(entity, grid));
        if (map.layers.empty()) {
            map.tile_size = {grid, grid};
            map.size = {coordinate_of(member(json, "__cWid"), "__cWid"),
                        coordinate_of(member(json, "__cHei"), "__cHei")};
        }
        map.layers.push_back(std::move(layer));
    }
    return map;
}

Json external_level(std::string_view source, const MapDraft& draft) {
    const std::string path = LinkedFiles::path_from(draft.file, source);
    const std::string text = LinkedFiles(draft.options).read(path);
    std::size_t line = 0;
    try {
        return parse_map_json(text, line);
    } catch (const Error& error) {
        throw Error(concat(path, ':', line + 1, ": ", error.what()));
    }
}

} // namespace

std::vector<LdtkLevel> split_ldtk_project(std::string_view text, std::string_view wanted, std::size_t& line) {
    Json project = parse_map_json(text, line);
    const Json names = value_names(project);
    std::vector<LdtkLevel> levels;
    std::string all_names;
    std::size_t bytes = 0;
    LevelFinder finder(text);
    for (Json* level : levels_of(project)) {
        const std::string name(text_at(*level, "identifier"));
        const std::size_t level_line = finder.line_of(name);
        if (all_names.size() < 200) all_names += (all_names.empty() ? "" : ", ") + in_quotes(name);
        if (!wanted.empty() && lower_case(name) != lower_case(wanted)) continue;
        (*level)[value_names_key] = names;
        levels.push_back({name, std::exchange(*level, {}).dump(), level_line});
        bytes += levels.back().json.size();
        if (bytes > 2 * max_map_bytes) throw Error("the project is too large");
    }
    if (all_names.empty()) throw Error("expected an LDtk project with \"levels\"");
    if (levels.empty()) throw Error(concat("there is no level ", in_quotes(wanted), "; the project has ", all_names));
    return levels;
}

void parse_ldtk_level(std::string_view text, MapDraft& draft) {
    const Json level = parse_map_json(text, draft.line);
    try {
        const std::string_view source = text_at(level, "externalRelPath");
        const bool is_external = member(level, "layerInstances").is_null() && !source.empty();
        const Json& names = member(level, value_names_key);
        draw_editor_map(is_external ? read_ldtk_layers(external_level(source, draft), names)
                                    : read_ldtk_layers(level, names),
                        draft);
    } catch (const Error& error) {
        throw Error(concat("level ", in_quotes(text_at(level, "identifier")), ": ", error.what()));
    }
}

} // namespace karst
