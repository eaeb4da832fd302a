#pragma once

#include "engine/analysis/distance_field.hpp"
#include "engine/analysis/regions.hpp"
#include "engine/analysis/search.hpp"

namespace karst {

/// Answers questions about a level, reusing and adding to its findings. It owns the scratch memory for that, so it
/// belongs to one thread, and stops allocating once it has seen a few levels of a size.
class Surveyor {
public:
    Surveyor(Backend backend, Movement movement) : backend_(std::move(backend)), movement_(movement) {}

    [[nodiscard]] const Backend& backend() const { return backend_; }
    [[nodiscard]] Movement movement() const { return movement_; }

    /// Valid until the next call on this surveyor.
    const Regions& label(const Grid& floor);
    Farthest flood(Ground ground, Point start, Grid* region = nullptr) {
        return searcher_.flood(ground, start, movement_, backend_, region);
    }

    std::int64_t open_cells(Level& level) const;
    std::int64_t regions(Level& level);

    /// The largest region; of several, the first in reading order. The level must have floor.
    /// Valid until the next call on this surveyor; the caller may swap the grid away.
    struct Largest {
        Grid cells;
        std::int64_t area = 0;
    };
    Largest& largest_region(Level& level);

    /// The far end of a search from the probe. The level must have floor.
    Farthest from_probe(Level& level);

    /// Nothing if a stair is missing or there is no way.
    std::optional<int> exit_distance(Level& level);

    /// The steps that a visit to `cell` adds to the way between the stairs; nothing if there is no such way.
    std::optional<std::int64_t> detour(Level& level, Point cell);

private:
    [[nodiscard]] bool searches_are_cheap(const Level& level) const;
    bool find_largest_by_floods(Level& level);

    Backend backend_;
    Movement movement_;
    Regions regions_;
    Searcher searcher_;
    Largest largest_;
    Grid unflooded_;
    Grid flooded_;
    std::array<std::pair<Point, std::int64_t>, 24> detours_{}; ///< the first Findings::detours_searched are valid
    DistanceField from_entrance_;
    DistanceField from_exit_;
};

} // namespace karst
