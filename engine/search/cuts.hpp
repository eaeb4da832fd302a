#pragma once

#include "engine/core/cell_list.hpp"
#include "engine/search/gateways.hpp"
#include "engine/search/walkable.hpp"

namespace karst {

/// A line of cells that is the only way from the entrances to what lies behind it.
struct Cut {
    static constexpr int none = -1;

    Rect cells;
    Point near;            ///< an open cell beside it, on the side of the entrances
    int above = none;      ///< the next cut on the way back
    int end = 0;           ///< the cuts after this one and before `end` lie behind it
    std::int64_t area = 0; ///< the cells behind it, gateways aside
};

/// Finds which of many lines are cuts, in linear time. With the lines taken out, the ground falls into zones. Each
/// line joins two, and the cuts are the bridges of that graph (Tarjan, 1974).
class Cuts {
public:
    static constexpr int out_of_reach = -2;

    /// Both grids must stay as they are until find(). `open` is `passable` without locks and ledges.
    void begin(const Grid& passable, const Grid& open);
    /// Takes any line of open cells, whatever lies round it, unless it touches an earlier one.
    void offer(Rect line);
    /// The same for each in reading order, and leaves those taken. No three may follow each other in a passage.
    void offer(LikeGateways& gateways);
    void find(std::span<const Point> entrances, const Walkable& like);

    /// Each comes before those behind it.
    [[nodiscard]] const std::vector<Cut>& all() const { return cuts_; }
    /// The cells that the entrances reach, gateways aside.
    [[nodiscard]] std::int64_t area() const { return nodes_.back().area; }
    /// The last cut on the way to a cell, or Cut::none. It is out_of_reach for a cell of a line too.
    [[nodiscard]] int before(Point cell) const {
        return zoned_.at(cell) ? nodes_[zones_.at(zoned_, cell)].cut : out_of_reach;
    }
    /// The last cut that has both behind it or is one of them. What is out of reach does not count.
    [[nodiscard]] int common(int a, int b) const;

private:
    static constexpr std::uint32_t no_end = UINT32_MAX;

    struct Line {
        Rect cells;
        std::array<Point, 2> sides;
        bool is_gateway = false; ///< so that its sides are known from the start
    };
    /// Ends 2n and 2n + 1 are those of one edge.
    struct End {
        std::uint32_t node;
        std::uint32_t next; ///< at the same node
        int line;           ///< negative if the edge can be no cut
    };
    struct Node {
        std::uint32_t first_end = no_end;
        std::uint32_t entered_by = no_end; ///< its own end of the edge to its parent
        int rank = -1;                     ///< in the order of the search
        int lowest = 0;                    ///< the least rank that an edge from it or from behind it leads to
        int cut = out_of_reach;
        std::int64_t area = 0; ///< with all behind it
    };

    void join(std::uint32_t a, std::uint32_t b, int line);
    void join_round(int line, Movement movement);
    void search();
    void list_cuts();

    const Grid* open_ = nullptr;
    Grid lined_; ///< the cells of lines
    Grid near_lines_;
    Grid spare_;
    CellList list_;
    Grid zoned_;
    Regions zones_;
    std::vector<Line> lines_;
    std::vector<End> ends_;
    std::vector<Node> nodes_; ///< the zones, and then one that is joined to all entrances
    std::vector<std::uint32_t> order_;
    std::vector<Cut> cuts_;
};

} // namespace karst
