#pragma once
// What a mechanic is. Each has a file in mechanics/, with its keys in the legend, its rule, its words and its mark.

#include "engine/level/legend.hpp"
#include "engine/play/rule.hpp"
#include "engine/settings/fields.hpp"

#include <functional>

namespace karst {

/// Draws in the square of one cell. Pixels count from its top left.
struct Pen {
    int side;   ///< of the square, at least 6
    Colour ink; ///< stands out on the tile
    std::function<void(Rect, Colour)> fill;
};

/// All that the program knows of a mechanic. Its functions are called for the tiles that have one of its keys.
struct Mechanic {
    Keys keys;
    std::vector<Colour> colours; ///< for its tiles, where the legend gives none
    /// Turns its keys of a [tile.NAME] table into properties, or refuses them.
    void (*read)(Fields&, TileKind&);
    /// Says what the tile does to a player.
    void (*compile)(const TileKind&, play::Rule&);
    /// Marks the tile in pictures. The centre must keep the tile's colour, by which pictures are read.
    void (*draw)(const TileKind&, const Legend&, const Pen&);
    /// Optional: refuses keys that do not suit the rest of the finished legend.
    void (*check)(Fields&, const TileKind&, const Legend&) = nullptr;
    /// Optional: changes the properties that have a direction.
    void (*turn)(TileKind&, Turn) = nullptr;

    /// Optional: the same for [item.NAME] tables.
    struct ForItems {
        Keys keys{};
        void (*read)(Fields&, ItemKind&) = nullptr;
        void (*compile)(const ItemKind&, play::ItemRule&) = nullptr;
        void (*draw)(const Pen&) = nullptr;
    };
    ForItems items{};

    [[nodiscard]] bool governs(const TileKind& tile) const;
    [[nodiscard]] bool governs(const ItemKind& item) const;
};

/// The file mechanics/NAME.cpp defines NAME_mechanic().
// clang-format off
#define KARST_MECHANICS(X) \
    X(locks) \
    X(ledges) \
    X(fences) \
    X(switches) \
    X(pads) \
    X(crates) \
    X(footing) \
    X(windows)
// clang-format on

#define KARST_DECLARE(name) Mechanic name##_mechanic();
KARST_MECHANICS(KARST_DECLARE)
#undef KARST_DECLARE

const std::vector<Mechanic>& mechanics();

/// What all mechanics together make of a tile, which must outlive the result.
play::Rule rule_of(const TileKind& tile);
void draw_marks(const TileKind& tile, const Legend& legend, const Pen& pen);
play::ItemRule rule_of(const ItemKind& item);
void draw_marks(const ItemKind& item, const Pen& pen);

/// The tile that stands for `tile` in a drawing that is turned or mirrored. Most tiles stay themselves. If the legend
/// lacks the turned one, it gains it. Throws Error if it is full.
Tile turned_tile(Legend& legend, Tile tile, Turn turn);

} // namespace karst
