// Bit-parallel breadth-first search, on a board.
//
// The grid is a chessboard, and a 4-way step always changes colour, so a ring touches one word of each BoardRow.
// State d is the set of cells within d steps that have the colour of ring d. It is the neighbours of state d - 1 that
// are floor, so a step needs no visited set, and ring d is state d without state d - 2. The last eight states are
// kept: the search looks for its end only every fourth ring, and then walks back to the exact one.

#include "kernels/isa/board.hpp"
#include "kernels/isa/entries.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

constexpr Index kept_states = 8;
constexpr int rings_per_look = 4;

/// A band of up to this many rows gets code of its own.
constexpr int max_unrolled_rows = 24;

int colour_of(Cell cell) { return (cell.x + cell.y) & 1; }
Word bit_of(Cell cell) { return Word{1} << (cell.x / 2 % 64); }

/// Where one colour's floor is in two BoardRows, of which the first is an even row.
template <int Colour> constexpr Index in_even_row = Colour * lanes;
template <int Colour> constexpr Index in_odd_row = (3 - Colour) * lanes;

template <bool Up> KARST_INLINE Words sideways(Words cells) { return Up ? cells << 1 : cells >> 1; }
template <bool Up> KARST_INLINE Words carried_in(Words neighbour) { return Up ? neighbour >> 63 : neighbour << 63; }

/// The newest state of a board of one column. As many of its rows as fit stay in registers between rings, and the
/// others are read from the state's `copy` in memory.
template <int Rows> class Band {
public:
    KARST_INLINE explicit Band(const Word* copy) {
#pragma GCC unroll 24
        for (int row = 0; row < held_rows; ++row) held_[row] = load_aligned(copy + row * lanes);
    }

    /// Grows a state of colour `Colour` by a ring, and writes the new copy to `to`.
    template <int Colour> KARST_INLINE void advance(const Word* copy, const Word* open, Word* to) {
        constexpr bool even_rows_up = Colour == 1;
        Words above = from_previous_lane(get(Rows - 1, copy));
        Words even = get(0, copy);
        const Words below_last = from_next_lane(even);
#pragma GCC unroll 12
        for (int row = 0; row < Rows; row += 2, open += 2 * BoardRow::words) {
            const Words odd = get(row + 1, copy);
            const Words below = row + 2 < Rows ? get(row + 2, copy) : below_last;
            const Words open_even = load_aligned(open + in_even_row<1 - Colour>);
            set(row, next_row(even, odd, above, sideways<even_rows_up>(even), open_even, row == 0), to);
            const Words open_odd = load_aligned(open + in_odd_row<1 - Colour>);
            set(row + 1, next_row(even, odd, below, sideways<!even_rows_up>(odd), open_odd, row + 2 == Rows), to);
            above = odd;
            even = below;
        }
    }

    /// The union of the rows' differences from an earlier state.
    [[nodiscard]] KARST_INLINE Words changes(const Word* copy, const Word* earlier) const {
        Words bits(Word{0});
#pragma GCC unroll 24
        for (int row = 0; row < Rows; ++row) bits = bits | (get(row, copy) ^ load_aligned(earlier + row * lanes));
        return bits;
    }

private:
    static constexpr int held_rows = smaller(Rows, vector_registers - 4);

    [[nodiscard]] KARST_INLINE Words get(int row, const Word* copy) const {
        return row < held_rows ? held_[row] : load_aligned(copy + row * lanes);
    }
    KARST_INLINE void set(int row, Words cells, Word* copy) {
        if (row < held_rows) held_[row] = cells;
        put(copy + row * lanes, cells);
    }

    /// Each ring waits for the last, so the input that arrives latest is joined last.
    KARST_INLINE static Words next_row(Words even, Words odd, Words outer, Words beside, Words open,
                                       bool outer_crosses_lanes) {
        return outer_crosses_lanes ? either_within(either(even, odd, beside), outer, open)
                                   : either_within(either(even, odd, outer), beside, open);
    }

    Words held_[held_rows];
};

class Search {
public:
    Search(const RingJob& job, Word* scratch)
        : job_(job), layout_(job.floor.width, job.floor.height), words_(layout_.size() * lanes), states_(scratch),
          depth_(colour_of(job.start) * (rings_per_look - 1)), start_depth_(depth_) {
        for (int back = 0; back < 3; ++back) zero_words(state(depth_ - back), words_);
        if (layout_.columns() > 1) zero_words(beyond_edge(), layout_.rows() * lanes);
        state(depth_)[index_of(job.start)] = bit_of(job.start);
        if (job.target.x >= 0) {
            target_index_ = index_of(job.target);
            target_bit_ = bit_of(job.target);
            target_colour_ = colour_of(job.target);
        }
    }

    RingResult run() {
        if (depth_ != 0) advance_in_memory<1>();
        if (layout_.columns() == 1 && layout_.rows() <= max_unrolled_rows)
            grow_unrolled<2>();
        else
            grow_in_memory();

        if (int depth = depth_ - target_colour_; holds_target(depth)) {
            while (depth - 2 >= start_depth_ && holds_target(depth - 2)) depth -= 2;
            return {RingResult::found_target, depth - start_depth_, job_.target};
        }
        if (has_ring(depth_)) return {RingResult::gave_up, 0, {}};
        return exhausted();
    }

private:
    /// With a spare vector: a load stalls behind a store that is a multiple of 4 KiB away.
    [[nodiscard]] Index pitch() const { return words_ + lanes; }

    // The start's depth is chosen so that the parity of a depth is the colour of its state, and each look falls on a
    // multiple of four. The states between two looks then follow each other in memory.
    [[nodiscard]] Word* state(int depth) const { return states_ + ((depth - 1) & (kept_states - 1)) * pitch(); }
    [[nodiscard]] Word* beyond_edge() const { return states_ + kept_states * pitch(); }
    [[nodiscard]] Index index(Index column, Index row, Index lane) const {
        return (column * layout_.rows() + row) * lanes + lane;
    }
    [[nodiscard]] Index index_of(Cell cell) const {
        const int rows = static_cast<int>(layout_.rows());
        return index(cell.x / 128, cell.y % rows, cell.y / rows);
    }
    [[nodiscard]] bool holds_target(int depth) const { return (state(depth)[target_index_] & target_bit_) != 0; }

    /// The union of the vectors of a ring.
    [[nodiscard]] Words ring_lanes(int depth) const {
        const Word* now = state(depth);
        const Word* before = state(depth - 2);
        Words ring(Word{0});
        for (Index at = 0; at < words_; at += lanes)
            ring = ring | (load_aligned(now + at) & ~load_aligned(before + at));
        return ring;
    }
    [[nodiscard]] bool has_ring(int depth) const { return any_bit(ring_lanes(depth)); }

    [[nodiscard]] bool must_stop() const {
        return depth_ >= job_.max_rings || (target_bit_ != 0 && holds_target(depth_ - target_colour_));
    }

    /// One ring in one column of words, from a state of colour `Colour`. `Wide` brings in the adjacent columns.
    template <int Colour, bool Wide> KARST_INLINE void advance_column(Index column) {
        constexpr bool even_rows_up = Colour == 1;
        const Index size = layout_.rows() * lanes;
        const Word* from = state(depth_) + column * size;
        const Word* open = job_.board + 2 * column * size;
        Word* to = state(depth_ + 1) + column * size;
        const Word* left = column > 0 ? from - size : beyond_edge();
        const Word* right = column + 1 < layout_.columns() ? from + size : beyond_edge();

        Words above = from_previous_lane(load_aligned(from + size - lanes));
        Words even = load_aligned(from);
        const auto two_rows = [&](Index at, Words below) {
            const Words odd = load_aligned(from + at + lanes);
            Words beside_even = sideways<even_rows_up>(even);
            Words beside_odd = sideways<!even_rows_up>(odd);
            if constexpr (Wide) {
                beside_even = beside_even | carried_in<even_rows_up>(load_aligned((even_rows_up ? left : right) + at));
                beside_odd =
                    beside_odd | carried_in<!even_rows_up>(load_aligned((even_rows_up ? right : left) + at + lanes));
            }
            put(to + at, either_within(either(even, odd, above), beside_even,
                                       load_aligned(open + 2 * at + in_even_row<1 - Colour>)));
            put(to + at + lanes, either_within(either(even, odd, below), beside_odd,
                                               load_aligned(open + 2 * at + in_odd_row<1 - Colour>)));
            above = odd;
            even = below;
        };
        const Index last = size - 2 * lanes;
        for (Index at = 0; at < last; at += 2 * lanes) two_rows(at, load_aligned(from + at + 2 * lanes));
        two_rows(last, from_next_lane(load_aligned(from)));
    }

    template <int Colour> [[gnu::flatten]] void advance_in_memory() {
        if (layout_.columns() == 1) {
            advance_column<Colour, false>(0);
        } else {
            for (Index column = 0; column < layout_.columns(); ++column) advance_column<Colour, true>(column);
        }
        ++depth_;
    }

    void grow_in_memory() {
        do {
            for (int ring = 0; ring < rings_per_look; ring += 2) {
                advance_in_memory<0>();
                advance_in_memory<1>();
            }
        } while (has_ring(depth_) && !must_stop());
    }

    // States are written by a constant pitch and read by the same one as a variable. A compiler that saw the two to be
    // equal would hold every row, and spill second copies of those that do not fit.
    template <int Rows> [[gnu::noinline, gnu::flatten]] void grow_unrolled() {
        if constexpr (Rows < max_unrolled_rows)
            if (layout_.rows() > Rows) return grow_unrolled<Rows + 2>();
        constexpr Index write_pitch = Rows * lanes + lanes;
        const Word* const board = job_.board;
        Band<Rows> band(state(depth_));
        Words ring;
        do {
            Word* const next = state(depth_ + 1);
            const Word* const second = next + pitch();
            band.template advance<0>(state(depth_), board, next);
            band.template advance<1>(second - write_pitch, board, next + write_pitch);
            band.template advance<0>(second, board, next + 2 * write_pitch);
            band.template advance<1>(second + write_pitch, board, next + 3 * write_pitch);
            ring = band.changes(second + 2 * write_pitch, second);
            depth_ += rings_per_look;
        } while (any_bit(ring) && !must_stop());
    }

    [[nodiscard]] Cell first_cell_of_ring(int depth) const {
        Word by_lane[lanes];
        put(by_lane, ring_lanes(depth));
        Index lane = 0;
        while (by_lane[lane] == 0) ++lane;
        for (Index row = 0;; ++row) {
            for (Index column = 0; column < layout_.columns(); ++column) {
                const Index at = index(column, row, lane);
                if (const Word ring = state(depth)[at] & ~state(depth - 2)[at]; ring != 0) {
                    const Index x = 128 * column + 2 * Index{__builtin_ctzll(ring)} + ((row + depth) & 1);
                    return {static_cast<int>(x), static_cast<int>(lane * layout_.rows() + row)};
                }
            }
        }
    }

    RingResult exhausted() {
        int depth = depth_ - 1;
        while (!has_ring(depth)) --depth;
        const RingResult result{RingResult::exhausted, depth - start_depth_, first_cell_of_ring(depth)};
        if (job_.reached != nullptr) write_region(state(depth - (depth & 1)), state(depth - 1 + (depth & 1)));
        return result;
    }

    [[gnu::flatten]] void write_region(const Word* black, const Word* white) const {
        const auto row_at = [=](Index row) {
            return BoardRow{load_aligned((row & 1 ? white : black) + row * lanes),
                            load_aligned((row & 1 ? black : white) + row * lanes)};
        };
        layout_.join(row_at, job_.floor, job_.reached, beyond_edge());
    }

    const RingJob& job_;
    BoardLayout layout_;
    Index words_;
    Word* states_;
    int depth_;
    int start_depth_;
    Index target_index_ = 0;
    Word target_bit_ = 0;
    int target_colour_ = 0;
};

} // namespace

std::size_t ring_vectors(int width, int height) { return static_cast<std::size_t>(BoardLayout(width, height).size()); }

// The states, and a column of the board: zeroes that stand in for what lies beyond the edge, and then scratch.
std::size_t ring_scratch_words(int width, int height) {
    const BoardLayout layout(width, height);
    return static_cast<std::size_t>(kept_states * (layout.size() + 1) * lanes + layout.rows() * BoardRow::words);
}

RingResult search_rings(const RingJob& job, Word* scratch) { return Search(job, scratch).run(); }

} // namespace karst::kernels::KARST_ISA
