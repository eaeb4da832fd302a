#pragma once
// A level as rows of its legend's symbols, a character a cell.

#include "engine/level/level.hpp"

#include <functional>
#include <string>
#include <vector>

namespace karst {

/// The tiles alone.
std::vector<std::string> terrain_rows(const Level& level);
using RowVisitor = std::function<void(std::string_view row)>;
void for_each_terrain_row(const Level& level, const RowVisitor& visit);
/// The tiles with items and stairs on top.
std::vector<std::string> marked_rows(const Level& level);

/// What shows of a cell with items or stairs, where it has one symbol or value.
struct TopMark {
    Point cell;
    Mark mark; ///< a stack if the legend has the right one; else entrances go before exits, and those before items
    bool is_whole = false; ///< nothing is hidden
};
/// In reading order.
std::vector<TopMark> marks_on_top(const Level& level);

/// A rectangle of marks. A cell without one is left as it is.
struct Drawing {
    int width = 0;
    int height = 0;
    std::vector<std::optional<Mark>> cells{};
    std::vector<std::pair<Point, Mark>> on_top{}; ///< the things of stacks, whose tiles are in `cells`

    [[nodiscard]] const std::optional<Mark>& at(Point cell) const {
        return cells[static_cast<std::size_t>(cell.y) * width + cell.x];
    }
    [[nodiscard]] bool holds(Mark mark) const;
    /// With left and right exchanged if asked, and then turned clockwise.
    [[nodiscard]] Drawing oriented(bool mirrored, int quarter_turns) const;
};

/// `blank` is the character for a cell without a mark, if there may be such.
/// Throws an Error that names row and column.
Drawing drawing_from_rows(const std::vector<std::string>& rows, const Legend& legend, std::string_view blank = "");
/// The level that the rows draw. Throws likewise.
Level level_from_rows(const std::vector<std::string>& rows,
                      const std::shared_ptr<const Legend>& legend = Legend::built_in());

} // namespace karst
