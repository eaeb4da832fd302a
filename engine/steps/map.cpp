#include "engine/steps/map.hpp"

#include "engine/core/error.hpp"
#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/level/rows.hpp"

#include "engine/play/mechanic.hpp"
#include <algorithm>

namespace karst {
namespace {

std::string joined_words(const Fields& fields, std::string_view key) {
    std::string joined;
    for (const std::string& word : fields.words(key)) joined += (joined.empty() ? "" : ",") + word;
    return joined;
}

/// `needs = "key", spends = true`
std::string rule_keys_of(const Look& tile) {
    std::string keys;
    for (const Property& property : tile.properties) {
        if (property.value == Property::Value(false)) continue;
        Setting table;
        table.put(property.name, std::visit([](const auto& value) { return Setting{value}; }, property.value));
        keys += concat(keys.empty() ? "" : ", ", printable(trim(to_toml(table))));
    }
    return keys;
}

/// Throws Error if the map would play otherwise without the tiles and items that `legend` lacks.
void require_same_play(const Level& file, const Legend& legend) {
    const auto refuse = [](std::string_view table, const std::string& name, const std::string& keys) {
        throw Error(concat("the map holds the ", table, ' ', in_quotes(name), ", which the recipe lacks; add [", table,
                           '.', printable(name), ']', keys.empty() ? "" : " with ", keys));
    };
    std::vector<std::string> keys;
    Grid cells;
    for (const Tile tile : file.further_tiles()) {
        const TileKind& kind = file.legend()[tile];
        file.cells_of(Mark::of(tile), cells);
        if (!kind.has_rule() || !has_any(cells)) continue;
        const std::optional<Mark> mark = legend.named(kind.name);
        if (!mark || mark->kind != Mark::Kind::tile) refuse("tile", kind.name, rule_keys_of(kind));
        for (const std::string_view name : {rule_of(kind).needs, rule_of(kind).leads_to})
            keys.push_back(lower_case(name));
    }
    for (const Item& item : file.items) {
        const ItemKind& kind = file.legend().items[item.kind];
        if (legend.item_named(kind.name)) continue;
        if (kind.blocks) refuse("item", kind.name, kind.properties.empty() ? "blocks = true" : rule_keys_of(kind));
        if (std::count(keys.begin(), keys.end(), lower_case(kind.name)) > 0) refuse("item", kind.name, "");
    }
}

/// A file may bring tiles and items of its own. Those that the recipe does not name become wall or floor, or go.
Level in_recipe_terms(const Level& file, const std::shared_ptr<const Legend>& legend) {
    require_same_play(file, *legend);
    Level map;
    map.set_legend(legend);
    map.reset(file.width(), file.height());
    map.edit_floor() = file.floor();
    Grid cells;
    for (const Tile tile : file.further_tiles()) {
        const std::optional<Mark> mark = legend->named(file.legend()[tile].name);
        file.cells_of(Mark::of(tile), cells);
        if (mark && mark->kind == Mark::Kind::tile) map.set_tile(cells, mark->tile());
    }
    for (const Item& item : file.items)
        if (const std::optional<int> kind = legend->item_named(file.legend().items[item.kind].name))
            map.items.push_back({*kind, item.at});
    map.entrances = file.entrances;
    map.exits = file.exits;
    return map;
}

/// The reader of an editor's map makes tiles for its fences and for the recipe's ledges that it has turned. The recipe
/// takes those on.
void adopt_made_tiles(const Level& file, StepReading& reading) {
    Legend& legend = *reading.legend;
    for (const Tile tile : file.further_tiles()) {
        TileKind kind = file.legend()[tile];
        const auto is_origin = [&](const TileKind& own) {
            return own.has_rule() && kind.name.starts_with(own.name + '_');
        };
        const bool is_made =
            rule_of(kind).fences.any() || std::any_of(legend.tiles.begin(), legend.tiles.end(), is_origin);
        if (!kind.has_rule() || !is_made || legend.named(kind.name)) continue;
        kind.symbols = legend.unused_symbol(kind.symbol());
        kind.values.clear();
        if (kind.symbols.empty() || legend.tiles.size() >= built_in_tiles + max_own_tiles) continue;
        legend.tiles.push_back(std::move(kind));
        reading.has_tiles_of_maps = true;
    }
}

/// `adopter` may be null.
Level load_in_recipe_terms(const Fields& fields, const std::string& file, const RecipeOptions& options,
                           const std::shared_ptr<const Legend>& legend, StepReading* adopter) {
    if (!options.load_map) fields.refuse("file", "files cannot be read here; give the map as rows");
    const MapRequest request{file,   joined_words(fields, "layer"), joined_words(fields, "wall"),
                             legend, joined_words(fields, "floor"), joined_words(fields, "level")};
    try {
        const Level map = options.load_map(request);
        if (adopter != nullptr) adopt_made_tiles(map, *adopter);
        return in_recipe_terms(map, legend);
    } catch (const Error& error) {
        fields.refuse("file", error.what());
    }
}

Level load_map(const Fields& fields, StepReading& reading) {
    for (const std::string_view key : {"file", "layer", "level", "wall", "floor"}) fields.refuse_both(key, "rows");
    if (fields.has("file"))
        return load_in_recipe_terms(fields, joined_words(fields, "file"), reading.options, reading.legend, &reading);
    if (!fields.has("rows")) fields.refuse("rows", "a map needs rows or file");
    const std::vector<std::string> rows = fields.rows("rows", *fields.find("rows"));
    try {
        return level_from_rows(rows, reading.legend);
    } catch (const Error& error) {
        fields.refuse("rows", error.what());
    }
}

void read_put(const Fields& fields, Level& map) {
    constexpr std::string_view form = R"(expected a list such as [["key", 3, 1]], with names of items or stairs)";
    if (!fields.has("put")) return;
    const auto* list = fields.find("put")->as<Setting::List>();
    if (list == nullptr) fields.refuse("put", form);
    for (const Setting& entry : *list) {
        const auto* parts = entry.as<Setting::List>();
        const auto* name = parts != nullptr && parts->size() == 3 ? parts->front().as<std::string>() : nullptr;
        const std::optional<Mark> mark = name != nullptr ? map.legend().named(*name) : std::nullopt;
        if (!mark || mark->kind == Mark::Kind::tile) fields.refuse("put", form);
        map.add(fields.point("put", {Setting::List(parts->begin() + 1, parts->end())}, map.floor().bounds()), *mark);
    }
}

/// Embeds the map as rows, and under `put` what does not stand alone on plain floor. Returns it as it will read back.
Level embed(Fields& fields, const Level& map) {
    Level drawn = map;
    drawn.set_stairs({}, {});
    drawn.items.clear();
    Grid free;
    map.cells_of(Mark::of(Tile::floor), free);
    Setting::List put;
    const auto place = [&](Point cell, Mark mark) {
        if (free.at(cell))
            drawn.add(cell, mark);
        else
            put.push_back({Setting::List{{map.legend()[mark].name}, {std::int64_t{cell.x}}, {std::int64_t{cell.y}}}});
        free.set(cell, false);
    };
    for (const Point cell : map.entrances) place(cell, Mark::entrance());
    for (const Point cell : map.exits) place(cell, Mark::exit());
    for (const Item& item : map.items) place(item.at, Mark::item(item.kind));
    fields.resolve_list("rows", marked_rows(drawn));
    if (!put.empty()) fields.resolve("put", {std::move(put)});

    Level sorted = map;
    std::sort(sorted.items.begin(), sorted.items.end(),
              [](const Item& a, const Item& b) { return a.at != b.at ? reads_before(a.at, b.at) : a.kind < b.kind; });
    return sorted;
}

Step read_map(Fields& fields, StepReading& reading) {
    if (reading.has_protected && !fields.has("floors"))
        fields.refuse("use", "a map would replace the protected stamp of an earlier step");
    Level map = load_map(fields, reading);
    read_put(fields, map);
    if (fields.has("file") && map.entrances == map.exits) map.set_stairs({}, {}); // left for a later step to place
    if (reading.size_is_open && reading.steps.empty()) {
        reading.width = map.width();
        reading.height = map.height();
    }
    if (map.width() != reading.width || map.height() != reading.height)
        fields.refuse(fields.has("file") ? "file" : "rows",
                      concat("the map is ", map.width(), 'x', map.height(), ", but width and height are ",
                             reading.width, 'x', reading.height));
    const bool leaves_floors = fields.has("floors"); // on which earlier stairs stay
    reading.has_entrance = !map.entrances.empty() || (leaves_floors && reading.has_entrance);
    reading.has_exit = !map.exits.empty() || (leaves_floors && reading.has_exit);
    const auto copy = [map = embed(fields, map)](StepContext& context) {
        context.level = map;
        context.notes.clear();
        for (const Item& item : map.items)
            if (!map.floor().at(item.at)) context.notes.items_drawn_in_rock.push_back(item.at);
        return Fault::none;
    };
    return {.apply = copy, .role = in_worlds::never(), .replaces_map = true};
}

} // namespace

Level load_map_file(const Fields& fields, const std::string& file, const RecipeOptions& options,
                    const std::shared_ptr<const Legend>& legend) {
    return load_in_recipe_terms(fields, file, options, legend, nullptr);
}

StepKind map_step() {
    return {"map",
            "Start from a given map",
            {{"rows", {}, "rows of # wall, . floor, % rubble, < entrance, > exit, and the recipe's own symbols"},
             {"file", {}, "instead of rows: a map file, relative to the recipe"},
             {"layer", {}, "which layers of a Tiled or LDtk map"},
             {"level", {}, "which level of an LDtk project"},
             {"wall", {}, "which characters, values or tiles of the file are wall"},
             {"floor", {}, "which are floor"},
             {"put", {}, R"(items and stairs on top of other things, such as [["key", 3, 1]])"}},
            read_map};
}

} // namespace karst
