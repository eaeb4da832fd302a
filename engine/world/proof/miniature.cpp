#include "engine/world/proof/miniature.hpp"

#include "engine/core/disjoint_sets.hpp"

#include <numeric>

namespace karst {
namespace {

template <class Visit> void for_each_cell_round(Point cell, Visit visit) {
    for (const auto& steps : {directions, diagonals})
        for (const Point step : steps) visit(cell + step);
}

Rect joined_areas(Rect a, Rect b) {
    const Point corner{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {corner.x, corner.y, std::max(a.right(), b.right()) - corner.x, std::max(a.bottom(), b.bottom()) - corner.y};
}

} // namespace

std::vector<Point> Miniature::cells_to_ask(const Inventory& inventory) {
    std::vector<Point> cells;
    for (const Inventory::Cell& marked : inventory.marked)
        for_each_cell_round(marked.at, [&](Point cell) { cells.push_back(cell); });
    return cells;
}

Miniature::Miniature(const Inventory& inventory, const WorldZones& zones, const Rules& rules)
    : inventory_(inventory), zones_(zones), sorter_(rules) {
    for (const WorldZones::Zone& zone : zones.all()) {
        Rect place{0, 0, 1, 2};
        for (const auto& [kind, count] : keys_in(zone))
            place = {0, 0, std::max(place.width, 1 + count), place.height + 2};
        patches_.push_back({place, zone.first});
    }
    add_clusters();
    const std::optional<Point> size = pack();
    is_too_large_ = !size;
    if (!size) return;
    level_.set_legend(rules.legend);
    level_.reset(size->x, size->y);
    for (std::size_t zone = 0; zone < zones.all().size(); ++zone) draw_zone(zone);
    for (std::size_t number = 0; number < inventory.marked.size(); ++number) draw_marked(number);
    for (const Inventory::LooseItem& loose : inventory.loose_items)
        if (const std::optional<Point> cell = copy_of(loose.item.at)) level_.items.push_back({loose.item.kind, *cell});
}

/// Kinds with their numbers.
std::vector<std::pair<int, int>> Miniature::keys_in(const WorldZones::Zone& zone) const {
    std::vector<std::pair<int, int>> keys;
    for (int kind = 0; kind < std::ssize(zone.items); ++kind)
        if (const std::int64_t count = std::min(zone.items[kind], sorter_.uses_of(kind, inventory_.tile_counts));
            count > 0)
            keys.emplace_back(kind, static_cast<int>(std::min<std::int64_t>(count, max_grid_side)));
    return keys;
}

std::optional<std::size_t> Miniature::number_of(Point marked_cell) const {
    const std::vector<Inventory::Cell>& marked = inventory_.marked;
    const auto found = std::partition_point(marked.begin(), marked.end(),
                                            [&](Inventory::Cell cell) { return reads_before(cell.at, marked_cell); });
    if (found == marked.end() || found->at != marked_cell) return std::nullopt;
    return found - marked.begin();
}

void Miniature::add_clusters() {
    const std::vector<Inventory::Cell>& marked = inventory_.marked;
    std::vector<std::size_t> parent(marked.size());
    std::iota(parent.begin(), parent.end(), 0);
    for (std::size_t number = 0; number < marked.size(); ++number)
        for_each_cell_round(marked[number].at, [&](Point cell) {
            if (const std::optional<std::size_t> other = number_of(cell)) unite(parent.data(), number, *other);
        });
    for (std::size_t number = 0; number < marked.size(); ++number) {
        const std::size_t root = find_root(parent.data(), number);
        const Rect area = Rect{marked[number].at.x, marked[number].at.y, 1, 1}.grown(1);
        patch_of_.push_back(root == number ? static_cast<std::uint32_t>(patches_.size()) : patch_of_[root]);
        Patch& patch = root == number ? patches_.emplace_back(Patch{area, {}}) : patches_[patch_of_.back()];
        patch.place = joined_areas(patch.place, area);
        patch.origin = patch.place.corner();
    }
}

/// Puts the patches on shelves, the highest first, with wall between them. Returns the level's size.
std::optional<Point> Miniature::pack() {
    constexpr std::int64_t most_cells = 1 << 22;
    std::vector<Rect*> places;
    Point size{256, 1};
    for (Patch& patch : patches_) size.x = std::max(size.x, places.emplace_back(&patch.place)->width);
    std::stable_sort(places.begin(), places.end(), [](const Rect* a, const Rect* b) { return a->height > b->height; });
    Point next{};
    for (Rect* place : places) {
        if (next.x + place->width > size.x) next = {0, size.y + 1};
        *place = {next.x, next.y, place->width, place->height};
        next.x += place->width + 1;
        size.y = std::max(size.y, place->bottom());
        if (std::max(size.x, size.y) > max_grid_side || std::int64_t{size.x} * size.y > most_cells) return std::nullopt;
    }
    return size;
}

void Miniature::draw_zone(std::size_t zone) {
    const Rect place = patches_[zone].place;
    level_.edit_floor().fill({place.x, place.y, 1, place.height}, true);
    int y = place.y;
    for (const auto& [kind, count] : keys_in(zones_.all()[zone])) {
        y += 2;
        for (int x = 1; x <= count; ++x) level_.draw({place.x + x, y}, Mark::item(kind));
    }
}

void Miniature::draw_marked(std::size_t number) {
    const auto [at, tile] = inventory_.marked[number];
    const Patch& patch = patches_[patch_of_[number]];
    const Point shift = patch.place.corner() - patch.origin;
    level_.set_tile(at + shift, tile);
    for_each_cell_round(at, [&](Point cell) {
        const std::optional<std::size_t> zone = zones_.at(cell);
        if (!zone || level_.floor().at(cell + shift)) return;
        const auto is_drawn_plain = [&](Point step) {
            return level_.floor().has(cell + shift + step) && !number_of(cell + step);
        };
        if (std::none_of(directions.begin(), directions.end(), is_drawn_plain)) {
            passages_.push_back({cell + shift, patches_[*zone].place.corner()});
            passages_.push_back({patches_[*zone].place.corner(), cell + shift});
        }
        level_.edit_floor().set(cell + shift);
    });
}

std::optional<Point> Miniature::copy_of(Point cell) const {
    const std::optional<std::size_t> number = number_of(cell);
    if (!number) return std::nullopt;
    const Patch& patch = patches_[patch_of_[*number]];
    return cell - patch.origin + patch.place.corner();
}

Point Miniature::in_world(Point cell) const {
    const auto patch =
        std::find_if(patches_.begin(), patches_.end(), [cell](const Patch& one) { return one.place.contains(cell); });
    const bool is_zone = patch - patches_.begin() < std::ssize(zones_.all());
    return is_zone ? patch->origin : cell - patch->place.corner() + patch->origin;
}

} // namespace karst
