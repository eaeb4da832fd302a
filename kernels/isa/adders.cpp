// Neighbour counts by bit-sliced adders. The band is treated as one flat string of words, so narrow and wide maps fill
// the vectors alike. Larger squares, and most wide maps, are left to sliding_counts.hpp.

#include "kernels/isa/counts.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/sliding_counts.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// Follows a flat index modulo the stride, for the plane's row masks.
class Column {
public:
    explicit Column(Index stride) : stride_(stride), step_(lanes) {
        while (step_ >= stride) step_ -= stride; // quicker than a division
    }
    [[nodiscard]] Index index() const { return index_; }
    void advance() {
        index_ += step_;
        index_ -= index_ >= stride_ ? stride_ : 0;
    }

private:
    Index stride_, step_, index_ = 0;
};

/// Words in one plane of row sums: the band and `radius` rows on each side.
Index plane_words(const CountJob& job) {
    return round_up(Index{job.end_row - job.first_row + 2 * job.radius} * job.source.stride, lanes) + 3 * lanes;
}

Index rows_above_plane(const CountJob& job) { return larger(job.radius - job.first_row, 0); }

/// Writes each cell's count over its own row into Radius + 1 planes.
template <int Radius> void sum_rows(const CountJob& job, Word* sums) {
    const Plane source = job.source;
    const Index pitch = plane_words(job);
    const Index top = larger(job.first_row - Radius, 0);
    const Index bottom = smaller(job.end_row + Radius, source.height);
    const Index above = rows_above_plane(job) * source.stride;
    const Index count = (bottom - top) * source.stride;
    const Word* words = source.words + top * source.stride;

    for (int bit = 0; bit <= Radius; ++bit) zero_words(sums + bit * pitch, above);
    Word* out = sums + above;
    Column column(source.stride);
    for (Index i = 0; i < count; i += lanes, column.advance()) {
        const Words here = load(words + i);
        const Words before = load(words + i - 1) & load(source.follows + column.index());
        const Words after = load(words + i + 1) & load(source.follows + column.index() + 1);
        const Sum near = add((here << 1) | (before >> 63), here, (here >> 1) | (after << 63));
        if constexpr (Radius == 1) {
            put(out + i, near.low);
            put(out + pitch + i, near.high);
        } else {
            const Sum ones = add(near.low, (here << 2) | (before >> 62), (here >> 2) | (after << 62));
            const Sum twos = add(near.high, ones.high);
            put(out + i, ones.low);
            put(out + pitch + i, twos.low);
            put(out + 2 * pitch + i, twos.high);
        }
    }
    const Index below = (job.end_row + Radius - bottom) * source.stride;
    for (int bit = 0; bit <= Radius; ++bit) zero_words(out + bit * pitch + count, below);
}

/// Adds the row sums of 2 * Radius + 1 rows, the first at `sums`.
template <int Radius> KARST_INLINE Count<Radius> sum_column(const Word* sums, Index stride, Index pitch) {
    const auto row = [&](int y, int bit) { return load(sums + y * stride + bit * pitch); };
    if constexpr (Radius == 1) {
        return add_rows({row(0, 0), row(0, 1)}, {row(1, 0), row(1, 1)}, {row(2, 0), row(2, 1)});
    } else {
        const Sum ones = add(row(0, 0), row(1, 0), row(2, 0));
        const Sum twos = add(row(0, 1), row(1, 1), row(2, 1));
        const Sum all_ones = add(ones.low, row(3, 0), row(4, 0));
        const Sum more_twos = add(twos.low, row(3, 1), row(4, 1));
        const Sum all_twos = add(more_twos.low, ones.high, all_ones.high);
        const Sum fours = add(row(0, 2), row(1, 2), row(2, 2));
        const Sum more_fours = add(fours.low, row(3, 2), row(4, 2));
        const Sum carried_fours = add(twos.high, more_twos.high, all_twos.high);
        const Sum all_fours = add(more_fours.low, carried_fours.low);
        const Sum eights = add(fours.high, more_fours.high, carried_fours.high);
        const Sum all_eights = add(eights.low, all_fours.high);
        return {{all_ones.low, all_twos.low, all_fours.low, all_eights.low, eights.high | all_eights.high}};
    }
}

template <int Radius>
[[gnu::flatten]] void write_band(const CountJob& job, const Threshold& threshold, const Word* sums) {
    const Plane source = job.source;
    const Index pitch = plane_words(job);
    const Index end = Index{job.end_row - job.first_row} * source.stride;
    const Word* cells = source.words + Index{job.first_row} * source.stride;
    Word* out = threshold.out;
    with_answer<Radius>(threshold, [=](const auto& answer) {
        Column column(source.stride);
        for (Index i = 0; i < end; i += lanes, column.advance())
            put(out + i, answer(sum_column<Radius>(sums + i, source.stride, pitch), load(cells + i)) &
                             load(source.inside + column.index()));
    });
}

/// Strips load and store far less than the flat string, but waste the lanes past the end of a row.
bool suits_strips(const CountJob& job) {
    const Index spare = round_up(job.source.stride, lanes) - job.source.stride;
    return job.threshold_count == 1 && (job.radius == 1 ? 1 : 3) * spare <= job.source.stride;
}

template <int Radius> void count(const CountJob& job, Word* scratch) {
    if constexpr (Radius < max_adder_radius)
        if (job.radius > Radius) return count<Radius + 1>(job, scratch);
    if (Radius > max_flat_radius || suits_strips(job)) {
        for (int i = 0; i < job.threshold_count; ++i) count_by_sliding<Radius>(job, job.thresholds[i]);
    } else if constexpr (Radius <= max_flat_radius) {
        // Row sums that start on a vector boundary are stored without splitting cache lines.
        Word* sums = scratch + (-rows_above_plane(job) * job.source.stride & (lanes - 1));
        sum_rows<Radius>(job, sums);
        for (int i = 0; i < job.threshold_count; ++i) write_band<Radius>(job, job.thresholds[i], sums);
    }
}

} // namespace

std::size_t adder_scratch_words(const CountJob& job) {
    return job.radius > max_flat_radius ? 0 : static_cast<std::size_t>((job.radius + 1) * plane_words(job));
}

void count_by_adders(const CountJob& job, Word* scratch) { count<1>(job, scratch); }

} // namespace karst::kernels::KARST_ISA
