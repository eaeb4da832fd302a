#include "engine/play/mechanic.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <bit>

namespace karst {
namespace {

/// The tiles that play as this one does, in the legend's order.
std::vector<Tile> tiles_like(const TileKind& kind, const Legend& legend) {
    std::vector<Tile> tiles;
    for (std::size_t number = built_in_tiles; number < legend.tiles.size(); ++number)
        if (legend.tiles[number].properties == kind.properties) tiles.push_back(static_cast<Tile>(number));
    return tiles;
}

/// `turned` is a copy of `original` with other properties. It is named after the first that differs, as in
/// "ledge_down". Its symbol is a letter only if no other is free, since `items` steps choose among those.
Tile add_turned(Legend& legend, const TileKind& original, TileKind turned) {
    constexpr std::size_t longest_stem = 30;
    const auto changed = std::mismatch(turned.properties.begin(), turned.properties.end(), original.properties.begin());
    const std::string stem = concat(original.name.substr(0, longest_stem), '_', turned.text(changed.first->name));
    turned.name = stem;
    for (int number = 2; legend.named(turned.name); ++number) turned.name = concat(stem, number);
    turned.symbols = legend.unused_symbol("^_[]{}()");
    turned.colour = legend.unused_colour({});
    turned.values.clear();
    if (legend.tiles.size() >= built_in_tiles + max_own_tiles || turned.symbols.empty())
        throw Error(concat("the tile ", in_quotes(original.name), " is turned, and there is no room for one more"));
    legend.tiles.push_back(std::move(turned));
    return static_cast<Tile>(legend.tiles.size() - 1);
}

/// A bit for each mechanic that governs the tile. Steps ask this again and again, so a key is looked for only among
/// those of its length.
std::uint32_t mechanics_of(const TileKind& tile) {
    static const auto keys_by_length = [] {
        std::array<std::vector<std::pair<std::string_view, std::uint32_t>>, 16> all;
        for (std::size_t number = 0; number < mechanics().size(); ++number)
            for (const Key& key : mechanics()[number].keys)
                all[key.name.size() % all.size()].emplace_back(key.name, 1U << number);
        return all;
    }();
    std::uint32_t found = 0;
    for (const Property& property : tile.properties)
        for (const auto& [key, mechanic] : keys_by_length[property.name.size() % keys_by_length.size()])
            if (key[0] == property.name[0] && key == property.name) found |= mechanic;
    return found;
}

} // namespace

bool Mechanic::governs(const TileKind& tile) const {
    return std::any_of(keys.begin(), keys.end(), [&](const Key& key) { return tile.find(key.name) != nullptr; });
}

bool Mechanic::governs(const ItemKind& item) const {
    return std::any_of(items.keys.begin(), items.keys.end(),
                       [&](const Key& key) { return item.find(key.name) != nullptr; });
}

const std::vector<Mechanic>& mechanics() {
#define KARST_ENTRY(name) name##_mechanic(),
    static const std::vector<Mechanic> all{KARST_MECHANICS(KARST_ENTRY)};
#undef KARST_ENTRY
    return all;
}

play::Rule rule_of(const TileKind& tile) {
    play::Rule rule{tile.name};
    for (std::uint32_t left = mechanics_of(tile); left != 0; left &= left - 1)
        mechanics()[std::countr_zero(left)].compile(tile, rule);
    return rule;
}

void draw_marks(const TileKind& tile, const Legend& legend, const Pen& pen) {
    for (const Mechanic& mechanic : mechanics())
        if (mechanic.governs(tile)) mechanic.draw(tile, legend, pen);
}

play::ItemRule rule_of(const ItemKind& item) {
    play::ItemRule rule;
    if (item.properties.empty()) return rule;
    for (const Mechanic& mechanic : mechanics())
        if (mechanic.governs(item)) mechanic.items.compile(item, rule);
    return rule;
}

void draw_marks(const ItemKind& item, const Pen& pen) {
    for (const Mechanic& mechanic : mechanics())
        if (mechanic.governs(item)) mechanic.items.draw(pen);
}

// A legend may have ledges and belts that play alike. The second that leads right then becomes the second that leads
// down.
Tile turned_tile(Legend& legend, Tile tile, Turn turn) {
    if (!legend[tile].has_rule()) return tile;
    const TileKind original = legend[tile];
    TileKind turned = original;
    for (const Mechanic& mechanic : mechanics())
        if (mechanic.turn != nullptr && mechanic.governs(original)) mechanic.turn(turned, turn);
    if (turned.properties == original.properties) return tile;
    const std::vector<Tile> before = tiles_like(original, legend);
    const std::vector<Tile> after = tiles_like(turned, legend);
    if (after.empty()) return add_turned(legend, original, std::move(turned));
    const auto rank = static_cast<std::size_t>(std::find(before.begin(), before.end(), tile) - before.begin());
    return after[std::min(rank, after.size() - 1)];
}

} // namespace karst
