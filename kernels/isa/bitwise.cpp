// Whole planes, combined cell by cell or counted.
//
// The rows are taken as one long row. A plane's masks take out the bits that a shift brings in from another row.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

template <Combine C> KARST_INLINE Words combined(Words own, Words other) {
    if constexpr (C == Combine::keep) return own & other;
    if constexpr (C == Combine::drop) return own & ~other;
    return own | other;
}

/// Reads vectors that lie wholly in a plane.
struct InnerWords {
    [[nodiscard]] KARST_INLINE static Index place(Index first) { return first; }
    [[nodiscard]] KARST_INLINE static Words clipped(Words words, Index /*first*/) { return words; }
};

/// Reads any vector: from a place within the plane's margins, and then without the words that lie outside.
struct OuterWords {
    Index count;

    [[nodiscard]] KARST_INLINE Index place(Index first) const { return smaller(larger(first, 1 - lanes), count - 1); }
    [[nodiscard]] KARST_INLINE Words clipped(Words words, Index first) const {
        return words & ~first_lanes(-first) & first_lanes(count - first);
    }

private:
    KARST_INLINE static Words first_lanes(Index wanted) {
        constexpr Word all = ~Word{0};
        static constexpr Word ramp[2 * margin_words] = {all, all, all, all, all, all, all, all};
        return load(ramp + margin_words - smaller(larger(wanted, 0), lanes));
    }
};

/// Calls visit(reader, first word, column) for each vector of a plane, where the column indexes its masks. The visitor
/// may read so many words back and ahead.
template <class Visit> KARST_INLINE void for_each_vector(const Plane& plane, Index back, Index ahead, Visit visit) {
    const Index stride = plane.stride;
    const Index count = stride * plane.height;
    const Index step = stride > lanes ? lanes : static_cast<unsigned>(lanes) % static_cast<unsigned>(stride);
    Index first = 0;
    Index column = 0;
    const auto visit_until = [&](Index end, auto reader) {
        for (; first < end; first += lanes, column += column + step < stride ? step : step - stride)
            visit(reader, first, column);
    };
    visit_until(smaller(back, count), OuterWords{count});
    visit_until(count - larger(ahead, 0) - lanes + 1, InnerWords{});
    visit_until(count, OuterWords{count});
}

template <Combine C> KARST_INLINE void combine_as(Word* out, const Word* own, const Word* other, Index count) {
    for (Index first = 0; first < count; first += margin_words) {
#pragma GCC unroll 8
        for (Index i = 0; i < margin_words; i += lanes)
            put(out + first + i, combined<C>(load(own + first + i), load(other + first + i)));
    }
}

/// Each cell takes that of a plane so far to its right. `follows` is the plane's, from the vector's column on.
KARST_INLINE Words from_right(const Word* words, const Word* follows, int by) {
    return (load(words) >> by) | ((load(words + 1) & load(follows + 1)) << (64 - by));
}
/// This may set bits past the width.
KARST_INLINE Words from_left(const Word* words, const Word* follows, int by) {
    return (load(words) << by) | ((load(words - 1) & load(follows)) >> (64 - by));
}

template <class Reader> KARST_INLINE Words words_at(Reader reader, const Word* words, Index first) {
    return reader.clipped(load(words + reader.place(first)), first);
}

template <Combine C> KARST_INLINE void combine_beside_as(Word* out, const Word* own, const Plane& other, bool upright) {
    const Plane in = other;
    const auto write = [=](Index i, Words one, Words two) {
        put(out + i, combined<C>(combined<C>(load(own + i), one), two));
    };
    if (upright)
        for_each_vector(in, in.stride, in.stride, [=](auto reader, Index i, Index /*column*/) {
            write(i, words_at(reader, in.words, i - in.stride), words_at(reader, in.words, i + in.stride));
        });
    else
        for_each_vector(in, 0, 0, [=](auto /*reader*/, Index i, Index column) {
            write(i, from_left(in.words + i, in.follows + column, 1) & load(in.inside + column),
                  from_right(in.words + i, in.follows + column, 1));
        });
}

template <Combine C> KARST_INLINE void combine_shifted_as(Word* out, const Word* own, const Plane& other, Cell offset) {
    const Index ahead = Index{offset.y} * other.stride;
    const Word* const in = other.words;
    const Word* const follows = other.follows;
    const Word* const inside = other.inside;
    const auto write = [=, &other](auto theirs) {
        for_each_vector(other, -ahead, ahead, [=](auto reader, Index i, Index column) {
            put(out + i,
                combined<C>(load(own + i), reader.clipped(theirs(in + reader.place(i + ahead), column), i + ahead)));
        });
    };
    if (const int by = offset.x; by == 0)
        write([](const Word* at, Index) { return load(at); });
    else if (by > 0)
        write([=](const Word* at, Index column) { return from_right(at, follows + column, by); });
    else
        write(
            [=](const Word* at, Index column) { return from_left(at, follows + column, -by) & load(inside + column); });
}

/// The cells of `count` words that lie `step` apart. Several sums, or each addition would wait for the last.
KARST_INLINE Word count_apart(const Word* words, Index count, Index step) {
    Word sums[4]{};
    const Index fours = count & -4;
    for (Index i = 0; i < fours; i += 4) {
#pragma GCC unroll 4
        for (Index k = 0; k < 4; ++k) sums[k] += popcount(words[(i + k) * step]);
    }
    for (Index k = 0; k < (count & 3); ++k) sums[0] += popcount(words[(fours + k) * step]);
    return sums[0] + sums[1] + sums[2] + sums[3];
}

} // namespace

void combine(Combine how, Word* out, const Word* own, const Word* other, std::size_t count) {
    const auto words = static_cast<Index>(count);
    if (how == Combine::keep) return combine_as<Combine::keep>(out, own, other, words);
    if (how == Combine::drop) return combine_as<Combine::drop>(out, own, other, words);
    combine_as<Combine::add>(out, own, other, words);
}

[[gnu::flatten]] void combine_shifted(Combine how, Word* out, const Word* own, const Plane& other, Cell offset) {
    if (how == Combine::keep) return combine_shifted_as<Combine::keep>(out, own, other, offset);
    if (how == Combine::drop) return combine_shifted_as<Combine::drop>(out, own, other, offset);
    combine_shifted_as<Combine::add>(out, own, other, offset);
}

[[gnu::flatten]] void combine_beside(Combine how, Word* out, const Word* own, const Plane& other, bool upright) {
    if (how == Combine::keep) return combine_beside_as<Combine::keep>(out, own, other, upright);
    if (how == Combine::drop) return combine_beside_as<Combine::drop>(out, own, other, upright);
    combine_beside_as<Combine::add>(out, own, other, upright);
}

[[gnu::flatten]] bool find_steps(Word* out, const Word* own, const Plane& from, const Word* within) {
    const Index stride = from.stride;
    const Word* const in = from.words;
    const Word* const follows = from.follows;
    Words any(Word{0});
    const auto write = [&](auto with_own) {
        for_each_vector(from, stride, stride, [&](auto reader, Index i, Index column) {
            const Words near = either(from_left(in + i, follows + column, 1), from_right(in + i, follows + column, 1),
                                      words_at(reader, in, i - stride) | words_at(reader, in, i + stride));
            const Words found = reader.clipped(near & load(within + i), i);
            put(out + i, with_own(found, i));
            any = any | found;
        });
    };
    if (own == nullptr)
        write([](Words found, Index) { return found; });
    else
        write([own](Words found, Index i) { return found | load(own + i); });
    return any_bit(any);
}

std::uint64_t count_cells(const Word* words, std::size_t count) {
    return count_apart(words, static_cast<Index>(count), 1);
}

std::uint32_t count_cells_before(const Word* words, std::size_t count, std::uint32_t* before) {
    std::uint32_t cells = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
        before[i] = cells;
        cells += popcount(words[i]);
    }
    return cells;
}

int nth_bit(Word word, std::uint32_t n) {
#if defined(__BMI2__) && defined(__x86_64__)
    return lowest_bit(__builtin_ia32_pdep_di(Word{1} << n, word));
#else // The bytes' running counts are all compared with n at once, and then those of the bits of the byte that has it.
    constexpr Word ones = field_ones<std::uint8_t>;
    const auto bytes_up_to = [](Word counts, Word most) {
        return (((most * ones | ones << 7) - counts) >> 7 & ones) * ones >> 56;
    };
    Word counts = word - ((word >> 1) & 0x5555555555555555);
    counts = (counts & 0x3333333333333333) + ((counts >> 2) & 0x3333333333333333);
    counts = ((counts + (counts >> 4)) & 0x0f0f0f0f0f0f0f0f) * ones;
    const Word first = 8 * bytes_up_to(counts, n);
    const Word bits = ((((word >> first & 0xff) * ones & 0x8040201008040201) + 0x7f * ones) >> 7) & ones;
    return static_cast<int>(first + bytes_up_to(bits * ones, n - (counts << 8 >> first & 0xff)));
#endif
}

void count_columns(const Word* row, int stride, int rows, std::uint32_t* counts) {
    for (Index i = 0; i < stride; ++i) counts[i] = static_cast<std::uint32_t>(count_apart(row + i, rows, stride));
}

std::uint32_t* list_differences(const Word* some, const Word* others, std::size_t count, std::uint32_t* places) {
    for (Index first = 0, end = static_cast<Index>(count); first < end; first += 32) {
        const Index words = smaller(end - first, 32);
        const auto halves = [first](const Word* all, Index i) {
            return load<Halves>(reinterpret_cast<const unsigned char*>(all + first) + 4 * i);
        };
        Word differ = 0; // a bit for each half of a word
        for (Index i = 0; i < 2 * words; i += Index{sizeof(Halves) / 4})
            differ |= Word{lanes_with_bits(halves(some, i) ^ halves(others, i))} << i;
        differ = (differ | differ >> 1) & Word{0x5555555555555555} >> (64 - 2 * words);
        for (; differ != 0; differ &= differ - 1)
            *places++ = static_cast<std::uint32_t>(first + lowest_bit(differ) / 2);
    }
    return places;
}

} // namespace karst::kernels::KARST_ISA
