#include "engine/search/hub_caves.hpp"
#include "tests/support/reference.hpp"

#include <gtest/gtest.h>

#include <random>

namespace karst::test {
namespace {

/// Of all pairs of a cell of one region and another cell within the goals.
std::optional<std::pair<Point, Point>> reference_gap(const Grid& floor, Point start, Rect goals) {
    const ReferenceRegions regions = reference_regions(floor);
    std::vector<Point> own;
    std::vector<Point> others;
    floor.for_each_cell([&](Point cell) {
        if (regions.region[cell] == regions.region[start])
            own.push_back(cell);
        else if (goals.contains(cell))
            others.push_back(cell);
    });
    std::array<int, 5> best{INT32_MAX};
    for (const Point a : own)
        for (const Point b : others) {
            const Point span = b - a;
            if (span.x * span.x + span.y * span.y > best[0]) continue;
            const auto [first, last] = std::minmax(a, b, reads_before);
            best = std::min(best, {span.x * span.x + span.y * span.y, first.y, first.x, last.y, last.x});
        }
    if (best[0] == INT32_MAX) return std::nullopt;
    return std::pair(Point{best[2], best[1]}, Point{best[4], best[3]});
}

TEST(HubCaves, TheShortestGapIsThatOfAllPairsWhileAPartGrows) {
    HubCaves caves;
    unsigned seed = 0;
    for (const int side : {14, 126, 300})
        for (const int boxes : {1, 2, 3, 6, 20, 60}) {
            SCOPED_TRACE(::testing::Message() << side << ", " << boxes);
            std::minstd_rand random(++seed * 7919);
            const auto below = [&](int end) { return static_cast<int>(random() % end); };
            Grid floor(side, side);
            Point start;
            for (int i = 0; i < boxes; ++i) {
                start = {below(side), below(side)};
                floor.fill({start.x, start.y, 1 + below(side / 30 + 1), 1 + below(side / 3)}, true);
            }
            caves.begin(2, side);
            caves.copy_view(1, floor, {});
            caves.look_at(1);
            caves.take({&start, 1});
            const Rect goals = floor.bounds().grown(-static_cast<int>(seed % 2) * side / 6);
            for (int tunnel = 0; tunnel < 3; ++tunnel) {
                const auto gap = caves.shortest_gap(goals);
                ASSERT_EQ(gap, reference_gap(floor, start, goals));
                if (!gap) break;
                std::vector<Point> cells{gap->first};
                for (Point at = gap->first; at != gap->second; cells.push_back(at)) {
                    at = at + (at.x == gap->second.x ? Point{0, 1} : Point{at.x < gap->second.x ? 1 : -1, 0});
                    if (!floor.at(at)) caves.dig(at);
                    floor.set(at);
                }
                caves.take(cells);
            }
            caves.drop_part();
        }
}

} // namespace
} // namespace karst::test
