#include "engine/play/ground.hpp"

#include <algorithm>

namespace karst::play {

void Ground::read(const Level& level, Movement movement) {
    level_ = &level;
    movement_ = movement;
    has_rules_ = has_blockers_ = false;
    for (const Item& item : level.items) {
        if (!level.blocks(item)) continue;
        if (!std::exchange(has_blockers_, true)) unblocked_ = level.floor();
        unblocked_.set(item.at, false);
    }
    for (const Tile tile : level.further_tiles())
        if (level.legend()[tile].has_rule()) add_rule(tile);
}

void Ground::add_rule(Tile tile) {
    const Legend& legend = level_->legend();
    level_->cells_of(Mark::of(tile), of_tile_);
    if (!of_tile_.first_from({})) return;
    if (!std::exchange(has_rules_, true)) {
        ruled_.reset(level_->width(), level_->height());
        key_kinds_ = 0;
        key_of_item_.assign(legend.items.size(), no_key);
        key_for_tile_.assign(legend.tiles.size(), no_key);
    }
    ruled_ |= of_tile_;
    if (legend[tile].needs.empty()) return;
    int never_found = no_key; // a map file may lack the kind altogether
    const std::optional<int> item = legend.item_named(legend[tile].needs);
    int& key = item ? key_of_item_[*item] : never_found;
    if (key == no_key) key = key_kinds_++;
    key_for_tile_[static_cast<std::size_t>(tile)] = key;
}

std::span<const Point> Ground::steps() const {
    static constexpr std::array<Point, 8> all{directions[0], directions[1], directions[2], directions[3],
                                              diagonals[0],  diagonals[1],  diagonals[2],  diagonals[3]};
    return {all.data(), movement_ == Movement::four_way ? directions.size() : all.size()};
}

} // namespace karst::play
