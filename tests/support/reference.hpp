#pragma once
// The definitions of the manual, a cell at a time. Nothing here shares code with the kernels.

#include "engine/core/grid.hpp"

#include <functional>
#include <string>
#include <vector>

namespace karst::test {

/// Numbers by cell.
struct Cells {
    int width = 0;
    std::vector<int> values;

    Cells(const Grid& shape, int value) : width(shape.width()), values(shape.bounds().area(), value) {}
    int& operator[](Point cell) { return values[cell.y * width + cell.x]; }
    int operator[](Point cell) const { return values[cell.y * width + cell.x]; }
};

std::vector<Point> all_cells(const Grid& grid);
Grid grid_where(int width, int height, const std::function<bool(Point)>& is_set);
Grid random_grid(int width, int height, int percent_set, unsigned seed);
/// One corridor that winds through a walled square of odd side.
Grid serpentine(int side);
/// '#' and '.', a line a row, so that a failed comparison shows the map.
std::string drawn(const Grid& grid);

/// Decides a cell from whether it is wall and from `walls(radius)`; true means wall.
using ReferenceRule = std::function<bool(bool is_wall, const std::function<int(int)>& walls)>;
Grid reference_step(const Grid& floor, const ReferenceRule& rule, bool outside_is_wall);

/// -1 where there is no way.
Cells reference_distances(const Grid& floor, Point start, Movement movement = Movement::four_way);
/// The first cell of the greatest value.
Point first_greatest(const Cells& cells);

struct ReferenceRegions {
    Cells region; ///< -1 for wall
    std::vector<int> areas;
};
ReferenceRegions reference_regions(const Grid& floor, Movement movement = Movement::four_way);

/// Threefry4x32-13 as its paper gives it.
std::array<std::uint32_t, 4> reference_threefry(std::array<std::uint32_t, 4> counter,
                                                const std::array<std::uint32_t, 4>& key);

} // namespace karst::test
