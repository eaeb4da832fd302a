#include "engine/level/legend.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

std::vector<Property> with_first(Property first, std::vector<Property> properties) {
    properties.insert(properties.begin(), std::move(first));
    return properties;
}

} // namespace

std::string_view Look::symbol() const { return first_character(symbols); }

const Property::Value* Look::find(std::string_view property) const {
    for (const Property& own : properties)
        if (own.name == property) return &own.value;
    return nullptr;
}

std::string_view Look::text(std::string_view property) const {
    const auto* value = std::get_if<std::string>(find(property));
    return value != nullptr ? *value : std::string_view();
}

bool Look::flag(std::string_view property) const {
    const bool* value = std::get_if<bool>(find(property));
    return value != nullptr && *value;
}

void Look::set(std::string_view property, Property::Value value) {
    auto own =
        std::find_if(properties.begin(), properties.end(), [&](const Property& p) { return p.name == property; });
    if (own == properties.end()) own = properties.insert(own, {std::string(property), false});
    own->value = std::move(value);
}

std::vector<Property> properties_of(const TileKind& tile) { return with_first({"walk", tile.walk}, tile.properties); }

std::vector<Property> properties_of(const ItemKind& item) {
    return with_first({"blocks", item.blocks}, item.properties);
}

const std::shared_ptr<const Legend>& Legend::built_in() {
    static const std::shared_ptr<const Legend> legend = std::make_shared<Legend>();
    return legend;
}

const Look& Legend::operator[](Mark mark) const {
    if (mark.kind == Mark::Kind::tile) return tiles[mark.number];
    if (mark.kind == Mark::Kind::item) return items[mark.number];
    if (mark.kind == Mark::Kind::stack) return stacks[mark.number];
    return mark.kind == Mark::Kind::entrance ? entrance : exit;
}

std::vector<Mark> Legend::marks() const {
    std::vector<Mark> all;
    all.reserve(tiles.size() + 2 + items.size());
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) all.push_back(Mark::of(static_cast<Tile>(tile)));
    all.insert(all.end(), {Mark::entrance(), Mark::exit()});
    for (std::size_t kind = 0; kind < items.size(); ++kind) all.push_back(Mark::item(static_cast<int>(kind)));
    return all;
}

namespace {

/// Routes and locks ask for each level, so most names are turned away by their length.
bool is_called(const Look& look, std::string_view name) {
    return look.name.size() == name.size() && (look.name == name || lower_case(look.name) == lower_case(name));
}

} // namespace

std::optional<Mark> Legend::named(std::string_view name) const {
    for (std::size_t tile = 0; tile < tiles.size(); ++tile)
        if (is_called(tiles[tile], name)) return Mark::of(static_cast<Tile>(tile));
    for (const Mark stair : {Mark::entrance(), Mark::exit()})
        if (is_called((*this)[stair], name)) return stair;
    const std::optional<int> kind = item_named(name);
    return kind ? std::optional(Mark::item(*kind)) : std::nullopt;
}

std::optional<int> Legend::item_named(std::string_view name) const {
    for (std::size_t kind = 0; kind < items.size(); ++kind)
        if (is_called(items[kind], name)) return static_cast<int>(kind);
    return std::nullopt;
}

std::optional<Mark> Legend::of_symbol(std::string_view character) const {
    if (!code_point(character)) return std::nullopt; // a stray byte would match inside a character
    for (const Mark mark : marks())
        if ((*this)[mark].symbols.find(character) != std::string::npos) return mark;
    for (std::size_t number = 0; number < stacks.size(); ++number)
        if (stacks[number].symbols == character) return Mark{Mark::Kind::stack, static_cast<std::uint16_t>(number)};
    return std::nullopt;
}

// After the wishes comes a sequence that jumps about the colour cube.
Colour Legend::unused_colour(const std::vector<Colour>& wishes) const {
    const auto is_free = [&](Colour colour) {
        const auto has_it = [colour](const Look& look) { return look.colour == colour; };
        return std::none_of(tiles.begin(), tiles.end(), has_it) && std::none_of(items.begin(), items.end(), has_it) &&
               !has_it(entrance) && !has_it(exit);
    };
    if (const auto wish = std::find_if(wishes.begin(), wishes.end(), is_free); wish != wishes.end()) return *wish;
    for (auto number = static_cast<Colour>(tiles.size() + items.size());; ++number)
        if (const Colour colour = number * 0x9e3779b1U >> 8; is_free(colour)) return colour;
}

Colour Legend::unused_item_colour() const {
    return unused_colour({0xe8a000, 0x8a4fd8, 0x1f6fe0, 0xe0509c, 0x00a0a0, 0xe06a10, 0x6b8e23, 0x5c5c70});
}

std::string Legend::unused_symbol(std::string_view wishes) const {
    const std::string all =
        concat(wishes, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ23456789!$&()*+/:=@^_|~");
    for (const std::string_view symbol : characters_of(all))
        if (!of_symbol(symbol)) return std::string(symbol);
    return "";
}

bool has_own_tiles(const Legend& legend) {
    const Legend& built_in = *Legend::built_in();
    return legend.tiles != built_in.tiles || legend.entrance != built_in.entrance || legend.exit != built_in.exit;
}

bool can_be_symbols(std::string_view text) {
    return !text.empty() && printable(text) == text && text.find_first_of("\t\n") == std::string_view::npos;
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && name.size() <= 40 && name[0] >= 'a' && name[0] <= 'z' &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
}

} // namespace karst
