#include "engine/search/solid_regions.hpp"

#include "tests/support/reference.hpp"

#include <gtest/gtest.h>

#include <random>

namespace karst::test {
namespace {

TEST(SolidRegions, AreCountedRightlyOrNotAtAll) {
    std::mt19937 random(3);
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
    int counted = 0;
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        const int width = round % 4 == 0 ? 64 * (1 + below(3)) : 1 + below(200);
        Grid cells(width, 1 + below(round % 50 == 0 ? 300 : 12));
        for (int i = below(14); i > 0; --i) {
            const Rect area{below(width + 8) - 8, below(cells.height()), 1 + below(i % 2 == 0 ? 9 : 150), 1 + below(4)};
            cells.fill(area, i % 4 != 2);
        }
        const std::optional<std::int64_t> regions = count_solid_regions(cells);
        ++(regions ? counted : refused);
        if (!regions) continue;
        ASSERT_EQ(*regions, std::ssize(reference_regions(cells).areas)) << round;
    }
    EXPECT_GT(counted, 1000);
    EXPECT_GT(refused, 50);
}

TEST(SolidRegions, ARingAcrossWordsIsLeftToLabelling) {
    Grid cells(200, 3);
    cells.fill({10, 0, 180, 3}, true);
    EXPECT_EQ(count_solid_regions(cells), 1);
    cells.fill({11, 1, 178, 1}, false);
    EXPECT_EQ(count_solid_regions(cells), std::nullopt);
}

} // namespace
} // namespace karst::test
