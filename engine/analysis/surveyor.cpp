#include "engine/analysis/surveyor.hpp"

#include <algorithm>

namespace karst {
namespace {

Point probe(const Grid& region) { return region.first_from(region.bounds().centre()).value_or(Point{}); }

} // namespace

const Regions& Surveyor::label(const Grid& floor) {
    regions_.label(floor, joins_corners(movement_), backend_);
    return regions_;
}

std::int64_t Surveyor::open_cells(Level& level) const {
    if (!level.found.open_cells) level.found.open_cells = backend_.count(level.floor());
    return *level.found.open_cells;
}

std::int64_t Surveyor::regions(Level& level) {
    if (!level.found.regions) level.found.regions = label(level.floor()).count();
    return *level.found.regions;
}

// On a small map a search by rings costs less than any pass over single runs or cells.
bool Surveyor::searches_are_cheap(const Level& level) const {
    constexpr int max_extent = 640;
    return level.width() + level.height() <= max_extent && movement_ == Movement::four_way;
}

// Floods regions in the order in which a scan from the centre meets them, so each flood starts at its region's probe
// and doubles as the first search for the stairs. It is done once one region outweighs all that is left, which in a
// cave is usually at once. Ties and crumbled maps are left to labelling.
bool Surveyor::find_largest_by_floods(Level& level) {
    constexpr int max_floods = 6;
    if (!searches_are_cheap(level)) return false;

    std::int64_t left = open_cells(level);
    const Grid* rest = &level.floor();
    Farthest far_end;
    largest_.area = 0;
    for (int floods = 1; floods <= max_floods; ++floods) {
        const Farthest found = flood(level, probe(*rest), &flooded_);
        const std::int64_t area = backend_.count(flooded_);
        if (area == largest_.area) return false;
        const bool is_best = area > largest_.area;
        if (is_best) {
            largest_.cells.swap(flooded_);
            largest_.area = area;
            far_end = found;
        }
        left -= area;
        if (left == 0) level.found.regions = floods;
        if (largest_.area > left) {
            level.found.from_probe = far_end;
            return true;
        }
        unflooded_.reshape(level.width(), level.height());
        std::transform(rest->words(), rest->words() + rest->word_count(), (is_best ? largest_.cells : flooded_).words(),
                       unflooded_.words(), std::bit_xor<>{});
        rest = &unflooded_;
    }
    return false;
}

Surveyor::Largest& Surveyor::largest_region(Level& level) {
    if (level.found.regions == 1) {
        largest_.cells = level.floor();
        largest_.area = open_cells(level);
    } else if (!find_largest_by_floods(level)) {
        const Regions& regions = label(level.floor());
        const std::uint32_t largest = regions.largest();
        level.found.regions = regions.count();
        largest_.cells = level.floor();
        largest_.area = regions.area(largest);
        if (regions.count() > 1)
            regions.keep_only(largest_.cells, [largest](std::uint32_t region) { return region == largest; });
    }
    return largest_;
}

Farthest Surveyor::from_probe(Level& level) {
    if (level.found.from_probe) return *level.found.from_probe;
    const Grid& region = largest_region(level).cells;
    if (!level.found.from_probe) level.found.from_probe = flood(level, probe(region));
    return *level.found.from_probe;
}

std::optional<int> Surveyor::exit_distance(Level& level) {
    const auto& entrance = level.entrance();
    const auto& exit = level.exit();
    if (!level.found.exit_distance && entrance && exit)
        level.found.exit_distance = searcher_.distance(level, *entrance, *exit, movement_, backend_);
    return level.found.exit_distance;
}

// The first few cells are searched for one by one. Past that, the distances to all cells cost less.
std::optional<std::int64_t> Surveyor::detour(Level& level, Point cell) {
    const std::optional<int> direct = exit_distance(level);
    if (!direct) return std::nullopt;
    const Point entrance = *level.entrance();
    const Point exit = *level.exit();
    int& searched = level.found.detours_searched;
    for (int i = 0; i < searched; ++i)
        if (detours_[i].first == cell) return detours_[i].second;
    if (searches_are_cheap(level) && searched < std::ssize(detours_)) {
        const std::optional<int> there = searcher_.distance(level, entrance, cell, movement_, backend_);
        if (!there) return std::nullopt;
        detours_[searched] = {cell, *there + *searcher_.distance(level, exit, cell, movement_, backend_) - *direct};
        return detours_[searched++].second;
    }
    if (!std::exchange(level.found.has_stair_fields, true)) {
        from_entrance_.measure(level.floor(), entrance, movement_);
        from_exit_.measure(level.floor(), exit, movement_);
    }
    if (from_entrance_.at(cell) < 0) return std::nullopt;
    return std::int64_t{from_entrance_.at(cell)} + from_exit_.at(cell) - *direct;
}

} // namespace karst
