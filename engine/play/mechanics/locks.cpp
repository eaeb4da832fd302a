// A lock is a tile that needs an item. A door only asks for it, and a gate spends it.

#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"

namespace karst {
namespace {

void read_lock_keys(Fields& fields, TileKind& tile) {
    const std::string needs = fields.has("needs") ? fields.text("needs") : "";
    const bool is_by_cell = fields.has("spends") && fields.find("spends")->as<std::string>() != nullptr;
    if (is_by_cell && lower_case(fields.text("spends")) != "cell")
        fields.refuse("spends", R"(expected true, false or "cell")");
    const bool spends = is_by_cell || fields.flag("spends");
    if (spends && needs.empty()) fields.refuse("spends", "has no effect without needs");
    if (needs.empty()) return;
    tile.set("needs", needs);
    tile.set("spends", is_by_cell ? Property::Value(std::string("cell")) : spends);
}

void check_lock(Fields& fields, const TileKind& tile, const Legend& legend) {
    const std::string_view needs = tile.text("needs");
    const std::optional<int> key = legend.item_named(needs);
    if (!key) fields.refuse("needs", concat("there is no item ", in_quotes(needs), "; add a table [item.NAME] for it"));
    if (legend.items[*key].blocks)
        fields.refuse("needs", concat(in_quotes(needs), " blocks, so it cannot be picked up"));
}

void compile_lock(const TileKind& tile, play::Rule& rule) {
    rule.needs = tile.text("needs");
    using enum play::Rule::Spends;
    rule.spends = tile.flag("spends") ? once : tile.text("spends") == "cell" ? each_cell : never;
    rule.on_taking = "take";
    rule.on_opening = "open";
}

/// A frame in the colour of the key.
void draw_lock(const TileKind& tile, const Legend& legend, const Pen& pen) {
    const std::optional<int> key = legend.item_named(tile.text("needs"));
    if (!key) return;
    const int thickness = pen.side / 6;
    for (const int at : {0, pen.side - thickness}) {
        pen.fill({0, at, pen.side, thickness}, legend.drawn_colour_of_item(*key));
        pen.fill({at, 0, thickness, pen.side}, legend.drawn_colour_of_item(*key));
    }
}

} // namespace

Mechanic locks_mechanic() {
    return {
        .keys = {{"needs", {}, "the item without which it cannot be entered"},
                 {"spends", false,
                  R"(whether entering uses that item up, and opens the lock for good; "cell" for each cell alone)"}},
        .colours = {0xa8327d, 0x5b3fb0, 0x0f7d86, 0xb3541e},
        .read = read_lock_keys,
        .compile = compile_lock,
        .draw = draw_lock,
        .check = check_lock};
}

} // namespace karst
