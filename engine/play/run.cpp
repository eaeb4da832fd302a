#include "engine/play/run.hpp"

#include "engine/level/windows.hpp"

namespace karst::play {

const FloorStack& FloorStack::alone() {
    static const FloorStack one_floor;
    return one_floor;
}

bool FloorStack::stack(const Level& last) {
    clear();
    int width = last.width();
    for (const Level& floor : *last.floors_above) {
        tops_.push_back(tops_.back() + floor.height() + 1);
        width = std::max(width, floor.width());
    }
    const int height = tops_.back() + last.height();
    if (height > max_grid_side || std::int64_t{width} * height > max_grid_cells) {
        clear();
        return false;
    }
    level_.set_legend(last.shared_legend());
    level_.reset(width, height);
    for (int floor = 0; floor < floors(); ++floor)
        add(floor + 1 < floors() ? (*last.floors_above)[floor] : last, {0, tops_[floor]});
    return true;
}

/// In the stack's legend, which gains it if need be. Nothing for a tile that has no room there.
std::optional<Mark> FloorStack::same_as(Mark mark, const Legend& legend) {
    if (&legend == &level_.legend()) return mark;
    const std::string& name = legend[mark].name;
    if (mark.kind == Mark::Kind::item) {
        if (!level_.legend().item_named(name)) level_.edit_legend().items.push_back(legend.items[mark.number]);
        return Mark::item(*level_.legend().item_named(name));
    }
    const std::optional<Mark> known = level_.legend().named(name);
    if (known && known->kind == Mark::Kind::tile) return known;
    if (level_.legend().tiles.size() > UINT8_MAX) return std::nullopt;
    level_.edit_legend().tiles.push_back(legend[mark.tile()]);
    return Mark::of(static_cast<Tile>(level_.legend().tiles.size() - 1));
}

// A tile without room in the legend becomes wall, which can reject a run but never pass one.
void FloorStack::add(const Level& floor, Point corner) {
    add_cells(floor.floor(), corner, level_.edit_floor(), {});
    for (const Tile tile : floor.further_tiles()) {
        floor.cells_of(Mark::of(tile), cells_);
        if (const std::optional<Mark> same = same_as(Mark::of(tile), floor.legend())) {
            add_cells(cells_, corner, level_.use_plane(same->tile()), {});
        } else {
            cells_.for_each_cell([&](Point cell) { level_.edit_floor().set(cell + corner, false); });
        }
    }
    for (const Item& item : floor.items) level_.add(item.at + corner, *same_as(Mark::item(item.kind), floor.legend()));
    for (const Point cell : floor.entrances) level_.add(cell + corner, Mark::entrance());
    for (const Point cell : floor.exits) level_.add(cell + corner, Mark::exit());
}

} // namespace karst::play
