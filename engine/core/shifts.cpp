#include "engine/core/shifts.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>

namespace karst {
namespace {

/// Calls visit(index, column) for the words of some rows, where the column indexes a plane's masks. Those repeat
/// past the stride, so each chunk is a plain loop that the compiler turns into vectors.
template <class Visit> void for_each_word(std::ptrdiff_t count, int stride, Visit visit) {
    constexpr int chunk = kernels::margin_words;
    const int step = chunk % stride;
    std::ptrdiff_t first = 0;
    std::ptrdiff_t column = 0;
    for (; first + chunk <= count; first += chunk, column += column + step < stride ? step : step - stride)
        for (int i = 0; i < chunk; ++i) visit(first + i, column + i);
    for (; first < count; ++first, ++column) visit(first, column);
}

template <class Combine> void combine_shifted(Grid& cells, const Grid& other, Point offset, Combine combine) {
    assert(&cells != &other && cells.bounds() == other.bounds() && offset.x > -64 && offset.x < 64);
    const int stride = cells.stride();
    const int first = std::clamp(-offset.y, 0, cells.height());
    const int end = std::clamp(cells.height() - offset.y, first, cells.height());
    Word* const words = cells.words();
    const auto with_nothing = [&](Word word) { return combine(word, Word{0}); };
    std::transform(words, cells.row(first), words, with_nothing);
    std::transform(cells.row(end), cells.row(cells.height()), cells.row(end), with_nothing);
    if (first == end || stride == 0) return;

    // The rows are shifted as one long row. The plane's masks take out the bits that come from another row.
    Word* __restrict const out = cells.row(first);
    const Word* __restrict const in = other.row(first + offset.y);
    const Word* __restrict const follows = other.plane().follows;
    const Word* __restrict const inside = other.plane().inside;
    const int count = (end - first) * stride;
    if (offset.x == 0) {
#pragma GCC unroll 4
        for (int i = 0; i < count; ++i) out[i] = combine(out[i], in[i]);
    } else if (const int by = offset.x; std::abs(by) <= 64 * stride - cells.width()) {
        // Only clear bits come from another row, and what goes past the width is cleared afterwards.
        const Word* __restrict const low = by > 0 ? in : in - 1;
        const int down = by & 63;
        for (int i = 0; i < count; ++i) out[i] = combine(out[i], low[i] >> down | low[i + 1] << (64 - down));
        if (const Word last_cells = inside[stride - 1]; combine(Word{0}, ~Word{0}) != 0)
            for (int i = stride - 1; i < count; i += stride) out[i] &= last_cells;
    } else if (by > 0) {
        for_each_word(count, stride, [=](std::ptrdiff_t i, std::ptrdiff_t column) {
            out[i] = combine(out[i], in[i] >> by | (in[i + 1] & follows[column + 1]) << (64 - by));
        });
    } else {
        for_each_word(count, stride, [=](std::ptrdiff_t i, std::ptrdiff_t column) {
            out[i] = combine(out[i], (in[i] << -by | (in[i - 1] & follows[column]) >> (64 + by)) & inside[column]);
        });
    }
}

/// Doubles the length covered each time, first along the rows and then down the columns.
void over_square(Grid& cells, int side, int sign, Grid& scratch, void (*combine)(Grid&, const Grid&, Point)) {
    for (const Point unit : {Point{sign, 0}, Point{0, sign}})
        for (int covered = 1; covered < side; covered *= 2) {
            const int by = std::min(covered, side - covered);
            scratch = cells;
            combine(cells, scratch, {unit.x * by, unit.y * by});
        }
}

/// Whether a cell of the area differs from the bits of `Pattern`.
template <Word Pattern> bool has_other(const Grid& cells, Rect area) {
    const int begin = std::max(area.x, 0);
    const int end = std::min(area.right(), cells.width());
    if (begin >= end) return false;
    const int last = (end - 1) >> 6;
    const int top = std::max(area.y, 0);
    const int bottom = std::min(area.bottom(), cells.height());
    Word mask = ~Word{0} << (begin & 63);
    for (int i = begin >> 6; i <= last; ++i, mask = ~Word{0}) {
        Word any = 0;
        for (int y = top; y < bottom; ++y) any |= cells.row(y)[i] ^ Pattern;
        if ((any & mask & (~Word{0} >> (i == last ? -end & 63 : 0))) != 0) return true;
    }
    return false;
}

} // namespace

void keep_where(Grid& cells, const Grid& other, Point offset) {
    combine_shifted(cells, other, offset, [](Word own, Word theirs) { return own & theirs; });
}

void drop_where(Grid& cells, const Grid& other, Point offset) {
    combine_shifted(cells, other, offset, [](Word own, Word theirs) { return own & ~theirs; });
}

void add_where(Grid& cells, const Grid& other, Point offset) {
    combine_shifted(cells, other, offset, [](Word own, Word theirs) { return own | theirs; });
}

void add_neighbours(Grid& cells, Grid& scratch) {
    for (const Point unit : {Point{1, 0}, Point{0, 1}}) {
        scratch = cells;
        add_where(cells, scratch, unit);
        add_where(cells, scratch, Point{} - unit);
    }
}

bool find_steps(Grid& cells, const Grid& from, const Grid& within) {
    assert(&cells != &from && &cells != &within && from.bounds() == within.bounds());
    cells.reshape(from.width(), from.height());
    const auto count = static_cast<std::ptrdiff_t>(from.word_count());
    if (count == 0) return false;
    const std::ptrdiff_t stride = from.stride();
    Word* __restrict const out = cells.words();
    const Word* __restrict const in = from.words();
    const Word* __restrict const allowed = within.words();
    const auto in_word = [=](std::ptrdiff_t i) { return in[i] << 1 | in[i] >> 1; };
    const auto sideways = [=](std::ptrdiff_t i) { return in_word(i) | in[i - 1] >> 63 | in[i + 1] << 63; };
    const auto upright = [=](std::ptrdiff_t i) {
        return (i >= stride ? in[i - stride] : 0) | (i + stride < count ? in[i + stride] : 0);
    };
    // The rows are taken as one long row. The clear bits past the width keep them apart, if there are any.
    for (std::ptrdiff_t i = stride; i < count - stride; ++i)
        out[i] = (sideways(i) | in[i - stride] | in[i + stride]) & allowed[i];
    for (const std::ptrdiff_t row : {std::ptrdiff_t{0}, count - stride})
        for (std::ptrdiff_t i = row; i < row + stride; ++i) out[i] = (sideways(i) | upright(i)) & allowed[i];
    if (from.width() % 64 == 0)
        for (std::ptrdiff_t first = 0, last = stride - 1; first < count; first += stride, last += stride) {
            out[first] &= ~Word{1} | in_word(first) | upright(first);
            out[last] &= ~Word{0} >> 1 | in_word(last) | upright(last);
        }
    return has_any(cells);
}

void keep_corners_of_squares(Grid& cells, int side, Grid& scratch) { over_square(cells, side, 1, scratch, keep_where); }

void grow_into_squares(Grid& cells, int side, Grid& scratch) { over_square(cells, side, -1, scratch, add_where); }

void copy_window(Grid& cells, const Grid& other, Rect window) {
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

bool has_any(const Grid& cells, Rect area) {
    return area.width == 1 && area.height == 1 ? cells.has(area.corner()) : has_other<Word{0}>(cells, area);
}

bool has_all(const Grid& cells, Rect area) { return !has_other<~Word{0}>(cells, area); }

} // namespace karst
