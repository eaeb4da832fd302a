#pragma once

#include "engine/core/cell_list.hpp"
#include "engine/search/territories.hpp"

#include <compare>

namespace karst {

/// Territories for rock with obstacles in it: a breadth-first search from all caves at once.
class ObstructedTerritories {
public:
    /// Both find the same gaps and ways. `contested` leaves out the rock that leads to no meeting of two caves.
    enum class Scope : std::uint8_t { contested, all_rock };

    explicit ObstructedTerritories(Scope scope = Scope::contested) : scope_(scope) {}

    /// Ways keep within `area`, and off the unwalkable cells of `obstacles`. With `tree_only`, the search may end
    /// once the gaps hold a minimum spanning tree.
    void divide(const Grid& floor, const Regions& caves, const Grid& obstacles, Rect area, bool tree_only);

    /// As those of Territories, but some caves may have none.
    [[nodiscard]] std::span<const Gap> gaps() const { return gaps_; }
    void trace(const Gap& gap, std::vector<Point>& way) const;

private:
    /// The cells on both sides of a line between territories.
    struct Crossing {
        std::int32_t near;
        std::int32_t far;

        friend auto operator<=>(const Crossing&, const Crossing&) = default;
    };

    /// The cells that have a nearest cave with some bit of its number set, and those that have one with it clear.
    struct Sides {
        Grid set;
        Grid clear;
    };

    static constexpr std::int32_t free = -2;
    static constexpr std::int32_t barred = -1; ///< all bytes alike, which is the quickest to fill with

    [[nodiscard]] std::int32_t index(Point cell) const { return (cell.y + 1) * pitch_ + cell.x + 1; }
    [[nodiscard]] Point cell_at(std::int32_t at) const { return {at % pitch_ - 1, at / pitch_ - 1}; }
    void draw_sides(const Grid& floor, const Regions& caves);
    /// Up to `max_steps` from the floor. Returns whether no more rock is contested beyond.
    bool spread_sides(const Grid& floor, std::size_t max_steps);
    /// Into rock_, as far as the sides have spread.
    void keep_contested(const Grid& floor, bool is_whole);
    void search(const Grid& floor, const Regions& caves, std::int32_t max_steps, bool tree_only);
    void sort_gaps();
    /// Returns the end of the queue.
    std::int32_t* lay_out(const Grid& floor);
    void meet(std::int32_t near, std::int32_t far);
    void descend(Point cell, std::vector<Point>& way) const;

    Scope scope_;
    std::int32_t pitch_ = 0;
    Grid all_rock_;
    Grid rock_; ///< to be searched
    std::uint32_t largest_ = 0;
    std::size_t bits_ = 0;     ///< in the number of a cave
    std::vector<Sides> sides_; ///< by bit
    std::vector<Grid> rings_;  ///< the rock at 1, 2, ... steps from the floor
    std::size_t depth_ = 0;    ///< the rings in use
    Grid unseen_;
    Grid spare_;
    CellList list_;
    Buffer<std::int32_t> caves_; ///< by cell, in a barred frame: the nearest cave, `free` or `barred`
    Buffer<std::int32_t> steps_; ///< to that cave
    Buffer<std::int32_t> queue_;
    std::vector<std::uint32_t> joined_;
    std::uint32_t parts_ = 0;
    std::vector<std::size_t> last_gap_; ///< by cave
    std::vector<Gap> gaps_;
    Buffer<Crossing> meetings_;       ///< of one ring
    std::vector<Crossing> crossings_; ///< by a gap's place
};

} // namespace karst
