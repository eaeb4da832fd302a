#include "engine/steps/leaf_cave.hpp"

#include "engine/level/windows.hpp"

#include <algorithm>
#include <cstring>

namespace karst {
namespace {

constexpr std::size_t draws_a_half_word = 5;

/// Noise of 13/32 walls, which uses up some draws.
std::uint32_t fold_half_word(const std::uint32_t*& draws) {
    const std::uint32_t* const five = std::exchange(draws, draws + draws_a_half_word);
    return ((five[0] | five[1]) & five[2] & five[3]) | five[4];
}

} // namespace

const std::uint32_t* CaveDigger::draw_for(std::size_t half_words, Random& random) {
    const std::size_t count = draws_a_half_word * half_words;
    std::uint32_t* const draws = draws_.reserve(count);
    random.visit([&]<class Stream>(Stream& stream) {
        if constexpr (std::is_same_v<Stream, CounterStream>)
            stream.draw_words(static_cast<std::int64_t>(count),
                              [next = draws](std::uint32_t draw) mutable { *next++ = draw; });
        else
            std::generate_n(draws, count, [&] { return stream.bits(); });
    });
    return draws;
}

std::optional<Point> CaveDigger::try_on_grid(Rect ground, Grid& floor, Random& random) {
    Grid& cave = cave_.cells;
    Walkable& view = cave_.view;
    cave.reshape(ground.width, ground.height);
    const bool has_high_halves = ground.width > 32;
    const std::uint32_t* draws = draw_for(cave.word_count() * (has_high_halves ? 2 : 1), random);
    Word* word = cave.words();
    for (int y = 0; y < cave.height(); ++y)
        for (int i = 0; i < cave.stride(); ++i) {
            const Word low = fold_half_word(draws);
            const Word high = has_high_halves ? fold_half_word(draws) : 0;
            *word++ = (low | high << 32) & cave.plane().inside[i];
        }
    view.edit_by_board([&](Board& board) { automaton_.run(cave, smoothing_, view.backend(), &board); });
    if (4 * view.area() < ground.area() || 4 * view.largest_region().area < ground.area()) return std::nullopt;
    view.keep_largest(cave);
    add_cells(cave, ground.corner(), floor, {});
    return ground.corner() + cave.nth(random.below(view.area()));
}

std::optional<Point> CaveDigger::try_on_patch(Rect ground, Grid& floor, Random& random) {
    const Backend& backend = cave_.view.backend();
    kernels::Patch cave{{}, ground.width, ground.height};
    const std::uint32_t* draws = draw_for(ground.height, random);
    for (int y = 0; y < ground.height; ++y) cave.rows[y] = fold_half_word(draws) & ((1U << ground.width) - 1);
    Automaton::run(cave, smoothing_, backend);
    const int area = backend.kernels->keep_largest_of_patch(cave, joins_corners(cave_.view.movement()));
    if (4 * area < ground.area()) return std::nullopt;

    const int shift = ground.x & 63;
    const std::ptrdiff_t stride = floor.stride();
    const int spill = shift + ground.width > 64 ? 1 : 0;
    Word* word = floor.row(ground.y) + (ground.x >> 6);
    for (int y = 0; y < ground.height; ++y, word += stride) {
        const Word row = cave.rows[y];
        word[spill] |= row >> 1 >> (63 - shift);
        word[0] |= row << shift;
    }

    std::array<Word, kernels::Patch::max_height / 2> pairs{};
    std::array<std::uint32_t, kernels::Patch::max_height / 2> before{};
    std::memcpy(pairs.data(), cave.rows, sizeof cave.rows);
    backend.kernels->count_cells_before(pairs.data(), before.size(), before.data());
    const std::uint32_t rank = random.below(area);
    const auto pair =
        std::count_if(before.begin(), before.end(), [rank](std::uint32_t cells) { return cells <= rank; }) - 1;
    const int bit = backend.kernels->nth_bit(pairs[pair], rank - before[pair]);
    return ground.corner() + Point{bit % 32, 2 * static_cast<int>(pair) + bit / 32};
}

std::optional<Point> CaveDigger::dig(Rect ground, Grid& floor, Random& random) {
    constexpr int tries = 8;
    const bool fits_patch = method_ == Method::quickest && ground.width <= kernels::Patch::max_width &&
                            ground.height <= kernels::Patch::max_height;
    std::optional<Point> cell;
    for (int i = 0; i < tries && !cell; ++i)
        cell = fits_patch ? try_on_patch(ground, floor, random) : try_on_grid(ground, floor, random);
    return cell;
}

} // namespace karst
