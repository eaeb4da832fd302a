#pragma once

#include "engine/metrics/fault.hpp"
#include "engine/world/builder/tile_regions.hpp"

#include <functional>
#include <string>

namespace karst {

enum Side : std::uint8_t { top_side, bottom_side, left_side, right_side };

/// All that the rest of the world needs to know of a tile's regions. Its nodes are the regions whose fate the tile
/// cannot settle alone: those that touch a side or hold a port, and the largest.
struct Outline {
    using Number = std::uint16_t; ///< of a node, or a coordinate within the tile

    struct Cell {
        Number x;
        Number y;

        static Cell of(Point p) { return {static_cast<Number>(p.x), static_cast<Number>(p.y)}; }
        [[nodiscard]] Point in(Rect tile) const { return {tile.x + x, tile.y + y}; }
    };
    struct Node {
        std::uint32_t area; ///< 0 once it has been walled up
        Cell first;         ///< in reading order
    };
    /// A stretch of floor along a side.
    struct Span {
        Number begin;
        Number end;
        Number node;
    };
    /// A floor cell near a side, from which a tunnel may lead to another tile.
    struct Port {
        Cell cell;
        Number node;
    };
    /// A tunnel between two nodes, needed unless the world joins them more cheaply.
    struct Offer {
        Port from;
        Port to;
    };

    std::int64_t open_cells = 0;
    std::int64_t inner_regions = 0; ///< those that are not nodes
    bool halted = false;            ///< a step has failed, so the later ones do not run
    Fault fault = Fault::none;      ///< of the first step that found too few sites
    std::vector<Node> nodes;
    std::array<std::vector<Span>, 4> spans; ///< by Side, in rising order
    std::array<std::vector<Port>, 4> ports;
    std::vector<Offer> offers;

    void write(std::string& bytes) const;
    /// Only for bytes that write() made.
    static Outline read(std::string_view bytes);
};

/// Clears the regions that hold these cells, in time proportional to their runs.
void erase_regions(Grid& cells, std::vector<Point> seeds, bool join_corners);

/// Labels tiles and draws their outlines. Owns the scratch memory for that.
class Outliner {
public:
    static constexpr std::uint32_t no_node = UINT32_MAX;

    /// Starts a new outline with the tile's spans. The grid must stay as it is until the outline is finished.
    void begin(const Grid& cells, bool join_corners, const Backend& backend);
    /// Gives each side a port for every 64 cells of its length: the floor that lies nearest behind them.
    void add_ports();
    /// Makes the region of a set cell a node, and returns its number.
    std::uint32_t add_node(Point cell) {
        make_node(regions_.at(cell));
        return node_of_[regions_.at(cell)];
    }
    Outline& finish();
    /// The area of the world's region round a cell of the tile, if that is easy to tell.
    using WholeArea = std::function<std::optional<int>(Point)>;
    /// Instead of finish(), for the grid that was outlined: walls up the regions that are sure to have fewer than
    /// `least_area` cells or, without that, sure not to be the largest. Those are all such inner ones, and some nodes.
    Outline& prune(Grid& cells, std::optional<std::int64_t> least_area, const WholeArea& whole_area = {});

    [[nodiscard]] const TileRegions& regions() const { return regions_; }
    [[nodiscard]] std::uint32_t node_of(std::uint32_t region) const { return node_of_[region]; }

private:
    Outline::Number make_node(std::uint32_t region);
    void extend_side(Side side, Point cell);
    void drop_nodes_below(std::int64_t least_area, const WholeArea& whole_area);
    void add_port(Side side, Point cell);
    void add_row_ports(int word);
    void add_column_ports(int first_row);

    const Grid* cells_ = nullptr;
    TileRegions regions_;
    std::vector<std::uint32_t> node_of_; ///< by region
    bool join_corners_ = false;
    Outline outline_;
};

} // namespace karst
