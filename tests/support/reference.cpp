#include "tests/support/reference.hpp"

#include <algorithm>
#include <random>

namespace karst::test {
namespace {

/// Visits the cells reached in order of distance. `steps` is -1 where no search has been.
std::vector<Point> spread(const Grid& floor, Point start, Movement movement, Cells& steps) {
    std::vector<Point> queue{start};
    steps[start] = 0;
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Point from = queue[head];
        for (int i = 0; i < 9; ++i) {
            const Point to{from.x + i % 3 - 1, from.y + i / 3 - 1};
            const bool diagonal = to.x != from.x && to.y != from.y;
            if ((diagonal && movement == Movement::four_way) || !floor.has(to) || steps[to] >= 0) continue;
            if (movement == Movement::eight_way_no_cutting && !(floor.at({from.x, to.y}) && floor.at({to.x, from.y})))
                continue;
            steps[to] = steps[from] + 1;
            queue.push_back(to);
        }
    }
    return queue;
}

} // namespace

std::vector<Point> all_cells(const Grid& grid) {
    std::vector<Point> cells;
    for (int y = 0; y < grid.height(); ++y)
        for (int x = 0; x < grid.width(); ++x) cells.push_back({x, y});
    return cells;
}

Grid grid_where(int width, int height, const std::function<bool(Point)>& is_set) {
    Grid grid(width, height);
    for (const Point cell : all_cells(grid)) grid.set(cell, is_set(cell));
    return grid;
}

Grid random_grid(int width, int height, int percent_set, unsigned seed) {
    std::mt19937 random(seed);
    return grid_where(width, height, [&](Point) { return static_cast<int>(random() % 100) < percent_set; });
}

Grid serpentine(int side) {
    return grid_where(side, side, [side](Point cell) {
        const bool inside = std::min(cell.x, cell.y) > 0 && std::max(cell.x, cell.y) < side - 1;
        return inside && (cell.y % 2 == 1 || cell.x == (cell.y % 4 == 0 ? 1 : side - 2));
    });
}

std::string drawn(const Grid& grid) {
    std::string text;
    for (const Point cell : all_cells(grid)) {
        text += grid.at(cell) ? '.' : '#';
        if (cell.x + 1 == grid.width()) text += '\n';
    }
    return text;
}

Grid reference_step(const Grid& floor, const ReferenceRule& rule, bool outside_is_wall) {
    Cells is_floor(floor, 0);
    for (const Point cell : all_cells(floor)) is_floor[cell] = floor.at(cell) ? 1 : 0;
    const int* values = is_floor.values.data();
    const int width = floor.width();
    return grid_where(width, floor.height(), [&](Point cell) {
        return !rule(!floor.at(cell), [&](int radius) {
            const int right = std::min(cell.x + radius, width - 1);
            const int bottom = std::min(cell.y + radius, floor.height() - 1);
            int inside = 0;
            int floors = 0;
            for (int y = std::max(cell.y - radius, 0); y <= bottom; ++y)
                for (int x = std::max(cell.x - radius, 0); x <= right; ++x, ++inside) floors += values[y * width + x];
            return (outside_is_wall ? (2 * radius + 1) * (2 * radius + 1) : inside) - floors;
        });
    });
}

Cells reference_distances(const Grid& floor, Point start, Movement movement) {
    Cells steps(floor, -1);
    spread(floor, start, movement, steps);
    return steps;
}

Point first_greatest(const Cells& cells) {
    const auto index =
        static_cast<int>(std::max_element(cells.values.begin(), cells.values.end()) - cells.values.begin());
    return {index % cells.width, index / cells.width};
}

ReferenceRegions reference_regions(const Grid& floor, Movement movement) {
    ReferenceRegions regions{Cells(floor, -1), {}};
    Cells steps(floor, -1);
    for (const Point start : all_cells(floor)) {
        if (!floor.at(start) || steps[start] >= 0) continue;
        const std::vector<Point> cells = spread(floor, start, movement, steps);
        for (const Point cell : cells) regions.region[cell] = static_cast<int>(regions.areas.size());
        regions.areas.push_back(static_cast<int>(cells.size()));
    }
    return regions;
}

std::array<std::uint32_t, 4> reference_threefry(std::array<std::uint32_t, 4> counter,
                                                const std::array<std::uint32_t, 4>& key) {
    constexpr int rotations[8][2] = {{10, 26}, {11, 21}, {13, 27}, {23, 5}, {6, 20}, {17, 11}, {25, 10}, {18, 20}};
    const std::uint32_t schedule[5] = {key[0], key[1], key[2], key[3], 0x1BD11BDA ^ key[0] ^ key[1] ^ key[2] ^ key[3]};
    std::uint32_t* x = counter.data();
    for (std::uint32_t round = 0; round < 13; ++round) {
        if (round % 4 == 0) {
            for (std::uint32_t i = 0; i < 4; ++i) x[i] += schedule[(round / 4 + i) % 5];
            x[3] += round / 4;
        }
        for (std::uint32_t pair = 0; pair < 2; ++pair) {
            std::uint32_t& odd = x[1 + 2 * ((pair + round) % 2)];
            x[2 * pair] += odd;
            odd = std::rotl(odd, rotations[round % 8][pair]) ^ x[2 * pair];
        }
    }
    return counter;
}

} // namespace karst::test
