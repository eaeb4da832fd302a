#include "engine/world/atlas/nearest.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/sweep/pipeline.hpp"
#include "engine/world/atlas/summary.hpp"

#include <cmath>

namespace karst {
namespace {

std::int64_t squared_distance(Point a, Point b) {
    const Point step = a - b;
    return std::int64_t{step.x} * step.x + std::int64_t{step.y} * step.y;
}

bool is_within(Point cell, Point from, int reach) {
    return squared_distance(cell, from) <= std::int64_t{reach} * reach;
}

/// Leaves the nearest, in order.
void keep_nearest(std::vector<Point>& cells, const ThingSearch& search) {
    std::erase_if(cells, [&](Point cell) { return search.within && !is_within(cell, search.from, *search.within); });
    std::sort(cells.begin(), cells.end(), [from = search.from](Point a, Point b) {
        return std::tuple(squared_distance(a, from), a.y, a.x) < std::tuple(squared_distance(b, from), b.y, b.x);
    });
    cells.resize(std::min(cells.size(), static_cast<std::size_t>(search.count)));
}

/// Adds what lies in the window and not in the part of it that has been `seen`.
void search_frame(const WorldSource& world, const ThingSearch& search, Rect window, Rect seen,
                  std::vector<Point>& cells) {
    const Tiling& tiling = world.head.tiling;
    std::vector<int> tiles;
    tiling.for_each_tile(window, [&](int tile) {
        if (const Rect part = overlap(tiling.area(tile), window); overlap(part, seen) != part) tiles.push_back(tile);
    });
    run_in_order<std::vector<Point>>(
        0, static_cast<int>(tiles.size()), search.threads,
        [&] { return std::make_unique<WorldSource::Reader>(world.new_reader()); },
        [&](const WorldSource::Reader& read, int i, std::vector<Point>& found) {
            heed(search.stop);
            found.clear();
            for_each_thing(read(tiles[i], window), window, [&](std::size_t kind, Point cell) {
                if (kind == search.kind && !seen.contains(cell)) found.push_back(cell);
            });
        },
        [&](int /*i*/, const std::vector<Point>& found) {
            cells.insert(cells.end(), found.begin(), found.end());
            if (cells.size() > 2 * static_cast<std::size_t>(search.count)) keep_nearest(cells, search);
        });
    keep_nearest(cells, search);
}

/// Looks at ever larger squares. Whatever lies outside one is farther off than its reach.
std::vector<Point> search_outwards(const WorldSource& world, const ThingSearch& search) {
    const Rect bounds = world.head.tiling.bounds();
    const int farthest = search.within.value_or(max_world_side);
    std::vector<Point> cells;
    Rect seen{};
    for (int reach = std::min(64, farthest);; reach = std::min(reach + reach / 2, farthest)) {
        const Rect window = overlap(Rect{search.from.x, search.from.y, 1, 1}.grown(reach), bounds);
        search_frame(world, search, window, seen, cells);
        const bool has_all = std::ssize(cells) == search.count && is_within(cells.back(), search.from, reach);
        if (has_all || window == bounds || reach == farthest) return cells;
        seen = window;
    }
}

bool reaches_everywhere(Rect world, Point from, int reach) {
    const Point corner{from.x < world.width / 2 ? world.width - 1 : 0,
                       from.y < world.height / 2 ? world.height - 1 : 0};
    return is_within(corner, from, reach);
}

} // namespace

std::size_t thing_named(const Legend& legend, std::string_view name) {
    const std::vector<Mark> marks = thing_marks(legend);
    const auto mark = std::find(marks.begin(), marks.end(), legend.named(name));
    if (mark != marks.end()) return static_cast<std::size_t>(mark - marks.begin());
    std::vector<std::string_view> names;
    names.reserve(marks.size());
    for (const Mark known : marks) names.emplace_back(legend[known].name);
    throw Error(concat("the world has no landmark or item called ", in_quotes(name), "; expected ", one_of(names)));
}

Point starting_point(const WorldSource& world) {
    const std::optional<std::vector<Point>> entrances = known_places(world, 0);
    return entrances && !entrances->empty() ? entrances->front() : world.head.tiling.bounds().centre();
}

FoundThings nearest_things(const WorldSource& world, const ThingSearch& search) {
    const Rect bounds = world.head.tiling.bounds();
    if (!bounds.contains(search.from))
        throw Error(concat(search.from.x, ',', search.from.y, " does not lie within the world, which is ", bounds.width,
                           'x', bounds.height));
    std::optional<std::vector<Point>> cells = known_places(world, search.kind);
    ThingSearch bounded = search;
    if (!cells && world.file.empty()) bounded.within = search.within.value_or(default_reach_in_recipes);
    if (bounded.within && reaches_everywhere(bounds, search.from, *bounded.within)) bounded.within.reset();
    if (!cells) return {search_outwards(world, bounded), bounded.within};
    keep_nearest(*cells, bounded);
    return {std::move(*cells), bounded.within};
}

double distance_between(Point a, Point b) { return std::sqrt(static_cast<double>(squared_distance(a, b))); }

} // namespace karst
