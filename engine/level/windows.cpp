#include "engine/level/windows.hpp"

#include "engine/core/error.hpp"
#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"

namespace karst {
namespace {

void add_things(const Level& from, Point offset, Level& to) {
    for (const Item& item : from.items)
        if (to.floor().bounds().contains(item.at + offset)) to.items.push_back({item.kind, item.at + offset});
    for (const Mark stair : {Mark::entrance(), Mark::exit()})
        for (const Point at : stair == Mark::entrance() ? from.entrances : from.exits)
            if (to.floor().bounds().contains(at + offset)) to.add(at + offset, stair);
}

} // namespace

void add_cells(const Grid& from, Point from_corner, Grid& to, Point to_corner) {
    const Point offset = to_corner - from_corner;
    const Rect shared = overlap(to.bounds(), {-offset.x, -offset.y, from.width(), from.height()});
    if (shared.area() == 0) return;
    const int first = shared.x / 64;
    const int words = (shared.right() - 1) / 64 + 1 - first;
    const int shift = offset.x & 63;
    const Word first_cells = ~Word{0} << (shared.x & 63);
    const Word last_cells = ~Word{0} >> (-shared.right() & 63);
    for (int y = shared.y; y < shared.bottom(); ++y) {
        // A grid can be read a word beyond either end of a row. The masks take out what comes from there.
        const Word* source = from.row(y + offset.y) + first + (offset.x >> 6);
        const auto word = [=](int i) { return (source[i] >> shift) | (source[i + 1] << 1 << (63 - shift)); };
        Word* __restrict target = to.row(y) + first;
        target[0] |= word(0) & first_cells & (words == 1 ? last_cells : ~Word{0});
        for (int i = 1; i < words - 1; ++i) target[i] |= word(i);
        if (words > 1) target[words - 1] |= word(words - 1) & last_cells;
    }
}

void add_cells(const Level& from, Point from_corner, Level& to, Point to_corner) {
    add_cells(from.floor(), from_corner, to.edit_floor(), to_corner);
    for (const Tile tile : from.further_tiles())
        add_cells(from.plane_of(tile), from_corner, to.use_plane(tile), to_corner);
    add_things(from, from_corner - to_corner, to);
}

void copy_cells(const Level& from, Point from_corner, Level& to, Rect window) {
    const Rect part{window.x - from_corner.x, window.y - from_corner.y, window.width, window.height};
    to.reset(window.width, window.height);
    copy_window(to.edit_floor(), from.floor(), part);
    for (const Tile tile : from.further_tiles()) copy_window(to.use_plane(tile), from.plane_of(tile), part);
    add_things(from, from_corner - window.corner(), to);
}

Rect with_halo(Rect area, int reach, Rect world) {
    const Rect window = overlap(area.grown(reach), world);
    return {window.x - window.x % 32, window.y, window.width + window.x % 32, window.height};
}

void require_inside(Rect window, Rect world) {
    if (window.x < 0 || window.y < 0 || window.width < 1 || window.height < 1 ||
        window.width > world.width - window.x || window.height > world.height - window.y)
        throw Error(concat("a window of ", window.width, 'x', window.height, " at ", window.x, ',', window.y,
                           " does not lie within the world, which is ", world.width, 'x', world.height));
}

void require_level_size(Rect window) {
    if (std::max(window.width, window.height) > max_grid_side || window.area() > max_grid_cells)
        throw Error(concat("a window of ", window.width, 'x', window.height, " is too large: the limit is ",
                           max_grid_side, " a side and ", max_grid_cells, " cells"));
}

void sort_items(Level& level) {
    std::stable_sort(level.items.begin(), level.items.end(),
                     [](const Item& a, const Item& b) { return reads_before(a.at, b.at); });
}

} // namespace karst
