// Maps in JSON: an array of rows, or karst's own level. Tiled's maps are passed on.

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/level_document.hpp"
#include "engine/formats/own_formats.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/editors/tmj_reader.hpp"
#include "engine/formats/read/file_legend.hpp"
#include "engine/formats/read/json_values.hpp"

#include <algorithm>

namespace karst {
namespace {

void put_value(const Json& value, Point at, MapDraft& draft) {
    if (const auto number = whole_number_of(value)) {
        const Meaning meaning = draft.decoder().of_number(*number);
        return meaning ? draft.put(at, meaning, "") : draft.refuse_value(at, value.dump());
    }
    if (value.is_structured())
        throw Error("the rows hold arrays or objects, not cells; write several levels as JSON Lines, one a line");
    const auto* text = value.get_ptr<const std::string*>();
    if (text == nullptr || text->empty()) draft.refuse_value(at, value.dump());
    draft.put(at, draft.meaning_of(*text), *text);
}

void read_rows(const Json& rows, MapDraft& draft) {
    if (rows.empty()) throw Error("the map is empty");
    for (std::size_t y = 0; y < rows.size(); ++y)
        if (!(rows[0].is_string() ? rows[y].is_string() : rows[y].is_array()))
            throw Error(concat("expected rows that are all arrays or all strings, but row ", y + 1, " is of type ",
                               rows[y].type_name()));
    if (rows[0].is_string()) {
        std::vector<std::string_view> texts;
        for (const Json& row : rows) texts.emplace_back(row.get_ref<const std::string&>());
        return draw_rows(texts, false, draft);
    }
    draft.start(static_cast<std::int64_t>(rows[0].size()), static_cast<std::int64_t>(rows.size()));
    for (int y = 0; y < draft.level.height(); ++y) {
        const Json& row = rows[y];
        MapDraft::require_width(y, row.size(), draft.level.width());
        for (int x = 0; x < draft.level.width(); ++x) put_value(row[x], {x, y}, draft);
    }
}

Point point_of(const Json& pair, const char* key, const Level& level) {
    if (!pair.is_array() || pair.size() != 2) refuse_key(key, "[x, y]");
    const Point cell{coordinate_of(pair[0], key), coordinate_of(pair[1], key)};
    if (!level.floor().bounds().contains(cell)) refuse_key(key, "inside the map");
    return cell;
}

Point point_at(const Json& object, const char* key, const Level& level) {
    return point_of(member(object, key), key, level);
}

/// The single key stands for the first of the list, so that a program which moves only that is understood.
void read_stairs(const Json& json, const char* key, const char* list_key, Mark stair, MapDraft& draft) {
    std::vector<Point> cells;
    for (const Json& pair : list_at(json, list_key)) cells.push_back(point_of(pair, list_key, draft.level));
    if (!member(json, key).is_null()) {
        const Point first = point_at(json, key, draft.level);
        if (cells.empty()) cells.push_back(first);
        if (std::find(cells.begin(), cells.end(), first) == cells.end()) cells[0] = first;
    }
    std::sort(cells.begin(), cells.end(), reads_before);
    for (const Point cell : cells) draft.add(cell, stair);
}

void read_features(const Json& json, MapDraft& draft) {
    Level& level = draft.level;
    for (const Json& room : list_at(json, "rooms")) {
        const auto at = [&](const char* key) { return coordinate_of(member(room, key), key); };
        const Rect area{at("x"), at("y"), at("width"), at("height")};
        if (std::min(area.x, area.y) < 0 || std::min(area.width, area.height) < 1 || area.right() > level.width() ||
            area.bottom() > level.height())
            refuse_key("rooms", "inside the map");
        level.rooms.push_back(area);
    }
    for (const Json& link : list_at(json, "links"))
        level.links.push_back({point_at(link, "from", level), point_at(link, "to", level),
                               coordinate_of(member(link, "length"), "length"), member(link, "loop") == true,
                               member(link, "blocked") == true});
}

void read_items(const Json& json, MapDraft& draft) {
    for (const Json& item : list_at(json, "items")) {
        const Json& blocks = member(item, "blocks");
        draft.add(point_at(item, "at", draft.level),
                  draft.item_kind(text_at(item, "name"), text_at(item, "letter"),
                                  blocks.is_null() ? std::nullopt : std::optional(blocks == true)));
    }
}

/// Other programs have a key "tiles" too, for other things.
bool has_tile_tables(const Json& json) {
    const Json& tiles = member(json, "tiles");
    return tiles.is_object() && !tiles.empty() &&
           std::all_of(tiles.begin(), tiles.end(), [](const Json& table) { return table.contains("symbol"); });
}

/// A level that has been edited since is judged afresh.
Fault unseen_fault(const Json& json, const Level& level) {
    for (const Json& failure : list_at(json, "failures"))
        for (std::size_t number = 0; number < fault_table.size(); ++number)
            if (const auto fault = static_cast<Fault>(number);
                !shows_in_cells(fault) && text_at(failure, "check") == fault_table[number].name)
                return text_at(json, "hash") == hash_text(level_hash(level)) ? fault : Fault::none;
    return Fault::none;
}

void read_level(const Json& json, MapDraft& draft) {
    const bool is_own = member(json, "format") == level_format;
    if (is_own && number_at(json, "version") > level_format_version)
        throw Error(concat("this karst reads levels up to version ", level_format_version));
    if (is_own || has_tile_tables(json)) draft.adopt(legend_from_json(json), is_own);
    read_rows(list_at(json, "rows"), draft);
    const Level& level = draft.level;
    if (number_at(json, "width", level.width()) != level.width() ||
        number_at(json, "height", level.height()) != level.height())
        throw Error(concat("the rows are ", level.width(), 'x', level.height(), ", unlike \"width\" and \"height\""));
    read_stairs(json, "entrance", "entrances", Mark::entrance(), draft);
    read_stairs(json, "exit", "exits", Mark::exit(), draft);
    if (is_own) read_features(json, draft);
    read_items(json, draft);
    if (is_own) draft.notes.fault = unseen_fault(json, level);
    if (const Json& seed = member(json, "seed"); seed.is_string() || seed.is_number_unsigned())
        draft.notes.seed =
            seed.is_string() ? parse_unsigned(seed.get_ref<const std::string&>()) : seed.get<std::uint64_t>();
    if (const Json& floor = member(json, "floor"); floor.is_number_unsigned() && floor <= max_coordinate)
        draft.notes.floor = floor.get<int>();
}

} // namespace

void parse_json_map(std::string_view text, MapDraft& draft) {
    const Json json = parse_map_json(text, draft.line);
    if (json.is_array()) return read_rows(json, draft);
    if (json.contains("rows") || member(json, "format") == level_format) return read_level(json, draft);
    if (json.contains("layers")) return draw_tiled_map(read_tmj(json), draft);
    if (json.contains("defs")) throw Error("this looks like an LDtk project; give --format ldtk");
    throw Error("expected an array of rows, a level with \"rows\", or a Tiled map with \"layers\"");
}

} // namespace karst
