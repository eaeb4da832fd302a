#include "engine/steps/notes.hpp"

namespace karst {
namespace {

/// One word of Level::cells_of(), perhaps with bits past the width.
Word cells_of_tile(const Level& level, Tile tile, std::size_t word) {
    const bool walk = level.legend()[tile].walk;
    Word own = tile == Tile::floor || tile == Tile::wall ? ~Word{0} : 0;
    Word others = 0;
    for (const Tile other : level.further_tiles()) {
        const Word cells = level.legend()[other].walk == walk ? level.plane_of(other).words()[word] : 0;
        own |= other == tile ? cells : 0;
        others |= other == tile ? 0 : cells;
    }
    return own & ~others & (level.floor().words()[word] ^ (walk ? 0 : ~Word{0}));
}

} // namespace

Notes::Place& Notes::edit_place(std::size_t number, const Level& level) {
    if (number >= places_.size()) places_.resize(number + 1);
    Place& place = places_[number];
    if (!std::exchange(place.exists, true)) {
        place.cells.reset(level.width(), level.height());
        place.stamps.clear();
    }
    return place;
}

const Grid& Notes::room_cells(const Level& level) {
    if (std::exchange(rooms_drawn_, level.rooms.size()) == level.rooms.size()) return room_cells_;
    room_cells_.reset(level.width(), level.height());
    for (const Rect room : level.rooms) room_cells_.fill(room, true);
    return room_cells_;
}

void Notes::protect(const Level& level, WordOfCells cells) {
    if (kept_.empty()) protected_.reset(level.width(), level.height());
    protected_.words()[cells.word] |= cells.bits;
    const Word floor = level.floor().words()[cells.word];
    const auto keep = [&](Tile tile, Word claimed) {
        const Word bits = cells.bits & claimed & (level.legend()[tile].walk ? floor : ~floor);
        if (bits != 0) kept_.push_back({{cells.word, bits}, tile});
        cells.bits ^= bits;
    };
    for (const Tile tile : level.further_tiles()) keep(tile, level.plane_of(tile).words()[cells.word]);
    for (const Tile tile : {Tile::floor, Tile::wall}) keep(tile, ~Word{0});
}

void Notes::remove_items(Level& level, Point cell) {
    std::erase_if(level.items, [cell](const Item& item) { return item.at == cell; });
    std::erase_if(placed_items, [cell](const PlacedItem& item) { return item.at == cell; });
}

void Notes::restore(Level& level) const {
    for (const auto& [cells, tile] : kept_)
        if (const Word changed = cells.bits & ~cells_of_tile(level, tile, cells.word))
            level.set_tile(WordOfCells{cells.word, changed}, tile);
}

} // namespace karst
