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

void Notes::protect(const Level& level, Point cell, Tile tile) {
    if (kept_.empty()) protected_.reset(level.width(), level.height());
    protected_.set(cell);
    const Kept own{Word{1} << (cell.x & 63), static_cast<std::uint32_t>(cell.y * protected_.stride() + (cell.x >> 6)),
                   tile};
    for (auto other = kept_.rbegin(); other != kept_.rend() && other->word == own.word; ++other)
        if (other->tile == own.tile) {
            other->cells |= own.cells;
            return;
        }
    kept_.push_back(own);
}

void Notes::remove_items(Level& level, Point cell) {
    std::erase_if(level.items, [cell](const Item& item) { return item.at == cell; });
    std::erase_if(placed_items, [cell](const PlacedItem& item) { return item.at == cell; });
}

void Notes::restore(Level& level) const {
    const int stride = level.floor().stride();
    for (const Kept& kept : kept_)
        for (Word changed = kept.cells & ~cells_of_tile(level, kept.tile, kept.word); changed != 0;
             changed &= changed - 1) {
            const auto word = static_cast<int>(kept.word);
            level.set_tile(Point{word % stride * 64 + std::countr_zero(changed), word / stride}, kept.tile);
        }
}

} // namespace karst
