#include "engine/level/level.hpp"

#include "engine/core/busy_words.hpp"
#include "engine/core/hash.hpp"

#include <algorithm>
#include <bit>

namespace karst {
namespace {

bool has_plane(Tile tile) { return tile != Tile::floor && tile != Tile::wall; }

void insert_in_reading_order(std::vector<Point>& cells, Point cell) {
    const auto place = std::lower_bound(cells.begin(), cells.end(), cell, reads_before);
    if (place == cells.end() || *place != cell) cells.insert(place, cell);
}

} // namespace

void Level::reset(int width, int height) {
    floor_.reset(width, height);
    further_tiles_.clear();
    entrances.clear();
    exits.clear();
    items.clear();
    rooms.clear();
    links.clear();
    ways.clear();
    walk_start = walk_end = std::nullopt;
    floors_above.reset();
    has_floor_below = false;
}

Legend& Level::edit_legend() {
    if (legend_.use_count() > 1) legend_ = std::make_shared<Legend>(*legend_);
    return const_cast<Legend&>(*legend_); // no legend is made const: see set_legend()
}

Grid& Level::use_plane(Tile tile) {
    const auto place = std::lower_bound(further_tiles_.begin(), further_tiles_.end(), tile);
    if (place == further_tiles_.end() || *place != tile) {
        further_tiles_.insert(place, tile);
        planes_.resize(std::max(planes_.size(), static_cast<std::size_t>(tile) + 1));
        plane(tile).reset(width(), height());
    }
    return plane(tile);
}

Tile Level::tile_at(Point cell) const {
    const bool is_walkable = floor_.at(cell);
    for (const Tile tile : further_tiles_)
        if (plane_of(tile).at(cell) && legend()[tile].walk == is_walkable) return tile;
    return is_walkable ? Tile::floor : Tile::wall;
}

void Level::set_tile(WordOfCells cells, Tile tile) {
    ++tiles_set_;
    if (const Word changes = cells.bits & (floor().words()[cells.word] ^ (legend()[tile].walk ? ~Word{0} : 0)))
        floor_.words()[cells.word] ^= changes;
    for (const Tile other : further_tiles_) plane(other).words()[cells.word] &= ~cells.bits;
    if (has_plane(tile)) use_plane(tile).words()[cells.word] |= cells.bits;
}

void Level::set_tile(const Grid& cells, Tile tile) {
    if (has_plane(tile)) use_plane(tile);
    const bool walk = legend()[tile].walk;
    for_each_busy_stretch(cells, [&](const BusyStretch& stretch) {
        const Word* const from = stretch.in(cells);
        const auto write = [&](Grid& grid, bool value) {
            Word* const to = stretch.in(grid);
            stretch.combine(value ? kernels::Combine::add : kernels::Combine::drop, to, to, from);
        };
        const Word* const old = stretch.in(floor());
        Word any = 0;
        Word changes = 0;
        stretch.for_each([&, flip = walk ? ~Word{0} : 0](std::size_t i) {
            any |= from[i];
            changes |= from[i] & (old[i] ^ flip);
        });
        if (any == 0) return;
        ++tiles_set_;
        if (changes != 0) write(floor_, walk);
        for (const Tile other : further_tiles_) write(plane(other), other == tile);
    });
}

void Level::set_rock(Point cell, Tile tile) {
    for (const Tile other : further_tiles_)
        if (!legend()[other].walk) plane(other).set(cell, false);
    if (has_plane(tile)) use_plane(tile).set(cell);
}

void Level::clear_tiles(Rect area) {
    for (const Tile tile : further_tiles_) plane(tile).fill(area, false);
}

void Level::drop_buried_tiles() {
    for (const Tile tile : further_tiles_)
        if (legend()[tile].walk) plane(tile) &= floor_;
}

void Level::drop_buried_items() {
    std::erase_if(items, [this](const Item& item) { return !floor_.at(item.at); });
}

void Level::cells_of(Mark mark, Grid& cells) const {
    const Tile tile = mark.tile();
    if (mark.kind != Mark::Kind::tile) {
        cells.reset(width(), height());
        if (mark.kind != Mark::Kind::item)
            for (const Point stair : mark == Mark::entrance() ? entrances : exits) cells.set(stair);
        for (const Item& item : items)
            if (Mark::item(item.kind) == mark) cells.set(item.at);
    } else if (!has_plane(tile)) {
        cells = floor_;
        if (tile == Tile::wall) cells.invert();
        for (const Tile other : further_tiles_)
            if (legend()[other].walk == legend()[tile].walk) cells -= plane_of(other);
    } else if (std::binary_search(further_tiles_.begin(), further_tiles_.end(), tile)) {
        cells = plane_of(tile);
        legend()[tile].walk ? cells &= floor_ : cells -= floor_;
    } else {
        cells.reset(width(), height());
    }
}

void Level::add(Point cell, Mark mark) {
    switch (mark.kind) {
    case Mark::Kind::stack:
        set_tile(cell, legend().stacks[mark.number].tile);
        for (const Mark thing : legend().stacks[mark.number].things) add(cell, thing);
        return;
    case Mark::Kind::tile: return set_tile(cell, mark.tile());
    case Mark::Kind::item: return items.push_back({mark.number, cell});
    case Mark::Kind::entrance: return insert_in_reading_order(entrances, cell);
    case Mark::Kind::exit: return insert_in_reading_order(exits, cell);
    }
}

void Level::draw(Point cell, Mark mark) {
    if (mark.kind != Mark::Kind::tile) set_tile(cell, Tile::floor);
    add(cell, mark);
}

void Level::set_stairs(std::optional<Point> entrance, std::optional<Point> exit) {
    entrances.clear();
    exits.clear();
    if (entrance) entrances.push_back(*entrance);
    if (exit) exits.push_back(*exit);
}

bool Level::has_blockers() const {
    return std::any_of(items.begin(), items.end(), [this](const Item& item) { return blocks(item); });
}

std::uint32_t Level::next_part() const {
    std::uint32_t next = 0;
    for (const Link& link : links) next = std::max({next, link.parts[0] + 1, link.parts[1] + 1});
    return next;
}

bool Terms::can_play(const Level& level) const {
    return !level.entrances.empty() && (!level.exits.empty() || !needs_exit);
}

std::uint64_t level_hash(const Level& level) {
    static_assert(std::endian::native == std::endian::little, "hashes and files take words as little-endian bytes");
    constexpr std::int32_t further_entrance = -1000;
    constexpr std::int32_t further_exit = -1001;
    std::vector<std::int32_t> marks{level.width(), level.height()};
    const auto add = [&marks](std::int32_t what, Point cell) { marks.insert(marks.end(), {what, cell.x, cell.y}); };
    for (const auto& stair : {level.entrance(), level.exit()}) {
        const Point cell = stair.value_or(Point{-1, -1});
        marks.insert(marks.end(), {cell.x, cell.y});
    }
    Grid cells;
    for (const Tile tile : level.further_tiles()) {
        level.cells_of(Mark::of(tile), cells);
        cells.for_each_cell([&](Point cell) { add(1 - static_cast<std::int32_t>(tile), cell); });
    }
    for (const Item& item : level.items) add(item.kind, item.at);
    for (std::size_t i = 1; i < level.entrances.size(); ++i) add(further_entrance, level.entrances[i]);
    for (std::size_t i = 1; i < level.exits.size(); ++i) add(further_exit, level.exits[i]);
    const std::uint64_t marks_hash = hash_bytes(marks.data(), marks.size() * sizeof marks[0]);
    return hash_bytes(level.floor().words(), level.floor().word_count() * sizeof(Word), marks_hash);
}

} // namespace karst
