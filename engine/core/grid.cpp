#include "engine/core/grid.hpp"

#include "kernels/dispatch.hpp"

#include <algorithm>
#include <functional>

namespace karst {

using kernels::margin_words;

namespace {

Grid& combine_words(kernels::Combine how, Grid& cells, const Grid& other) {
    Word* const words = cells.words();
    kernels::best_table().combine(how, words, words, other.words(), cells.word_count());
    return cells;
}

} // namespace

Grid& Grid::operator=(const Grid& other) {
    if (this != &other) {
        reshape(other.width_, other.height_);
        std::copy_n(other.words_, word_count(), words_);
    }
    return *this;
}

void Grid::allocate(int width, int height) {
    assert(width >= 0 && height >= 0);
    const int stride = (width + 63) / 64;
    const std::size_t count = static_cast<std::size_t>(stride) * height;
    // The masks begin on a vector, so that those of a narrow grid are loaded from one cache line.
    const int mask_count = (stride / margin_words + 2) * margin_words;
    const std::size_t after = margin_words + (0 - count) % margin_words;
    width_ = height_ = stride_ = 0; // stays consistent if memory runs out
    // The windows of a world differ a little in size. Spare pages cost nothing, but each new block is faulted in anew.
    const std::size_t needed = margin_words + count + after + std::size_t{2} * mask_count;
    Word* memory = memory_.reserve(needed >> 12 > 0 && needed >> 18 == 0 ? std::bit_ceil(needed) : needed);
    width_ = width;
    height_ = height;
    stride_ = stride;
    words_ = std::fill_n(memory, margin_words, Word{0});
    inside_ = std::fill_n(words_ + count, after, Word{0});
    follows_ = inside_ + mask_count;
    std::fill_n(inside_, 2 * mask_count, ~Word{0});
    if (stride == 0) return;
    for (int i = 0; i < mask_count; i += stride) follows_[i] = 0;
    for (int i = stride - 1; i < mask_count; i += stride) inside_[i] = ~Word{0} >> (64 * stride - width);
}

void Grid::reset(int width, int height) {
    reshape(width, height);
    std::fill_n(words_, word_count(), Word{0});
}

void Grid::swap(Grid& other) noexcept {
    ++revision_;
    ++other.revision_;
    std::swap(memory_, other.memory_);
    std::swap(words_, other.words_);
    std::swap(inside_, other.inside_);
    std::swap(follows_, other.follows_);
    std::swap(width_, other.width_);
    std::swap(height_, other.height_);
    std::swap(stride_, other.stride_);
}

void Grid::fill_run(int y, int begin, int end, bool value) {
    assert(y >= 0 && y < height_ && begin >= 0 && end <= width_);
    if (begin >= end) return;
    Word* words = row(y);
    const Word pattern = value ? ~Word{0} : 0;
    const int last = (end - 1) >> 6;
    Word mask = ~Word{0} << (begin & 63);
    for (int i = begin >> 6; i < last; ++i, mask = ~Word{0}) words[i] ^= (words[i] ^ pattern) & mask;
    words[last] ^= (words[last] ^ pattern) & mask & (~Word{0} >> (-end & 63));
}

void Grid::invert() {
    std::transform(words_, words_ + word_count(), words(), std::bit_not<>{});
    if (stride_ == 0) return;
    const Word last_cells = inside_[stride_ - 1];
    for (std::size_t i = stride_ - 1, count = word_count(); i < count; i += stride_) words_[i] &= last_cells;
}

Grid& Grid::operator&=(const Grid& other) { return combine_words(kernels::Combine::keep, *this, other); }

Grid& Grid::operator|=(const Grid& other) { return combine_words(kernels::Combine::add, *this, other); }

Grid& Grid::operator-=(const Grid& other) { return combine_words(kernels::Combine::drop, *this, other); }

std::optional<Point> Grid::first_from(Point start) const {
    const std::size_t count = word_count();
    std::size_t at = static_cast<std::size_t>(row(start.y) - words_) + (start.x >> 6);
    Word word = words_[at] & (~Word{0} << (start.x & 63));
    for (std::size_t left = count; word == 0 && left > 0; --left) {
        at = at + 1 < count ? at + 1 : 0;
        word = words_[at];
    }
    if (word == 0) return std::nullopt;
    return cell_at(at, std::countr_zero(word));
}

Point Grid::nth(std::uint64_t n) const {
    std::size_t at = 0;
    for (std::uint64_t here = 0; (here = count_bits(words_[at])) <= n; ++at) n -= here;
    return cell_at(at, kernels::best_table().nth_bit(words_[at], static_cast<std::uint32_t>(n)));
}

bool operator==(const Grid& a, const Grid& b) {
    return a.bounds() == b.bounds() && std::equal(a.words_, a.words_ + a.word_count(), b.words_);
}

} // namespace karst
