#include "engine/core/grid.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace karst {

using kernels::margin_words;

namespace {

/// Eight words at a time, which compilers turn into vectors with little loop round them.
template <class Combine> Grid& combine_words(Grid& cells, const Grid& other, Combine combine) {
    constexpr std::size_t chunk = 8;
    Word* own = cells.words();
    const Word* theirs = other.words();
    std::size_t left = cells.word_count();
    for (; left >= chunk; left -= chunk, own += chunk, theirs += chunk) {
        std::array<Word, chunk> result{};
        for (std::size_t i = 0; i < chunk; ++i) result[i] = combine(own[i], theirs[i]);
        for (std::size_t i = 0; i < chunk; ++i) own[i] = result[i];
    }
    for (std::size_t i = 0; i < left; ++i) own[i] = combine(own[i], theirs[i]);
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
    const int mask_count = stride + margin_words + 1;
    width_ = height_ = stride_ = 0; // stays consistent if memory runs out
    Word* memory = memory_.reserve(count + std::size_t{2} * (margin_words + mask_count));
    width_ = width;
    height_ = height;
    stride_ = stride;
    words_ = std::fill_n(memory, margin_words, Word{0});
    inside_ = std::fill_n(words_ + count, margin_words, Word{0});
    follows_ = inside_ + mask_count;
    for (int i = 0, column = 0; i < mask_count; ++i, column = column + 1 < stride ? column + 1 : 0) {
        inside_[i] = ~Word{0} >> (column + 1 == stride ? 64 * stride - width : 0);
        follows_[i] = column == 0 ? 0 : ~Word{0};
    }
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

void Grid::fill(Rect area, bool value) {
    const int begin = std::max(area.x, 0);
    const int end = std::min(area.right(), width_);
    const int top = std::max(area.y, 0);
    const int bottom = std::min(area.bottom(), height_);
    if (begin >= end || top >= bottom) return;
    if (begin >> 6 != (end - 1) >> 6) {
        for (int y = top; y < bottom; ++y) fill_run(y, begin, end, value);
        return;
    }
    const Word mask = (~Word{0} << (begin & 63)) & (~Word{0} >> (-end & 63));
    const Word cells = value ? mask : 0;
    Word* const column = row(top) + (begin >> 6);
    for (std::ptrdiff_t at = 0, stride = stride_, stop = (bottom - top) * stride; at < stop; at += stride)
        column[at] = (column[at] & ~mask) | cells;
}

void Grid::invert() {
    std::transform(words_, words_ + word_count(), words(), std::bit_not<>{});
    if (stride_ == 0) return;
    const Word last_cells = inside_[stride_ - 1];
    for (std::size_t i = stride_ - 1, count = word_count(); i < count; i += stride_) words_[i] &= last_cells;
}

Grid& Grid::operator&=(const Grid& other) { return combine_words(*this, other, std::bit_and<>{}); }

Grid& Grid::operator|=(const Grid& other) { return combine_words(*this, other, std::bit_or<>{}); }

Grid& Grid::operator-=(const Grid& other) {
    return combine_words(*this, other, [](Word own, Word gone) { return own & ~gone; });
}

Point Grid::cell_at(std::size_t word, int bit) const {
    const auto index = static_cast<int>(word);
    return {index % stride_ * 64 + bit, index / stride_};
}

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
    Word word = words_[at];
    for (; n > 0; --n) word &= word - 1;
    return cell_at(at, std::countr_zero(word));
}

bool operator==(const Grid& a, const Grid& b) {
    return a.bounds() == b.bounds() && std::equal(a.words_, a.words_ + a.word_count(), b.words_);
}

} // namespace karst
