// Automata and floods on a patch. Its size is fixed, so no loop depends on the map but that of a flood.
//
// Even and odd rows have vectors of their own, so that a step up or down crosses lanes for only half of them. A word
// holds a row of the upper half and one of the lower. The last cell of a row is always clear, so shifts and carries
// along a word bring nothing into the other row.

#include "kernels/isa/counts.hpp"
#include "kernels/isa/entries.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

constexpr Index patch_words = Patch::max_height / 2;
constexpr Index patch_pairs = patch_words / 2 / lanes; ///< of vectors

template <class Visit> KARST_INLINE void for_each_patch_pair(Visit visit) {
#pragma GCC unroll 8
    for (Index i = 0; i < patch_pairs; ++i) visit(i);
}

struct PatchCells {
    Words even[patch_pairs];
    Words odd[patch_pairs];

    /// From rows in their order, of which rows_from(y) gives a vector.
    template <class RowsFrom> KARST_INLINE static PatchCells of(RowsFrom rows_from) {
        PatchCells cells; // NOLINT(cppcoreguidelines-pro-type-member-init): filled here
        for_each_patch_pair([&](Index i) {
            const Words upper = rows_from(2 * i * lanes);
            const Words lower = rows_from(2 * i * lanes + Patch::max_height / 2);
            cells.even[i] = low_halves(upper, lower);
            cells.odd[i] = high_halves(upper, lower);
        });
        return cells;
    }
    KARST_INLINE static PatchCells at(const void* rows) {
        return of([rows](Index y) { return load(static_cast<const std::uint32_t*>(rows) + y); });
    }
    KARST_INLINE void put_at(void* rows) const {
        for_each_patch_pair([&](Index i) {
            put(static_cast<Word*>(rows) + i * lanes, low_halves(even[i], odd[i]));
            put(static_cast<Word*>(rows) + i * lanes + patch_words / 2, high_halves(even[i], odd[i]));
        });
    }

    [[nodiscard]] KARST_INLINE Words above_even(Index i) const {
        return words_from<lanes - 1>(i > 0 ? odd[i - 1] : odd[patch_pairs - 1] << 32, odd[i]);
    }
    [[nodiscard]] KARST_INLINE Words below_odd(Index i) const {
        return words_from<1>(even[i], i + 1 < patch_pairs ? even[i + 1] : even[0] >> 32);
    }

private:
    KARST_INLINE static Words low_halves(Words a, Words b) { return (a & Words(Word{0xffffffff})) | (b << 32); }
    KARST_INLINE static Words high_halves(Words a, Words b) { return (a >> 32) | (b & Words(~Word{0xffffffff})); }
};

KARST_INLINE PatchCells all_cells_of(const Patch& patch) {
    static constexpr std::uint32_t numbers[2 * margin_words] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    constexpr Word ones = 0x100000001; // in each row
    return PatchCells::of([&](Index y) {
        const Words last_row(ones * static_cast<Word>(0x7fffffffLL + patch.height - y));
        const Words is_row = ((last_row - load(numbers)) >> 31) & Words(ones);
        return (is_row << patch.width) - is_row;
    });
}

/// Replaces one cell of the floor, or none, by its region. Returns the area.
template <bool Diagonal> [[gnu::noinline, gnu::flatten]] int flood_patch(const Patch& patch, Word* words) {
    const PatchCells floor = PatchCells::at(patch.rows);
    PatchCells cells = PatchCells::at(words);
    Words news(Word{0});
    // A step each way, and to the right as far as the run goes.
    const auto spread = [&news](Words& rows, Words above, Words below, Words open) {
        const Words column = either(rows, above, below);
        const Words sideways = Diagonal ? (column << 1) | (column >> 1) : rows >> 1;
        const Words grown = either(column, sideways, ~(open + rows)) & open;
        news = news | (grown ^ rows);
        rows = grown;
    };
    do {
#pragma GCC unroll 4
        for (int round = 0; round < 4; ++round) {
            news = Words(Word{0});
            for_each_patch_pair(
                [&](Index i) { spread(cells.even[i], cells.above_even(i), cells.odd[i], floor.even[i]); });
            for_each_patch_pair(
                [&](Index i) { spread(cells.odd[i], cells.even[i], cells.below_odd(i), floor.odd[i]); });
        }
    } while (any_bit(news));
    cells.put_at(words);
    return static_cast<int>(count_cells(words, patch_words));
}

} // namespace

[[gnu::flatten]] void step_patch(Patch& patch, const Threshold& threshold, int times) {
    const AnyBounds<1> answer(threshold);
    const PatchCells inside = all_cells_of(patch);
    const auto sum_along = [](Words rows) { return add(rows << 1, rows, rows >> 1); };
    PatchCells cells = PatchCells::at(patch.rows);
    for (int time = 0; time < times; ++time) {
        const PatchCells old = cells;
        for_each_patch_pair([&](Index i) {
            const auto step = [&](Words rows, Words outer) {
                return answer(add_rows(sum_along(old.even[i]), sum_along(old.odd[i]), sum_along(outer)), rows);
            };
            cells.even[i] = step(old.even[i], old.above_even(i)) & inside.even[i];
            cells.odd[i] = step(old.odd[i], old.below_odd(i)) & inside.odd[i];
        });
    }
    cells.put_at(patch.rows);
}

// The region at the middle row mostly has over half the cells. If not, all are flooded in reading order.
int keep_largest_of_patch(Patch& patch, bool diagonal) {
    const Patch floor = patch;
    Word rest[patch_words];
    __builtin_memcpy(rest, floor.rows, sizeof rest);
    alignas(64) Word region[patch_words];
    const auto flood_from = [&](Index word) {
        zero_words(region, patch_words);
        region[word] = rest[word] & (0 - rest[word]);
        return diagonal ? flood_patch<true>(floor, region) : flood_patch<false>(floor, region);
    };
    auto left = static_cast<int>(count_cells(rest, patch_words));
    if (const int area = flood_from(patch.height / 4); 2 * area > left) {
        __builtin_memcpy(patch.rows, region, sizeof region);
        return area;
    }
    int largest = 0;
    for (Index first = 0; left > largest;) {
        while (rest[first] == 0) ++first;
        const int area = flood_from(first);
        if (area > largest) __builtin_memcpy(patch.rows, region, sizeof region);
        largest = area > largest ? area : largest;
        left -= area;
        for (Index i = 0; i < patch_words; i += lanes) put(rest + i, load(rest + i) ^ load(region + i));
    }
    return largest;
}

} // namespace karst::kernels::KARST_ISA
