#include "engine/formats/read/editors/fences.hpp"

#include "engine/play/mechanics/fences.hpp"

namespace karst {

void Fences::add(Point from, Point step) {
    if (!bounds_.contains(from) || !bounds_.contains(from + step)) return;
    if (cut_[0].bounds() != bounds_)
        for (Grid& cells : cut_) cells.reset(bounds_.width, bounds_.height);
    cut_[step.y].set(from);
}

// Both cells get the fence, so that no diagonal step slips round the corner of one. A door or the like stays as it is
// if plain floor on the other side can take it.
void Fences::put_into(Level& level) const {
    if (cut_[0].bounds() != bounds_) return;
    const Level bare = level;
    std::map<std::pair<Tile, unsigned long>, Tile> fenced;
    bare.floor().for_each_cell([&](Point cell) {
        const Tile tile = bare.tile_at(cell);
        play::StepSet sides;
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Point step = directions[side];
            const Point beside = cell + step;
            sides[side] = bare.floor().has(beside) &&
                          cut_[step.y != 0 ? 1 : 0].at(step.x + step.y > 0 ? cell : beside) &&
                          (tile == Tile::floor || bare.tile_at(beside) != Tile::floor);
        }
        if (sides.none()) return;
        const auto [entry, is_new] = fenced.try_emplace({tile, sides.to_ulong()});
        if (is_new) entry->second = fenced_tile(level.edit_legend(), tile, sides);
        level.set_tile(cell, entry->second);
    });
}

} // namespace karst
