#include "engine/search/walkable.hpp"

#include "engine/search/solid_regions.hpp"

#include <algorithm>
#include <cassert>

namespace karst {
namespace {

Point probe(const Grid& region) { return region.first_from(region.bounds().centre()).value_or(Point{}); }

} // namespace

const Walkable::Answers Walkable::no_answers{};

Searched Walkable::ground() {
    backend_.heed_stop();
    known();
    return {*cells_, &board_};
}

std::int64_t Walkable::area() {
    std::optional<std::int64_t>& area = known().area;
    if (!area) area = backend_.count(*cells_);
    return *area;
}

const Regions& Walkable::regions(Areas areas) {
    if (Answers& answers = known(); !answers.has_regions || (areas == Areas::measured && !regions_.has_areas())) {
        regions_.label(*cells_, joins_corners(movement_), backend_, areas);
        answers.has_regions = true;
        answers.region_count = regions_.count();
    }
    return regions_;
}

// On a small map a search by rings costs less than any pass over single runs or cells.
bool Walkable::searches_are_cheap() const {
    constexpr int max_extent = 640;
    return cells_->width() + cells_->height() <= max_extent;
}

void Walkable::learn_from(const Grid& region) {
    if (backend_.count(region) == area())
        known().region_count = 1;
    else
        known().is_split = true;
}

// Labelling costs little where there are no cells.
std::int64_t Walkable::count_regions_beside(const Grid& region) {
    unflooded_ = *cells_;
    unflooded_ -= region;
    if (!joins_corners(movement_))
        if (const std::optional<std::int64_t> count = count_solid_regions(unflooded_)) return *count;
    regions_.label(unflooded_, joins_corners(movement_), backend_, Areas::spared);
    return regions_.count();
}

// Most levels are one region, which a flood shows for less than labelling costs.
std::int64_t Walkable::region_count() {
    Answers& answers = known();
    if (answers.region_count) return *answers.region_count;
    const Grid* flooded = answers.has_largest ? &largest_.cells : nullptr;
    if (flooded == nullptr && !answers.is_split && searches_are_cheap() && area() > 0 &&
        searcher_.quick_flood(ground(), probe(*cells_), movement_, backend_, &flooded_)) {
        learn_from(flooded_);
        flooded = &flooded_;
    }
    if (!answers.region_count)
        answers.region_count = flooded != nullptr ? 1 + count_regions_beside(*flooded) : regions(Areas::spared).count();
    return *answers.region_count;
}

const Grid& Walkable::region_of(Point cell) {
    if (known().region_count == 1) return *cells_;
    if (ring_field(0, cell, &region_) == nullptr) flood(cell, &region_); // the field often serves for distances next
    learn_from(region_);
    return region_;
}

std::optional<Farthest> Walkable::flood_for_largest(Point start) {
    if (searches_are_cheap()) return searcher_.flood(ground(), start, movement_, backend_, &flooded_);
    return searcher_.quick_flood(ground(), start, movement_, backend_, &flooded_);
}

// Floods regions in the order in which a scan from the centre meets them, so each flood starts at its region's probe
// and doubles as the first search for the stairs. It is done once one region outweighs all that is left, which in a
// cave is usually at once. Ties, crumbled maps and large mazes are left to labelling.
bool Walkable::find_largest_by_floods() {
    constexpr int max_floods = 6;
    std::int64_t left = area();
    const Grid* rest = cells_;
    Farthest far_end;
    largest_.area = 0;
    for (int floods = 1; floods <= max_floods; ++floods) {
        const std::optional<Farthest> found = flood_for_largest(probe(*rest));
        if (!found) return false;
        const std::int64_t flooded_area = backend_.count(flooded_);
        if (flooded_area == largest_.area) return false;
        const bool is_best = flooded_area > largest_.area;
        if (is_best) {
            largest_.cells.swap(flooded_);
            largest_.area = flooded_area;
            far_end = *found;
        }
        left -= flooded_area;
        known().is_split = floods > 1 || left > 0;
        if (left == 0) known().region_count = floods;
        if (largest_.area > left) {
            known().from_probe = far_end;
            return true;
        }
        if (4 * flooded_area < left && 64 * flooded_area > area() && flooded_area > 32) return false; // one of many
        unflooded_ = *rest;
        unflooded_ -= is_best ? largest_.cells : flooded_;
        rest = &unflooded_;
    }
    return false;
}

const Walkable::Region& Walkable::largest_region() {
    if (known().has_largest) return largest_;
    if (known().region_count == 1) {
        largest_.cells = *cells_;
        largest_.area = area();
    } else if (known().has_regions || !find_largest_by_floods()) {
        const std::uint32_t largest = regions().largest();
        largest_.area = regions_.area(largest);
        regions_.pick(*cells_, [largest](std::uint32_t region) { return region == largest; }, largest_.cells);
    }
    known().has_largest = true;
    return largest_;
}

Farthest Walkable::flood(Point start, Grid* region) {
    const Farthest found = searcher_.flood(ground(), start, movement_, backend_, region);
    remember({start, found.cell, found.distance});
    return found;
}

std::optional<Farthest> Walkable::farthest_among(Point start, const Grid& among) {
    RingField* const rings = ring_field(0, start);
    const std::optional<Farthest> found = rings != nullptr
                                              ? rings->farthest_among(among)
                                              : searcher_.farthest_among(ground(), start, among, movement_, backend_);
    if (found) remember({start, found->cell, found->distance});
    return found;
}

Farthest Walkable::from_probe() {
    if (known().from_probe) return *known().from_probe;
    const Grid& region = largest_region().cells; // which may find it on the way
    if (!known().from_probe) known().from_probe = flood(probe(region));
    return *known().from_probe;
}

const Walkable::Way* Walkable::known_way(Point from, Point to) {
    for (const Way& way : std::span(ways_).first(known().ways))
        if (way.from == from && way.to == to) return &way;
    return nullptr;
}

void Walkable::remember(const Way& way) {
    if (std::size_t& count = known().ways; count < ways_.size()) ways_[count++] = way;
}

int Walkable::way_length(Point from, Point to) {
    if (const Way* const old = known_way(from, to)) return old->length;
    const int length = known().ring_origins[0] == from && cells_->has(to)
                           ? ring_fields_[0].at(to)
                           : searcher_.distance(ground(), from, to, movement_, backend_).value_or(-1);
    remember({from, to, length});
    return length;
}

const DistanceField& Walkable::field(std::size_t slot, Point origin) {
    if (std::optional<Point>& measured = known().field_origins[slot]; measured != origin) {
        backend_.heed_stop();
        measured.reset();
        fields_[slot].measure(*cells_, origin, movement_);
        measured = origin;
    }
    return fields_[slot];
}

/// Null if the map does not suit one. Given a `region`, it measures anew.
RingField* Walkable::ring_field(std::size_t slot, Point origin, Grid* region) {
    Answers& answers = known();
    if (answers.ring_origins[slot] == origin && region == nullptr) return &ring_fields_[slot];
    if (answers.lacks_ring_fields) return nullptr;
    answers.ring_origins[slot].reset();
    answers.lacks_ring_fields = !ring_fields_[slot].measure(ground(), origin, movement_, backend_, region);
    if (answers.lacks_ring_fields) return nullptr;
    answers.ring_origins[slot] = origin;
    return &ring_fields_[slot];
}

std::vector<Point> Walkable::path(Point from, std::span<const Point> to) {
    if (!cells_->has(from)) return {};
    if (const RingField* rings = to.size() == 1 && cells_->has(to[0]) ? ring_field(1, to[0]) : nullptr)
        return rings->path_from(from);
    known().field_origins[1].reset();
    fields_[1].measure(*cells_, to, movement_);
    return fields_[1].path_from(from);
}

// Without ring fields, the first few cells are searched for one by one. Past that, the distances to all cells cost
// less.
std::optional<std::int64_t> Walkable::detour(Point from, Point to, Point cell) {
    if (!cells_->has(from) || !cells_->has(to) || !cells_->has(cell)) return std::nullopt;
    const RingField* const outward = ring_field(0, from);
    if (const RingField* const onward = outward != nullptr ? ring_field(1, to) : nullptr) {
        const std::optional<int> direct = distance(from, to);
        const int there = outward->at(cell);
        if (!direct || there < 0) return std::nullopt;
        return std::int64_t{there} + onward->at(cell) - *direct;
    }
    const bool has_fields = known().field_origins[0] == from;
    if (!has_fields && searches_are_cheap() && (known().ways + 3 <= ways_.size() || known_way(to, cell) != nullptr)) {
        const std::optional<int> direct = distance(from, to);
        const std::optional<int> there = direct ? distance(from, cell) : std::nullopt;
        if (!there) return std::nullopt;
        return std::int64_t{*there} + *distance(to, cell) - *direct;
    }
    const DistanceField& out = field(0, from);
    if (out.at(to) < 0 || out.at(cell) < 0) return std::nullopt;
    return std::int64_t{out.at(cell)} + field(1, to).at(cell) - out.at(to);
}

const std::vector<int>& Walkable::distances_to_nearest(std::span<const Point> from, std::span<const Point> to) {
    const std::uint64_t most_searches = searches_are_cheap() ? 16 : 1;
    nearest_.assign(from.size(), -1);
    if (std::uint64_t{from.size()} * to.size() > most_searches) {
        known().field_origins[1].reset();
        fields_[1].measure(*cells_, to, movement_);
        std::transform(from.begin(), from.end(), nearest_.begin(),
                       [&](Point cell) { return std::max(fields_[1].at(cell), -1); });
        return nearest_;
    }
    for (const Point goal : to) {
        const RingField* const rings = from.size() > 2 && cells_->has(goal) ? ring_field(1, goal) : nullptr;
        for (std::size_t i = 0; i < from.size(); ++i) {
            const int steps = rings != nullptr && cells_->has(from[i]) ? rings->at(from[i]) : way_length(from[i], goal);
            if (steps >= 0 && (nearest_[i] < 0 || steps < nearest_[i])) nearest_[i] = steps;
        }
    }
    return nearest_;
}

void Walkable::keep_largest(Grid& cells) {
    assert(&cells == cells_);
    largest_region();
    const std::optional<Farthest> far_end = known().from_probe;
    cells.swap(largest_.cells);
    Answers& answers = known_after_pruning();
    answers.area = largest_.area;
    answers.region_count = 1;
    answers.from_probe = far_end;
}

void Walkable::keep_at_least(Grid& cells, std::int64_t least_area) {
    assert(&cells == cells_);
    const std::uint32_t count = regions().count();
    regions_.keep_at_least(cells, least_area);
    if (regions_.count() == count) return;
    Answers& answers = known_after_pruning();
    answers.has_regions = true;
    answers.region_count = regions_.count();
}

bool is_next_to(const Grid& cells, Point cell, Movement movement) {
    const auto leads_here = [&](Point step) { return cells.has(cell + step); };
    return std::any_of(directions.begin(), directions.end(), leads_here) ||
           (joins_corners(movement) && std::any_of(diagonals.begin(), diagonals.end(), leads_here));
}

} // namespace karst
