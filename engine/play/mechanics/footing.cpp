// What matters from the side: ladders, ropes and platforms hold a player, and a tile that kills holds nobody.

#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {
namespace {

using Footing = play::Rule::Footing;

constexpr std::array<std::string_view, 3> footing_names{"ladder", "rope", "platform"};

Footing footing_of(const TileKind& tile) {
    const auto name = std::find(footing_names.begin(), footing_names.end(), tile.text("footing"));
    return name != footing_names.end() ? static_cast<Footing>(name - footing_names.begin() + 1) : Footing::none;
}

void read_footing(Fields& fields, TileKind& tile) {
    if (fields.has("footing"))
        tile.set("footing",
                 std::string(footing_names[fields.choice("footing", {footing_names.begin(), footing_names.end()})]));
    if (!fields.flag("kills")) return;
    if (tile.has_rule())
        fields.refuse("kills", "such a tile is never entered, so it cannot have " + tile.properties[0].name);
    tile.set("kills", true);
}

void compile_footing(const TileKind& tile, play::Rule& rule) {
    rule.footing = footing_of(tile);
    rule.kills = tile.flag("kills");
}

/// Rails with rungs, a line, a plank, or teeth.
void draw_footing(const TileKind& tile, const Legend& /*legend*/, const Pen& pen) {
    const int thin = std::max(1, pen.side / 8);
    const Footing footing = footing_of(tile);
    if (footing == Footing::ladder) {
        for (const int x : {0, pen.side - thin}) pen.fill({x, 0, thin, pen.side}, pen.ink);
        for (const int y : {pen.side / 4 - thin / 2, pen.side - 1 - pen.side / 4 + thin / 2})
            pen.fill({0, y, pen.side, thin}, pen.ink);
    }
    if (footing == Footing::rope) pen.fill({0, pen.side / 4, pen.side, thin}, pen.ink);
    if (footing == Footing::platform) pen.fill({0, 0, pen.side, 2 * thin}, pen.ink);
    const int tooth = pen.side / 2;
    for (int x = 0; tile.flag("kills") && tile.walk && x < 2 * tooth; ++x) {
        const int height = 2 * std::min(x % tooth, tooth - 1 - x % tooth) + 2;
        pen.fill({x, pen.side - height, 1, height}, pen.ink);
    }
}

} // namespace

Mechanic footing_mechanic() {
    return {.keys = {{"footing", {}, R"("ladder", "rope" or "platform": how it holds a player seen from the side)"},
                     {"kills", false, "whether it is never entered, and holds nobody"}},
            .colours = {0xd9c08c, 0xe0b8a8, 0xcfc7a0, 0xc9cdb8},
            .read = read_footing,
            .compile = compile_footing,
            .draw = draw_footing};
}

} // namespace karst
