// Water, a chasm or a window stops a player and not a sight. Play takes it for a wall.

#include "engine/play/mechanic.hpp"

namespace karst {
namespace {

void read_window(Fields& fields, TileKind& tile) {
    const bool is_clear = fields.flag("see_through");
    if (tile.walk && !is_clear) fields.refuse("see_through", "a tile that can be walked on never stops a sight");
    if (!tile.walk && is_clear) tile.set("see_through", true);
}

} // namespace

Mechanic windows_mechanic() {
    return {.keys = {{"see_through", false, "whether a sight passes it, although it cannot be walked on"}},
            .colours = {0x3d7fc4, 0x6fb7d6, 0x2f6b45, 0x6f6a80},
            .read = read_window,
            .compile = [](const TileKind& /*tile*/, play::Rule& /*rule*/) {},
            .draw = [](const TileKind& /*tile*/, const Legend& /*legend*/, const Pen& /*pen*/) {}};
}

} // namespace karst
