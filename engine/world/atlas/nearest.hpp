#pragma once

#include "engine/core/stop.hpp"
#include "engine/world/atlas/things.hpp"

namespace karst {

/// How far a search looks by default where cells must be made, as an endless world may hold nothing to find.
inline constexpr int default_reach_in_recipes = 4096;
inline constexpr int max_things_to_find = 1'000'000;

struct ThingSearch {
    std::size_t kind = 0;
    Point from{};
    int count = 1;
    std::optional<int> within{};
    int threads = 1;
    const StopFlag* stop = nullptr;
};

struct FoundThings {
    std::vector<Point> cells;  ///< nearest first, in a straight line, and in reading order where that ties
    std::optional<int> within; ///< how far the search looked, if not everywhere
};

/// Throws an Error that lists the names if no stair or item has this one.
std::size_t thing_named(const Legend& legend, std::string_view name);

/// The world's entrance if its place is known, or else its middle.
Point starting_point(const WorldSource& world);

/// Throws Error if `from` is outside the world, and DamagedTile rather than miss what may lie in one.
FoundThings nearest_things(const WorldSource& world, const ThingSearch& search);

double distance_between(Point a, Point b);

} // namespace karst
