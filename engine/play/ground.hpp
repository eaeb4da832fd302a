#pragma once

#include "engine/level/level.hpp"

#include <span>

namespace karst::play {

/// A level as play sees it, cell by cell. The level must not change while this is in use.
class Ground {
public:
    static constexpr int no_key = -1;

    void read(const Level& level, Movement movement);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] Movement movement() const { return movement_; }
    /// Whether some cell has a tile with `needs` or `way`. All below passable() may be asked only then.
    [[nodiscard]] bool has_rules() const { return has_rules_; }
    [[nodiscard]] bool has_blockers() const { return has_blockers_; }
    /// The walkable cells without a blocking item.
    [[nodiscard]] const Grid& passable() const { return has_blockers_ ? unblocked_ : level_->floor(); }

    /// The cells with `needs` or `way`.
    [[nodiscard]] const Grid& ruled() const { return ruled_; }
    [[nodiscard]] const TileKind& tile_at(Point cell) const { return level_->legend()[level_->tile_at(cell)]; }

    /// The kinds of item that the level's locks need are its kinds of key, numbered from 0.
    [[nodiscard]] int key_kinds() const { return key_kinds_; }
    [[nodiscard]] int key_of(const Item& item) const { return key_of_item_[item.kind]; }
    [[nodiscard]] int key_for(Tile tile) const { return key_for_tile_[static_cast<std::size_t>(tile)]; }

    /// The four or eight steps of the movement.
    [[nodiscard]] std::span<const Point> steps() const;
    /// Whether a player with every key may take this step from a passable cell.
    [[nodiscard]] bool allows(Point from, Point step) const {
        const Point to = from + step;
        if (!passable().has(to)) return false;
        const bool is_straight = step.x == 0 || step.y == 0;
        if (ruled_.at(from) || ruled_.at(to)) return is_straight && suits_way(from, step) && suits_way(to, step);
        return is_straight || joins_corners(movement_) || (is_free({to.x, from.y}) && is_free({from.x, to.y}));
    }

private:
    void add_rule(Tile tile);
    [[nodiscard]] bool is_free(Point cell) const { return passable().at(cell) && !ruled_.at(cell); }
    [[nodiscard]] bool suits_way(Point cell, Point step) const {
        return !ruled_.at(cell) || tile_at(cell).way.value_or(step) == step;
    }

    const Level* level_ = nullptr;
    Movement movement_ = Movement::four_way;
    bool has_rules_ = false;
    bool has_blockers_ = false;
    Grid unblocked_;
    Grid ruled_;
    Grid of_tile_;
    int key_kinds_ = 0;
    std::vector<int> key_of_item_;
    std::vector<int> key_for_tile_;
};

} // namespace karst::play
