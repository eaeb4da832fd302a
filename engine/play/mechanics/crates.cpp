// A crate is an item that the player pushes. A pit is a tile that one of them fills.

#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"

namespace karst {
namespace {

void read_pit(Fields& fields, TileKind& tile) {
    if (tile.has_rule())
        fields.refuse("filled_by", concat("a filled cell is plain, so it cannot have ", tile.properties[0].name));
    if (fields.has("walk") && tile.walk)
        fields.refuse("walk", "a tile with filled_by cannot be walked on until it is filled");
    tile.walk = false;
    tile.set("filled_by", fields.text("filled_by"));
}

void check_pit(Fields& fields, const TileKind& tile, const Legend& legend) {
    const std::optional<int> kind = legend.item_named(tile.text("filled_by"));
    if (!kind || !legend.items[*kind].flag("pushes"))
        fields.refuse("filled_by",
                      concat("there is no item ", in_quotes(tile.text("filled_by")), " with pushes = true"));
}

void compile_pit(const TileKind& tile, play::Rule& rule) {
    rule.filled_by = tile.text("filled_by");
    rule.on_filling = "fill";
}

/// Corners in the colour of what fills it.
void draw_pit(const TileKind& tile, const Legend& legend, const Pen& pen) {
    const std::optional<int> kind = legend.item_named(tile.text("filled_by"));
    const int size = pen.side / 4;
    for (const int y : {0, pen.side - size})
        for (const int x : {0, pen.side - size})
            pen.fill({x, y, size, size}, kind ? legend.drawn_colour_of_item(*kind) : pen.ink);
}

void read_crate(Fields& fields, ItemKind& item) {
    if (!fields.flag("pushes")) return;
    if (fields.has("blocks") && !item.blocks) fields.refuse("blocks", "an item that is pushed always blocks");
    item.blocks = true;
    item.set("pushes", true);
}

void compile_crate(const ItemKind& /*item*/, play::ItemRule& rule) { rule = {.is_pushed = true, .on_pushing = "push"}; }

/// A frame round it.
void draw_crate(const Pen& pen) {
    for (const int at : {0, pen.side - 1}) {
        pen.fill({0, at, pen.side, 1}, pen.ink);
        pen.fill({at, 0, 1, pen.side}, pen.ink);
    }
}

} // namespace

Mechanic crates_mechanic() {
    return {.keys = {{"filled_by", {}, "the pushed item that makes this unwalkable tile plain, and is then gone"}},
            .colours = {0x5a4630, 0x46505a},
            .read = read_pit,
            .compile = compile_pit,
            .draw = draw_pit,
            .check = check_pit,
            .items = {.keys = {{"pushes", false, "whether a straight step into it moves it one cell on"}},
                      .read = read_crate,
                      .compile = compile_crate,
                      .draw = draw_crate}};
}

} // namespace karst
