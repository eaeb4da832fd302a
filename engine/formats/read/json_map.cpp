// Maps in JSON: an array of rows, or karst's own level. Tiled's maps are passed on.

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/level_document.hpp"
#include "engine/formats/own_formats.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/editors/tmj_reader.hpp"
#include "engine/formats/read/file_legend.hpp"
#include "engine/formats/read/flat_json.hpp"
#include "engine/formats/read/json_values.hpp"

#include <algorithm>

namespace karst {
namespace {

void put_value(const FlatValue& value, Point at, MapDraft& draft) {
    if (const auto number = whole_number_of(value)) {
        const Meaning meaning = draft.decoder().of_number(*number);
        return meaning ? draft.put(at, meaning, "") : draft.refuse_value(at, value.tree().dump());
    }
    if (value.is_array() || value.is_object())
        throw Error("the rows hold arrays or objects, not cells; write several levels as JSON Lines, one a line");
    if (!value.is_string() || value.text().empty()) draft.refuse_value(at, value.tree().dump());
    draft.put(at, draft.meaning_of(value.text()), value.text());
}

void read_rows(const FlatValue& rows, MapDraft& draft) {
    if (rows.size() == 0) throw Error("the map is empty");
    const FlatValue& first = *rows.begin();
    std::vector<std::string_view> texts;
    texts.reserve(rows.size());
    for (const FlatValue& row : rows) {
        texts.push_back(row.text());
        if (!(first.is_string() ? row.is_string() : row.is_array()))
            throw Error(concat("expected rows that are all arrays or all strings, but row ", texts.size(),
                               " is of type ", row.tree().type_name()));
    }
    if (first.is_string()) return draw_rows(texts, false, draft);
    draft.start(static_cast<std::int64_t>(first.size()), static_cast<std::int64_t>(rows.size()));
    int y = 0;
    for (const FlatValue& row : rows) {
        MapDraft::require_width(y, row.size(), draft.level.width());
        int x = 0;
        for (const FlatValue& value : row) put_value(value, {x++, y}, draft);
        ++y;
    }
}

Point point_of(const FlatValue& pair, const char* key, const Level& level) {
    if (!pair.is_array() || pair.size() != 2) refuse_key(key, "[x, y]");
    const Point cell{coordinate_of(*pair.begin(), key), coordinate_of(*++pair.begin(), key)};
    if (!level.floor().bounds().contains(cell)) refuse_key(key, "inside the map");
    return cell;
}

Point point_at(const FlatValue& object, const char* key, const Level& level) {
    return point_of(member(object, key), key, level);
}

/// The single key stands for the first of the list, so that a program which moves only that is understood.
void read_stairs(const FlatValue& json, const char* key, const char* list_key, Mark stair, MapDraft& draft) {
    std::vector<Point> cells;
    for (const FlatValue& pair : list_at(json, list_key)) cells.push_back(point_of(pair, list_key, draft.level));
    if (!member(json, key).is_null()) {
        const Point first = point_at(json, key, draft.level);
        if (cells.empty()) cells.push_back(first);
        if (std::find(cells.begin(), cells.end(), first) == cells.end()) cells[0] = first;
    }
    std::sort(cells.begin(), cells.end(), reads_before);
    for (const Point cell : cells) draft.add(cell, stair);
}

void read_features(const FlatValue& json, MapDraft& draft) {
    Level& level = draft.level;
    for (const FlatValue& room : list_at(json, "rooms")) {
        const auto at = [&](const char* key) { return coordinate_of(member(room, key), key); };
        const Rect area{at("x"), at("y"), at("width"), at("height")};
        if (std::min(area.x, area.y) < 0 || std::min(area.width, area.height) < 1 || area.right() > level.width() ||
            area.bottom() > level.height())
            refuse_key("rooms", "inside the map");
        level.rooms.push_back(area);
    }
    for (const FlatValue& link : list_at(json, "links"))
        level.links.push_back({point_at(link, "from", level), point_at(link, "to", level),
                               coordinate_of(member(link, "length"), "length"), member(link, "loop").is_true(),
                               member(link, "blocked").is_true()});
}

void read_items(const FlatValue& json, MapDraft& draft) {
    for (const FlatValue& item : list_at(json, "items")) {
        const FlatValue& blocks = member(item, "blocks");
        draft.add(point_at(item, "at", draft.level),
                  draft.item_kind(text_at(item, "name"), text_at(item, "letter"),
                                  blocks.is_null() ? std::nullopt : std::optional(blocks.is_true())));
    }
}

/// Other programs have a key "tiles" too, for other things.
bool has_tile_tables(const FlatValue& json) {
    const FlatValue& tiles = member(json, "tiles");
    for (const FlatValue& table : tiles)
        if (table.find("symbol") == nullptr) return false;
    return tiles.is_object() && tiles.size() > 0;
}

void adopt_legend(const FlatValue& json, bool is_own, MapDraft& draft) {
    constexpr std::array keys{"tiles", "item_kinds", "symbols", "play"};
    std::string source = is_own ? "own" : "other";
    for (const char* key : keys) {
        const FlatValue& value = member(json, key);
        source.append(value.is_string() ? "\n\"" : "\n").append(value.text());
    }
    if (draft.adopt_again(source)) return;
    Json tables;
    for (const char* key : keys) tables[key] = member(json, key).tree();
    if (!is_own) tables.erase("play");
    draft.adopt(legend_from_json(tables), is_own, std::move(source));
}

/// A level that has been edited since is judged afresh.
Fault unseen_fault(const FlatValue& json, const Level& level) {
    for (const FlatValue& failure : list_at(json, "failures"))
        for (std::size_t number = 0; number < fault_table.size(); ++number)
            if (const auto fault = static_cast<Fault>(number);
                !shows_in_cells(fault) && text_at(failure, "check") == fault_table[number].name)
                return text_at(json, "hash") == hash_text(level_hash(level)) ? fault : Fault::none;
    return Fault::none;
}

bool is_own_level(const FlatValue& json) { return member(json, "format").text() == level_format; }

void read_level(const FlatValue& json, MapDraft& draft) {
    const bool is_own = is_own_level(json);
    if (is_own && number_at(json, "version") > level_format_version)
        throw Error(concat("this karst reads levels up to version ", level_format_version));
    if (is_own || has_tile_tables(json)) adopt_legend(json, is_own, draft);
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
    draft.notes.seed = parse_unsigned(member(json, "seed").text());
    if (const FlatValue& stage = member(json, "stage"); stage.is_string()) draft.notes.stage = stage.text();
    if (const FlatValue& floor = member(json, "floor"); floor.is_number())
        if (const auto number = parse_unsigned(floor.text()); number && *number <= max_coordinate)
            draft.notes.floor = static_cast<int>(*number);
}

} // namespace

void parse_json_map(std::string_view text, MapDraft& draft) {
    {
        const FlatJson document(text, draft.line);
        const FlatValue& json = document.root();
        if (json.is_array()) return read_rows(json, draft);
        if (json.find("rows") != nullptr || is_own_level(json)) return read_level(json, draft);
    }
    const Json json = parse_map_json(text, draft.line);
    if (json.contains("layers")) return draw_tiled_map(read_tmj(json), draft);
    if (json.contains("defs")) throw Error("this looks like an LDtk project; give --format ldtk");
    throw Error("expected an array of rows, a level with \"rows\", or a Tiled map with \"layers\"");
}

} // namespace karst
