#include "engine/sweep/histogram.hpp"
#include "engine/sweep/total.hpp"

#include <algorithm>
#include <array>
#include <gtest/gtest.h>
#include <random>

namespace karst::test {
namespace {

TEST(Histograms, DependOnlyOnTheSetOfValues) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 200; ++round) {
        std::vector<std::int64_t> values(2 + random() % 6);
        for (std::int64_t& value : values) {
            value = (std::int64_t{1} << random() % 16) + static_cast<std::int64_t>(random() % 3) - 1;
            if (random() % 3 == 0) value = -value;
        }
        Histogram whole;
        HeatMap whole_map;
        std::array<Histogram, 2> parts;
        std::array<HeatMap, 2> map_parts;
        for (std::size_t i = 0; i < values.size(); ++i) {
            whole.add(values[i]);
            whole_map.add(values[i], -values[i]);
            const std::int64_t backwards = values[values.size() - 1 - i];
            parts[i % 2].add(backwards);
            map_parts[i % 2].add(backwards, -backwards);
        }
        parts[0].merge(parts[1]);
        map_parts[0].merge(map_parts[1]);
        ASSERT_EQ(parts[0], whole) << round;
        ASSERT_EQ(map_parts[0], whole_map) << round;
        const std::int64_t least = *std::min_element(values.begin(), values.end());
        ASSERT_EQ(whole.quantile(0), least >> whole.shift << whole.shift);
    }
}

TEST(Totals, Pass64Bits) {
    Total total;
    for (int i = 0; i < 20'000; ++i) total += -999'999'999'999'999;
    EXPECT_EQ(total.text(), "-19999999999999980000");
    EXPECT_DOUBLE_EQ(static_cast<double>(total), -1.999999999999998e19);
    total += Total::from_text("19999999999999979999");
    EXPECT_EQ(total.text(), "-1");
    EXPECT_EQ(total, Total::from_text("-1"));
}

} // namespace
} // namespace karst::test
