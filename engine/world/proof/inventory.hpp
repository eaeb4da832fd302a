#pragma once
// The few cells of a world that play can tell from their neighbours. All others fall into zones.

#include "engine/world/atlas/source.hpp"

namespace karst {

/// Parts a tile's passable cells into plain and marked ones. It belongs to one thread.
class CellSorter {
public:
    explicit CellSorter(const Rules& rules);

    /// Whether anything in the legend can stop a player but walls.
    [[nodiscard]] bool knows_obstacles() const { return knows_obstacles_; }
    /// How many of an item could ever be of use in a world with these numbers of tiles; 0 unless it is a key.
    [[nodiscard]] std::int64_t uses_of(int kind, const std::vector<std::int64_t>& tile_counts) const;

    void sort(const Level& level);
    [[nodiscard]] const Grid& passable() const { return passable_; }
    /// Cells with a rule that changes play, those that rules name, stairs, and keys that may lie in the way.
    [[nodiscard]] const Grid& marked() const { return marked_; }
    [[nodiscard]] const Grid& plain() const { return plain_; }
    [[nodiscard]] bool has_obstacles() const { return has_obstacles_; }
    /// A plain cell of the level from which the item is got, if there is one.
    [[nodiscard]] std::optional<Point> plain_cell_to_get(const Item& item, const Level& level) const;

private:
    /// Whether a rule leads to this tile, item or stair, or play starts on it.
    [[nodiscard]] bool is_named(Mark mark) const;
    void mark_keys_in_the_way(const Level& level);

    Movement movement_;
    bool knows_obstacles_ = false;
    bool has_obstacles_ = false;
    std::vector<Mark> named_;
    std::vector<bool> marks_tile_;
    std::vector<std::vector<Tile>> locks_of_; ///< by kind of item
    Grid passable_;
    Grid marked_;
    Grid plain_;
    Grid spare_;
};

struct Inventory {
    /// With more marked cells or loose items a world is undecided. This bounds the proof's memory.
    static constexpr std::size_t most_listed = 50'000;

    struct Cell {
        Point at;
        Tile tile;
    };
    /// An item that no plain cell of its tile gets.
    struct LooseItem {
        Item item;
        std::vector<Point> got_from;
    };

    std::vector<std::int64_t> tile_counts;
    std::int64_t passable_cells = 0;
    bool has_obstacles = false; ///< some walkable cell is not passable, or has a rule that changes play
    bool is_too_long = false;   ///< so the lists are incomplete
    std::vector<Cell> marked;   ///< in reading order
    std::vector<LooseItem> loose_items;
};

/// Reads every tile.
Inventory take_inventory(const WorldSource& world, const Rules& rules, int threads, const Backend& backend);

} // namespace karst
