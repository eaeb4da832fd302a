#pragma once

#include "engine/core/geometry.hpp"

#include <optional>
#include <string>
#include <vector>

namespace karst {

/// A play, step by step.
struct Walkthrough {
    struct Event {
        std::string_view verb; ///< a literal from a mechanic, such as "open"
        std::string name;      ///< of the item or the tile
        Point at;
        std::size_t step;          ///< index into `cells`
        std::optional<Point> to{}; ///< where a pad leads, or a crate ends up
    };

    /// From a start. Each is one step from the last; pulling a lever repeats the cell, and a pad or a stair may lead
    /// far.
    std::vector<Point> cells;
    std::vector<int> floors{};  ///< of each cell, from 1; empty unless the play is of a whole run
    std::vector<bool> in_air{}; ///< for each cell, whether the player is not held there; empty from above
    std::vector<Event> events{};
    bool wins = false;        ///< or else it ends with a move after which there is no win
    bool ends_at_exit = true; ///< if it wins

    /// Whether its last cell is on this floor. Like the next, it takes any number if the play is of one level.
    [[nodiscard]] bool ends_on(int floor) const { return floors.empty() || floors.back() == floor; }
    /// For drawing: its parts on a floor, in each of which every cell is beside the last. One that ends on a pad
    /// includes that.
    [[nodiscard]] std::vector<std::vector<Point>> lines_on(int floor) const;

    /// The same in parts of a cell, from the centre of the first, with the corners of jumps and falls rounded to arcs.
    [[nodiscard]] std::vector<std::vector<Point>> curves_on(int floor) const;
    static constexpr int parts_of_cell = 64;

    /// "take key at 3,1; open gate at 2,1; stuck"
    [[nodiscard]] std::string in_words() const;
};

} // namespace karst
