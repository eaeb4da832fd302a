#include "engine/steps/notes.hpp"

namespace karst {

Notes::Place& Notes::edit_place(std::size_t number, const Level& level) {
    if (number >= places_.size()) places_.resize(number + 1);
    Place& place = places_[number];
    if (!std::exchange(place.exists, true)) {
        place.cells.reset(level.width(), level.height());
        place.stamps.clear();
    }
    return place;
}

void Notes::protect(const Level& level, Point cell) {
    if (kept_.empty()) protected_.reset(level.width(), level.height());
    protected_.set(cell);
    kept_.emplace_back(cell, level.tile_at(cell));
}

void Notes::remove_items(Level& level, Point cell) {
    std::erase_if(level.items, [cell](const Item& item) { return item.at == cell; });
    std::erase_if(placed_items, [cell](const PlacedItem& item) { return item.at == cell; });
}

void Notes::restore(Level& level) const {
    for (const auto& [cell, tile] : kept_)
        if (level.tile_at(cell) != tile) level.set_tile(cell, tile);
}

} // namespace karst
