// Smooth noise as a cubic B-spline. Such a spline is also one over a lattice of half the spacing (Lane and Riesenfeld,
// 1980), so all octaves are summed on the finest lattice, and a cell costs the same however many there are.
// The cells are after Worley, "A cellular texture basis function" (1996).

#include "kernels/field.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/keys.hpp"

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

/// Rounded down, of numbers below 2^22.
KARST_INLINE Values root_of(Values square) {
    Values root{};
#pragma GCC unroll 11
    for (int bit = 1 << 20; bit > 0; bit >>= 2) {
        const Values rest = square - (root + bit);
        square = rest < 0 ? square : rest;
        root = (root >> 1) + (~(rest >> 31) & bit);
    }
    return root;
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
            rows_[0][i] = rows_[1][i] = rows_[2][i] = rows_[3][i] = Values{};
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
            rows_[0][i] = rows_[1][i];
            rows_[1][i] = rows_[2][i];
            rows_[2][i] = rows_[3][i];
            rows_[3][i] = weights_[i].blend(point(0), point(1), point(2), point(3)) - least_;
        }
    }

    /// A spline stays between its points, so if these all lie on one side of each bound, no cell needs working out.
    [[nodiscard]] KARST_INLINE bool is_even() const {
        Values crossings{};
#pragma GCC unroll 8
        for (Index i = 0; i < parts; ++i) {
            const Values low = ValueLanes::least(ValueLanes::least(rows_[0][i], rows_[1][i]),
                                                 ValueLanes::least(rows_[2][i], rows_[3][i]));
            const Values high = ValueLanes::greatest(ValueLanes::greatest(rows_[0][i], rows_[1][i]),
                                                     ValueLanes::greatest(rows_[2][i], rows_[3][i]));
            crossings |= (low ^ high) | ((low - range_) ^ (high - range_));
        }
        return sign_bits(crossings) == 0;
    }

    [[nodiscard]] KARST_INLINE std::uint16_t cells(const Weights& down) const {
        std::uint32_t cells = 0;
#pragma GCC unroll 8
        for (Index i = 0; i < parts; ++i) {
            const Values above_least = down.blend(rows_[0][i], rows_[1][i], rows_[2][i], rows_[3][i]);
            cells |= sign_bits(~above_least & (above_least - range_)) << i * value_lanes;
        }
        return static_cast<std::uint16_t>(cells);
    }

private:
    static constexpr Index parts = columns / value_lanes;

    std::int32_t least_, range_;
    Index starts_[parts];
    Values places_[parts];
    Weights weights_[parts];
    Values rows_[4][parts]; ///< the spline along the lattice's rows, above `least`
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

    [[nodiscard]] KARST_INLINE Weights weights(Index y) const {
        return {ValueLanes::all(first[y]), ValueLanes::all(third[y]), ValueLanes::all(fourth[y])};
    }
};

template <bool SkipsEven> void cut_strip(const BandJob job, const BandRows rows, Index left) {
    const Index row_bytes = job.stride * 8;
    const auto inside = static_cast<std::uint16_t>((1 << smaller(job.width - left, BandStrip::columns)) - 1);
    const auto write = [out = reinterpret_cast<unsigned char*>(job.out) + left / 8, row_bytes,
                        inside](Index y, std::uint16_t cells) {
        std::uint16_t before = 0;
        __builtin_memcpy(&before, out + y * row_bytes, sizeof before);
        cells = (cells & inside) | before;
        __builtin_memcpy(out + y * row_bytes, &cells, sizeof cells);
    };
    BandStrip strip(job, left);
    const std::int32_t* lattice_row = job.lattice.values;
    for (Index span = -3, y = 0; span < rows.spans; ++span, lattice_row += job.lattice.pitch) {
        strip.advance(lattice_row);
        if (span < 0) continue;
        const Index end = rows.ends[span];
        if (SkipsEven && strip.is_even()) {
            const std::uint16_t cells = strip.cells(Weights{Values{}, Values{}, Values{}});
            for (y = cells != 0 ? y : end; y < end; ++y) write(y, cells);
        }
        for (; y < end; ++y) write(y, strip.cells(rows.weights(y)));
    }
}

/// Does the job if the whole lattice lies on one side of each bound.
bool cut_evenly(const BandJob& job) {
    const Lattice lattice = job.lattice;
    const std::int32_t first = lattice.values[0];
    const bool is_in_band = first >= job.least && first < job.end;
    for (Index y = 0; y < lattice.height; ++y) {
        Values crossings{};
        for (int x = 0; x < lattice.width; x += value_lanes) {
            const Values values = ValueLanes::at(lattice.values + y * lattice.pitch + x);
            crossings |= (((values - job.least) ^ (first - job.least)) | ((values - job.end) ^ (first - job.end))) &
                         (ValueLanes::numbers() < lattice.width - x);
        }
        if (sign_bits(crossings) != 0) return false;
    }
    for (Index y = 0; is_in_band && y < job.height; ++y)
        for (Index x = 0; x < job.width; x += 64)
            job.out[y * job.stride + x / 64] |= ~Word{0} >> larger(64 - (job.width - x), 0);
    return true;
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
    const bool has_tall_spans = job.down.step < 1 << position_bits >> 1;
    if (cut_evenly(job)) return;
    const BandRows rows(job);
    for (Index left = 0; left < job.width; left += BandStrip::columns)
        has_tall_spans ? cut_strip<true>(job, rows, left) : cut_strip<false>(job, rows, left);
}

} // namespace karst::kernels::KARST_ISA
