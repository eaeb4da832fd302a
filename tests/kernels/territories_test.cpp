#include "engine/search/obstructed_territories.hpp"
#include "engine/search/territories.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

#include <map>

namespace karst::test {
namespace {

/// Each cell's nearest cave, by a search from all caves that takes the lower ones first.
struct Nearest {
    Cells cave;
    Cells distance;

    explicit Nearest(const Grid& floor) : cave(reference_regions(floor).region), distance(floor, 0) {
        std::vector<Point> queue;
        floor.for_each_cell([&](Point cell) { queue.push_back(cell); });
        std::stable_sort(queue.begin(), queue.end(), [&](Point a, Point b) { return cave[a] < cave[b]; });
        for (std::size_t head = 0; head < queue.size(); ++head)
            for (const Point step : directions) {
                const Point next = queue[head] + step;
                if (!floor.bounds().contains(next) || cave[next] >= 0) continue;
                cave[next] = cave[queue[head]];
                distance[next] = distance[queue[head]] + 1;
                queue.push_back(next);
            }
    }
};

/// Length, the two caves, and the x and y of the cells on both sides of the border.
using Crossing = std::array<int, 7>;

std::vector<Crossing> reference_gaps(const Grid& floor, const Nearest& nearest) {
    std::vector<Point> cells = all_cells(floor);
    const auto order_of_ties = [](Point cell) { return std::array{cell.y, cell.x / 32, cell.x % 8, cell.x}; };
    std::sort(cells.begin(), cells.end(), [&](Point a, Point b) { return order_of_ties(a) < order_of_ties(b); });
    std::map<std::pair<int, int>, Crossing> shortest;
    for (const Point near : cells)
        for (const Point far : {near + Point{1, 0}, near + Point{0, 1}}) {
            if (!floor.bounds().contains(far) || nearest.cave[near] == nearest.cave[far]) continue;
            const std::pair<int, int> caves = std::minmax({nearest.cave[near], nearest.cave[far]});
            const Crossing way{nearest.distance[near] + nearest.distance[far],
                               caves.first,
                               caves.second,
                               near.x,
                               near.y,
                               far.x,
                               far.y};
            Crossing& known = shortest.try_emplace(caves, way).first->second;
            if (way[0] < known[0]) known = way;
        }
    std::vector<Crossing> gaps;
    gaps.reserve(shortest.size());
    for (const auto& [caves, way] : shortest) gaps.push_back(way);
    std::sort(gaps.begin(), gaps.end());
    return gaps;
}

class Territory : public EachIsa {
protected:
    void expect_gaps(const Grid& floor) {
        Regions caves;
        caves.label(floor, false, backend());
        if (caves.count() == 0) return;
        territories_.divide(floor, caves, backend());
        const Nearest nearest(floor);
        std::vector<Crossing> found;
        std::vector<Point> way;
        for (const Gap& gap : territories_.gaps()) {
            territories_.trace(gap, way);
            ASSERT_EQ(std::ssize(way), gap.length + 2);
            ASSERT_TRUE(floor.at(way.front()) && floor.at(way.back()));
            const auto near = std::adjacent_find(way.begin(), way.end(),
                                                 [&](Point a, Point b) { return nearest.cave[a] != nearest.cave[b]; });
            ASSERT_NE(near, way.end());
            found.push_back({gap.length, static_cast<int>(gap.first), static_cast<int>(gap.second), near[0].x,
                             near[0].y, near[1].x, near[1].y});
        }
        EXPECT_EQ(found, reference_gaps(floor, nearest));
    }

private:
    Territories territories_;
};

TEST_P(Territory, GapsEqualTheReference) {
    unsigned seed = 0;
    for (const Point size : awkward_sizes)
        for (const int percent : {1, 40}) {
            SCOPED_TRACE(::testing::Message() << size.x << 'x' << size.y << ", " << percent << "% floor");
            expect_gaps(random_grid(size.x, size.y, percent, ++seed));
        }
}

// The table of pairs and the sorting change their method between 20 and 40 caves.
TEST_P(Territory, GapsOfFewCavesEqualTheReference) {
    for (int caves = 1; caves <= 40; ++caves) {
        Grid floor(60 + caves, 19);
        for (int cave = 0; cave < caves; ++cave) floor.set({cave * 37 % floor.width(), cave * cave % 10 * 2});
        expect_gaps(floor);
    }
}

// Many caves leave a key few bits for the distance, and the empty stretch needs more.
TEST_P(Territory, KeysWidenWhenADistanceOutgrowsThem) {
    for (const int gap : {60, 90, 100, 200, 400}) {
        expect_gaps(grid_where(100 + gap, 4, [&](Point cell) {
            return (cell.x < 99 && (cell.x + cell.y) % 2 == 0) || cell.x == 99 + gap;
        }));
        expect_gaps(grid_where(4, 100 + gap, [&](Point cell) { return cell.y >= gap && (cell.x + cell.y) % 2 == 0; }));
    }
}

// 16 bits number the caves, and the rock past the last one needs 16 more besides the sign.
TEST_P(Territory, KeysOfSixtyFourBitsServeManyCavesFarApart) {
    expect_gaps(grid_where(
        57'000, 3, [](Point cell) { return (cell.x < 22'000 && (cell.x + cell.y) % 2 == 0) || cell.x == 23'000; }));
}

TEST_P(Territory, LabelsMadeInBandsGiveTheSameGaps) {
    const Grid floor = random_grid(3, 40'000, 30, 1);
    Backend banded = backend();
    banded.executor = {4, [](int count, const std::function<void(int)>& task) {
                           while (count > 0) task(--count);
                       }};
    const auto gaps_by = [&](const Backend& labelling) {
        Regions caves;
        caves.label(floor, false, labelling);
        Territories territories;
        territories.divide(floor, caves, backend());
        std::vector<std::array<std::uint32_t, 3>> gaps;
        for (const Gap& gap : territories.gaps()) gaps.push_back({gap.place, gap.first, gap.second});
        return gaps;
    };
    EXPECT_EQ(gaps_by(banded), gaps_by(backend()));
}

KARST_ON_EACH_ISA(Territory);

/// Of each gap, its length and caves, and then the cells of its way.
std::vector<std::vector<int>> ways_of(const ObstructedTerritories& territories) {
    std::vector<std::vector<int>> ways;
    std::vector<Point> way;
    for (const Gap& gap : territories.gaps()) {
        ways.push_back({gap.length, static_cast<int>(gap.first), static_cast<int>(gap.second)});
        territories.trace(gap, way);
        for (const Point cell : way) ways.back().insert(ways.back().end(), {cell.x, cell.y});
    }
    return ways;
}

TEST(ObstructedTerritories, TheContestedRockGivesTheWaysThatAllRockGives) {
    ObstructedTerritories contested;
    ObstructedTerritories all_rock(ObstructedTerritories::Scope::all_rock);
    std::size_t ways = 0;
    for (unsigned seed = 0; seed < 120; ++seed) {
        const int width = 30 + static_cast<int>(seed);
        const int pitch = 6 + static_cast<int>(seed % 7 * (seed % 13));
        const Grid specks = random_grid(width, 31, 1 + static_cast<int>(seed % 3), seed);
        const Grid floor = grid_where(width, 31, [&](Point cell) { // a comb, and small caves in a part of the map
            return cell.y == 2 || cell.x % pitch == 3 || (cell.x < 20 && specks.at(cell));
        });
        const Grid obstacles = random_grid(width, 31, static_cast<int>(seed % 5) * 8, seed + 1000);
        Regions caves;
        caves.label(floor, seed % 4 == 0, {});
        for (const bool tree_only : {false, true}) {
            for (ObstructedTerritories* territories : {&contested, &all_rock})
                territories->divide(floor, caves, obstacles, floor.bounds().grown(-1), tree_only);
            ASSERT_EQ(ways_of(contested), ways_of(all_rock)) << seed;
            ways += contested.gaps().size();
        }
    }
    EXPECT_GT(ways, 1000);
}

} // namespace
} // namespace karst::test
