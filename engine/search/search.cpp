#include "engine/search/search.hpp"

#include <algorithm>
#include <climits>

namespace karst {

using kernels::Moves;
using kernels::SearchJob;
using kernels::SearchResult;

namespace {

constexpr kernels::Cell no_target{-1, -1};

SearchJob search_job(const Grid& floor, Movement movement, Point start, kernels::Cell target, Grid* region) {
    constexpr std::array moves{Moves::straight, Moves::diagonal, Moves::diagonal_no_cutting};
    assert(floor.at(start));
    if (region != nullptr) region->reshape(floor.width(), floor.height());
    return {floor.plane(),
            moves.at(static_cast<std::size_t>(movement)),
            {start.x, start.y},
            target,
            region != nullptr ? region->words() : nullptr};
}

std::optional<Farthest> farthest_in(const SearchResult& result) {
    if (result.end == SearchResult::gave_up || result.depth < 0) return std::nullopt;
    return Farthest{{result.farthest.x, result.farthest.y}, result.depth};
}

bool fits_rings(const SearchJob& job) {
    const int columns = job.moves == Moves::straight ? 2 : 1; // of a board
    return job.floor.width <= columns * kernels::max_step_board_width;
}

/// Every ring passes over the whole map, and a block sees a few hundred rings whatever the map's size.
bool suits_rings(const SearchJob& job) {
    const kernels::Plane& floor = job.floor;
    return floor.width <= kernels::max_step_board_width ? floor.height <= 256
                                                        : fits_rings(job) && floor.width + floor.height <= 330;
}

// Rings and blocks give up once they have cost more than the frontier would have. These costs are rough, in cycles,
// and change no result.
constexpr float frontier_cycles_per_cell = 24;

float ring_cycles(Moves moves, int width, int height, const kernels::Table& kernels) {
    constexpr std::array per_vector{1.0F, 2.4F, 3.5F};
    return per_vector.at(static_cast<std::size_t>(moves)) * static_cast<float>(kernels.ring_vectors(width, height)) *
           (kernels.vector_words > 4 ? 3.0F : 1.8F);
}

float rings_per_cell(const SearchJob& job, const kernels::Table& kernels) {
    return frontier_cycles_per_cell / ring_cycles(job.moves, job.floor.width, job.floor.height, kernels);
}

/// A round of a block costs about as much as 16 rings of 128x64 cells.
int cells_per_round(const SearchJob& job, const kernels::Table& kernels) {
    return static_cast<int>(16 * ring_cycles(job.moves, 128, 64, kernels) / frontier_cycles_per_cell);
}

} // namespace

Farthest Searcher::flood(Searched ground, Point start, Movement movement, const Backend& backend, Grid* region) {
    const SearchResult result =
        search(search_job(ground.floor, movement, start, no_target, region), ground, *backend.kernels);
    return {{result.farthest.x, result.farthest.y}, result.depth};
}

std::optional<int> Searcher::distance(Searched ground, Point from, Point to, Movement movement,
                                      const Backend& backend) {
    if (!ground.floor.has(from) || !ground.floor.has(to)) return std::nullopt;
    if (from == to) return 0;
    const SearchResult result =
        search(search_job(ground.floor, movement, from, {to.x, to.y}, nullptr), ground, *backend.kernels);
    if (result.end != SearchResult::found_target) return std::nullopt;
    return result.depth;
}

std::optional<Farthest> Searcher::quick_flood(Searched ground, Point start, Movement movement, const Backend& backend,
                                              Grid* region) {
    return farthest_in(
        by_kernels(search_job(ground.floor, movement, start, no_target, region), ground, *backend.kernels));
}

std::optional<Farthest> Searcher::farthest_among(Searched ground, Point start, const Grid& among, Movement movement,
                                                 const Backend& backend) {
    if (2 * backend.count(among) > backend.count(ground.floor)) { // then the farthest of all is likely one of them
        const std::optional<Farthest> of_all = quick_flood(ground, start, movement, backend, nullptr);
        if (of_all && among.at(of_all->cell)) return of_all;
    }
    return farthest_in(frontier_.search(search_job(ground.floor, movement, start, no_target, nullptr), among.words()));
}

SearchResult Searcher::search(const SearchJob& job, Searched ground, const kernels::Table& kernels) {
    const SearchResult result = by_kernels(job, ground, kernels);
    return result.end != SearchResult::gave_up ? result : frontier_.search(job);
}

SearchResult Searcher::by_kernels(const SearchJob& job, Searched ground, const kernels::Table& kernels) {
    constexpr float without_limit = 1 << 30;
    if (method_ == Method::cheapest)
        return suits_rings(job) ? by_rings(job, ground, rings_per_cell(job, kernels), kernels)
                                : by_blocks({job, cells_per_round(job, kernels)}, kernels);
    if (method_ == Method::frontier) return {SearchResult::gave_up, 0, {}};
    return method_ == Method::rings && fits_rings(job) ? by_rings(job, ground, without_limit, kernels)
                                                       : by_blocks({job, 0}, kernels);
}

SearchResult Searcher::by_rings(const SearchJob& search, Searched ground, float per_cell,
                                const kernels::Table& kernels) {
    board_.forget();
    const kernels::RingJob job{search, (ground.board != nullptr ? *ground.board : board_).of(ground.floor, kernels),
                               per_cell, INT_MAX, false};
    return kernels.search_rings(job, scratch_.reserve(kernels.ring_scratch_words(job)));
}

SearchResult Searcher::by_blocks(const kernels::BlockJob& job, const kernels::Table& kernels) {
    return kernels.search_blocks(job, scratch_.reserve(kernels.block_scratch_words(job)));
}

bool RingField::measure(Searched ground, Point origin, Movement movement, const Backend& backend, Grid* region) {
    constexpr std::size_t max_words = std::size_t{1} << 18; // past the second-level cache a queue is faster
    kernels_ = backend.kernels;
    const SearchJob search = search_job(ground.floor, movement, origin, no_target, region);
    if (!suits_rings(search)) return false;
    const std::size_t ring_words = kernels_->board_words(search.floor.width, search.floor.height);
    const auto max_rings = static_cast<int>(max_words / ring_words);
    if (max_rings < search.floor.width + search.floor.height) return false;

    board_.forget();
    job_ = {search, (ground.board != nullptr ? *ground.board : board_).of(ground.floor, *kernels_),
            rings_per_cell(search, *kernels_), max_rings, true};
    const SearchResult result = kernels_->search_rings(job_, rings_.reserve(kernels_->ring_scratch_words(job_)));
    last_ring_ = result.depth;
    return result.end == SearchResult::exhausted;
}

std::vector<Point> RingField::path_from(Point cell) const {
    const int steps = at(cell);
    if (steps < 0) return {};
    std::vector<kernels::Cell> way(steps + 1, {cell.x, cell.y});
    kernels_->trace_rings(job_, rings_.data(), steps, way.data());
    std::vector<Point> path(way.size());
    std::transform(way.begin(), way.end(), path.begin(), [](kernels::Cell at) { return Point{at.x, at.y}; });
    return path;
}

std::optional<Farthest> RingField::farthest_among(const Grid& among) {
    among_.forget();
    return farthest_in(kernels_->farthest_of(job_, rings_.data(), last_ring_, among_.of(among, *kernels_)));
}

} // namespace karst
