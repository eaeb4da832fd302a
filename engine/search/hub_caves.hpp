#pragma once

#include "engine/core/backend.hpp"
#include "engine/search/run_flood.hpp"

#include <functional>
#include <span>

namespace karst {

/// The caves in a small view of a map, while they are being joined to the cave of one cell, the hub. Caves are joined
/// by straight steps only. The floor falls into three: what is known to reach the hub, the part in hand, and the rest.
///
/// Several views lie side by side in one grid, so that vectors flood them all at once. That flood is not complete, and
/// no answer depends on how far it got: a part that reaches the hub finds out when it is taken in hand.
class HubCaves {
public:
    /// Starts `count` blank views of this side.
    void begin(int count, int side);
    /// Copies a view's floor from a grid. The corner may lie outside it.
    void copy_view(int view, const Grid& floor, Point corner);
    /// Makes a cell of a view floor, and its hub.
    void set_hub(int view, Point cell);
    /// Call it when all views are there.
    void flood(const Backend& backend);

    /// What follows is about this view, and in its coordinates.
    void look_at(int view) { left_ = view * pitch_; }

    [[nodiscard]] bool is_joined(Point cell) const { return joined_.at(placed(cell)); }
    /// Whether a cell of the area is known to be, that is also set in a grid in which the view lies at `corner`.
    [[nodiscard]] bool any_is_joined(Rect area, const Grid& among, Point corner) const;
    /// The first cell of the rest in reading order, within an area and from `from` on.
    [[nodiscard]] std::optional<Point> first_of_rest(Rect area, Point from) const;
    /// Makes a cell floor.
    void dig(Point cell);

    /// Adds the caves of these cells to the part in hand. Returns whether that now reaches the hub.
    bool take(std::span<const Point> cells);
    /// Each empties the hand.
    void join_part() { move_part(joined_); }
    void put_part_back() { move_part(rest_); }
    void drop_part() {
        part_.clear();
        at_least_.clear();
    }

    /// The cell of the part and the one of other floor that are nearest as the crow flies, in reading order.
    /// Only other floor `within` counts, which must stay the same while the part is in hand.
    [[nodiscard]] std::optional<std::pair<Point, Point>> shortest_gap(Rect within);
    /// A shortest way of straight steps from the part to other floor, with both ends; empty if there is none.
    void find_way(const std::function<bool(Point)>& can_dig, std::vector<Point>& way);

private:
    struct Gap {
        int square = INT32_MAX; ///< of its length
        Point own{};
        Point other{};

        [[nodiscard]] bool is_less(const Gap& rival) const;
    };

    class RunGroup;

    int offer_gaps(CellRun run, int reach, Gap& best) const;
    void look_round(std::span<const std::size_t> runs, int far, Gap& best);
    [[nodiscard]] Point placed(Point cell) const { return {cell.x + left_, cell.y}; }
    void move_part(Grid& to);

    int side_ = 0;
    int pitch_ = 0; ///< whole words, with a clear column at least
    int left_ = 0;
    int first_hub_row_ = 0;
    Rect goals_; ///< where the searches look, in the coordinates of the grids
    Grid joined_;
    Grid rest_;
    std::vector<CellRun> part_;
    std::vector<int> at_least_; ///< by run: no gap from it has a lesser square
    std::vector<Point> seeds_;
    std::vector<std::uint8_t> came_by_;
};

} // namespace karst
