#include "engine/steps/varying_noise.hpp"
#include "kernels/dispatch.hpp"
#include "tests/world/worlds.hpp"

#include <cmath>
#include <numbers>

namespace karst::test {
namespace {

using Key = std::array<std::uint32_t, 4>;

int mul(int a, int b) { return static_cast<int>(std::floor(a * static_cast<double>(b) / 4096)); }

/// The manual's definition, a cell at a time.
int reference_octave(int scale, std::uint32_t octave, const Key& key, Point centre) {
    const auto mix = [](int a, int b, int t) { return a + mul(b - a, mul(mul(t, t), 3 * 4096 - 2 * t)); };
    const auto u = static_cast<int>(centre.x % scale * 4096LL / scale);
    const auto v = static_cast<int>(centre.y % scale * 4096LL / scale);
    const auto gradient = [&](std::uint32_t dx, std::uint32_t dy) {
        const std::uint32_t n = reference_threefry({centre.x / scale + dx, centre.y / scale + dy, 3, octave}, key)[0];
        const double angle = n % 16 * std::numbers::pi / 8;
        const double length = 4096 * std::numbers::sqrt2;
        return Point{static_cast<int>(std::lround(length * std::cos(angle))),
                     static_cast<int>(std::lround(length * std::sin(angle)))};
    };
    const auto column = [&](int dx) {
        const Point above = gradient(dx, 0);
        const Point below = gradient(dx, 1);
        return mix(mul(above.y, v), mul(below.y, v - 4096), v) + mul(mix(above.x, below.x, v), u - 4096 * dx);
    };
    return mix(column(0), column(1), u);
}

int reference_threshold(const NoiseStep& step, const Key& key, Point cell) {
    const Point centre{cell.x / 4 * 4 + 2, cell.y / 4 * 4 + 2};
    int mean = step.depths.empty() ? static_cast<int>(step.threshold) : step.depths[0].second;
    for (std::size_t i = 1; i < step.depths.size(); ++i) {
        const auto [top, above] = step.depths[i - 1];
        const auto [bottom, below] = step.depths[i];
        if (centre.y >= top)
            mean = centre.y >= bottom ? below : above + (below - above) * (centre.y - top) / (bottom - top);
    }
    int noise = 0;
    for (int octave = 0; step.strength != 0 && octave < step.octaves; ++octave)
        noise += mul(reference_octave(step.scale >> octave, octave, key, centre), 4096 >> octave);
    return std::clamp(mean + mul(step.strength, noise), 0, 4096);
}

int reference_value(const Key& key, Point cell) {
    int value = 0;
    for (std::uint32_t block = 0; block < 3; ++block) {
        const Key words = reference_threefry(
            {static_cast<std::uint32_t>(cell.x / 32), static_cast<std::uint32_t>(cell.y), block, 0}, key);
        for (int i = 0; i < 4; ++i) value |= static_cast<int>((words[i] >> cell.x % 32) & 1) << (4 * block + i);
    }
    return value;
}

TEST(VaryingNoise, EveryInstructionSetFollowsTheDefinition) {
    const CounterStream stream(0x123456789abcdef, 2, 1);
    const std::vector<std::pair<NoiseStep, Rect>> cases{
        {{1843, false, 600, 24}, {0, 0, 80, 45}},
        {{4000, false, 4096, 8}, {96, 7, 129, 10}},
        {{100, false, 4096, 37}, {1'999'968, 2'000'001, 33, 70}},
        {{2048, false, 4096, 1 << 20}, {400'000, 300'002, 600, 5}},
        {{4096, false, 3000, 700, 3}, {0, 0, 4500, 6}},
        {{3000, false, 4096, 90, 2}, {32, 61, 1100, 70}},
        {{0, false, 3000, 900}, {64, 400, 2000, 5}},
        {{2048, false, 1000, 9}, {0, 0, 1, 50}},
        {{2048, false, 4096, 100, 4}, {64, 3, 200, 41}},
        {{0, false, 0, 0, 1, {{5, 0}, {30, 4096}, {30, 900}, {47, 3000}}}, {0, 0, 70, 60}},
        {{0, false, 700, 16, 2, {{0, 4000}, {90, 100}}}, {32, 50, 40, 60}}};
    VaryingNoise noise;
    for (const auto& entry : cases) {
        const NoiseStep& step = entry.first;
        const Point origin{entry.second.x, entry.second.y};
        const Grid expected = grid_where(entry.second.width, entry.second.height, [&](Point p) {
            return reference_value(stream.key(), p + origin) >= reference_threshold(step, stream.key(), p + origin);
        });
        for (const kernels::Table* table : kernels::available_tables()) {
            Grid floor(expected.width(), expected.height());
            noise.fill(floor, step, stream, origin, {table});
            EXPECT_TRUE(floor == expected) << table->name << ", scale " << step.scale;
        }
    }
}

TEST(VaryingNoise, GivesHallsAndWarrensAroundTheSameMean) {
    const Grid floor =
        outcome_of(world_recipe(1024, 1024, R"({use="noise", walls=0.5, strength=0.2, scale=128})")).level.floor();
    std::vector<double> shares;
    for (int y = 0; y < 1024; y += 32) {
        for (int x = 0; x < 1024; x += 32) {
            Grid square(32, 32);
            add_cells(floor, {}, square, {x, y});
            shares.push_back(static_cast<double>(Backend().count(square)) / 1024);
        }
    }
    EXPECT_NEAR(std::accumulate(shares.begin(), shares.end(), 0.0) / 1024, 0.5, 0.02);
    EXPECT_NEAR(*std::min_element(shares.begin(), shares.end()), 0.32, 0.06);
    EXPECT_NEAR(*std::max_element(shares.begin(), shares.end()), 0.68, 0.06);
}

TEST(VaryingNoise, NoStrengthIsEvenNoise) {
    EXPECT_EQ(rows_of(outcome_of(world_recipe(70, 9, R"({use="noise", strength=0, scale=8})")).level),
              rows_of(outcome_of(world_recipe(70, 9, R"({use="noise"})")).level));
}

TEST(VaryingNoise, RefusesWhatWouldDoNothing) {
    using ::testing::HasSubstr;
    EXPECT_THAT(refusal_of("cave", {"noise.scale=30"}), HasSubstr("without strength"));
    EXPECT_THAT(refusal_of("world", {"noise.scale=7"}), HasSubstr("noise.scale"));
    EXPECT_THAT(refusal_of("world", {"rng=lcg32"}), HasSubstr("noise.strength"));
    EXPECT_THAT(refusal_of("cave", {"noise.octaves=2"}), HasSubstr("without strength"));
    EXPECT_THAT(refusal_of("world", {"noise.octaves=5"}), HasSubstr("a scale of at least 128"));
    EXPECT_THAT(refusal_of("world", {"noise.by_depth=[[0, 1]]"}), HasSubstr("by_depth"));
    for (const std::string list : {"[]", "0.5", "[0, 1]", "[[0.5, 0], [0.4, 1]]", "[[0, 2]]", "[[-1, 0]]", "[[9, 0]]"})
        EXPECT_THAT(refusal_of("[[step]]\nuse = 'noise'\nby_depth = " + list), HasSubstr("noise.by_depth")) << list;
}

} // namespace
} // namespace karst::test
