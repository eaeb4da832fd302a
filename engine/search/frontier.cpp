#include "engine/search/frontier.hpp"

#include <algorithm>
#include <functional>
#include <span>

namespace karst {

using kernels::Moves;
using kernels::SearchJob;
using kernels::SearchResult;

namespace {

void copy_into_frame(const Word* cells, const kernels::Plane& shape, Word* framed) {
    for (std::ptrdiff_t y = 0; y < shape.height; ++y)
        std::copy_n(cells + y * shape.stride, shape.stride, framed + (y + 1) * (shape.stride + 1) + 1);
}

template <class Ring> bool has_wanted(Ring ring, const Word* wanted) {
    Word found = 0;
    for (const auto cells : ring) found |= cells.bits & wanted[cells.word];
    return found != 0;
}

/// The result of a search that ends with this ring, or with its `wanted` cells. There is one.
template <class Ring> SearchResult last_ring(Ring ring, int depth, int pitch, const Word* wanted) {
    std::int64_t first = INT64_MAX;
    for (const auto cells : ring)
        if (const Word bits = wanted != nullptr ? cells.bits & wanted[cells.word] : cells.bits; bits != 0)
            first = std::min(first, std::int64_t{cells.word - pitch - 1} * 64 + std::countr_zero(bits));
    return {SearchResult::exhausted,
            depth,
            {static_cast<int>(first % (64LL * pitch)), static_cast<int>(first / (64LL * pitch))}};
}

} // namespace

// A ring is a list of words with the ring's cells in them. The map is copied into a frame of empty words, so that no
// step needs a bounds check.
template <Moves M> [[gnu::flatten]] SearchResult Frontier::follow(const SearchJob& job, const Word* among) {
    const kernels::Plane& floor = job.floor;
    const auto row = [&](int y) { return floor.words + std::ptrdiff_t{y} * floor.stride; };
    constexpr bool needs_walls = M == Moves::diagonal_no_cutting;
    const int pitch = floor.stride + 1;
    const auto word_of = [pitch](kernels::Cell cell) { return (cell.y + 1) * pitch + 1 + (cell.x >> 6); };
    const std::size_t framed_words = static_cast<std::size_t>(floor.height + 2) * pitch + 1;
    Word* unseen = scratch_.reserve(framed_words * (1 + int{needs_walls} + int{among != nullptr}));
    std::fill_n(unseen, framed_words, Word{0});
    copy_into_frame(floor.words, floor, unseen);
    const Word* open = needs_walls ? unseen + framed_words : nullptr;
    if (needs_walls) std::copy_n(unseen, framed_words, unseen + framed_words);
    Word* const wanted = among != nullptr ? unseen + framed_words * (1 + int{needs_walls}) : nullptr;
    if (among != nullptr) copy_into_frame(among, floor, wanted);

    Cells* next = nullptr;
    const auto take = [&](std::int32_t word, Word bits) {
        unseen[word] ^= bits;
        *next = {word, bits};
        next += bits != 0;
    };
    const auto passable = [&](int word) { return needs_walls ? open[word] : ~Word{0}; };
    // The cells whose steps to the row `offset` words away may also go sideways.
    const auto slanting = [&](Cells from, int offset) {
        return offset == 0 ? from.bits : M == Moves::straight ? 0 : from.bits & passable(from.word + offset);
    };
    const auto new_in_row = [&](Cells from, int offset) {
        const Word bits = slanting(from, offset);
        return (from.bits | ((bits << 1 | bits >> 1) & passable(from.word))) & unseen[from.word + offset];
    };
    const auto cross_words = [&](Cells from, int side) {
        for (const int offset : {0, -pitch, pitch}) {
            const Word bits = slanting(from, offset);
            const int word = from.word + offset + side;
            take(word, (side < 0 ? bits << 63 : bits >> 63) & passable(from.word + side) & unseen[word]);
            if (M == Moves::straight) break;
        }
    };
    const auto grow = [&](Cells from) {
        // All three are read before any is written, so that none waits for another.
        const Word beside = new_in_row(from, 0);
        const Word above = new_in_row(from, -pitch);
        const Word below = new_in_row(from, pitch);
        take(from.word, beside);
        take(from.word - pitch, above);
        take(from.word + pitch, below);
        if ((from.bits & 1) != 0) cross_words(from, -1);
        if ((from.bits >> 63) != 0) cross_words(from, 1);
    };

    const bool has_target = job.target.x >= 0;
    const Word* const target_word = unseen + (has_target ? word_of(job.target) : 0);
    const Word target_bit = has_target ? Word{1} << (job.target.x & 63) : 0;
    constexpr std::size_t growth = 9; // the most entries that one gives rise to
    std::size_t room = std::max(ring_.size(), growth + 1);
    ring_.resize(room);
    next_ring_.resize(room);
    Cells* ring = next = ring_.data();
    Cells* spare = next_ring_.data();
    std::size_t ring_size = 1;
    take(word_of(job.start), Word{1} << (job.start.x & 63));
    int depth = 0;
    SearchResult farthest{SearchResult::exhausted, -1, {}};
    for (;; ++depth) {
        if ((~*target_word & target_bit) != 0) return {SearchResult::found_target, depth, job.target};
        if (growth * ring_size >= room) [[unlikely]] {
            if (ring != ring_.data()) ring_.swap(next_ring_);
            room = 2 * growth * ring_size;
            ring_.resize(room);
            next_ring_.resize(room);
            ring = ring_.data();
            spare = next_ring_.data();
        }
        next = spare;
        if (wanted != nullptr && has_wanted(std::span(ring, ring_size), wanted))
            farthest = last_ring(std::span(ring, ring_size), depth, pitch, wanted);
        std::for_each(ring, ring + ring_size, grow);
        if (next == spare) break;
        ring_size = static_cast<std::size_t>(next - spare);
        std::swap(ring, spare);
    }

    if (among == nullptr) farthest = last_ring(std::span(ring, ring_size), depth, pitch, nullptr);
    for (int y = 0; job.reached != nullptr && y < floor.height; ++y)
        std::transform(row(y), row(y) + floor.stride, unseen + word_of({0, y}),
                       job.reached + std::ptrdiff_t{y} * floor.stride, std::bit_xor<>{});
    return farthest;
}

SearchResult Frontier::search(const SearchJob& job, const Word* among) {
    if (job.moves == Moves::straight) return follow<Moves::straight>(job, among);
    return job.moves == Moves::diagonal ? follow<Moves::diagonal>(job, among)
                                        : follow<Moves::diagonal_no_cutting>(job, among);
}

} // namespace karst
