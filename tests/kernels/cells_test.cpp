#include "engine/core/cell_deck.hpp"
#include "engine/core/cell_list.hpp"
#include "engine/core/shifts.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

#include <algorithm>

namespace karst::test {
namespace {

std::vector<Point> set_cells_of(const Grid& cells) {
    std::vector<Point> list = all_cells(cells);
    std::erase_if(list, [&](Point cell) { return !cells.at(cell); });
    return list;
}

/// Sparse, dense or full.
Grid grid_of_size(Point size) { return random_grid(size.x, size.y, std::array{3, 60, 100}[(size.x + size.y) % 3], 1); }

void expect_deals(CellDeck& deck, std::vector<Point> list) {
    for (; !list.empty(); list.pop_back()) {
        ASSERT_EQ(deck.size(), list.size());
        const std::size_t place = 7919 % list.size();
        const std::size_t other = 1009 % list.size();
        deck.swap_places(place / 2, other);
        std::swap(list[place / 2], list[other]);
        ASSERT_EQ(deck.at(other), list[other]);
        std::swap(list[place], list.back());
        ASSERT_EQ(deck.deal(place), list.back());
    }
}

TEST(CellDeck, DealsAsAListOfTheCellsWould) {
    CellDeck deck;
    for (const Point size : awkward_sizes) {
        const Grid cells = grid_of_size(size);
        std::vector<Point> list = set_cells_of(cells);
        deck.fill(cells);
        expect_deals(deck, list);

        deck.clear();
        for (int y = 0; y < size.y; ++y) deck.add_run(cells, y, y % 70, size.x - y % 3);
        std::erase_if(list, [&](Point cell) { return cell.x < cell.y % 70 || cell.x >= size.x - cell.y % 3; });
        expect_deals(deck, list);
    }
}

TEST(CellList, HasTheSetCellsInReadingOrder) {
    CellList list;
    for (const Point size : awkward_sizes) {
        const Grid cells = grid_of_size(size);
        EXPECT_TRUE(std::ranges::equal(list.of(cells), set_cells_of(cells))) << size.x << 'x' << size.y;
        EXPECT_TRUE(list.of(Grid(size.x, size.y)).empty());
    }
}

TEST(Shifts, AnAreaSeesJustItsOwnCells) {
    const Point cell{64, 2};
    Grid one(140, 5);
    one.set(cell);
    Grid others = one;
    others.invert();
    for (const int x : {-3, 0, 63, 64, 65})
        for (const int width : {0, 1, 2, 68, 200})
            for (const Rect area : {Rect{x, -1, width, 3}, Rect{x, 2, width, 1}, Rect{x, 1, width, 9}}) {
                EXPECT_EQ(has_any(one, area), area.contains(cell));
                EXPECT_EQ(has_all(others, area), !area.contains(cell));
            }
}

} // namespace
} // namespace karst::test
