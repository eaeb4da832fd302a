#include "engine/core/cell_list.hpp"

#include "kernels/dispatch.hpp"

namespace karst {

std::span<const Point> CellList::of(const Grid& cells) {
    const auto word_count = static_cast<std::uint32_t>(cells.word_count());
    std::uint32_t* const busy = busy_.reserve(word_count + 1);
    const Word* const all = cells.words();
    std::size_t used = 0;
#pragma GCC unroll 4
    for (std::uint32_t i = 0; i < word_count; ++i) {
        busy[used] = i;
        used += static_cast<std::size_t>(all[i] != 0);
    }
    Word* const words = words_.reserve(used + 2);
    Point* const firsts = firsts_.reserve(used);
    // A product stands for the division. It is exact while the words times the stride stay below 2^38.
    const int stride = std::max(cells.stride(), 1);
    const std::uint64_t per_stride = (std::uint64_t{1} << 38) / static_cast<std::uint64_t>(stride) + 1;
    for (std::size_t i = 0; i < used; ++i) {
        words[i] = all[busy[i]];
        const auto y = static_cast<int>(busy[i] * per_stride >> 38);
        firsts[i] = {64 * (static_cast<int>(busy[i]) - y * stride), y};
    }
    const auto count = static_cast<std::size_t>(kernels::best_table().count_cells(words, used));

    Point* const list = cells_.reserve(count);
    words[used] = 0;
    Word word = words[0];
    for (std::size_t i = 0, at = 0; i < count; ++i) {
        list[i] = {firsts[at].x + std::countr_zero(word), firsts[at].y};
        word &= word - 1;
        const Word is_done = word == 0 ? 1 : 0;
        word |= words[at + 1] & (0 - is_done);
        at += is_done;
    }
    return {list, count};
}

} // namespace karst
