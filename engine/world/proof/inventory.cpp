#include "engine/world/proof/inventory.hpp"

#include "engine/core/shifts.hpp"
#include "engine/play/mechanic.hpp"
#include "engine/sweep/pipeline.hpp"

namespace karst {
namespace {

/// Clockwise from above, so that every second is a straight step.
constexpr std::array<Point, 8> ring{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// Whether the passable cells round a key are all free and form one arc with a straight step in it. Then the key lies
/// in nobody's way, and can be fetched from the zone round it at any time.
bool lies_aside(Point key, const Grid& passable, const Grid& free) {
    if (!free.bounds().grown(-1).contains(key)) return false;
    int arcs = 0;
    bool has_straight = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const bool is_free = free.at(key + ring[i]);
        if (!is_free && passable.at(key + ring[i])) return false;
        arcs += is_free && !free.at(key + ring[(i + 1) % ring.size()]) ? 1 : 0;
        has_straight = has_straight || (is_free && i % 2 == 0);
    }
    return arcs <= 1 && has_straight;
}

struct InventoryWorker {
    WorldSource::Reader read;
    CellSorter sorter;
    Grid cells{};

    void list(const WorldPart& part, const Rules& rules, const Backend& backend, Inventory& found) {
        const Level& level = part.cells;
        found = {};
        for (std::size_t tile = 0; tile < rules.legend->tiles.size(); ++tile) {
            level.cells_of(Mark::of(static_cast<Tile>(tile)), cells);
            found.tile_counts.push_back(backend.count(cells));
        }
        sorter.sort(level);
        found.passable_cells = backend.count(sorter.passable());
        found.has_obstacles = sorter.has_obstacles();
        found.is_too_long = std::cmp_greater(backend.count(sorter.marked()), Inventory::most_listed);
        if (found.is_too_long) return;
        sorter.marked().for_each_cell(
            [&](Point cell) { found.marked.push_back({cell + part.corner, level.tile_at(cell)}); });
        for (const Item& item : level.items) {
            if (sorter.plain_cell_to_get(item, level) || found.loose_items.size() > Inventory::most_listed) continue;
            Inventory::LooseItem loose{{item.kind, item.at + part.corner}, {}};
            play::for_each_cell_to_get(item, level, rules.movement,
                                       [&](Point cell) { loose.got_from.push_back(cell + part.corner); });
            found.loose_items.push_back(std::move(loose));
        }
    }
};

void add_part(const Inventory& part, Inventory& whole) {
    for (std::size_t tile = 0; tile < part.tile_counts.size(); ++tile)
        whole.tile_counts[tile] += part.tile_counts[tile];
    whole.passable_cells += part.passable_cells;
    whole.has_obstacles = whole.has_obstacles || part.has_obstacles;
    whole.is_too_long = whole.is_too_long || part.is_too_long ||
                        whole.marked.size() + part.marked.size() > Inventory::most_listed ||
                        whole.loose_items.size() + part.loose_items.size() > Inventory::most_listed;
    if (whole.is_too_long) return;
    whole.marked.insert(whole.marked.end(), part.marked.begin(), part.marked.end());
    whole.loose_items.insert(whole.loose_items.end(), part.loose_items.begin(), part.loose_items.end());
}

} // namespace

CellSorter::CellSorter(const Rules& rules)
    : movement_(rules.movement), marks_tile_(rules.legend->tiles.size()), locks_of_(rules.legend->items.size()) {
    const Legend& legend = *rules.legend;
    const auto note_name = [&](std::string_view name) {
        if (const std::optional<Mark> mark = name.empty() ? std::nullopt : legend.named(name)) named_.push_back(*mark);
    };
    for (const std::string& name : rules.terms.starts_on) note_name(name);
    for (std::size_t tile = 0; tile < legend.tiles.size(); ++tile) {
        if (!legend.tiles[tile].has_rule()) continue;
        const play::Rule rule = rule_of(legend.tiles[tile]);
        knows_obstacles_ = knows_obstacles_ || legend.tiles[tile].walk;
        marks_tile_[tile] = !rule.is_plain() || !rule.flips.empty();
        note_name(rule.leads_to);
        if (const std::optional<int> key = legend.item_named(rule.needs); key && !legend.items[*key].blocks)
            locks_of_[*key].push_back(static_cast<Tile>(tile));
    }
    for (const Mark mark : named_)
        if (mark.kind == Mark::Kind::tile && mark != Mark::of(Tile::floor)) marks_tile_[mark.number] = true;
    knows_obstacles_ =
        knows_obstacles_ || !named_.empty() ||
        std::any_of(legend.items.begin(), legend.items.end(), [](const auto& item) { return item.blocks; });
}

bool CellSorter::is_named(Mark mark) const { return std::find(named_.begin(), named_.end(), mark) != named_.end(); }

// One more than there are locks is never used up.
std::int64_t CellSorter::uses_of(int kind, const std::vector<std::int64_t>& tile_counts) const {
    std::int64_t locks = 0;
    for (const Tile tile : locks_of_[kind]) locks += tile_counts[static_cast<std::size_t>(tile)];
    return locks > 0 ? locks + 1 : 0;
}

void CellSorter::mark_keys_in_the_way(const Level& level) {
    spare_ = passable_;
    spare_ -= marked_;
    for (const Item& item : level.items)
        if (!locks_of_[item.kind].empty()) spare_.set(item.at, false);
    for (const Item& item : level.items)
        if (!locks_of_[item.kind].empty() && !lies_aside(item.at, passable_, spare_)) marked_.set(item.at);
}

void CellSorter::sort(const Level& level) {
    play::find_passable(level, passable_);
    marked_.reset(level.width(), level.height());
    for (std::size_t tile = 0; tile < marks_tile_.size(); ++tile) {
        if (!marks_tile_[tile]) continue;
        level.cells_of(Mark::of(static_cast<Tile>(tile)), spare_);
        marked_ |= spare_;
    }
    has_obstacles_ = has_any(marked_) || !(passable_ == level.floor());
    for (const auto* stairs : {&level.entrances, &level.exits})
        for (const Point stair : *stairs) marked_.set(stair);
    for (const Item& item : level.items)
        if (is_named(Mark::item(item.kind))) marked_.set(item.at);
    mark_keys_in_the_way(level);
    marked_ &= passable_;
    plain_ = passable_;
    plain_ -= marked_;
}

std::optional<Point> CellSorter::plain_cell_to_get(const Item& item, const Level& level) const {
    std::optional<Point> found;
    play::for_each_cell_to_get(item, level, movement_, [&](Point cell) {
        if (!found && plain_.has(cell)) found = cell;
    });
    return found;
}

Inventory take_inventory(const WorldSource& world, const Rules& rules, int threads, const Backend& backend) {
    const Tiling& tiling = world.head.tiling;
    Inventory whole;
    whole.tile_counts.resize(rules.legend->tiles.size());
    run_in_order<Inventory>(
        0, tiling.count(), threads,
        [&] { return std::make_unique<InventoryWorker>(InventoryWorker{world.new_reader(), CellSorter(rules)}); },
        [&](InventoryWorker& worker, int tile, Inventory& part) {
            backend.heed_stop();
            worker.list(worker.read(tile, tiling.area(tile)), rules, backend, part);
        },
        [&](int /*tile*/, const Inventory& part) { add_part(part, whole); });
    std::sort(whole.marked.begin(), whole.marked.end(), [](auto a, auto b) { return reads_before(a.at, b.at); });
    std::sort(whole.loose_items.begin(), whole.loose_items.end(),
              [](const auto& a, const auto& b) { return reads_before(a.item.at, b.item.at); });
    return whole;
}

} // namespace karst
