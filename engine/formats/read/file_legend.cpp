#include "engine/formats/read/file_legend.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/colours.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/json_values.hpp"
#include "engine/json/setting_json.hpp"
#include "engine/play/legend_tables.hpp"
#include "engine/play/stack_table.hpp"

#include "engine/play/terms.hpp"
#include <algorithm>
#include <utility>

namespace karst {
namespace {

/// The row's own first symbol if that is free, or else a free letter, preferably of its name.
std::optional<std::string> free_symbol_for(const Look& look, const Legend& legend) {
    const std::string wishes = concat(look.symbols.empty() ? "" : look.symbol(), look.name.substr(0, 8),
                                      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ23456789!$&()*+/:=@^_|~");
    for (const std::string_view symbol : characters_of(wishes))
        if (printable(symbol) == symbol && !trim(symbol).empty() && !legend.of_symbol(symbol))
            return std::string(symbol);
    return std::nullopt;
}

void add_tile(Legend& legend, TileKind tile) {
    const std::optional<std::string> symbol = free_symbol_for(tile, legend);
    if (!symbol || legend.tiles.size() == built_in_tiles + max_own_tiles)
        throw Error(concat("the file and the recipe have too many tiles together: the limit is ", max_own_tiles));
    tile.symbols = *symbol;
    legend.tiles.push_back(std::move(tile));
}

/// Tiles and stairs.
template <class AnyLegend, class Visit> void for_each_terrain_row(AnyLegend& legend, Visit visit) {
    for (auto& tile : legend.tiles) visit(tile);
    visit(legend.entrance);
    visit(legend.exit);
}

void remove_symbols(Look& look, std::string_view taken) {
    const std::string all = std::exchange(look.symbols, {});
    for (const std::string_view symbol : characters_of(all))
        if (taken.find(symbol) == std::string_view::npos) look.symbols += symbol;
}

void read_properties(const Json& json, ItemKind& item) {
    Json known = Json::object();
    const Keys keys = item_property_keys();
    for (const Key& key : keys)
        if (const auto value = json.find(key.name); value != json.end()) known[std::string(key.name)] = *value;
    if (known.empty()) return;
    const Setting table = setting_from_json(known, "\"item_kinds\"");
    Fields fields(table, "", item_keys());
    read_item_properties(fields, item);
}

/// Adds those of the file's stacks whose symbols are free.
void add_stacks(const Legend& file, Legend& joined) {
    for (Stack stack : file.stacks) {
        if (joined.of_symbol(stack.symbols)) continue;
        const auto namesake = [&](Mark mark) { return joined.named(file[mark].name).value_or(floor_mark); };
        const Mark tile = namesake(Mark::of(stack.tile));
        bool is_alike = tile.kind == Mark::Kind::tile;
        for (Mark& thing : stack.things) {
            const Mark::Kind kind = thing.kind;
            thing = namesake(thing);
            is_alike = is_alike && thing.kind == kind;
        }
        stack.tile = tile.tile();
        if (is_alike) joined.stacks.push_back(std::move(stack));
    }
}

} // namespace

Legend legend_from_json(const Json& json) {
    Legend legend;
    if (const Json& tiles = member(json, "tiles"); !tiles.is_null() && !tiles.empty()) {
        const Setting tables = setting_from_json(tiles, "\"tiles\"");
        legend = read_legend(&tables, nullptr);
    }
    for (const Json& kind : list_at(json, "item_kinds")) {
        require_room_for_item_kind(legend);
        const std::optional<Colour> colour = colour_of_code(text_at(kind, "colour"));
        const Look look{std::string(text_at(kind, "name")), std::string(text_at(kind, "letter")),
                        colour ? *colour : legend.unused_item_colour()};
        legend.items.push_back({look, member(kind, "blocks") == true});
        read_properties(kind, legend.items.back());
    }
    if (const Json& symbols = member(json, "symbols"); symbols.is_object()) {
        const Setting table = setting_from_json(symbols, "the file's legend");
        read_stacks(&table, legend);
    }
    if (const Json& play = member(json, "play"); !play.is_null())
        legend.terms = read_terms_table(setting_from_json(play, "\"play\""), legend);
    return legend;
}

Legend legend_from_text(std::string_view text) {
    try {
        return legend_from_json(parse_json(text));
    } catch (const Json::exception&) {
        throw Error("the legend that karst wrote into the file is no longer valid JSON");
    }
}

void add_item_kind(Legend& legend, ItemKind kind) {
    require_room_for_item_kind(legend);
    const bool may_find_one = legend.items.size() < 2 * max_item_kinds;
    kind.symbols = (may_find_one ? free_symbol_for(kind, legend) : std::nullopt).value_or("?");
    legend.items.push_back(std::move(kind));
}

Legend joined_legend(const Legend& recipe, const Legend& file) {
    Legend joined = has_own_tiles(recipe) ? recipe : file;
    joined.items = recipe.items;
    joined.terms = recipe.terms.are_default() ? file.terms : recipe.terms;
    joined.stacks.clear();
    add_stacks(recipe, joined);
    for (const TileKind& tile : file.tiles) {
        const auto is_namesake = [&](const TileKind& other) { return other.name == tile.name; };
        if (std::none_of(joined.tiles.begin(), joined.tiles.end(), is_namesake)) add_tile(joined, tile);
    }
    for (const ItemKind& kind : file.items)
        if (!recipe.item_named(kind.name)) add_item_kind(joined, kind);
    add_stacks(file, joined);
    return joined;
}

Legend with_symbols_of(const Legend& file, Legend joined) {
    std::string taken;
    for_each_terrain_row(file, [&](const Look& look) { taken += look.symbols; });
    for (const Stack& stack : file.stacks) taken += stack.symbols;
    std::erase_if(joined.stacks, [&](const Stack& stack) { return taken.find(stack.symbols) != std::string::npos; });
    for (ItemKind& kind : joined.items) remove_symbols(kind, taken);
    for_each_terrain_row(joined, [&](Look& look) {
        remove_symbols(look, taken);
        if (const std::optional<Mark> mark = file.named(look.name); mark && mark->kind != Mark::Kind::item)
            look.symbols.insert(0, file[*mark].symbols);
    });
    add_stacks(file, joined);
    return joined;
}

} // namespace karst
