#include "engine/search/cut_finder.hpp"

#include "engine/core/shifts.hpp"

#include <algorithm>

namespace karst {

Rect CutFinder::label_window(const Grid& cells, Rect wanted, bool join_corners, const Backend& backend) {
    const Point corner{std::max(wanted.x, 0), std::max(wanted.y, 0)};
    const Rect window{corner.x, corner.y, std::min(wanted.right(), cells.width()) - corner.x,
                      std::min(wanted.bottom(), cells.height()) - corner.y};
    copy_window(window_, cells, window);
    regions_.label(window_, join_corners, backend, Areas::spared);
    return window;
}

void CutFinder::drop_open_sides(Rect window, Rect map) {
    const auto drop_row = [&](int y) {
        regions_.for_each_run(window_, y,
                              [&](int /*begin*/, int /*end*/, std::uint32_t region) { std::erase(sides_, region); });
    };
    const auto drop_column = [&](int x) {
        for (int y = 0; y < window.height && !sides_.empty(); ++y)
            if (window_.at({x, y})) std::erase(sides_, regions_.at(window_, {x, y}));
    };
    if (window.y > 0) drop_row(0);
    if (window.bottom() < map.height) drop_row(window.height - 1);
    if (window.x > 0) drop_column(0);
    if (window.right() < map.width) drop_column(window.width - 1);
}

bool CutFinder::parts_neighbours(const Grid& cells, Point cell, bool join_corners, const Backend& backend) {
    for (int radius = 12;; radius *= 4) {
        const Rect window = label_window(cells, Rect{cell.x, cell.y, 1, 1}.grown(radius), join_corners, backend);
        sides_.clear();
        const auto add_side = [&](Point step) {
            const Point neighbour = cell + step - Point{window.x, window.y};
            if (window_.has(neighbour)) sides_.push_back(regions_.at(window_, neighbour));
        };
        std::for_each(directions.begin(), directions.end(), add_side);
        if (join_corners) std::for_each(diagonals.begin(), diagonals.end(), add_side);
        if (std::adjacent_find(sides_.begin(), sides_.end(), std::not_equal_to<>{}) == sides_.end()) return false;
        drop_open_sides(window, cells.bounds());
        if (!sides_.empty()) return true;
    }
}

bool has_bypass(const Grid& passable, Point cell) {
    constexpr std::array<Point, 9> ring{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}};
    int arcs = 0;
    for (std::size_t i = 1; i < ring.size(); ++i)
        arcs += passable.has(cell + ring[i]) && !passable.has(cell + ring[i - 1]) ? 1 : 0;
    return arcs <= 1;
}

} // namespace karst
