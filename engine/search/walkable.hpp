#pragma once

#include "engine/search/distance_field.hpp"
#include "engine/search/regions.hpp"
#include "engine/search/search.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace karst {

/// A view of a grid's set cells as ground to walk on. It answers questions about them, and keeps its board and its
/// answers until the grid changes, which it sees by itself. References that it returns hold until then too.
/// It owns its scratch memory, so it belongs to one thread, and stops allocating once it has seen a few maps of a size.
class Walkable {
public:
    /// The grid must outlive the view, or its next look_at().
    Walkable(const Grid& cells, Movement movement, Backend backend)
        : cells_(&cells), backend_(std::move(backend)), movement_(movement) {}
    Walkable(const Walkable&) = delete;
    Walkable& operator=(const Walkable&) = delete;

    void look_at(const Grid& cells) {
        cells_ = &cells;
        forget();
    }

    [[nodiscard]] const Grid& cells() const { return *cells_; }
    [[nodiscard]] const Backend& backend() const { return backend_; }
    [[nodiscard]] Movement movement() const { return movement_; }

    std::int64_t area();
    std::int64_t region_count();
    const Regions& regions(Areas areas = Areas::measured);

    struct Region {
        Grid cells;
        std::int64_t area = 0;
    };
    /// Of several, the first in reading order. There must be a cell.
    const Region& largest_region();

    /// The region of a set cell. Valid until the next call.
    const Grid& region_of(Point cell);

    /// The cell farthest from `start`, a set cell. `region`, if given, receives all cells reached.
    Farthest flood(Point start, Grid* region = nullptr);
    /// Of the cells of `among` only; nothing if none can be reached.
    std::optional<Farthest> farthest_among(Point start, const Grid& among);
    /// The far end of a search from the largest region's probe; see docs/reference/steps.md. There must be a cell.
    Farthest from_probe();
    /// Nothing if there is no way.
    std::optional<int> distance(Point from, Point to) {
        const int length = way_length(from, to);
        return length >= 0 ? std::optional(length) : std::nullopt;
    }
    /// The cells of a shortest way to the nearest of `to`, with both ends. Empty if there is none.
    std::vector<Point> path(Point from, std::span<const Point> to);
    /// The steps that a visit to `cell` adds to the way between two cells; nothing if there is no such way.
    std::optional<std::int64_t> detour(Point from, Point to, Point cell);
    /// For each of `from`, the steps to the nearest of `to`, or -1. Valid until the next call.
    const std::vector<int>& distances_to_nearest(std::span<const Point> from, std::span<const Point> to);

    // Edits of the viewed grid, which must be passed, after which some answers still hold.

    /// Clears all regions but the largest. There must be a cell.
    void keep_largest(Grid& cells);
    /// Clears the regions of fewer cells.
    void keep_at_least(Grid& cells, std::int64_t least_area);
    /// Calls change(board), which edits the grid and leaves the board either forgotten or equal to it.
    template <class Change> void edit_by_board(Change change) {
        forget();
        change(board_);
        revision_ = cells_->revision();
    }

private:
    struct Way {
        Point from;
        Point to;
        int length = 0; ///< -1 if there is none
    };

    /// Only what was measured goes here, never what a generator promises.
    struct Answers {
        std::optional<std::int64_t> area;
        std::optional<std::int64_t> region_count;
        std::optional<Farthest> from_probe;
        bool is_split = false; ///< a flood has missed some cells
        bool has_regions = false;
        bool has_largest = false;
        std::size_t ways = 0;                              ///< entries of ways_
        std::array<std::optional<Point>, 2> field_origins; ///< of fields_
        std::array<std::optional<Point>, 2> ring_origins;  ///< of ring_fields_
        bool lacks_ring_fields = false;
    };
    static const Answers no_answers; ///< g++ would clear so few bytes by a string instruction, which is slow to start

    void forget() {
        answers_ = no_answers;
        board_.forget();
        revision_ = cells_->revision();
    }
    /// The only way to the answers, so that none is read after an edit.
    Answers& known() {
        if (revision_ != cells_->revision()) forget();
        return answers_;
    }
    /// After an edit that removed whole regions. Searches within the others can go on using the board.
    Answers& known_after_pruning() {
        revision_ = cells_->revision();
        return answers_ = no_answers;
    }

    Searched ground();
    [[nodiscard]] bool searches_are_cheap() const;
    void learn_from(const Grid& region);
    std::int64_t count_regions_beside(const Grid& region);
    std::optional<Farthest> flood_for_largest(Point start);
    bool find_largest_by_floods();
    RingField* ring_field(std::size_t slot, Point origin, Grid* region = nullptr);
    /// -1 if there is no way.
    int way_length(Point from, Point to);
    const Way* known_way(Point from, Point to);
    void remember(const Way& way);
    const DistanceField& field(std::size_t slot, Point origin);

    const Grid* cells_;
    Backend backend_;
    Movement movement_;
    std::uint64_t revision_ = 0;
    Answers answers_;

    Board board_;
    Searcher searcher_;
    Regions regions_;
    Region largest_;
    Grid unflooded_;
    Grid flooded_;
    Grid region_;
    std::array<Way, 52> ways_{};
    std::array<RingField, 2> ring_fields_;
    std::array<DistanceField, 2> fields_;
    std::vector<int> nearest_;
};

/// A grid with a view of its own, for cells other than the level's floor.
struct OwnWalkable {
    explicit OwnWalkable(const Walkable& like) : OwnWalkable(like.movement(), like.backend()) {}
    OwnWalkable(Movement movement, const Backend& backend) : view(cells, movement, backend) {}

    Grid cells;
    Walkable view;
};

/// Whether a step of `movement`, corners aside, leads from a set cell of `cells` to `cell`.
bool is_next_to(const Grid& cells, Point cell, Movement movement);

} // namespace karst
