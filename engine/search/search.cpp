#include "engine/search/search.hpp"

#include <algorithm>
#include <climits>
#include <cstring>

namespace karst {

using kernels::Moves;
using kernels::SearchJob;
using kernels::SearchResult;

namespace {

constexpr Point no_target{-1, -1};

Moves moves_of(Movement movement) {
    return movement == Movement::four_way ? Moves::straight
           : joins_corners(movement)      ? Moves::diagonal
                                          : Moves::diagonal_no_cutting;
}

// Two halves of a cell that were stored apart and are loaded as one would keep a short search waiting.
// Emscripten's library has no std::bit_cast.
template <class To, class From> To cast_whole(From cell) {
    static_assert(sizeof(To) == sizeof(From));
    To result{};
    std::memcpy(static_cast<void*>(&result), &cell, sizeof result);
    return result;
}

void fill_in(SearchJob& job, const Grid& floor, Movement movement, Point start, Point target, Grid* region) {
    assert(floor.at(start));
    if (region != nullptr) region->reshape(floor.width(), floor.height());
    job.floor = floor.plane();
    job.moves = moves_of(movement);
    job.start = cast_whole<kernels::Cell>(start);
    job.target = cast_whole<kernels::Cell>(target);
    job.reached = region != nullptr ? region->words() : nullptr;
}

std::optional<Farthest> farthest_in(const SearchResult& result) {
    if (result.end == SearchResult::gave_up || result.depth < 0) return std::nullopt;
    return Farthest{cast_whole<Point>(result.farthest), result.depth};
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

[[gnu::always_inline]] inline void Searcher::begin(const Grid& floor, Movement movement, Point start, Point target,
                                                   Grid* region, const Backend& backend) {
    const SearchJob& last = job_.search;
    const bool is_planned = kernels_ == backend.kernels && last.floor.width == floor.width() &&
                            last.floor.height == floor.height() && last.moves == moves_of(movement);
    fill_in(job_.search, floor, movement, start, target, region);
    kernels_ = backend.kernels;
    if (!is_planned) plan();
}

void Searcher::plan() {
    constexpr float without_limit = 1 << 30;
    const SearchJob& job = job_.search;
    const bool may_give_up = method_ == Method::cheapest;
    const bool takes_rings = may_give_up ? suits_rings(job) : method_ == Method::rings && fits_rings(job);
    planned_ = takes_rings ? Method::rings : method_ == Method::frontier ? Method::frontier : Method::blocks;
    job_.rings_per_cell = may_give_up ? rings_per_cell(job, *kernels_) : without_limit;
    job_.max_rings = INT_MAX;
    min_yield_ = may_give_up ? cells_per_round(job, *kernels_) : 0;
    scratch_words_ = takes_rings ? kernels_->ring_scratch_words(job_) : 0;
}

[[gnu::always_inline]] inline SearchResult Searcher::by_kernels(Searched ground) {
    if (planned_ == Method::frontier) return {SearchResult::gave_up, 0, {}};
    if (planned_ == Method::blocks) {
        const kernels::BlockJob job{job_.search, min_yield_}; // its start decides how many rows of blocks there are
        return kernels_->search_blocks(job, scratch_.reserve(kernels_->block_scratch_words(job)));
    }
    Word* const scratch = scratch_.reserve(scratch_words_);
    board_.forget();
    job_.board = (ground.board != nullptr ? *ground.board : board_).of(ground.floor, *kernels_);
    return kernels_->search_rings(job_, scratch);
}

[[gnu::always_inline]] inline SearchResult Searcher::search(Searched ground) {
    const SearchResult result = by_kernels(ground);
    return result.end != SearchResult::gave_up ? result : frontier_.search(job_.search);
}

Farthest Searcher::flood(Searched ground, Point start, Movement movement, const Backend& backend, Grid* region) {
    begin(ground.floor, movement, start, no_target, region, backend);
    const SearchResult result = search(ground);
    return {cast_whole<Point>(result.farthest), result.depth};
}

std::optional<int> Searcher::distance(Searched ground, Point from, Point to, Movement movement,
                                      const Backend& backend) {
    if (!ground.floor.has(from) || !ground.floor.has(to)) return std::nullopt;
    if (from == to) return 0;
    begin(ground.floor, movement, from, to, nullptr, backend);
    const SearchResult result = search(ground);
    if (result.end != SearchResult::found_target) return std::nullopt;
    return result.depth;
}

std::optional<Farthest> Searcher::quick_flood(Searched ground, Point start, Movement movement, const Backend& backend,
                                              Grid* region) {
    begin(ground.floor, movement, start, no_target, region, backend);
    return farthest_in(by_kernels(ground));
}

std::optional<Farthest> Searcher::farthest_among(Searched ground, Point start, const Grid& among, Movement movement,
                                                 const Backend& backend) {
    begin(ground.floor, movement, start, no_target, nullptr, backend);
    if (2 * backend.count(among) > backend.count(ground.floor)) { // then the farthest of all is likely one of them
        const std::optional<Farthest> of_all = farthest_in(by_kernels(ground));
        if (of_all && among.at(of_all->cell)) return of_all;
    }
    return farthest_in(frontier_.search(job_.search, among.words()));
}

bool RingField::measure(Searched ground, Point origin, Movement movement, const Backend& backend, Grid* region) {
    constexpr std::size_t max_words = std::size_t{1} << 18; // past the second-level cache a queue is faster
    kernels_ = backend.kernels;
    SearchJob search{};
    fill_in(search, ground.floor, movement, origin, no_target, region);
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
