#pragma once

#include "engine/core/backend.hpp"
#include "engine/core/board.hpp"
#include "engine/core/grid.hpp"
#include "engine/search/frontier.hpp"

#include <vector>

namespace karst {

/// Aligned, so that it is returned in registers without a way through the stack.
struct alignas(8) Farthest {
    Point cell;
    int distance = 0;
};

/// What to search: the set cells of a grid, and the board that holds them too, if the caller keeps one.
struct Searched {
    Searched(const Grid& cells, Board* kept = nullptr) : floor(cells), board(kept) {}

    const Grid& floor;
    Board* board;
};

/// Breadth-first searches over the set cells of a grid. A small map is searched by rings over all of it, and a large
/// one by rings in blocks. Both give way to the frontier in narrow passages, so time stays linear in the cells.
class Searcher {
public:
    enum class Method : std::uint8_t { cheapest, rings, blocks, frontier };

    /// `Method::rings` takes blocks on a map wider than a board or, for diagonal steps, than a board's column.
    explicit Searcher(Method method = Method::cheapest) : method_(method) {}

    /// The cell farthest from `start`, a set cell; of several, the first in reading order.
    /// `region`, if given, receives all cells reached, and is not the floor itself.
    Farthest flood(Searched ground, Point start, Movement movement, const Backend& backend, Grid* region = nullptr);

    /// The same, or nothing where it would have to follow the frontier, which costs more than labelling.
    std::optional<Farthest> quick_flood(Searched ground, Point start, Movement movement, const Backend& backend,
                                        Grid* region);

    /// As flood(), of the cells of `among` only; nothing if it reaches none.
    std::optional<Farthest> farthest_among(Searched ground, Point start, const Grid& among, Movement movement,
                                           const Backend& backend);

    /// Nothing if there is no way, or an end is not set.
    std::optional<int> distance(Searched ground, Point from, Point to, Movement movement, const Backend& backend);

private:
    void begin(const Grid& floor, Movement movement, Point start, Point target, Grid* region, const Backend& backend);
    void plan();
    kernels::SearchResult search(Searched ground);
    kernels::SearchResult by_kernels(Searched ground);

    Method method_;
    kernels::RingJob job_{}; ///< of the search at hand

    // The plan, which holds until the kernels, the map's size or the moves change.
    const kernels::Table* kernels_ = nullptr;
    Method planned_ = Method::frontier;
    int min_yield_ = 0; ///< for blocks
    std::size_t scratch_words_ = 0;

    Board board_;
    Buffer<Word> scratch_;
    Frontier frontier_;
};

/// The steps from one cell of a small map to any other, read from the rings of one search. It is far quicker to measure
/// than a DistanceField, and slower to read.
class RingField {
public:
    /// False if the map is too large or winds too much. Otherwise `region`, if given, has all cells reached.
    /// `origin` is a set cell.
    bool measure(Searched ground, Point origin, Movement movement, const Backend& backend, Grid* region = nullptr);

    /// For a cell of the map; -1 if it was not reached.
    [[nodiscard]] int at(Point cell) const {
        return kernels_->ring_of_cell(job_, rings_.data(), last_ring_, {cell.x, cell.y});
    }

    /// As DistanceField::path_from().
    [[nodiscard]] std::vector<Point> path_from(Point cell) const;

    /// As Searcher::farthest_among().
    std::optional<Farthest> farthest_among(const Grid& among);

private:
    const kernels::Table* kernels_ = nullptr;
    kernels::RingJob job_{};
    int last_ring_ = 0;
    Board board_;
    Board among_;
    Buffer<Word> rings_;
};

} // namespace karst
