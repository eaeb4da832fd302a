// A pad puts whoever enters it somewhere else: a teleporter, a trapdoor, a forced arrival.

#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"
#include <algorithm>

namespace karst {
namespace {

void read_pad(Fields& fields, TileKind& tile) {
    const std::string text = fields.text("leads_to");
    if (trim(text).empty()) fields.refuse("leads_to", "expected the name of a tile, a stair or an item");
    tile.set("leads_to", std::string(trim(text)));
}

void check_pad(Fields& fields, const TileKind& tile, const Legend& legend) {
    const std::optional<Mark> mark = legend.named(tile.text("leads_to"));
    if (!mark) fields.refuse("leads_to", concat("there is no tile, stair or item ", in_quotes(tile.text("leads_to"))));
    if (mark->kind == Mark::Kind::item && legend.items[mark->number].blocks)
        fields.refuse("leads_to", concat(legend[*mark].name, " blocks, so nobody can arrive on it"));
    if (mark->kind == Mark::Kind::tile &&
        !(legend[mark->tile()].walk && rule_of(legend[mark->tile()]).takes_arrivals()))
        fields.refuse("leads_to", concat("nobody can arrive on ", legend[*mark].name,
                                         "; it must be walkable, and have none of needs, way and open_if"));
}

void compile_pad(const TileKind& tile, play::Rule& rule) {
    rule.leads_to = tile.text("leads_to");
    rule.on_leading = "enter";
}

/// A diamond.
void draw_pad(const TileKind& /*tile*/, const Legend& /*legend*/, const Pen& pen) {
    const int dot = std::max(1, pen.side / 8);
    const int half = (pen.side - dot) / 2;
    for (int along = 0; along <= half; ++along)
        for (const int x : {half - along, half + along})
            for (const int y : {along, 2 * half - along}) pen.fill({x, y, dot, dot}, pen.ink);
}

} // namespace

Mechanic pads_mechanic() {
    return {.keys = {{"leads_to", {}, "the tile, stair or item on some other cell of which entering puts the player"}},
            .colours = {0x35d0c5, 0xd77be8, 0x7fb3ff, 0xffb45c},
            .read = read_pad,
            .compile = compile_pad,
            .draw = draw_pad,
            .check = check_pad};
}

} // namespace karst
