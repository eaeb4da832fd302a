#include "engine/core/shifts.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

#include <algorithm>

namespace karst::test {
namespace {

class Bitwise : public EachIsa {};

/// With ones past its last word, where a kernel may have left anything.
Grid littered_grid(Point size, int percent, int seed) {
    Grid cells = random_grid(size.x, size.y, percent, seed);
    std::fill_n(cells.words() + cells.word_count(), kernels::margin_words, ~Word{0});
    return cells;
}

Grid combined_cell_by_cell(Combine how, const Grid& own, const Grid& other, Point offset) {
    return grid_where(own.width(), own.height(), [&](Point cell) {
        const bool theirs = other.has(cell + offset);
        return how == Combine::add ? own.at(cell) || theirs : own.at(cell) && theirs == (how == Combine::keep);
    });
}

TEST_P(Bitwise, CombinesAsCellByCell) {
    for (const Point size : awkward_sizes)
        for (const Combine how : {Combine::keep, Combine::drop, Combine::add}) {
            const Grid own = littered_grid(size, 50, 1);
            const Grid other = littered_grid(size, 50, 2);
            Grid out = own;
            GetParam()->combine(how, out.words(), out.words(), other.words(), out.word_count());
            ASSERT_EQ(out, combined_cell_by_cell(how, own, other, {})) << size.x << 'x' << size.y;
            for (const Point by : {Point{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -2}, {63, -1}, {-63, 9}, {-5, -300}}) {
                GetParam()->combine_shifted(how, out.words(), own.words(), other.plane(), {by.x, by.y});
                ASSERT_EQ(out, combined_cell_by_cell(how, own, other, by))
                    << size.x << 'x' << size.y << " by " << by.x << ',' << by.y;
            }
            for (const Point step : {Point{1, 0}, {0, 1}}) {
                GetParam()->combine_beside(how, out.words(), own.words(), other.plane(), step.x == 0);
                const Grid with_one = combined_cell_by_cell(how, own, other, step);
                ASSERT_EQ(out, combined_cell_by_cell(how, with_one, other, Point{} - step)) << size.x << 'x' << size.y;
            }
        }
}

TEST_P(Bitwise, StepsLeadToTheFourNeighbours) {
    for (const Point size : awkward_sizes)
        for (const int percent : {0, 3, 60, 100}) {
            const Grid from = littered_grid(size, 20, 1);
            const Grid within = littered_grid(size, percent, 2);
            const Grid expected = grid_where(size.x, size.y, [&](Point cell) {
                return within.at(cell) &&
                       std::ranges::any_of(directions, [&](Point step) { return from.has(cell + step); });
            });
            Grid found = from;
            EXPECT_EQ(GetParam()->find_steps(found.words(), nullptr, from.plane(), within.words()), has_any(expected));
            ASSERT_EQ(found, expected) << size.x << 'x' << size.y;
            const Grid own = found = littered_grid(size, 30, 3);
            EXPECT_EQ(GetParam()->find_steps(found.words(), found.words(), from.plane(), within.words()),
                      has_any(expected));
            ASSERT_EQ(found, combined_cell_by_cell(Combine::add, own, expected, {})) << size.x << 'x' << size.y;
        }
}

TEST_P(Bitwise, CountsTheCellsAndRunsBeforeEachPlace) {
    for (const Point size : awkward_sizes) {
        const Grid cells = littered_grid(size, 70, 1);
        std::vector<std::uint32_t> before(cells.word_count());
        const std::uint32_t all = GetParam()->count_cells_before(cells.words(), before.size(), before.data());
        std::uint32_t count = 0;
        std::uint32_t runs = 0;
        for (const Point cell : all_cells(cells)) {
            if (cell.x % 64 == 0) {
                ASSERT_EQ(before[cell.y * cells.stride() + cell.x / 64], count);
            }
            count += cells.at(cell) ? 1 : 0;
            runs = (cell.x > 0 ? runs : 0) + (cells.at(cell) && !cells.has(cell - Point{1, 0}) ? 1 : 0);
            ASSERT_EQ(GetParam()->count_runs_up_to(cells.row(cell.y), cell.x), runs);
        }
        EXPECT_EQ(all, count);
    }
}

TEST_P(Bitwise, FindsEachBitOfAWordByItsNumber) {
    const Grid words = random_grid(64, 200, 50, 1);
    for (int y = 0; y < words.height(); ++y)
        for (const Word word : {*words.row(y), *words.row(y) << y % 64, ~Word{0} >> y % 64}) {
            std::uint32_t number = 0;
            for (Word left = word; left != 0; left &= left - 1)
                ASSERT_EQ(GetParam()->nth_bit(word, number++), std::countr_zero(left));
        }
}

TEST_P(Bitwise, CountsColumnsAndListsTheWordsThatDiffer) {
    for (const Point size : awkward_sizes)
        for (const int percent : {0, 1, 50}) {
            const Grid cells = littered_grid(size, percent, 1);
            const Grid blank(size.x, size.y);
            std::vector<std::uint32_t> expected_counts(cells.stride());
            std::vector<std::uint32_t> busy;
            cells.for_each_cell([&](Point cell) {
                ++expected_counts[cell.x / 64];
                const auto word = static_cast<std::uint32_t>(cell.y * cells.stride() + cell.x / 64);
                if (busy.empty() || busy.back() != word) busy.push_back(word);
            });
            std::vector<std::uint32_t> counts(cells.stride());
            GetParam()->count_columns(cells.words(), cells.stride(), size.y, counts.data());
            EXPECT_EQ(counts, expected_counts);
            std::vector<std::uint32_t> places(cells.word_count());
            const std::uint32_t* const end =
                GetParam()->list_differences(cells.words(), blank.words(), places.size(), places.data());
            places.resize(static_cast<std::size_t>(end - places.data()));
            EXPECT_EQ(places, busy);
        }
}

KARST_ON_EACH_ISA(Bitwise);

} // namespace
} // namespace karst::test
