#include "engine/formats/read/editors/tileset.hpp"

#include <algorithm>

namespace karst {

void WangSet::add(std::uint32_t tile, const std::vector<double>& pattern) {
    const auto last = static_cast<double>(std::min<std::size_t>(terrains.size(), UINT8_MAX));
    Pattern entries{};
    if (tile >= without_flips / 2 || pattern.size() != entries.size()) return;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!(pattern[i] >= 0 && pattern[i] <= last)) return;
        entries[i] = static_cast<std::uint8_t>(pattern[i]);
    }
    tiles.emplace_back(tile, entries);
}

FoundTile find_tile(const std::vector<TilesetUse>& tilesets, std::uint32_t global_id) {
    const std::uint32_t id = global_id & without_flips;
    const auto after = std::upper_bound(tilesets.begin(), tilesets.end(), id,
                                        [](std::uint32_t tile, const TilesetUse& use) { return tile < use.first; });
    if (id == 0 || after == tilesets.begin()) return {};
    const TilesetUse& use = *std::prev(after);
    const auto found = use.set->tiles.find(id - use.first);
    return {use.set.get(), found == use.set->tiles.end() ? nullptr : &found->second};
}

Turn turn_of_flips(std::uint32_t tile) {
    const auto flipped = [tile](Point step) {
        if ((tile & swapped_axes) != 0) std::swap(step.x, step.y);
        return Point{(tile & flipped_x) != 0 ? -step.x : step.x, (tile & flipped_y) != 0 ? -step.y : step.y};
    };
    return {flipped({1, 0}), flipped({0, 1})};
}

} // namespace karst
