#pragma once

#include "engine/level/level.hpp"
#include "engine/play/movement/cell_search.hpp"
#include "engine/play/movement/jumps.hpp"
#include "engine/search/walkable.hpp"

namespace karst {

/// Where someone can go for whom every lock is open: the square actor of a route, or a player whose keys are yet to be
/// laid. Blocking items and one-way cells stop them, and if the level is seen from the side they jump as its player
/// does. Their place is the top left cell of their square.
/// It keeps its working memory from level to level, so it belongs to one thread.
class Actor {
public:
    static constexpr int max_size = 16;

    explicit Actor(const Walkable& like) : own_(like) {}

    /// `floor` views the level's floor. Neither may change until the next call. Items of `passed` do not block.
    /// The actor never covers a cell of `avoided`.
    void look_at(const Level& level, Walkable& floor, int size = 1, std::span<const Mark> passed = {},
                 const Grid* avoided = nullptr);

    [[nodiscard]] const Grid& places() const { return view_->cells(); }
    /// For each place of `from`, the fewest steps to one of `to`, or -1. Valid until the next call.
    const std::vector<int>& distances_to_nearest(std::span<const Point> from, std::span<const Point> to);
    /// Replaces `reached` by the places that a way joins to some `ends`: leading from them, or with `backwards` to
    /// them.
    void find_reached(std::span<const Point> ends, bool backwards, Grid& reached);

    // From the side.
    [[nodiscard]] const play::FromSide& side() const { return side_; }
    /// The level has got one, on a cell that had no rule.
    void add_ladder(Point cell) { side_.add_ladder(cell); }
    /// The places that ladders could join to this one.
    void find_cave(Point place, Grid& cave);
    /// Keeps the places from which one who has no steps left can still land.
    void keep_survived(Grid& places);

private:
    bool find_places(const Level& level, int size, std::span<const Mark> passed, const Grid* avoided);
    void add_one_way_cells(const Level& level, int size);
    template <class Meet> void search_back_from_side(std::span<const Point> to, Meet meet);

    OwnWalkable own_;
    Walkable* view_ = nullptr; ///< of the places, which mostly are the floor
    play::FromAbove moves_;
    play::CellSearch search_;
    bool is_from_side_ = false;
    play::FromSide side_;
    play::Jumps jumps_;
    Grid covering_;
    Grid spare_;
    std::vector<int> steps_by_cell_;
    std::vector<int> nearest_;
};

} // namespace karst
