#include "engine/play/legend_tables.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include "engine/play/mechanic.hpp"
#include "engine/play/stack_table.hpp"
#include <algorithm>
#include <charconv>
#include <utility>

namespace karst {

namespace {

Keys look_keys_and(const Keys& own) {
    Keys keys{{"symbol", {}, "the characters that mean it in text; the first is written (a free letter of its name)"},
              {"values", {}, "the numbers, tile ids or colours that mean it in tables, pictures and editors' maps"},
              {"colour", {}, R"(in pictures, such as "#3d7fc4")"},
              {"color", {}, "the same as colour"}};
    keys.insert(keys.end(), own.begin(), own.end());
    return keys;
}

/// One of a mechanic's keys that the table has; empty if there is none.
std::string_view given_key(const Keys& keys, const Fields& fields) {
    for (const Key& key : keys)
        if (fields.has(key.name)) return key.name;
    return "";
}

std::vector<Colour> colours_to_suit(const TileKind& tile) {
    for (const Mechanic& mechanic : mechanics())
        if (mechanic.governs(tile)) return mechanic.colours;
    if (!tile.walk) return {0x3d7fc4, 0xd9541e, 0x2f6b45, 0x6f6a80};
    return {0xb9803c, 0xa9c47f, 0xd8c26a, 0xb7d3dd};
}

Colour read_colour(Fields& fields, std::string_view key) {
    const std::string text = fields.text(key);
    const std::string_view digits = trim(text).substr(trim(text).starts_with('#') ? 1 : 0);
    Colour colour = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, colour, 16).ptr != end)
        fields.refuse(key, concat(R"(expected a colour such as "#3d7fc4", not )", in_quotes(text)));
    return colour;
}

/// Reads each table into its row first. Symbols are settled afterwards, so that the order of the tables does not
/// matter.
class LegendReader {
public:
    Legend read(const Setting* tiles, const Setting* items, const Setting* symbols) {
        for (const auto& [name, table] : named_tables(tiles, "tile"))
            read_tile(name, {table, concat("tile.", name, '.'), tile_keys()});
        for (const auto& [name, table] : named_tables(items, "item"))
            read_item(name, {table, concat("item.", name, '.'), item_keys()});
        for (const auto& [mark, fields] : read_) refuse_shared(mark, fields);
        read_stacks(symbols, legend_);
        for (const auto& [mark, fields] : read_)
            if (look(mark).symbols.empty()) look(mark).symbols = free_symbol(look(mark).name, fields);
        return std::move(legend_);
    }

private:
    Look& look(Mark mark) { return const_cast<Look&>(std::as_const(legend_)[mark]); }

    void require_new_name(const std::string& name, const Fields& fields) const {
        if (!is_plain_name(name)) fields.refuse_table("a name is a letter and then up to 39 letters, digits, _ or -");
        if (legend_.named(name)) fields.refuse_table("a tile or a stair has this name already");
    }

    void read_tile(const std::string& name, Fields fields) {
        if (const std::optional<Mark> built_in = legend_.named(name)) {
            for (const Mechanic& mechanic : mechanics())
                if (const std::string_view key = given_key(mechanic.keys, fields); !key.empty())
                    fields.refuse(key, concat(name, " is built in; make a tile of your own for this"));
            const bool walk = built_in->kind != Mark::Kind::tile || legend_[built_in->tile()].walk;
            if (fields.has("walk") && fields.flag("walk") != walk)
                fields.refuse("walk", concat("cannot be changed for ", name));
            return read_look(*built_in, std::move(fields));
        }
        require_new_name(name, fields);
        if (legend_.tiles.size() == built_in_tiles + max_own_tiles)
            fields.refuse_table(concat("there may be at most ", max_own_tiles, " tiles"));
        TileKind tile{{name}, fields.flag("walk")};
        for (const Mechanic& mechanic : mechanics())
            if (!given_key(mechanic.keys, fields).empty()) mechanic.read(fields, tile);
        if (!tile.walk && tile.has_rule() && rule_of(tile).filled_by.empty() && !rule_of(tile).kills)
            fields.refuse("walk", concat("a tile with ", tile.properties[0].name, " must be walkable"));
        tile.colour = legend_.unused_colour(colours_to_suit(tile));
        legend_.tiles.push_back(std::move(tile));
        read_look(Mark::of(static_cast<Tile>(legend_.tiles.size() - 1)), std::move(fields));
    }

    void read_item(const std::string& name, Fields fields) {
        require_new_name(name, fields);
        if (legend_.items.size() == max_item_kinds)
            fields.refuse_table(concat("there may be at most ", max_item_kinds, " kinds of item"));
        legend_.items.push_back({{name, "", legend_.unused_item_colour()}, fields.flag("blocks")});
        read_item_properties(fields, legend_.items.back());
        read_look(Mark::item(static_cast<int>(legend_.items.size()) - 1), std::move(fields));
    }

    void read_look(Mark mark, Fields fields) {
        constexpr std::size_t max_symbol_bytes = 1024;
        constexpr std::size_t max_values = 4096;
        Look& row = look(mark);
        if (fields.has("symbol")) {
            row.symbols = fields.text("symbol");
            if (row.symbols.size() > max_symbol_bytes || !can_be_symbols(row.symbols))
                fields.refuse("symbol", "expected one or more printable characters");
        }
        row.values = fields.words("values");
        if (row.values.size() > max_values)
            fields.refuse("values", concat("there may be at most ", max_values, R"(; a range such as "3..9" is one)"));
        for (std::string& value : row.values) value = lower_case(trim(value));
        std::sort(row.values.begin(), row.values.end());
        fields.refuse_both("color", "colour");
        for (const std::string_view key : {"colour", "color"})
            if (fields.has(key)) row.colour = read_colour(fields, key);
        read_.emplace_back(mark, std::move(fields));
    }

    /// Of two tables that clash the later is blamed.
    void refuse_shared(Mark mark, const Fields& fields) {
        const auto place = [&](Mark of) {
            return std::find_if(read_.begin(), read_.end(), [of](const auto& entry) { return entry.first == of; });
        };
        for (const Mark other : legend_.marks()) {
            const bool answers_later = place(other) != read_.end() && place(other) >= place(mark);
            const Look& theirs = legend_[other];
            if (fields.has("symbol") && !(answers_later && place(other)->second.has("symbol")))
                for (const std::string_view symbol : characters_of(look(mark).symbols))
                    if (theirs.symbols.find(symbol) != std::string::npos)
                        fields.refuse("symbol", concat(in_quotes(symbol), " is already the symbol of ", theirs.name));
            for (const std::string& value : look(mark).values)
                if (!answers_later && std::binary_search(theirs.values.begin(), theirs.values.end(), value))
                    fields.refuse("values", concat(in_quotes(value), " is already a value of ", theirs.name));
        }
    }

    [[nodiscard]] std::string free_symbol(const std::string& name, const Fields& fields) const {
        std::string symbol = legend_.unused_symbol(name);
        if (symbol.empty()) fields.refuse("symbol", "no letter is free, so one must be given");
        return symbol;
    }

    Legend legend_;
    std::vector<std::pair<Mark, Fields>> read_;
};

Setting table_of(const Look& look) {
    Setting table;
    table.put("symbol", {look.symbols});
    if (!look.values.empty()) table.put("values", Fields::list_of(look.values));
    table.put("colour", {'#' + hash_text(look.colour).substr(10)});
    return table;
}

template <class Kind> Setting table_with_properties(const Kind& kind) {
    Setting table = table_of(kind);
    for (const Property& property : properties_of(kind))
        table.put(property.name, std::visit([](const auto& value) { return Setting{value}; }, property.value));
    return table;
}

} // namespace

Keys item_property_keys() {
    Keys keys;
    for (const Mechanic& mechanic : mechanics())
        keys.insert(keys.end(), mechanic.items.keys.begin(), mechanic.items.keys.end());
    return keys;
}

Keys item_keys() {
    Keys keys = item_property_keys();
    keys.insert(keys.begin(), {"blocks", false, "whether the item cannot be walked through"});
    return look_keys_and(keys);
}

void read_item_properties(Fields& fields, ItemKind& item) {
    for (const Mechanic& mechanic : mechanics())
        if (!given_key(mechanic.items.keys, fields).empty()) mechanic.items.read(fields, item);
}

Keys tile_keys() {
    Keys keys{{"walk", true, "whether it can be walked on"}};
    for (const Mechanic& mechanic : mechanics()) keys.insert(keys.end(), mechanic.keys.begin(), mechanic.keys.end());
    return look_keys_and(keys);
}

Legend read_legend(const Setting* tiles, const Setting* items, const Setting* symbols) {
    return LegendReader().read(tiles, items, symbols);
}

void check_legend(const Legend& legend, const Setting* tiles) {
    for (const auto& [name, table] : named_tables(tiles, "tile")) {
        Fields fields(table, concat("tile.", name, '.'), tile_keys());
        const Mark mark = *legend.named(name);
        for (const Mechanic& mechanic : mechanics())
            if (mechanic.check != nullptr && mark.kind == Mark::Kind::tile && mechanic.governs(legend[mark.tile()]))
                mechanic.check(fields, legend[mark.tile()], legend);
    }
}

Setting tile_tables(const Legend& legend) {
    const Legend& built_in = *Legend::built_in();
    Setting tables;
    for (const Mark mark : built_in.marks())
        if (legend[mark] != built_in[mark]) tables.put(legend[mark].name, table_of(legend[mark]));
    for (std::size_t number = built_in_tiles; number < legend.tiles.size(); ++number)
        tables.put(legend.tiles[number].name, table_with_properties(legend.tiles[number]));
    return tables;
}

Setting item_tables(const Legend& legend) {
    Setting tables;
    for (const ItemKind& item : legend.items) tables.put(item.name, table_with_properties(item));
    return tables;
}

} // namespace karst
