#pragma once

#include "engine/core/grid.hpp"
#include "engine/level/legend.hpp"

#include <array>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

namespace karst {

/// A tunnel or corridor, by its two end cells.
struct Link {
    Point from;
    Point to;
    int length = 0;       ///< cells between the ends
    bool loop = false;    ///< its ends were already connected
    bool blocked = false; ///< by rubble
    /// The rooms or caves at its ends, numbered by the step that dug it.
    std::array<std::uint32_t, 2> parts{};
    std::uint32_t way_end = 0; ///< its way is Level::ways up to here, from where the link before ends
};

struct Item {
    int kind = 0; ///< index into Legend::items
    Point at;
};

/// Plain data: it holds no results of searches. A copy shares only the legend and the floors above.
///
/// The floor says which cells are walkable, and a plane for each further tile says where that lies. A plane counts only
/// where the floor agrees with its tile's `walk`. So a step that knows only wall and floor just edits the floor.
class Level {
public:
    /// All wall, with nothing on it. The legend stays.
    void reset(int width, int height);

    [[nodiscard]] int width() const { return floor_.width(); }
    [[nodiscard]] int height() const { return floor_.height(); }
    [[nodiscard]] const Grid& floor() const { return floor_; }
    Grid& edit_floor() { return floor_; }

    /// Never the same again after the floor was edited or a tile was set.
    using Revision = std::tuple<const Level*, std::uint64_t, std::uint64_t>;
    [[nodiscard]] Revision revision() const { return {this, floor_.revision(), tiles_set_}; }

    [[nodiscard]] const Legend& legend() const { return *legend_; }
    [[nodiscard]] const std::shared_ptr<const Legend>& shared_legend() const { return legend_; }
    /// It must come from std::make_shared<Legend>, and have a row for each tile and item that the level holds.
    void set_legend(const std::shared_ptr<const Legend>& legend) { legend_ = legend; }
    /// For adding rows. Copies the legend first if it is shared.
    Legend& edit_legend();

    [[nodiscard]] Tile tile_at(Point cell) const;
    /// The floor's revision stays if the cell is as walkable as before, so what is known of the floor still holds.
    void set_tile(Point cell, Tile tile) { set_tile(floor_.word_of(cell), tile); }
    void set_tile(WordOfCells cells, Tile tile);
    /// The same for all set cells of a grid of the level's size.
    void set_tile(const Grid& cells, Tile tile);
    /// Makes an unwalkable tile the cell's rock: it shows now if the cell is not walkable, or else once that is filled.
    void set_rock(Point cell, Tile tile);
    /// Leaves only wall and floor in the area.
    void clear_tiles(Rect area);
    /// Forgets walkable tiles that have been walled up, so that digging there again gives plain floor.
    void drop_buried_tiles();
    /// Forgets the items on cells that are not walkable.
    void drop_buried_items();
    /// The tiles beyond wall and floor that the level may hold, in the legend's order.
    [[nodiscard]] const std::vector<Tile>& further_tiles() const { return further_tiles_; }
    /// The plane of one of those, with the cells at which it does not count.
    [[nodiscard]] const Grid& plane_of(Tile tile) const { return planes_[static_cast<std::size_t>(tile)]; }
    /// For copying planes. It starts without cells.
    Grid& use_plane(Tile tile);
    /// Replaces `cells` by those of a tile, of the items of a kind, or of a stair.
    void cells_of(Mark mark, Grid& cells) const;

    /// Sets a tile, or adds an item or a stair and leaves the tile alone.
    void add(Point cell, Mark mark);
    /// The same as a drawing means it: an item or a stair stands on floor.
    void draw(Point cell, Mark mark);

    /// The first of each.
    [[nodiscard]] std::optional<Point> entrance() const { return first_of(entrances); }
    [[nodiscard]] std::optional<Point> exit() const { return first_of(exits); }
    [[nodiscard]] bool has_stairs() const { return !entrances.empty() && !exits.empty(); }
    /// Replaces all stairs.
    void set_stairs(std::optional<Point> entrance, std::optional<Point> exit);

    [[nodiscard]] bool blocks(const Item& item) const { return legend_->items[item.kind].blocks; }
    [[nodiscard]] bool has_blockers() const;

    /// A number for Link::parts above all that links have so far.
    [[nodiscard]] std::uint32_t next_part() const;

    std::vector<Point> entrances; ///< in reading order, each once
    std::vector<Point> exits;     ///< likewise
    std::vector<Item> items;
    std::vector<Rect> rooms;
    std::vector<Link> links;
    std::vector<Rect> ways; ///< the cells between the ends of links, if a step dug them
    std::optional<Point> walk_start;
    std::optional<Point> walk_end;
    /// From the first on, if this is the last floor of a run that is one game. Play then starts up there.
    std::shared_ptr<const std::vector<Level>> floors_above;
    bool has_floor_below = false; ///< in such a run, so that play is not proved on this floor alone

private:
    static std::optional<Point> first_of(const std::vector<Point>& cells) {
        return cells.empty() ? std::nullopt : std::optional(cells.front());
    }
    Grid& plane(Tile tile) { return planes_[static_cast<std::size_t>(tile)]; }

    std::shared_ptr<const Legend> legend_ = Legend::built_in();
    Grid floor_;
    std::vector<Grid> planes_; ///< by tile. Only those of further_tiles_ count; the rest keep their memory
    std::vector<Tile> further_tiles_;
    std::uint64_t tiles_set_ = 0;
};

/// Covers size, tiles, stairs and items; see docs/reference/formats.md.
std::uint64_t level_hash(const Level& level);

} // namespace karst
