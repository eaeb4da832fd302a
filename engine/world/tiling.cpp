#include "engine/world/tiling.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {

void Tiling::require_sound() const {
    if (std::min(width, height) < 1 || std::max(width, height) > max_world_side)
        throw Error(concat("a world has 1 to ", max_world_side, " cells a side, not ", width, 'x', height));
    if (side < 64 || side > max_tile_side || side % 64 != 0)
        throw Error(concat("a tile's side is a multiple of 64 up to ", max_tile_side, ", not ", side));
    if (std::int64_t{columns()} * rows() > max_world_tiles)
        throw Error(concat("a world has at most ", max_world_tiles, " tiles, and tiles of side ", side,
                           " are too small for ", width, 'x', height));
}

Rect Tiling::area(int tile) const {
    return overlap({tile % columns() * side, tile / columns() * side, side, side}, bounds());
}

std::string Tiling::describe(int tile) const {
    const Rect cells = area(tile);
    return concat("tile ", tile, " (", cells.width, 'x', cells.height, " cells at ", cells.x, ',', cells.y, ')');
}

void add_cells(const Grid& from, Point from_corner, Grid& to, Point to_corner) {
    const Point offset{to_corner.x - from_corner.x, to_corner.y - from_corner.y};
    const Rect shared = overlap(to.bounds(), {-offset.x, -offset.y, from.width(), from.height()});
    if (shared.area() == 0) return;
    const int first = shared.x / 64;
    const int last = (shared.right() - 1) / 64;
    const int shift = offset.x & 63;
    const Word last_cells = ~Word{0} >> (-shared.right() & 63);
    for (int y = shared.y; y < shared.bottom(); ++y) {
        const Word* source = from.row(y + offset.y);
        const auto word = [&, stride = from.stride()](int i) { return i >= 0 && i < stride ? source[i] : 0; };
        Word* target = to.row(y);
        for (int i = first, at = first + (offset.x >> 6); i <= last; ++i, ++at) {
            const Word cells = shift == 0 ? source[at] : (word(at) >> shift) | (word(at + 1) << (64 - shift));
            target[i] |= i == last ? cells & last_cells : cells;
        }
    }
}

} // namespace karst
