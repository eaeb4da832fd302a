#include "engine/core/shifts.hpp"
#include "engine/search/cut_finder.hpp"
#include "engine/search/walkable.hpp"
#include "engine/steps/automaton.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

namespace karst::test {
namespace {

constexpr std::array movements{Movement::four_way, Movement::eight_way, Movement::eight_way_no_cutting};

std::vector<int> areas_of(const Regions& regions) {
    std::vector<int> areas(regions.count());
    for (std::uint32_t region = 0; region < regions.count(); ++region)
        areas[region] = static_cast<int>(regions.area(region));
    return areas;
}

Cells cells_of(const Regions& regions, const Grid& floor) {
    Cells cells(floor, -1);
    for (int y = 0; y < floor.height(); ++y)
        regions.for_each_run(floor, y, [&](int begin, int end, std::uint32_t region) {
            std::fill_n(&cells[{begin, y}], end - begin, region);
        });
    return cells;
}

class Analysis : public EachIsa {
protected:
    /// Calls check(grid) for sparse, critical, dense and full grids of each awkward size.
    static void for_each_grid(const std::function<void(const Grid&)>& check) {
        unsigned seed = 0;
        for (const Point size : awkward_sizes)
            for (const int percent : {62, std::array{42, 85, 100, 98}[++seed % 4]}) {
                SCOPED_TRACE(::testing::Message() << size.x << 'x' << size.y << ", " << percent << "% floor");
                check(random_grid(size.x, size.y, percent, seed));
            }
    }
};

TEST_P(Analysis, RegionsEqualTheReference) {
    Regions regions;
    for_each_grid([&](const Grid& floor) {
        for (const Movement movement : {Movement::four_way, Movement::eight_way}) {
            const ReferenceRegions expected = reference_regions(floor, movement);
            regions.label(floor, joins_corners(movement), backend());
            EXPECT_EQ(areas_of(regions), expected.areas);
            EXPECT_EQ(cells_of(regions, floor).values, expected.region.values);
            Regions bare;
            bare.label(floor, joins_corners(movement), backend(), Areas::spared);
            EXPECT_EQ(cells_of(bare, floor).values, expected.region.values);
        }
    });
}

TEST_P(Analysis, RegionsAreCountedBesideAFloodedOne) {
    unsigned round = 0;
    for_each_grid([&](const Grid& floor) {
        const Movement movement = movements[++round % 3];
        const std::vector<int> areas = reference_regions(floor, movement).areas;
        for (const bool knows_largest : {false, !areas.empty()}) {
            Walkable view(floor, movement, backend());
            if (knows_largest) view.largest_region();
            EXPECT_EQ(view.region_count(), std::ssize(areas));
            EXPECT_EQ(view.regions(Areas::spared).count(), areas.size());
            EXPECT_EQ(areas_of(view.regions()), areas);
        }
    });
}

TEST_P(Analysis, LabelsStillFitWhenSmallRegionsAreGone) {
    Regions regions;
    for_each_grid([&](const Grid& floor) {
        const ReferenceRegions before = reference_regions(floor, Movement::four_way);
        Grid pruned = floor;
        regions.label(pruned, false, backend());
        regions.keep_at_least(pruned, 4);
        ASSERT_EQ(pruned, grid_where(floor.width(), floor.height(), [&](Point cell) {
                      return floor.at(cell) && before.areas[before.region[cell]] >= 4;
                  }));
        const ReferenceRegions after = reference_regions(pruned, Movement::four_way);
        EXPECT_EQ(areas_of(regions), after.areas);
        EXPECT_EQ(cells_of(regions, pruned).values, after.region.values);
    });
}

TEST_P(Analysis, PickedRegionsEqualTheReference) {
    Regions regions;
    Grid picked;
    for_each_grid([&](const Grid& floor) {
        const Cells expected = reference_regions(floor).region;
        regions.label(floor, false, backend(), Areas::spared);
        regions.pick(floor, [](std::uint32_t region) { return region % 3 != 1; }, picked);
        ASSERT_EQ(picked, grid_where(floor.width(), floor.height(),
                                     [&](Point cell) { return floor.at(cell) && expected[cell] % 3 != 1; }));
    });
}

TEST_P(Analysis, RunsMeetTheRowAboveAfterManyWords) {
    Regions regions;
    for (const int contact : {0, 64, 127, 128, 511, 512, 700, 1199}) {
        const Grid floor = grid_where(1200, 5, [&](Point cell) {
            return cell.y == 0 ? cell.x == contact || cell.x == 900 : cell.y % 2 == 1 && cell.x >= cell.y - 1;
        });
        const ReferenceRegions expected = reference_regions(floor);
        regions.label(floor, false, backend());
        EXPECT_EQ(areas_of(regions), expected.areas);
        EXPECT_EQ(cells_of(regions, floor).values, expected.region.values);
    }
}

TEST_P(Analysis, AChessboardHasTheMostRuns) {
    const Grid floor = grid_where(192, 9, [](Point cell) { return (cell.x + cell.y) % 2 == 0; });
    Regions regions;
    regions.label(floor, false, backend());
    EXPECT_EQ(regions.count(), 96 * 9);
    regions.label(floor, true, backend());
    EXPECT_EQ(areas_of(regions), std::vector{96 * 9});
}

TEST_P(Analysis, BandsInAnyOrderGiveTheSameRegions) {
    const Grid floor = random_grid(3, 50'000, 70, 1);
    Backend banded = backend();
    int bands = 0;
    banded.executor = {4, [&](int count, const std::function<void(int)>& task) {
                           for (bands = count; count > 0;) task(--count);
                       }};
    for (const bool join_corners : {false, true}) {
        Regions whole;
        Regions parts;
        whole.label(floor, join_corners, backend());
        parts.label(floor, join_corners, banded);
        EXPECT_EQ(areas_of(parts), areas_of(whole));
        EXPECT_EQ(cells_of(parts, floor).values, cells_of(whole, floor).values);
        Grid pruned = floor;
        parts.keep_at_least(pruned, 9);
        whole.label(pruned, join_corners, backend());
        EXPECT_EQ(areas_of(parts), areas_of(whole));
        EXPECT_GE(std::ranges::min(areas_of(whole)), 9);
        EXPECT_EQ(cells_of(parts, pruned).values, cells_of(whole, pruned).values);
    }
    EXPECT_GT(bands, 2);
}

void expect_search(Searcher& searcher, const Grid& floor, Point start, const Cells& expected, Movement movement,
                   const Backend& backend) {
    Grid region;
    const Farthest found = searcher.flood(floor, start, movement, backend, &region);
    EXPECT_EQ(found.cell, first_greatest(expected));
    EXPECT_EQ(found.distance, expected[first_greatest(expected)]);
    EXPECT_TRUE(region == grid_where(floor.width(), floor.height(), [&](Point cell) { return expected[cell] >= 0; }));
    for (int i = 0; i < 24; ++i) {
        const Point near{std::min(start.x + i % 4, floor.width() - 1), std::min(start.y + i / 4, floor.height() - 1)};
        const Point target = i < 12 ? near : Point{i * 37 % floor.width(), i * 11 % floor.height()};
        EXPECT_EQ(searcher.distance(floor, start, target, movement, backend).value_or(-1), expected[target]);
    }
    EXPECT_EQ(searcher.distance(floor, start, found.cell, movement, backend), found.distance);
}

TEST_P(Analysis, RingsAndBlocksEqualTheReference) {
    Searcher by_rings(Searcher::Method::rings);
    Searcher by_blocks(Searcher::Method::blocks);
    for_each_grid([&](const Grid& floor) {
        for (const Point from : {Point{0, 0}, floor.bounds().centre(), Point{floor.width() - 1, floor.height() / 3}}) {
            const auto start = floor.first_from(from);
            if (!start) continue;
            for (const Movement movement : movements) {
                const Cells expected = reference_distances(floor, *start, movement);
                expect_search(by_rings, floor, *start, expected, movement, backend());
                expect_search(by_blocks, floor, *start, expected, movement, backend());
            }
        }
    });
}

TEST_P(Analysis, RingsCrossBothColumnsOfAWideBoard) {
    Searcher by_rings(Searcher::Method::rings);
    unsigned seed = 0;
    for (const Point size :
         {Point{131, 2}, Point{192, 41}, Point{193, 70}, Point{255, 9}, Point{256, 33}, Point{257, 9}})
        for (const int percent : {66, 100})
            for (const Point from : {Point{0, 0}, Point{127, size.y / 2}, Point{size.x - 1, size.y - 1}}) {
                const Grid floor = random_grid(size.x, size.y, percent, ++seed);
                const Point start = floor.first_from(from).value_or(Point{});
                expect_search(by_rings, floor, start, reference_distances(floor, start, movements[0]), movements[0],
                              backend());
            }
}

// A block's core is 112x48. Near the threshold of percolation a search leaves blocks and comes back to them.
TEST_P(Analysis, SearchesCrossTheSeamsOfBlocks) {
    Searcher by_blocks(Searcher::Method::blocks);
    Searcher cheapest;
    unsigned seed = 0;
    for (const Point size : {Point{224, 96}, Point{225, 97}, Point{340, 150}})
        for (const Movement movement : movements)
            for (const Point from : {Point{111, 47}, Point{112, 47}, Point{104, 56}, Point{120, 39}}) {
                const int critical = joins_corners(movement) ? 43 : 62;
                ++seed;
                const Grid floor = random_grid(size.x, size.y, seed % 5 == 0 ? 100 : critical, seed);
                const Point start = floor.first_from(from).value_or(Point{});
                const Cells expected = reference_distances(floor, start, movement);
                expect_search(by_blocks, floor, start, expected, movement, backend());
                expect_search(cheapest, floor, start, expected, movement, backend());
            }
}

// A start of the other colour shifts the board by a row, which here takes one more row of blocks.
TEST_P(Analysis, ASearcherHasRoomForStartsOfBothColours) {
    const Grid floor = random_grid(900, 48, 100, 1);
    Searcher by_blocks(Searcher::Method::blocks);
    for (const Point start : {Point{0, 0}, Point{1, 0}})
        expect_search(by_blocks, floor, start, reference_distances(floor, start, movements[0]), movements[0],
                      backend());
}

TEST_P(Analysis, SearchesThatGiveUpInNarrowPassagesStillEnd) {
    Searcher searcher;
    for (const int side : {101, 301})
        for (const Movement movement : movements) {
            const Grid floor = serpentine(side);
            const Point start = floor.first_from({0, 0}).value_or(Point{});
            expect_search(searcher, floor, start, reference_distances(floor, start, movement), movement, backend());
        }
}

TEST_P(Analysis, RingFieldsEqualTheReference) {
    RingField field;
    int measured = 0;
    for_each_grid([&](const Grid& floor) {
        const auto start = floor.first_from(floor.bounds().centre());
        for (const Movement movement : movements) {
            if (!start || !field.measure(floor, *start, movement, backend())) continue;
            Cells steps(floor, 0);
            for (const Point cell : all_cells(floor)) steps[cell] = field.at(cell);
            EXPECT_EQ(steps.values, reference_distances(floor, *start, movement).values);
            ++measured;
        }
    });
    EXPECT_GT(measured, 12);
}

TEST_P(Analysis, APathByRingsIsThatOfTheDistanceField) {
    DistanceField field;
    for_each_grid([&](const Grid& floor) {
        const auto goal = floor.first_from(floor.bounds().centre());
        if (!goal) return;
        for (const Movement movement : movements) {
            Walkable view(floor, movement, backend());
            field.measure(floor, *goal, movement);
            for (const Point from :
                 {view.flood(*goal).cell, *goal, Point{}, Point{floor.width() - 1, floor.height() - 1}})
                EXPECT_EQ(view.path(from, {&*goal, 1}), field.path_from(from));
        }
    });
}

TEST_P(Analysis, TheFarthestOfSomeCellsEqualsTheReference) {
    unsigned round = 0;
    for_each_grid([&](const Grid& floor) {
        const Movement movement = movements[++round % 3];
        const auto start = floor.first_from(floor.bounds().centre());
        if (!start) return;
        Walkable view(floor, movement, backend());
        const Cells distances = reference_distances(floor, *start, movement);
        for (const int percent : {0, 1, 90}) {
            const Grid among = random_grid(floor.width(), floor.height(), percent, round + 1000);
            Cells counting = distances;
            for (const Point cell : all_cells(floor)) counting[cell] = among.at(cell) ? distances[cell] : -1;
            const Point expected = first_greatest(counting);
            for (const auto& found : {view.farthest_among(*start, among),
                                      Searcher().farthest_among(floor, *start, among, movement, backend())}) {
                EXPECT_EQ(found ? found->distance : -1, counting[expected]);
                EXPECT_EQ(found ? found->cell : expected, expected);
            }
        }
    });
}

TEST_P(Analysis, FrontiersAndFieldsEqualTheReference) {
    Searcher searcher(Searcher::Method::frontier);
    DistanceField field;
    std::size_t round = 0;
    for_each_grid([&](const Grid& floor) {
        const Movement movement = movements[round++ % 3];
        const auto start = floor.first_from(floor.bounds().centre());
        if (!start) return;
        const Cells expected = reference_distances(floor, *start, movement);
        expect_search(searcher, floor, *start, expected, movement, backend());
        field.measure(floor, *start, movement);
        Cells measured(floor, 0);
        for (const Point cell : all_cells(floor)) measured[cell] = std::max(field.at(cell), -1);
        EXPECT_EQ(measured.values, expected.values);
        EXPECT_EQ(std::ssize(field.path_from(first_greatest(expected))), expected[first_greatest(expected)] + 1);
    });
}

TEST_P(Analysis, TheLargestRegionAndItsProbeEqualTheReference) {
    OwnWalkable ground(Movement::four_way, backend());
    for (unsigned seed = 0; seed < 300; ++seed) {
        const Grid floor = random_grid(4 + static_cast<int>(seed % 17), 3 + static_cast<int>(seed % 7),
                                       40 + static_cast<int>(seed % 35), seed);
        const ReferenceRegions regions = reference_regions(floor);
        if (regions.areas.empty()) continue;
        const auto largest = std::max_element(regions.areas.begin(), regions.areas.end()) - regions.areas.begin();
        const Grid expected =
            grid_where(floor.width(), floor.height(), [&](Point cell) { return regions.region[cell] == largest; });
        std::vector<Point> scan = all_cells(floor);
        std::rotate(scan.begin(), std::find(scan.begin(), scan.end(), floor.bounds().centre()), scan.end());
        const Point probe = *std::find_if(scan.begin(), scan.end(), [&](Point cell) { return expected.at(cell); });

        ground.cells = floor;
        ASSERT_EQ(drawn(ground.view.largest_region().cells), drawn(expected));
        ASSERT_EQ(ground.view.from_probe().cell, first_greatest(reference_distances(floor, probe)));
        ASSERT_EQ(ground.view.region_count(), std::ssize(regions.areas));
    }
}

TEST_P(Analysis, AViewSeesEveryChangeToItsGrid) {
    Grid cells;
    Walkable view(cells, Movement::four_way, backend());
    Automaton automaton;
    const auto expect_fresh_answers = [&] {
        EXPECT_EQ(view.area(), backend().count(cells));
        EXPECT_EQ(view.region_count(), std::ssize(reference_regions(cells).areas));
        const auto start = cells.first_from(cells.bounds().centre());
        if (!start) return;
        const Cells expected = reference_distances(cells, *start);
        const Farthest found = view.flood(*start);
        EXPECT_EQ(found.cell, first_greatest(expected));
        EXPECT_EQ(view.distance(*start, found.cell), expected[found.cell]);
    };
    bool outside_is_wall = false;
    for_each_grid([&](const Grid& floor) {
        cells = floor;
        expect_fresh_answers();
        outside_is_wall = !outside_is_wall;
        view.edit_by_board([&](Board& board) {
            automaton.run(cells, {parse_rule("R1 >= 5"), 2, outside_is_wall}, backend(), &board);
        });
        expect_fresh_answers();
        view.keep_at_least(cells, 3);
        expect_fresh_answers();
        if (view.area() > 0) view.keep_largest(cells);
        expect_fresh_answers();
        cells.fill({cells.width() / 2, 0, 1, cells.height()}, !outside_is_wall);
        expect_fresh_answers();
    });
}

TEST_P(Analysis, DetoursAndRegionsOfCellsEqualTheReference) {
    std::size_t round = 0;
    for_each_grid([&](const Grid& floor) {
        const Movement movement = movements[round++ % 3];
        const auto from = floor.first_from(floor.bounds().centre());
        const auto to = floor.first_from({floor.width() / 3, 0});
        if (!from || !to) return;
        const Cells out = reference_distances(floor, *from, movement);
        const Cells back = reference_distances(floor, *to, movement);
        Walkable view(floor, movement, backend());
        EXPECT_TRUE(view.region_of(*from) ==
                    grid_where(floor.width(), floor.height(), [&](Point cell) { return out[cell] >= 0; }));
        EXPECT_EQ(view.region_count(), std::ssize(reference_regions(floor, movement).areas));
        for (int i = 0; i < 40; ++i) {
            const Point cell{i * 37 % floor.width(), i * 11 % floor.height()};
            const bool has_way = out[*to] >= 0 && out[cell] >= 0;
            EXPECT_EQ(view.detour(*from, *to, cell).value_or(-1), has_way ? out[cell] + back[cell] - out[*to] : -1);
            EXPECT_EQ(view.distance(*from, cell).value_or(-1), out[cell]);
            if (i > 2) continue;
            EXPECT_EQ(view.distances_to_nearest(std::array{cell, *to, *from}, std::array{*to, Point{-1, 0}}),
                      (std::vector{back[cell], 0, back[*from]}));
        }
    });
}

KARST_ON_EACH_ISA(Analysis);

TEST(CutFinder, FindsTheCellsWhoseLossAddsARegion) {
    CutFinder finder;
    Regions regions;
    for (const bool join_corners : {false, true}) {
        Grid floor = random_grid(260, 130, join_corners ? 42 : 60, 1);
        regions.label(floor, join_corners, {});
        const std::uint32_t before = regions.count();
        int cuts = 0;
        for (int i = 0; i < 400; ++i) {
            const Point cell = floor.first_from({i * 37 % 260, i * 11 % 130}).value_or(Point{});
            floor.set(cell, false);
            regions.label(floor, join_corners, {});
            EXPECT_EQ(finder.parts_neighbours(floor, cell, join_corners, {}), regions.count() > before);
            cuts += regions.count() > before ? 1 : 0;
            floor.set(cell);
        }
        EXPECT_GT(cuts, 40);
    }
}

TEST(Window, HoldsTheCellsUnderIt) {
    const Grid cells = random_grid(150, 9, 50, 1);
    Grid copy;
    for (const int x : {-70, -1, 0, 1, 8, 63, 64, 120, 140, 200})
        for (const int width : {1, 30, 63, 64, 65, 142, 230}) {
            const Point corner{x, x % 7};
            copy_window(copy, cells, {corner.x, corner.y, width, 6});
            EXPECT_TRUE(copy == grid_where(width, 6, [&](Point cell) { return cells.has(corner + cell); }));
        }
}

// Whole-map rings alone would take minutes here, and a recursive fill would overflow the stack.
TEST(Serpentine, IsOneRegionAndItsLengthIsFound) {
    const Grid cells = serpentine(1025);
    Walkable view(cells, Movement::four_way, {});
    EXPECT_EQ(view.region_count(), 1);
    EXPECT_EQ(view.flood(view.from_probe().cell).distance, 524'286);
}

} // namespace
} // namespace karst::test
