#include "engine/formats/read/editors/ldtk.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/editor_map.hpp"
#include "engine/formats/read/editors/linked_files.hpp"
#include "engine/formats/read/json_values.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace karst {
namespace {

/// The key under which a level gets what it needs of the project's definitions.
constexpr const char* definitions_key = "karst_definitions";

Json int_grid_values(const Json& layer) {
    std::map<double, std::string_view> groups;
    for (const Json& group : list_at(layer, "intGridValuesGroups"))
        groups[number_at(group, "uid")] = text_at(group, "identifier");
    Json list = Json::array();
    for (const Json& value : list_at(layer, "intGridValues")) // older projects number them by their place
        list.push_back({{"value", number_at(value, "value", static_cast<double>(list.size() + 1))},
                        {"identifier", text_at(value, "identifier")},
                        {"group", shortened(groups[number_at(value, "groupUid")], longest_property_name)}});
    return list;
}

/// What the options may call an entity. "field=" stands for any value, and "field=*" for each "*=value" of an enum.
std::set<std::string> entity_words(const Json& definitions) {
    std::set<std::string> words;
    for (const Json& entity : list_at(definitions, "entities")) {
        words.insert(lower_case(text_at(entity, "identifier")));
        for (const Json& tag : list_at(entity, "tags")) words.insert(lower_case(scalar_text(tag).value_or("")));
        for (const Json& field : list_at(entity, "fieldDefs")) {
            const std::string name = lower_case(text_at(field, "identifier"));
            const std::string_view type = text_at(field, "__type");
            words.insert(name + (type.find("Enum.") == std::string_view::npos ? "=" : "=*"));
            if (type == "Bool") words.insert(name);
        }
    }
    for (const char* key : {"enums", "externalEnums"})
        for (const Json& kind : list_at(definitions, key))
            for (const Json& value : list_at(kind, "values")) words.insert("*=" + lower_case(text_at(value, "id")));
    return words;
}

bool is_entity_word(const std::string& word, const Json& words) {
    const auto has = [&](const std::string& one) { return std::find(words.begin(), words.end(), one) != words.end(); };
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos) return has(word);
    const std::string field = word.substr(0, sign + 1);
    return has(field) || (has(field + '*') && has('*' + word.substr(sign)));
}

/// "values" has those of each IntGrid layer, by its uid.
Json needed_definitions(const Json& project) {
    const Json& definitions = member(project, "defs");
    Json values = Json::object();
    for (const Json& layer : list_at(definitions, "layers"))
        if (Json list = int_grid_values(layer); !list.empty()) values[member(layer, "uid").dump()] = std::move(list);
    return {{"values", std::move(values)}, {"words", entity_words(definitions)}};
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
    for (const Json& field : list_at(json, "fieldInstances")) {
        const std::string name = lower_case(shortened(text_at(field, "__identifier"), longest_property_name));
        const Json& value = member(field, "__value");
        if (value.is_object()) continue;
        for (const Json& one : value) // a single value is its own list
            if (const auto text = scalar_text(one)) object.properties.emplace(name, *text);
    }
    for (const Json& tag : list_at(json, "__tags"))
        object.properties.emplace(lower_case(scalar_text(tag).value_or("")), "true");
    object.name = object.type;
    return object;
}

void read_int_grid(const Json& json, const Json& names, EditorLayer& layer) {
    if (!json.contains("intGridCsv")) throw Error("the project is from before LDtk 0.8; save it with a newer one");
    const auto size = [&](const char* key) { return coordinate_of(member(json, key), key); };
    layer.has_tiles = true;
    layer.chunks.push_back({{0, 0, size("__cWid"), size("__cHei")}, tile_ids(list_at(json, "intGridCsv"))});
    const auto values = std::make_shared<Tileset>();
    for (const Json& value : list_at(names, member(json, "layerDefUid").dump().c_str())) {
        TileInfo& info = values->tiles[coordinate_of(member(value, "value"), "value")];
        info.type = text_at(value, "identifier");
        if (const std::string_view group = text_at(value, "group"); !group.empty())
            info.properties.emplace(lower_case(group), "true");
    }
    layer.values = {{0, "", values}};
}

EditorMap read_ldtk_layers(const Json& level, const Json& definitions) {
    EditorMap map{.is_ldtk = true};
    map.project_has = [&words = list_at(definitions, "words")](const std::string& word) {
        return is_entity_word(word, words);
    };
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
        if (type == "IntGrid") read_int_grid(json, member(definitions, "values"), layer);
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
    const Json definitions = needed_definitions(project);
    std::vector<LdtkLevel> levels;
    std::string all_names;
    std::size_t bytes = 0;
    LevelFinder finder(text);
    for (Json* level : levels_of(project)) {
        const std::string name(text_at(*level, "identifier"));
        const std::size_t level_line = finder.line_of(name);
        if (all_names.size() < 200) all_names += (all_names.empty() ? "" : ", ") + in_quotes(name);
        if (!wanted.empty() && lower_case(name) != lower_case(wanted)) continue;
        (*level)[definitions_key] = definitions;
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
        const Json& definitions = member(level, definitions_key);
        draw_editor_map(is_external ? read_ldtk_layers(external_level(source, draft), definitions)
                                    : read_ldtk_layers(level, definitions),
                        draft);
    } catch (const Error& error) {
        throw Error(concat("level ", in_quotes(text_at(level, "identifier")), ": ", error.what()));
    }
}

} // namespace karst
