#include "engine/core/cell_list.hpp"

namespace karst {

std::span<const Point> CellList::of(const Grid& cells) {
    const std::size_t word_count = cells.word_count();
    Word* const words = words_.reserve(word_count + 2);
    Point* const firsts = firsts_.reserve(word_count + 2);
    const Word* const all = cells.words();
    const int width = cells.width();
    std::size_t used = 0;
    Point first;
    for (std::size_t i = 0; i < word_count; ++i) {
        const Word word = all[i];
        words[used] = word;
        firsts[used] = first;
        used += static_cast<std::size_t>(word != 0);
        first = first.x + 64 < width ? Point{first.x + 64, first.y} : Point{0, first.y + 1};
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < used; ++i) count += count_bits(words[i]);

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
