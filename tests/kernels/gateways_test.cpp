#include "engine/level/windows.hpp"
#include "engine/search/cuts.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

#include <algorithm>

namespace karst::test {
namespace {

/// Whether a line of floor has wall at both ends, and floor all along both sides.
bool is_gateway(const Grid& floor, Point first, Point through, int width) {
    const auto along = [&](int steps) { return first + Point{through.y * steps, through.x * steps}; };
    for (int i = 0; i < width; ++i)
        if (!floor.has(along(i)) || !floor.has(along(i) + through) || !floor.has(along(i) - through)) return false;
    return !floor.has(along(-1)) && !floor.has(along(width));
}

std::vector<Rect> reference_gateways(const Grid& floor, int widest, int pitch) {
    std::vector<Rect> outer;
    std::vector<Rect> inner;
    for (const Point through : {Point{1, 0}, Point{0, 1}})
        for (int width = 1; width <= widest; ++width)
            for (const Point cell : all_cells(floor)) {
                if (!is_gateway(floor, cell, through, width)) continue;
                const Rect line{cell.x, cell.y, through.x == 0 ? width : 1, through.x == 0 ? 1 : width};
                if (!is_gateway(floor, cell - through, through, width) ||
                    !is_gateway(floor, cell + through, through, width))
                    outer.push_back(line);
                else if (pitch > 0 && (through.x == 0 ? cell.y : cell.x) % pitch == 0)
                    inner.push_back(line);
            }
    outer.insert(outer.end(), inner.begin(), inner.end());
    return outer;
}

TEST(Gateways, EqualTheReferenceAtEveryPitch) {
    GatewayFinder finder;
    for (const Point size : awkward_sizes) {
        const Grid pillars = random_grid(size.x / 5 + 1, size.y / 5 + 1, 70, 1);
        const Grid floor = grid_where(size.x, size.y, [&](Point cell) {
            return cell.x % 5 == 0 || cell.y % 5 < 2 || !pillars.at({cell.x / 5, cell.y / 5}) ||
                   (cell.x + 9 * cell.y) % 61 == 0;
        });
        for (const int pitch : {0, 1, 3, 4}) {
            std::vector<Rect> found;
            for (const LikeGateways& kind : finder.find(floor, floor, floor, 2, pitch))
                kind.firsts.for_each_cell([&](Point first) { found.push_back(kind.at(first).cells); });
            EXPECT_EQ(found, reference_gateways(floor, 2, pitch)) << size.x << 'x' << size.y << ", pitch " << pitch;
        }
    }
}

TEST(Cuts, TakeLikeGatewaysAsIfOneByOne) {
    GatewayFinder finder;
    Cuts cuts;
    std::size_t refused = 0;
    for (const Point size : awkward_sizes)
        for (const int percent : {70, 85}) {
            const Grid floor = random_grid(size.x, size.y, percent, 1);
            std::vector<Rect> expected;
            for (const Rect line : reference_gateways(floor, 3, 2))
                if (std::ranges::none_of(expected, [&](Rect old) { return overlap(old.grown(1), line).area() > 0; }))
                    expected.push_back(line);
                else
                    ++refused;
            cuts.begin(floor, floor);
            std::vector<Rect> taken;
            for (LikeGateways& kind : finder.find(floor, floor, floor, 3, 2)) {
                cuts.offer(kind);
                kind.firsts.for_each_cell([&](Point first) { taken.push_back(kind.at(first).cells); });
            }
            EXPECT_EQ(taken, expected) << size.x << 'x' << size.y;
        }
    EXPECT_GT(refused, 100);
}

TEST(Cuts, TakeOnlyLinesThatTouchNoEarlierOne) {
    const Grid floor = random_grid(131, 20, 100, 1);
    const Walkable view(floor, Movement::four_way, {});
    Cuts cuts;
    cuts.begin(floor, floor);
    std::vector<Rect> taken;
    for (int i = 0; i < 500; ++i) {
        const int length = 1 + i % 7;
        const Rect line{1 + i * 53 % 122, 1 + i * i % 11, i % 2 == 0 ? length : 1, i % 2 == 0 ? 1 : length};
        cuts.offer(line);
        if (std::none_of(taken.begin(), taken.end(), [&](Rect old) { return overlap(old.grown(1), line).area() > 0; }))
            taken.push_back(line);
    }
    cuts.find(std::array{Point{}}, view);
    for (const Point cell : all_cells(floor))
        ASSERT_EQ(cuts.before(cell) == Cuts::out_of_reach,
                  std::any_of(taken.begin(), taken.end(), [&](Rect line) { return line.contains(cell); }))
            << cell.x << ',' << cell.y;
}

} // namespace
} // namespace karst::test
