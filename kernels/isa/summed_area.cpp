// Neighbour counts of any radius by a summed-area table (Crow, 1984).
//
// Entries are 8 or 16 bits and wrap round: the four-corner difference is exact while the count itself fits.
// A table row is stored by phase: with n-bit entries, phase p holds the cells p, p + n, p + 2n and so on. A shift
// and a mask then unpack a vector of cells, and pack the answers again, with no traffic between lanes.
// Only the last 2 * radius + 2 rows are kept.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// Counts up to 127 leave the top bit of a byte free for the comparison.
constexpr int max_byte_radius = 5;

/// Words of empty cells on each side of a row, so that every corner lies inside the table.
constexpr Index left_words = 2;
constexpr Index right_words = 1;
static_assert(max_radius < 64 * left_words && max_radius <= 64 * right_words);

Index row_words(const CountJob& job) { return round_up(left_words + job.source.stride + right_words, lanes); }
Index kept_rows(const CountJob& job) { return 2 * job.radius + 2; }

template <class Entry> class SummedArea {
public:
    SummedArea(const CountJob& job, Word* scratch)
        : job_(job), words_(row_words(job)), cells_(scratch), before_(scratch + words_), table_(before_ + words_) {
        zero_words(cells_, words_);
        zero_words(row(0), phases * words_);
    }

    void run() {
        const Index window = 2 * job_.radius + 1;
        for (Index added = 1; added < job_.end_row - job_.first_row + window; ++added) {
            add_row(job_.first_row - job_.radius + added - 1, row(added - 1), row(added));
            for (int i = 0; added >= window && i < job_.threshold_count; ++i)
                compare(job_.thresholds[i], added - window, row(added - window), row(added));
        }
    }

private:
    static constexpr int phases = 8 * sizeof(Entry);
    static constexpr Word ones = field_ones<Entry>;

    [[nodiscard]] Word* row(Index number) const { return table_ + number % kept_rows(job_) * phases * words_; }

    /// Copies row y between its empty margins, and notes for each word the set cells before it.
    void fetch_row(Index y) {
        const Index stride = job_.source.stride;
        const bool exists = y >= 0 && y < job_.source.height;
        const Word* source = job_.source.words + (exists ? y * stride : 0);
        Word* cells = cells_ + left_words;
        Word* before = before_ + left_words;
        Entry total = 0;
        before_[0] = before_[1] = 0;
        for (Index i = 0; i < stride; ++i) {
            cells[i] = exists ? source[i] : 0;
            before[i] = total * ones;
            total = static_cast<Entry>(total + popcount(cells[i]));
        }
        before[stride] = total * ones;
    }

    void add_row(Index y, const Word* above, Word* out) {
        fetch_row(y);
        for (Index i = 0, words = words_; i < words; i += lanes) {
            const Words cells = load(cells_ + i);
            Words within[phases]; // set cells of each field up to and including a phase
            within[0] = cells & Words(ones);
#pragma GCC unroll 16
            for (int phase = 1; phase < phases; ++phase)
                within[phase] = add_fields<Entry>(within[phase - 1], (cells >> phase) & Words(ones));
            Words earlier = within[phases - 1] << phases;
#pragma GCC unroll 3
            for (int shift = phases; shift < 64; shift *= 2) earlier = add_fields<Entry>(earlier, earlier << shift);
            earlier = add_fields<Entry>(earlier, load(before_ + i));
#pragma GCC unroll 16
            for (int phase = 0; phase < phases; ++phase) {
                const Index at = phase * words + i;
                put(out + at, add_fields<Entry>(load(above + at), add_fields<Entry>(earlier, within[phase])));
            }
        }
    }

    /// Where in a table row, in bytes, the entry of cell x lies.
    [[nodiscard]] Index offset(Index x) const {
        const auto cell = static_cast<std::size_t>(x + 64 * left_words);
        return static_cast<Index>(cell % phases) * words_ * 8 + static_cast<Index>(cell / phases * sizeof(Entry));
    }

    /// count >= bound is the top bit of count + top - bound.
    void compare(const Threshold& threshold, Index band_row, const Word* top_row, const Word* bottom_row) const {
        constexpr int top_bit = phases - 1;
        const Words bias(static_cast<Entry>((1 << top_bit) - threshold.if_clear) * ones);
        const Words bias_if_set(static_cast<Entry>(threshold.if_clear - threshold.if_set) * ones);
        const Words negate = all_or_none(threshold.negate);
        const Plane source = job_.source;
        const Word* cells = source.words + (job_.first_row + band_row) * source.stride;
        Word* out = threshold.out + band_row * source.stride;
        Index right[phases];
        Index left[phases];
        for (int phase = 0; phase < phases; ++phase) {
            right[phase] = offset(phase + job_.radius);
            left[phase] = offset(phase - job_.radius - 1);
        }
        for (Index i = 0; i < source.stride; i += lanes) {
            const auto* top = reinterpret_cast<const unsigned char*>(top_row + i);
            const auto* bottom = reinterpret_cast<const unsigned char*>(bottom_row + i);
            const auto column = [&](Index at) { return subtract_fields<Entry>(load(bottom + at), load(top + at)); };
            const Words own = load(cells + i);
            Words answer(Word{0});
#pragma GCC unroll 16
            for (int phase = 0; phase < phases; ++phase) {
                const Words count = subtract_fields<Entry>(column(right[phase]), column(left[phase]));
                const Words is_set = subtract_fields<Entry>(Words(Word{0}), (own >> phase) & Words(ones));
                const Words biased = add_fields<Entry>(count, add_fields<Entry>(bias, is_set & bias_if_set));
                answer = (answer >> 1) | (biased & Words(ones << top_bit));
            }
            put(out + i, (answer ^ negate) & load(source.inside + i));
        }
    }

    const CountJob& job_;
    Index words_;
    Word* cells_;
    Word* before_;
    Word* table_;
};

} // namespace

std::size_t summed_area_scratch_words(const CountJob& job) {
    const Index phases = job.radius <= max_byte_radius ? 8 : 16;
    return static_cast<std::size_t>((2 + kept_rows(job) * phases) * row_words(job) + 2 * lanes);
}

[[gnu::flatten]] void count_by_summed_area(const CountJob& job, Word* scratch) {
    if (job.radius <= max_byte_radius)
        SummedArea<std::uint8_t>(job, scratch).run();
    else
        SummedArea<std::uint16_t>(job, scratch).run();
}

} // namespace karst::kernels::KARST_ISA
