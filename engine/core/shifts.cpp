#include "engine/core/shifts.hpp"

#include "kernels/dispatch.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>

namespace karst {
namespace {

/// Doubles the length covered each time, first along the rows and then down the columns.
void over_square(Combine how, Grid& cells, int side, int sign, Grid& scratch) {
    Grid* from = &cells;
    Grid* to = &scratch;
    for (const Point unit : {Point{sign, 0}, Point{0, sign}}) // so the turns are even in number, and end in `cells`
        for (int covered = 1; covered < side; covered *= 2, std::swap(from, to)) {
            const int by = std::min(covered, side - covered);
            combine(how, *to, *from, *from, {unit.x * by, unit.y * by});
        }
}

void with_neighbours(Combine how, Grid& cells, Grid& scratch) {
    combine_beside(how, scratch, cells, cells, {1, 0});
    combine_beside(how, cells, scratch, scratch, {0, 1});
}

bool write_steps(Grid& cells, const Word* own, const Grid& from, const Grid& within) {
    assert(&cells != &from && &cells != &within && from.bounds() == within.bounds());
    cells.reshape(from.width(), from.height());
    return from.word_count() > 0 && kernels::best_table().find_steps(cells.words(), own, from.plane(), within.words());
}

/// For a window that lies inside and begins on a byte. A grid can be read a word beyond the end of a row.
void copy_bytes(Grid& cells, const Grid& other, Rect window) {
    static_assert(std::endian::native == std::endian::little);
    cells.reshape(window.width, window.height);
    const std::size_t words = static_cast<std::size_t>(cells.stride()) - 1;
    for (int y = 0; y < window.height; ++y) {
        const char* const from = reinterpret_cast<const char*>(other.row(window.y + y)) + window.x / 8;
        Word* const row = cells.row(y);
        Word last = 0;
        std::memcpy(row, from, words * sizeof(Word));
        std::memcpy(&last, from + words * sizeof(Word), sizeof last);
        row[words] = last & ~Word{0} >> (-window.width & 63);
    }
}

} // namespace

void combine(Combine how, Grid& cells, const Grid& own, const Grid& other, Point offset) {
    assert(&cells != &other && own.bounds() == other.bounds() && offset.x > -64 && offset.x < 64);
    cells.reshape(own.width(), own.height());
    if (own.word_count() > 0)
        kernels::best_table().combine_shifted(how, cells.words(), own.words(), other.plane(), {offset.x, offset.y});
}

void combine_beside(Combine how, Grid& cells, const Grid& own, const Grid& other, Point step) {
    assert(&cells != &other && own.bounds() == other.bounds());
    cells.reshape(own.width(), own.height());
    if (own.word_count() > 0)
        kernels::best_table().combine_beside(how, cells.words(), own.words(), other.plane(), step.x == 0);
}

void add_neighbours(Grid& cells, Grid& scratch) { with_neighbours(Combine::add, cells, scratch); }

void keep_surrounded(Grid& cells, Grid& scratch) { with_neighbours(Combine::keep, cells, scratch); }

bool find_steps(Grid& cells, const Grid& from, const Grid& within) { return write_steps(cells, nullptr, from, within); }

bool add_steps(Grid& cells, const Grid& own, const Grid& from, const Grid& within) {
    return write_steps(cells, own.words(), from, within);
}

void keep_corners_of_squares(Grid& cells, int side, Grid& scratch) {
    over_square(Combine::keep, cells, side, 1, scratch);
}

void grow_into_squares(Grid& cells, int side, Grid& scratch) { over_square(Combine::add, cells, side, -1, scratch); }

void copy_window(Grid& cells, const Grid& other, Rect window) {
    if (window.x % 8 == 0 && window.x >= 0 && window.y >= 0 && window.width > 0 && window.right() <= other.width() &&
        window.bottom() <= other.height())
        return copy_bytes(cells, other, window);
    cells.reset(window.width, window.height);
    const int stride = cells.stride();
    const int shift = window.x & 63;
    for (int y = std::max(window.y, 0); y < std::min(window.bottom(), other.height()); ++y) {
        const auto word = [&, from = other.row(y)](int i) { return i >= 0 && i < other.stride() ? from[i] : 0; };
        Word* const row = cells.row(y - window.y);
        for (int i = 0, first = window.x >> 6; i < stride; ++i)
            row[i] = word(first + i) >> shift | word(first + i + 1) << 1 << (63 - shift);
        row[stride - 1] &= ~Word{0} >> (-window.width & 63);
    }
}

bool has_any(const Grid& cells) {
    constexpr std::size_t chunk = 64; // without a branch inside, so that it becomes vectors
    for (std::size_t first = 0, end = cells.word_count(); first < end; first += chunk) {
        const Word* const words = cells.words() + first;
        if (std::accumulate(words, words + std::min(chunk, end - first), Word{0}, std::bit_or<>{}) != 0) return true;
    }
    return false;
}

} // namespace karst
