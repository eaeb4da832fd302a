#pragma once

#include "engine/core/buffer.hpp"
#include "engine/core/geometry.hpp"
#include "kernels/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <optional>
#include <utility>

namespace karst {

using kernels::Word;

/// The largest map held in memory. Cell counts and run numbers then fit in 32 bits.
inline constexpr int max_grid_side = 1 << 16;
inline constexpr std::int64_t max_grid_cells = std::int64_t{1} << 30;

/// std::popcount, which is a library call where the compiler may not assume the instruction.
constexpr int count_bits(Word word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return static_cast<int>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/// Some cells in one word of a grid.
struct WordOfCells {
    std::size_t word;
    Word bits;
};

/// A bit a cell, laid out as a kernels::Plane. In a level, a set cell is floor.
/// Whoever writes words must leave the bits past the width clear.
class Grid {
public:
    Grid() = default;
    Grid(int width, int height) { reset(width, height); }
    Grid(const Grid& other) { *this = other; }
    Grid(Grid&& other) noexcept { swap(other); }
    Grid& operator=(const Grid& other);
    Grid& operator=(Grid&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Grid() = default;

    /// Takes the size, with every cell clear. Memory is reused where it suffices.
    void reset(int width, int height);
    /// Takes the size, for a caller that then writes every word.
    void reshape(int width, int height) {
        ++revision_;
        if (width != width_ || height != height_) allocate(width, height);
    }
    void swap(Grid& other) noexcept;

    /// Rises with every call that may change a cell, so that a view can tell whether its results still hold.
    /// A pointer from words() or row() counts as one change: take it anew after asking a view.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] int stride() const { return stride_; }
    [[nodiscard]] Rect bounds() const { return {0, 0, width_, height_}; }
    [[nodiscard]] std::size_t word_count() const { return static_cast<std::size_t>(stride_) * height_; }
    [[nodiscard]] Word* words() {
        ++revision_;
        return words_;
    }
    [[nodiscard]] const Word* words() const { return words_; }
    [[nodiscard]] Word* row(int y) { return words() + static_cast<std::ptrdiff_t>(y) * stride_; }
    [[nodiscard]] const Word* row(int y) const { return words_ + static_cast<std::ptrdiff_t>(y) * stride_; }
    [[nodiscard]] kernels::Plane plane() const { return {words_, width_, height_, stride_, inside_, follows_}; }

    [[nodiscard]] bool at(Point p) const {
        assert(bounds().contains(p));
        return ((row(p.y)[p.x >> 6] >> (p.x & 63)) & 1) != 0;
    }
    /// Cells outside the grid are clear.
    [[nodiscard]] bool has(Point p) const { return bounds().contains(p) && at(p); }
    void set(Point p, bool value = true) {
        assert(bounds().contains(p));
        Word& word = row(p.y)[p.x >> 6];
        word = (word & ~(Word{1} << (p.x & 63))) | (Word{value} << (p.x & 63));
    }
    /// Cells `begin` up to but not including `end` of row y.
    void fill_run(int y, int begin, int end, bool value);
    /// The part of `area` that lies in the grid.
    void fill(Rect area, bool value) {
        Word* const all = words();
        if (value)
            for_each_word_of(area, [all](std::ptrdiff_t word, Word mask) { all[word] |= mask; });
        else
            for_each_word_of(area, [all](std::ptrdiff_t word, Word mask) { all[word] &= ~mask; });
    }
    void invert();
    /// With a grid of the same size: keeps the cells of both, adds the other's, or takes the other's away.
    Grid& operator&=(const Grid& other);
    Grid& operator|=(const Grid& other);
    Grid& operator-=(const Grid& other);

    [[nodiscard]] WordOfCells word_of(Point p) const {
        assert(bounds().contains(p));
        return {static_cast<std::size_t>(p.y) * stride_ + (p.x >> 6), Word{1} << (p.x & 63)};
    }
    [[nodiscard]] Point cell_at(std::size_t word, int bit) const {
        const auto index = static_cast<int>(word);
        return {index % stride_ * 64 + bit, index / stride_};
    }
    /// The first set cell in reading order from `start` on, wrapping round to the top.
    [[nodiscard]] std::optional<Point> first_from(Point start) const;
    /// Set cell number n in reading order. There must be more than n.
    [[nodiscard]] Point nth(std::uint64_t n) const;

    /// Calls visit(begin, end) for each run of set cells in row y, from the left.
    template <class Visit> void for_each_run(int y, Visit visit) const {
        const Word* words = row(y);
        Word carry = 0;
        int begin = -1;
        for (int i = 0; i < stride_; ++i) {
            const Word word = words[i]; // read first: the visitor may clear cells behind the scan
            for (Word edges = word ^ ((word << 1) | carry); edges != 0; edges &= edges - 1) {
                const int x = 64 * i + std::countr_zero(edges);
                if (begin < 0)
                    begin = x;
                else
                    visit(std::exchange(begin, -1), x);
            }
            carry = word >> 63;
        }
        if (begin >= 0) visit(begin, width_);
    }

    /// Calls visit(word's number, mask) for the part of `area` that lies in the grid.
    template <class Visit> [[gnu::always_inline]] void for_each_word_of(Rect area, Visit visit) const {
        const int bit = area.x & 63;
        if ((area.x | area.y | (area.width - 1) | (area.height - 1) | (width_ - area.right()) |
             (height_ - area.bottom()) | (64 - bit - area.width)) < 0)
            return for_each_word_of_any(area, visit); // most areas lie inside, and in one column of words
        const Word mask = ~Word{0} >> (64 - area.width) << bit;
        const std::ptrdiff_t stride = stride_;
        std::ptrdiff_t word = area.y * stride + (area.x >> 6);
        const std::ptrdiff_t end = word + area.height * stride;
        do {
            visit(word, mask);
        } while ((word += stride) != end);
    }

    /// Calls visit(cell) for each set cell, in reading order.
    template <class Visit> void for_each_cell(Visit visit) const {
        for (int y = 0; y < height_; ++y)
            for (int i = 0; i < stride_; ++i)
                for (Word word = row(y)[i]; word != 0; word &= word - 1)
                    visit(Point{64 * i + std::countr_zero(word), y});
    }

    friend bool operator==(const Grid& a, const Grid& b);

private:
    void allocate(int width, int height);
    template <class Visit> [[gnu::noinline]] void for_each_word_of_any(Rect area, Visit visit) const {
        const int begin = std::max(area.x, 0);
        const int last = std::min(area.right(), width_) - 1;
        const std::ptrdiff_t stride = stride_;
        const std::ptrdiff_t bottom = std::min(area.bottom(), height_) * stride;
        if (begin > last) return;
        const std::ptrdiff_t left = begin >> 6;
        const std::ptrdiff_t right = last >> 6;
        const Word right_mask = ~Word{0} >> (~last & 63);
        const Word left_mask = ~Word{0} << (begin & 63) & (left == right ? right_mask : ~Word{0});
        for (std::ptrdiff_t first = std::max(area.y, 0) * stride; first < bottom; first += stride) {
            visit(first + left, left_mask);
            for (std::ptrdiff_t i = left + 1; i < right; ++i) visit(first + i, ~Word{0});
            if (left != right) visit(first + right, right_mask);
        }
    }

    Buffer<Word> memory_;
    Word* words_ = nullptr;
    Word* inside_ = nullptr;
    Word* follows_ = nullptr;
    int width_ = 0;
    int height_ = 0;
    int stride_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace karst
