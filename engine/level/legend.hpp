#pragma once
// What a level's cells can be and hold. One legend serves generating, judging, reading, drawing and exporting.

#include "engine/core/geometry.hpp"
#include "engine/level/terms.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace karst {

/// 0xRRGGBB
using Colour = std::uint32_t;

/// A row of Legend::tiles. A recipe's own tiles follow the three that are built in.
enum class Tile : std::uint8_t { floor, wall, rubble };
inline constexpr std::size_t built_in_tiles = 3;
inline constexpr std::size_t max_own_tiles = 64;
inline constexpr std::size_t max_item_kinds = 64; ///< in a recipe; a map file may bring more

/// A key of the legend that says how a tile or an item plays. The mechanics in play/ give it its meaning.
struct Property {
    using Value = std::variant<bool, std::int64_t, std::string>;

    std::string name;
    Value value;

    friend bool operator==(const Property&, const Property&) = default;
};

/// A tile, a kind of item or a stair: how files and pictures show it, and its properties.
struct Look {
    std::string name;
    std::string symbols{}; ///< characters in UTF-8, at least one. All are read, and the first is written
    Colour colour = 0;
    std::vector<std::string> values{}; ///< numbers, ranges, words or colours that mean it in other programs' maps
    std::vector<Property> properties{};

    [[nodiscard]] std::string_view symbol() const;
    /// Null if it lacks the property.
    [[nodiscard]] const Property::Value* find(std::string_view property) const;
    /// Empty, or false, if it lacks the property or that has another type.
    [[nodiscard]] std::string_view text(std::string_view property) const;
    [[nodiscard]] bool flag(std::string_view property) const;
    void set(std::string_view property, Property::Value value);

    friend bool operator==(const Look&, const Look&) = default;
};

struct TileKind : Look {
    bool walk = true;

    /// Whether play treats it otherwise than floor or wall. Only sights heed `see_through`.
    [[nodiscard]] bool has_rule() const { return properties.size() > (!walk && flag("see_through") ? 1U : 0U); }
    friend bool operator==(const TileKind&, const TileKind&) = default;
};

struct ItemKind : Look {
    bool blocks = false;

    friend bool operator==(const ItemKind&, const ItemKind&) = default;
};

/// All its properties, with `walk` or `blocks` first.
std::vector<Property> properties_of(const TileKind& tile);
std::vector<Property> properties_of(const ItemKind& item);

/// One entry of a legend: what a symbol in a drawing stands for.
struct Mark {
    enum class Kind : std::uint8_t { tile, item, entrance, exit, stack };

    Kind kind = Kind::tile;
    std::uint16_t number = 0; ///< of the tile, the kind of item or the stack

    static constexpr Mark of(Tile tile) { return {Kind::tile, static_cast<std::uint16_t>(tile)}; }
    static constexpr Mark item(int kind) { return {Kind::item, static_cast<std::uint16_t>(kind)}; }
    static constexpr Mark entrance() { return {Kind::entrance}; }
    static constexpr Mark exit() { return {Kind::exit}; }

    [[nodiscard]] Tile tile() const { return static_cast<Tile>(number); }
    friend bool operator==(Mark, Mark) = default;
};

/// One symbol for items and stairs on a tile, from a recipe's `symbols`. Only text and tables have such marks.
struct Stack : Look {
    Tile tile = Tile::floor;
    std::vector<Mark> things{};

    friend bool operator==(const Stack&, const Stack&) = default;
};

struct Legend {
    std::vector<TileKind> tiles{
        {{"floor", ".", 0xe6dcc3}}, {{"wall", "#", 0x23202b}, false}, {{"rubble", "%", 0x8a6a48}, false}};
    std::vector<ItemKind> items{};
    Look entrance{"entrance", "<", 0x14a050};
    Look exit{"exit", ">", 0xdc3232};
    std::vector<Stack> stacks{};
    Terms terms{}; ///< of the game that its levels are for, so that a level file is held to them too

    /// That of a recipe without tables.
    static const std::shared_ptr<const Legend>& built_in();

    [[nodiscard]] const TileKind& operator[](Tile tile) const { return tiles[static_cast<std::size_t>(tile)]; }
    [[nodiscard]] const Look& operator[](Mark mark) const;
    /// Tiles, stairs, then items; no stacks.
    [[nodiscard]] std::vector<Mark> marks() const;

    /// Names match in any letter case.
    [[nodiscard]] std::optional<Mark> named(std::string_view name) const;
    [[nodiscard]] std::optional<int> item_named(std::string_view name) const;
    /// `character` is one whole character.
    [[nodiscard]] std::optional<Mark> of_symbol(std::string_view character) const;

    /// A colour that nothing here has yet: the first such wish, if there is one.
    [[nodiscard]] Colour unused_colour(const std::vector<Colour>& wishes) const;
    [[nodiscard]] Colour unused_item_colour() const;
    /// Likewise for a symbol. Empty if all of ASCII's are taken.
    [[nodiscard]] std::string unused_symbol(std::string_view wishes) const;
    /// A file may bring thousands of kinds, and a picture has 256 colours. So later kinds share those of earlier ones.
    [[nodiscard]] Colour drawn_colour_of_item(std::size_t kind) const {
        return items[kind % (2 * max_item_kinds)].colour;
    }

    friend bool operator==(const Legend&, const Legend&) = default;
};

/// Whether a recipe's [tile] tables add to the built-in legend or change it.
bool has_own_tiles(const Legend& legend);

/// Whether a text has no control characters, which a terminal would obey.
bool can_be_symbols(std::string_view text);

/// Whether a text can be a key of a table and part of a metric's name.
bool is_plain_name(std::string_view name);

} // namespace karst
