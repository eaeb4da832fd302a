// Smooth noise as a cubic B-spline. Such a spline is also one over a lattice of half the spacing (Lane and Riesenfeld,
// 1980), so all octaves are summed on the finest lattice, and a cell costs the same however many there are.
// The cells are after Worley, "A cellular texture basis function" (1996).

#include "kernels/field.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/keys.hpp"
#include "kernels/isa/spline_bounds.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

using ValueLanes = KeyLanes<std::int32_t>;
using Values = ValueLanes::Keys;
using Hashes = KeyLanes<std::uint32_t>::Keys;
using Weights = SplineWeights<Values>;
constexpr Index value_lanes = ValueLanes::count;

/// The last step of MurmurHash3.
template <class Bits> KARST_INLINE Bits scramble(Bits bits) {
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

constexpr std::uint32_t golden = 0x9e3779b9U;

template <class Bits> KARST_INLINE Bits hash_of_row(Bits row, LatticeKey key) {
    return scramble(row * golden + key.row) + key.column;
}
template <class Bits> KARST_INLINE Hashes hash_of_point(Values column, Bits row_hash) {
    return scramble(Hashes(column) * golden ^ row_hash);
}

/// A sum of four bytes is near enough to a normal distribution for the shares of a band.
KARST_INLINE Values noise_of(Hashes hash) {
    const Hashes pairs = (hash & 0x00ff00ffU) + (hash >> 8 & 0x00ff00ffU);
    return (Values(pairs * 0x10001U >> 16) - 510) * lattice_noise_unit;
}

/// The low or the high half of `even` and `odd` taken by turns.
template <int High, int... Lane> KARST_INLINE Values by_turns(Values even, Values odd) {
    if constexpr (sizeof...(Lane) < value_lanes)
        return by_turns<High, Lane..., sizeof...(Lane)>(even, odd);
    else
        return __builtin_shufflevector(even, odd, (High * value_lanes / 2 + Lane / 2 + Lane % 2 * value_lanes)...);
}

/// from[places[lane]], for places below the number of lanes.
KARST_INLINE Values look_up(const std::int32_t* from, Values places) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX512F__)
    return Values(_mm512_permutexvar_epi32(__m512i(places), __m512i(ValueLanes::at(from))));
#elif defined(KARST_XSIMD_ARCH) && defined(__AVX2__)
    return Values(_mm256_permutevar8x32_epi32(__m256i(ValueLanes::at(from)), __m256i(places)));
#else
    Values values{};
#pragma GCC unroll 4
    for (int lane = 0; lane < value_lanes; ++lane) values[lane] = from[places[lane]];
    return values;
#endif
}

/// A bit for each negative lane.
KARST_INLINE std::uint32_t sign_bits(Values values) {
#if defined(KARST_XSIMD_ARCH) && defined(__AVX512F__)
    return _mm512_movepi32_mask(__m512i(values));
#elif defined(KARST_XSIMD_ARCH) && defined(__AVX2__)
    return static_cast<std::uint32_t>(_mm256_movemask_ps(__m256(values)));
#elif defined(KARST_XSIMD_ARCH) && defined(__SSE2__)
    return static_cast<std::uint32_t>(_mm_movemask_ps(__m128(values)));
#else
    std::uint32_t bits = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < value_lanes; ++lane) bits |= static_cast<std::uint32_t>(values[lane]) >> 31 << lane;
    return bits;
#endif
}

/// One row of the fine lattice. `column(i)` gives the coarse lattice at that height, from point i of the row's own on.
template <bool AddsNoise, class Column> KARST_INLINE void refine_row(const RefineJob& job, Index row, Column column) {
    std::int32_t* const out = job.fine.values + row * job.fine.pitch;
    const std::uint32_t row_hash = hash_of_row(static_cast<std::uint32_t>(job.fine.top + row), job.key);
    Hashes columns = Hashes(ValueLanes::numbers() + job.fine.left) * golden; // as in hash_of_point()
    const auto write = [&](Index x, Values values) {
        if constexpr (AddsNoise) values += noise_of(scramble(columns ^ row_hash));
        ValueLanes::write(out + x, values);
        columns += static_cast<std::uint32_t>(value_lanes * golden);
    };
    for (Index x = 0, width = job.fine.width; x < width; x += 2 * value_lanes) {
        const Values here = column(x / 2);
        const Values next = column(x / 2 + 1);
        const Values even = here + here + ((column(x / 2 - 1) + next - here - here) >> 2);
        write(x, by_turns<0>(even, here + next));
        if (x + value_lanes < width) write(x + value_lanes, by_turns<1>(even, here + next));
    }
}

template <bool AddsNoise> void refine_rows(const RefineJob job) {
    const Index pitch = job.coarse.pitch;
    for (Index row = 0; row < job.fine.height; ++row) {
        const Index y = job.fine.top + row;
        const std::int32_t* const on =
            job.coarse.values + ((y >> 1) - job.coarse.top) * pitch + (job.fine.left / 2 - job.coarse.left);
        const auto between = [=](Index i) { return (ValueLanes::at(on + i) + ValueLanes::at(on + i + pitch)) >> 1; };
        const auto along = [=](Index i) {
            const Values here = ValueLanes::at(on + i);
            return here + ((ValueLanes::at(on + i - pitch) + ValueLanes::at(on + i + pitch) - here - here) >> 3);
        };
        (y & 1) != 0 ? refine_row<AddsNoise>(job, row, between) : refine_row<AddsNoise>(job, row, along);
    }
}

/// Rounded down, of numbers below 2^22. No root of those is so near a whole number that a float rounds it up to that.
KARST_INLINE Values root_of(Values square) {
#if defined(KARST_XSIMD_ARCH) && defined(__SSE2__) // on NEON, xsimd may only estimate a root
    using Floats = KeyLanes<float>::Keys;
    const Batch<float> roots =
        xsimd::sqrt(Batch<float>(Batch<float>::register_type(__builtin_convertvector(square, Floats))));
    return __builtin_convertvector(Floats(roots.data), Values);
#else
    Values root{};
#pragma GCC unroll 11
    for (int bit = 1 << 20; bit > 0; bit >>= 2) {
        const Values rest = square - (root + bit);
        square = rest < 0 ? square : rest;
        root = (root >> 1) + (~(rest >> 31) & bit);
    }
    return root;
#endif
}

/// The sites of the 3x3 squares round each lane's own, from that one's corner.
class Sites {
public:
    KARST_INLINE void move_to(Values column, Values row, LatticeKey key) {
        if (is_placed_ && sign_bits((column != column_) | (row != row_)) == 0) return;
        is_placed_ = true;
        column_ = column;
        row_ = row;
        for (int down = -1, i = 0; down <= 1; ++down) {
            const Hashes row_hash = hash_of_row(Hashes(row + down), key);
            for (int across = -1; across <= 1; ++across, ++i) {
                const Hashes hash = hash_of_point(column + across, row_hash);
                x_[i] = Values(hash & (side - 1U)) + across * side;
                y_[i] = Values(hash >> (32 - square_bits)) + down * side;
            }
        }
    }

    [[nodiscard]] KARST_INLINE Values value_at(Values x, Values y) const {
        Values nearest = ValueLanes::all(INT32_MAX);
        Values second = nearest;
#pragma GCC unroll 9
        for (int i = 0; i < 9; ++i) {
            const Values square = (x - x_[i]) * (x - x_[i]) + (y - y_[i]) * (y - y_[i]);
            second = ValueLanes::least(second, ValueLanes::greatest(nearest, square));
            nearest = ValueLanes::least(nearest, square);
        }
        return (root_of(nearest >> 4) - root_of(second >> 4)) * 16;
    }

    static constexpr int side = 1 << square_bits;

private:
    Values x_[9]{}, y_[9]{};
    Values column_{}, row_{};
    bool is_placed_ = false;
};

/// Sixteen columns of cells, worked down a row of the lattice at a time.
class BandStrip {
public:
    static constexpr Index columns = 16;

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the loop fills the arrays
    KARST_INLINE BandStrip(const BandJob& job, Index left) : least_(job.least), range_(job.end - job.least) {
#pragma GCC unroll 8
        for (Index i = 0; i < parts; ++i) {
            const std::uint64_t first =
                job.across.first + static_cast<std::uint64_t>(left + i * value_lanes) * job.across.step;
            const Values positions = ValueLanes::numbers() * static_cast<int>(job.across.step) +
                                     static_cast<int>(first % (1 << position_bits));
            starts_[i] = smaller(static_cast<Index>(first >> position_bits), job.lattice.width);
            places_[i] = positions >> position_bits;
            weights_[i] = weights_at(positions);
            rows_[i] = Rows{Values{}, Values{}, Values{}, Values{}};
        }
    }

    KARST_INLINE static Weights weights_at(Values positions) {
        return Weights::at(positions >> (position_bits - weight_bits) & ((1 << weight_bits) - 1));
    }

    /// Takes in the next row of the lattice. Four are needed before the first cell.
    KARST_INLINE void advance(const std::int32_t* row) {
#pragma GCC unroll 8
        for (Index i = 0; i < parts; ++i) {
            const auto point = [&](Index number) { return look_up(row + starts_[i] + number, places_[i]); };
            const Values next = weights_[i].blend(point(0), point(1), point(2), point(3)) - least_;
            rows_[i] = {rows_[i].second, rows_[i].third, rows_[i].fourth, next};
        }
    }

    [[nodiscard]] KARST_INLINE std::uint16_t cells(const Weights& down) const {
        std::uint32_t cells = 0;
#pragma GCC unroll 8
        for (Index i = 0; i < parts; ++i) {
            const Values above_least = down.blend(rows_[i].first, rows_[i].second, rows_[i].third, rows_[i].fourth);
            cells |= sign_bits(~above_least & (above_least - range_)) << i * value_lanes;
        }
        return static_cast<std::uint16_t>(cells);
    }

private:
    static constexpr Index parts = columns / value_lanes;

    struct Rows {
        Values first, second, third, fourth;
    };

    std::int32_t least_, range_;
    Index starts_[parts];
    Values places_[parts];
    Weights weights_[parts];
    Rows rows_[parts]; ///< the spline along the lattice's rows, above `least`
};

/// The weights of each row of cells, and how many rows of cells lie before each row of the lattice.
struct BandRows {
    std::int32_t *first, *third, *fourth, *ends;
    Index spans = 0;

    explicit BandRows(const BandJob& job)
        : first(job.scratch), third(first + job.height + lattice_slack), fourth(third + job.height + lattice_slack),
          ends(fourth + job.height + lattice_slack) {
        for (Index y = 0; y < job.height; y += value_lanes) {
            const Weights weights = BandStrip::weights_at(
                Values(Hashes(ValueLanes::numbers() + static_cast<int>(y)) * job.down.step + job.down.first));
            ValueLanes::write(first + y, weights.first);
            ValueLanes::write(third + y, weights.third);
            ValueLanes::write(fourth + y, weights.fourth);
        }
        std::uint64_t position = job.down.first;
        for (int y = 0; y < job.height; ++y, position += job.down.step) ends[position >> position_bits] = y + 1;
        spans = static_cast<Index>((position - job.down.step) >> position_bits) + 1;
    }

    [[nodiscard]] KARST_INLINE Index start_of(Index span) const { return span > 0 ? ends[span - 1] : 0; }
    [[nodiscard]] KARST_INLINE Weights weights(Index y) const {
        return {ValueLanes::all(first[y]), ValueLanes::all(third[y]), ValueLanes::all(fourth[y])};
    }
};

/// Adds cells to the rows of one strip.
class StripWriter {
public:
    StripWriter(const BandJob& job, Index left)
        : out_(reinterpret_cast<unsigned char*>(job.out) + left / 8), row_bytes_(job.stride * 8),
          inside_(static_cast<std::uint16_t>((1 << smaller(job.width - left, BandStrip::columns)) - 1)) {}

    KARST_INLINE void add(Index y, std::uint16_t cells) const {
        std::uint16_t before = 0;
        __builtin_memcpy(&before, out_ + y * row_bytes_, sizeof before);
        cells = (cells & inside_) | before;
        __builtin_memcpy(out_ + y * row_bytes_, &cells, sizeof cells);
    }

private:
    unsigned char* out_;
    Index row_bytes_;
    std::uint16_t inside_;
};

/// Works out the cells of a strip from one row of squares up to another.
KARST_INLINE void cut_spans(const Lattice& lattice, const BandRows& rows, BandStrip& strip, const StripWriter& writer,
                            Index first, Index end) {
    const std::int32_t* lattice_row = lattice.values + first * lattice.pitch;
    for (Index span = first - 3, y = rows.start_of(first); span < end; ++span, lattice_row += lattice.pitch) {
        strip.advance(lattice_row);
        if (span < first) continue;
        for (const Index stop = rows.ends[span]; y < stop; ++y) writer.add(y, strip.cells(rows.weights(y)));
    }
}

/// Calls visit(first, end) for each run of set bits, which are 32 at most.
template <class Visit> KARST_INLINE void for_each_stretch(Word bits, Visit visit) {
    for (Word firsts = bits & ~(bits << 1), ends = ~bits & bits << 1; firsts != 0;
         firsts &= firsts - 1, ends &= ends - 1)
        visit(lowest_bit(firsts), lowest_bit(ends));
}

/// Does the rows of squares from `top` on that are sorted at once.
[[gnu::flatten]] void cut_where_unsure(const BandJob job, const BandRows rows, const SplineBounds& bounds, Index top) {
    const Index count = smaller(rows.spans - top, SplineBounds::max_rows);
    std::int32_t* const outside = rows.ends + job.height + lattice_slack;
    std::int32_t* const inside = outside + job.width + lattice_slack;
    bounds.sort_squares(top, count, outside, inside);
    const auto square_of = [&](Index x) {
        return static_cast<Index>((job.across.first + static_cast<std::uint64_t>(x) * job.across.step) >>
                                  position_bits);
    };
    for (Index left = 0; left < job.width; left += BandStrip::columns) {
        const Word all = (Word{1} << count) - 1;
        Word out = all;
        Word in = all;
        for (Index i = square_of(left); i <= square_of(smaller(left + BandStrip::columns, job.width) - 1); ++i) {
            out &= static_cast<std::uint32_t>(outside[i]);
            in &= static_cast<std::uint32_t>(inside[i]);
        }
        const StripWriter writer(job, left);
        for_each_stretch(in, [&](Index first, Index end) {
            for (Index y = rows.start_of(top + first), stop = rows.start_of(top + end); y < stop; ++y)
                writer.add(y, 0xffff);
        });
        if ((out | in) == all) continue;
        BandStrip strip(job, left);
        for_each_stretch(all & ~(out | in), [&](Index first, Index end) {
            cut_spans(job.lattice, rows, strip, writer, top + first, top + end);
        });
    }
}

void cut_everywhere(const BandJob job, const BandRows rows) {
    for (Index left = 0; left < job.width; left += BandStrip::columns) {
        BandStrip strip(job, left);
        cut_spans(job.lattice, rows, strip, StripWriter(job, left), 0, rows.spans);
    }
}

void fill_band(const BandJob& job) {
    for (Index y = 0; y < job.height; ++y)
        for (Index x = 0; x < job.width; x += 64)
            job.out[y * job.stride + x / 64] |= ~Word{0} >> larger(64 - (job.width - x), 0);
}

} // namespace

void refine_lattice(const RefineJob& job) {
    if (job.coarse.values != nullptr) return job.adds_noise ? refine_rows<true>(job) : refine_rows<false>(job);
    const Lattice fine = job.fine;
    for (Index row = 0; row < fine.height; ++row) {
        const std::uint32_t row_hash = hash_of_row(static_cast<std::uint32_t>(fine.top + row), job.key);
        for (int x = 0; x < fine.width; x += value_lanes)
            ValueLanes::write(
                fine.values + row * fine.pitch + x,
                job.adds_noise ? noise_of(hash_of_point(ValueLanes::numbers() + (fine.left + x), row_hash)) : Values{});
    }
}

// Going down a column, the sites mostly stay the same.
void cells_lattice(const CellsJob& job) {
    const Lattice points = job.points;
    const int per_square = square_bits - job.point_bits;
    const auto split = [&](Values point, const std::int32_t* shift, Values& square) {
        const Values within = ((point & ((1 << per_square) - 1)) << job.point_bits) + ValueLanes::at(shift);
        square = (point >> per_square) + (within >> square_bits);
        return within & (Sites::side - 1);
    };
    Sites sites;
    for (int x = 0; x < points.width; x += value_lanes) {
        for (int y = 0; y < points.height; ++y) {
            const Index at = y * points.pitch + x;
            Values column{};
            Values row{};
            const Values across = split(ValueLanes::numbers() + (points.left + x), job.shift_x + at, column);
            const Values down = split(ValueLanes::all(points.top + y), job.shift_y + at, row);
            sites.move_to(column, row, job.key);
            ValueLanes::write(points.values + at, sites.value_at(across, down));
        }
    }
}

void cut_band(const BandJob& job) {
    const SplineBounds bounds(job);
    if (bounds.is_outside()) return;
    if (bounds.is_inside()) return fill_band(job);
    const BandRows rows(job);
    if (job.down.step < 1 << position_bits >> 1) // in lower squares, the cells cost less than the bounds
        for (Index top = 0; top < rows.spans; top += SplineBounds::max_rows) cut_where_unsure(job, rows, bounds, top);
    else
        cut_everywhere(job, rows);
}

} // namespace karst::kernels::KARST_ISA
