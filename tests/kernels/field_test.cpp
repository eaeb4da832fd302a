#include "engine/core/hash.hpp"
#include "engine/steps/smooth_noise.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <unordered_map>

namespace karst::test {
namespace {

using Wide = std::int64_t;

struct FieldCase {
    Point scale;
    int octaves;
    bool has_cells = false;
    int warp = 0;
};

/// The definition of docs/internals/determinism.md, a point at a time, for seed 7.
class ReferenceField {
public:
    explicit ReferenceField(const FieldCase& asked) : asked_(asked) {
        const int smaller = std::min(asked.scale.x, asked.scale.y);
        int finest = 0;
        while (smaller >= 4 << finest) ++finest;
        octaves_ = std::min(asked.octaves, finest + 1);
        bent_ = std::min(finest, asked.has_cells ? 4 : asked.warp > 0 ? 3 : 0);
        last_ = std::max({octaves_ - 1, bent_, finest - 3});
    }

    Wide at(Point cell) {
        const Wide u = place(cell.x, asked_.scale.x, key_[2]);
        const Wide v = place(cell.y, asked_.scale.y, key_[3]);
        return spline(v, [&](Wide y) { return spline(u, [&](Wide x) { return point(values, last_, x, y); }); });
    }

private:
    enum Sum : std::uint8_t { hills, warp_x, warp_y, rough_x, rough_y, values };

    [[nodiscard]] Wide place(int cell, int scale, std::uint32_t offset) const {
        return cell * ((Wide{1} << (25 + last_)) / scale) + (Wide{offset / 128} << last_);
    }

    static Wide spline(Wide position, const std::function<Wide(Wide)>& at) {
        const Wide i = position >> 24;
        const Wide t = position >> 12 & 4095;
        const auto cube = [](Wide n) { return (n * n >> 12) * n >> 12; };
        const Wide here = at(i);
        const auto pull = [&](Wide other, Wide weight) { return (at(other) - here) * (weight * 10923 >> 16); };
        const Wide third = 4096 + 3 * (t + (t * t >> 12) - cube(t));
        return here + ((pull(i - 1, cube(4096 - t)) + pull(i + 1, third) + pull(i + 2, cube(t))) >> 12);
    }

    [[nodiscard]] std::uint32_t hash(std::uint32_t number, Wide x, Wide y) const {
        const auto mix = [](std::uint32_t h) {
            for (const auto& [shift, factor] : {std::pair{16, 0x85ebca6bU}, {13, 0xc2b2ae35U}, {16, 1U}})
                h = (h ^ h >> shift) * factor;
            return h;
        };
        const auto spread = [](Wide n) { return static_cast<std::uint32_t>(n) * 0x9e3779b9U; };
        return mix(spread(x) ^ (mix(spread(y) + key_[0] + number * 0x632be5abU) + key_[1] + number * 0x2545f491U));
    }

    Wide refined(Sum sum, int level, Wide x, Wide y) {
        const auto column = [&](Wide i) {
            const auto at = [&](Wide j) { return point(sum, level - 1, i, (y >> 1) + j); };
            return y % 2 != 0 ? (at(0) + at(1)) >> 1 : (at(-1) + 6 * at(0) + at(1)) >> 3;
        };
        const Wide i = x >> 1;
        return x % 2 != 0 ? column(i) + column(i + 1) : (column(i - 1) + 6 * column(i) + column(i + 1)) >> 2;
    }

    Wide bent(Wide x, Wide y) {
        Wide dx = point(warp_x, bent_, x, y) * asked_.warp >> 10;
        Wide dy = point(warp_y, bent_, x, y) * asked_.warp >> 10;
        if (!asked_.has_cells) {
            const auto row = [&](Wide j) {
                const auto at = [&](Wide i) { return point(hills, bent_, x + (dx >> 8) + i, y + (dy >> 8) + j); };
                return at(0) + ((at(1) - at(0)) * (dx & 255) >> 8);
            };
            return row(0) + ((row(1) - row(0)) * (dy & 255) >> 8);
        }
        dx = (256 * x + dx + (point(rough_x, bent_, x, y) >> 3)) * (2048 >> bent_) >> 8;
        dy = (256 * y + dy + (point(rough_y, bent_, x, y) >> 3)) * (2048 >> bent_) >> 8;
        std::vector<Wide> distances;
        for (Wide j = (dy >> 12) - 1; j <= (dy >> 12) + 1; ++j)
            for (Wide i = (dx >> 12) - 1; i <= (dx >> 12) + 1; ++i) {
                const Wide across = 4096 * i + hash(0, i, j) % 4096 - dx;
                const Wide down = 4096 * j + (hash(0, i, j) >> 20) - dy;
                distances.push_back(static_cast<Wide>(std::sqrt((across * across + down * down) >> 4)));
            }
        std::sort(distances.begin(), distances.end());
        return 16 * (distances[0] - distances[1]);
    }

    Wide point(Sum sum, int level, Wide x, Wide y) {
        const Wide where = ((x + 4096) << 24 | (y + 4096)) << 8 | sum << 5 | level;
        if (const auto known = known_.find(where); known != known_.end()) return known->second;
        if (sum == values && level == bent_) return known_[where] = level == 0 ? point(hills, 0, x, y) : bent(x, y);
        Wide value = level > 0 ? refined(sum, level, x, y) : 0;
        const bool is_rough = sum == rough_x || sum == rough_y;
        if (sum == warp_x || sum == warp_y ? level < 2 : level < octaves_ && (!is_rough || level > 0)) {
            const std::uint32_t bits = hash(32 * (sum == values ? hills : sum) + level, x, y);
            value += 8 * (Wide{bits % 256} + (bits >> 8) % 256 + (bits >> 16) % 256 + (bits >> 24) - 510);
        }
        return known_[where] = value;
    }

    FieldCase asked_;
    std::array<std::uint32_t, 4> key_ = reference_threefry({0, 0, 5, 0}, {7, 0, 0, 0});
    int octaves_, bent_, last_;
    std::unordered_map<Wide, Wide> known_;
};

/// The band lies between two values of the window, so that it cuts that at any scale.
void expect_reference(const FieldCase& field, Rect window, SmoothNoise& noise) {
    ReferenceField reference(field);
    const Wide one = reference.at(window.corner());
    const Wide other = reference.at(window.centre());
    const auto least = static_cast<std::int32_t>(std::min(one, other));
    const auto end = static_cast<std::int32_t>(std::max(one, other) + 1);
    const Grid expected = grid_where(window.width, window.height, [&](Point cell) {
        const Wide value = reference.at(cell + window.corner());
        return value >= least && value < end;
    });
    const NoisePlan plan(field.scale, field.octaves, field.has_cells, field.warp);
    for (const kernels::Table* table : kernels::available_tables()) {
        const Backend backend{table};
        Grid cells(window.width, window.height);
        noise.begin(plan, CounterStream(7), 0, backend);
        noise.cut(cells, window.corner(), least, end);
        EXPECT_TRUE(cells == expected) << table->name << ", scale " << field.scale.x << '\n'
                                       << drawn(cells) << drawn(expected);
    }
}

TEST(SmoothNoise, EqualsTheReferenceAtAnyScaleAndPlaceOnEachInstructionSet) {
    constexpr int far = (1 << 21) - 67;
    SmoothNoise noise;
    for (const FieldCase& field : {FieldCase{{4, 4}, 9},
                                   {{37, 37}, 4},
                                   {{300, 11}, 1},
                                   {{999'999, 1 << 20}, 1},
                                   {{1 << 20, 70'000}, 16},
                                   {{5, 7}, 1, false, 256},
                                   {{90, 70}, 5, false, 100},
                                   {{9, 9}, 2, true},
                                   {{200, 140}, 7, true, 256}}) {
        expect_reference(field, {0, 0, 19, 9}, noise);
        expect_reference(field, {far, far - 5, 67, 6}, noise);
    }
    expect_reference({{64, 200}, 2}, {33, 5, 2, 300}, noise); // more than one piece
    expect_reference({{900, 700}, 2}, {32, 5, 600, 1}, noise);
}

TEST(SmoothNoise, LeavesOutOnlyCellsThatAreNotWanted) {
    const NoisePlan plan({40, 30}, 3);
    const Backend backend;
    SmoothNoise noise;
    noise.begin(plan, CounterStream(7), 0, backend);
    Grid wanted(600, 300);
    for (const Rect area : {Rect{63, 40, 70, 30}, {255, 255, 2, 2}, {590, 0, 10, 9}}) wanted.fill(area, true);
    Grid all(600, 300);
    Grid some = all;
    noise.cut(all, {32, 5}, 0, 1 << 29);
    noise.cut(some, {32, 5}, 0, 1 << 29, &wanted);
    EXPECT_TRUE((some &= wanted) == (all &= wanted));
}

class Bands : public EachIsa {};

// Bands end on the spline's own peaks and pits, where a bound that is too tight would show.
TEST_P(Bands, SquaresThatAreSkippedHoldNoEdge) {
    using Weights = kernels::SplineWeights<int>;
    constexpr int width = 70;
    constexpr int height = 130;
    constexpr int pitch = width + 4 + kernels::lattice_slack;
    std::minstd_rand random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    std::vector<std::int32_t> scratch(std::size_t{6} * (height + kernels::lattice_slack));
    for (int round = 0; round < 60; ++round) {
        const auto any_axis = [&] {
            return kernels::Axis{static_cast<std::uint32_t>(below(1 << 24)),
                                 static_cast<std::uint32_t>((1 << 24) / (1 + below(12)) - below(9999))};
        };
        const kernels::Axis across = any_axis();
        const kernels::Axis down = any_axis();
        const auto place = [](kernels::Axis axis, int cell) { return axis.first + std::int64_t{cell} * axis.step; };
        const int base = below(1 << 29) - (1 << 28);
        const int range = 2 << round % 18;
        std::vector<std::int32_t> points(std::size_t{pitch} * (height + 4));
        for (std::int32_t& point : points) point = base + (round % 3 == 0 ? below(9) / 8 * range : below(range));
        const auto value_at = [&](Point cell) {
            const std::int64_t x = place(across, cell.x);
            const std::int64_t y = place(down, cell.y);
            const auto row = [&](int i) {
                const std::int32_t* at = &points[static_cast<std::size_t>(((y >> 24) + i) * pitch + (x >> 24))];
                return Weights::at(static_cast<int>(x >> 12 & 4095)).blend(at[0], at[1], at[2], at[3]);
            };
            return Weights::at(static_cast<int>(y >> 12 & 4095)).blend(row(0), row(1), row(2), row(3));
        };
        std::vector<int> values;
        Grid cells(width, height);
        for (const Point cell : all_cells(cells)) values.push_back(value_at(cell));
        const auto [low, high] = std::ranges::minmax(values);
        const int middle = values[values.size() / 2];
        const kernels::Lattice lattice{points.data(),
                                       pitch,
                                       0,
                                       0,
                                       static_cast<int>(place(across, width - 1) >> 24) + 4,
                                       static_cast<int>(place(down, height - 1) >> 24) + 4};
        for (const Point band :
             {Point{low + 1, high}, {high, high + 1}, {low, low + 1}, {-(1 << 29), middle}, {middle, 1 << 29}}) {
            cells.reset(width, height);
            GetParam()->cut_band({lattice, across, down, band.x, std::max(band.x, band.y), width, height, cells.words(),
                                  cells.stride(), scratch.data()});
            ASSERT_TRUE(cells == grid_where(width, height,
                                            [&](Point cell) {
                                                const int value = values[cell.y * width + cell.x];
                                                return value >= band.x && value < band.y;
                                            }))
                << round << ": " << band.x << " to " << band.y;
        }
    }
}

KARST_ON_EACH_ISA(Bands);

class TerrainSteps : public EachIsa {};

TEST_P(TerrainSteps, StillGiveTheirLevels) {
    const std::vector<std::pair<std::string, std::string>> stored{
        {"{use='field'}", "16de096d828e58da"},
        {"{use='field', id='a', scale=[90, 20], octaves=5, warp=0.7, band=[0.1, 0.45], depth=[0.2, 0.9]}",
         "b586b550f88b1bb1"},
        {"{use='field', kind='ridges', band=[0.6, 0.95]}", "278137bc07dfa58a"},
        {"{use='field', kind='cells', scale=24, warp=0.3, band=[0.2, 0.9]}", "b14bc25e42c9b89f"},
        {"{use='field', scale=9}, {use='surface', tile='water', height=[0.2, 0.9]}", "62c262e313de9b89"},
        {"{use='field', scale=9}, {use='pour', tile='water', width=12}", "790117f0fa1bedbc"}};
    for (const auto& [steps, hash] : stored) {
        const Recipe recipe = recipe_of("width = 150\nheight = 70\ntile.water.symbol = '~'\nstep = [" + steps + "]");
        EXPECT_EQ(hash_text(level_hash(Generator(recipe, backend()).generate(3).level)), hash) << steps;
    }
}

KARST_ON_EACH_ISA(TerrainSteps);

} // namespace
} // namespace karst::test
