// Breadth-first search of a small map: each ring passes over the whole board.
//
// The search looks for its end only every fourth ring, and then walks back to the exact one. For that it keeps the last
// eight states. If it keeps all, they give the distance to any cell.

#include "kernels/isa/band.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/states.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

constexpr int rings_per_look = 4;
constexpr int recent_states = 2 * rings_per_look;

/// The states of a search, in its scratch memory.
///
/// Depths start so that their parity is the colour of the state, and each look falls on a multiple of four. The states
/// between two looks then follow each other in memory.
template <Moves M, class Memory> class History : public StateLayout<M> {
public:
    History(const RingJob& job, Memory* scratch)
        : StateLayout<M>(BoardLayout(job.search.floor.width, job.search.floor.height)),
          pitch_(this->words() + lanes), // a load stalls behind a store that is a multiple of 4 KiB away
          wrap_(job.keeps_all ? -1 : recent_states - 1), start_(this->place_of(job.search.start)), spare_(scratch) {}

    [[nodiscard]] int start_depth() const { return start_.colour * (rings_per_look - 1); }
    [[nodiscard]] auto start() const { return start_; }
    [[nodiscard]] Index pitch() const { return pitch_; }
    /// Room for a board.
    [[nodiscard]] Memory* spare() const { return spare_; }
    [[nodiscard]] Index spare_words() const { return this->board().size() * BoardRow::words; }
    [[nodiscard]] Memory* state(int depth) const {
        return spare_ + spare_words() + ((depth + rings_per_look - 1) & wrap_) * pitch_;
    }

private:
    Index pitch_;
    Index wrap_;
    typename StateLayout<M>::Place start_;
    Memory* spare_;
};

template <Moves M> class RingSearch {
public:
    RingSearch(const RingJob& job, Word* scratch) : job_(job), history_(job, scratch), depth_(history_.start_depth()) {
        for (Index at = 0; at < history_.words(); at += lanes) {
#pragma GCC unroll 3
            for (int back = 0; back <= colours<M>; ++back) put(state(depth_ - back) + at, Words(Word{0}));
        }
        const Index word = history_.start().word; // as a whole vector, since the first ring loads it as one
        put(state(depth_) + (word & -lanes), only_lane(word & (lanes - 1)) & Words(history_.start().bit));
        if (job.search.target.x >= 0) target_ = history_.place_of(job.search.target);
    }

    SearchResult run() {
        if (depth_ != 0) advance_in_memory<1>();
        bool goes_on = grow();
        while (goes_on && !has_target(depth_) && extend_allowance()) goes_on = grow();
        const int start_depth = history_.start_depth();
        if (int depth = depth_ - target_.colour; target_.is_in(state(depth))) {
            while (target_.is_in(state(depth - colours<M>))) depth -= colours<M>;
            return {SearchResult::found_target, depth - start_depth, job_.search.target};
        }
        if (goes_on) return {SearchResult::gave_up, 0, {}};

        // The last ring is one of the four before this look. Halving finds it without a branch.
        int depth = depth_ - rings_per_look;
        depth += 2 * int{has_ring(depth + 2)};
        if (spares_odd_states_) restore_around(depth);
        depth += int{has_ring(depth + 1)};
        if (depth == start_depth + 1 && !has_ring(depth)) --depth; // a lone start, whose first ring came before a look
        const Cell farthest = history_.first_cell(state(depth), state(depth - colours<M>), depth & 1);
        if (job_.search.reached != nullptr) write_region(depth);
        return {SearchResult::exhausted, depth - start_depth, farthest};
    }

private:
    [[nodiscard]] Index rows() const { return history_.board().rows(); }
    [[nodiscard]] Index columns() const { return history_.board().columns(); }
    [[nodiscard]] Word* state(int depth) const { return history_.state(depth); }
    [[nodiscard]] KARST_INLINE bool has_ring(int depth) const {
        return any_bit(history_.ring_lanes(state(depth), state(depth - colours<M>)));
    }
    /// On a large board, a ring mostly crosses many rows.
    [[nodiscard]] KARST_INLINE bool has_ring_in_sample() const {
        const Word* const now = state(depth_);
        const Word* const before = state(depth_ - colours<M>);
        Words ring(Word{0});
        for (Index at = 0, end = history_.words(); at < end; at += 7 * lanes)
            ring = ring | (load_aligned(now + at) ^ load_aligned(before + at));
        return any_bit(ring);
    }
    [[nodiscard]] bool has_target(int depth) const {
        return target_.bit != 0 && target_.is_in(state(depth - target_.colour));
    }
    [[nodiscard]] bool must_stop(int depth) const { return depth >= allowance_ || has_target(depth); }

    /// The depth that so many cells pay for. A few narrow passages at the start are forgiven.
    [[nodiscard]] int allowance_for(std::uint64_t cells) const {
        const Plane& floor = job_.search.floor;
        const int forgiven = floor.width * floor.height / 64;
        const float rings = job_.rings_per_cell * static_cast<float>(static_cast<int>(cells) + forgiven);
        return rings < static_cast<float>(job_.max_rings) ? static_cast<int>(rings) : job_.max_rings;
    }
    /// Whether the cells found so far pay for some more rings.
    bool extend_allowance() {
        allowance_ = allowance_for(colours<M> * count_cells(state(depth_), static_cast<std::size_t>(history_.words())));
        return allowance_ > depth_ + depth_ / 8;
    }

    template <int Colour> [[gnu::flatten]] void advance_in_memory() {
        const Growth whole{state(depth_), job_.board, state(depth_ + 1)};
        ++depth_;
        if (M != Moves::straight || columns() == 1) return grow_ring<M, Colour>(whole, rows());
        grow_straight<Colour, 2>(whole, rows());
    }

    /// Grows the odd states on both sides of an even one again.
    KARST_INLINE void restore_around(int depth) const {
        grow_ring<M, 0>({state(depth), job_.board, state(depth + 1)}, rows());
        if (depth - 1 > history_.start_depth())
            grow_ring<M, 0>({state(depth - 2), job_.board, state(depth - 1)}, rows());
    }

    /// Whether the last ring has cells.
    bool grow() {
        if (columns() == 1 && rows() <= max_band_rows<M>) return grow_unrolled<2>();
        do {
            for (int ring = 0; ring < rings_per_look; ring += 2) {
                advance_in_memory<0>();
                advance_in_memory<colours<M> - 1>();
            }
            if (!has_ring_in_sample() && !has_ring(depth_)) return false;
        } while (!must_stop(depth_));
        return true;
    }

    // States are written by a constant pitch and read by the same one as a variable. A compiler that saw the two to be
    // equal would hold every row, and spill second copies of those that do not fit.
    template <int Rows> [[gnu::noinline, gnu::flatten]] bool grow_unrolled() {
        if constexpr (Rows < max_band_rows<M>)
            if (rows() > Rows) return grow_unrolled<Rows + 2>();
        constexpr Index write_pitch = Rows * state_row<M> + lanes;
        const RingSearch own = *this; // stays in registers, as no store can reach it
        const Word* const board = job_.board;
        int depth = depth_;
        const Word* last = state(depth);
        const bool keeps_odd = M != Moves::straight || job_.keeps_all || target_.colour == 1;
        spares_odd_states_ = !keeps_odd;
        Band<M, Rows> band(last);
        bool goes_on = true;
        do {
            Word* const next = own.state(depth + 1);
            const Word* const second = next + own.history_.pitch();
            band.template advance<0, false>({last, board, next});
            if (keeps_odd) band.keep(next);
            band.template advance<1>({second - write_pitch, board, next + write_pitch});
            band.template advance<0, false>({second, board, next + 2 * write_pitch});
            if (keeps_odd) band.keep(next + 2 * write_pitch);
            band.template advance<1>({second + write_pitch, board, next + 3 * write_pitch});
            last = second + 2 * write_pitch;
            goes_on = band.differs_from(last, second + (2 - colours<M>)*write_pitch);
            depth += rings_per_look;
        } while (goes_on && !own.must_stop(depth));
        depth_ = depth;
        return goes_on;
    }

    [[gnu::flatten]] void write_region(int depth) const {
        const int colour = depth & (colours<M> - 1);
        history_.write_plane(state(depth - colour), state(depth - 1 + colour), job_.search.floor, job_.search.reached,
                             history_.spare());
    }

    const RingJob& job_;
    History<M, Word> history_;
    int depth_;
    int allowance_ = allowance_for(0);
    bool spares_odd_states_ = false;
    typename StateLayout<M>::Place target_;
};

/// States only grow. Those without the cell are counted an octal digit at a time, by loads that wait for no other.
template <Moves M> int depth_in(const History<M, const Word>& history, int rings, Cell cell) {
    const auto place = history.place_of(cell);
    const int nearest = (place.colour - history.start_depth()) & (colours<M> - 1);
    if (nearest > rings) return -1;
    const Word* const first = history.state(history.start_depth() + nearest);
    const Index pitch = colours<M> * history.pitch();
    const Index last = (rings - nearest) / colours<M>;
    if (!place.is_in(first + last * pitch)) return -1;
    Index without = 0;
    for (Index span = Index{1} << (63 - __builtin_clzll(static_cast<Word>(last) | 1)) / 3 * 3; span > 0; span /= 8) {
        Index spans = 0;
#pragma GCC unroll 7
        for (Index i = 1; i < 8; ++i) spans += !place.is_in(first + smaller(without + i * span - 1, last) * pitch);
        without += spans * span;
    }
    return nearest + static_cast<int>(without) * colours<M>;
}

/// Walks back through the rings. The state after the last ring is of no further use, so it takes the cells in question.
template <Moves M> SearchResult last_ring_with(const History<M, Word>& history, int last_ring, const Word* board) {
    Word* const wanted = history.state(history.start_depth() + last_ring + 1);
    for (int ring = last_ring; ring >= 0; --ring) {
        const int depth = history.start_depth() + ring;
        const Word* const now = history.state(depth);
        const Word* const before = history.state(depth - colours<M>);
        for (Index row = 0, at = 0; at < history.words(); ++row, at += lanes) {
            const Index in_board = colours<M> == 1 ? at : 2 * at + ((row + depth) & 1) * lanes;
            put(wanted + at, load_aligned(now + at) & load_aligned(board + in_board));
        }
        if (any_bit(history.ring_lanes(wanted, before)))
            return {SearchResult::exhausted, ring, history.first_cell(wanted, before, depth & 1)};
    }
    return {SearchResult::exhausted, -1, {}};
}

/// A neighbour that is in the state before is in the ring before.
template <Moves M> Cell step_back(const History<M, const Word>& history, const Plane& floor, int ring, Cell cell) {
    static constexpr Cell moves[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const Word* const before = history.state(history.start_depth() + ring - 1);
    const auto is_floor = [&](int x, int y) {
        return (floor.words[Index{y} * floor.stride + x / 64] >> (x % 64) & 1) != 0;
    };
    for (const Cell* move = moves;; ++move) {
        const Cell next{cell.x + move->x, cell.y + move->y};
        if (next.x < 0 || next.y < 0 || next.x >= floor.width || next.y >= floor.height) continue;
        if (M == Moves::diagonal_no_cutting && !(is_floor(next.x, cell.y) && is_floor(cell.x, next.y))) continue;
        if (history.place_of(next).is_in(before)) return next;
    }
}

} // namespace

std::size_t ring_vectors(int width, int height) { return static_cast<std::size_t>(BoardLayout(width, height).size()); }

std::size_t ring_scratch_words(const RingJob& job) {
    const BoardLayout board(job.search.floor.width, job.search.floor.height);
    const Index pitch = board.size() * (job.search.moves == Moves::straight ? lanes : BoardRow::words) + lanes;
    const Index states = recent_states + (job.keeps_all ? job.max_rings + rings_per_look : 0);
    return static_cast<std::size_t>(board.size() * BoardRow::words + states * pitch);
}

SearchResult search_rings(const RingJob& job, Word* scratch) {
    return with_moves(job.search.moves,
                      [&](auto moves) { return RingSearch<decltype(moves)::value>(job, scratch).run(); });
}

int ring_of_cell(const RingJob& job, const Word* scratch, int last_ring, Cell cell) {
    return with_moves(job.search.moves, [&](auto moves) {
        return depth_in(History<decltype(moves)::value, const Word>(job, scratch), last_ring, cell);
    });
}

void trace_rings(const RingJob& job, const Word* scratch, int steps, Cell* way) {
    with_moves(job.search.moves, [&](auto moves) {
        const History<decltype(moves)::value, const Word> history(job, scratch);
        for (int i = 0; i < steps; ++i) way[i + 1] = step_back(history, job.search.floor, steps - i, way[i]);
    });
}

SearchResult farthest_of(const RingJob& job, Word* scratch, int last_ring, const Word* board) {
    return with_moves(job.search.moves, [&](auto moves) {
        return last_ring_with(History<decltype(moves)::value, Word>(job, scratch), last_ring, board);
    });
}

} // namespace karst::kernels::KARST_ISA
