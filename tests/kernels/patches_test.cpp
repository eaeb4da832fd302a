#include "engine/steps/leaf_cave.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

#include <algorithm>

namespace karst::test {
namespace {

using kernels::Patch;

class Patches : public EachIsa {
protected:
    template <class Visit> static void for_each_small_grid(Visit visit) {
        for (const int width : {1, 2, 9, 16, 30, Patch::max_width})
            for (const int height : {1, 2, 7, 15, 16, 17, 31, Patch::max_height})
                for (const int percent : {0, 15, 45, 60, 100})
                    visit(random_grid(width, height, percent, width + height));
    }

    static Patch patch_of(const Grid& cells) {
        Patch patch{{}, cells.width(), cells.height()};
        cells.for_each_cell([&](Point cell) { patch.rows[cell.y] |= 1U << cell.x; });
        return patch;
    }
};

TEST_P(Patches, StepAsTheReferenceDoes) {
    for_each_small_grid([](const Grid& floor) {
        const auto rule = [](bool is_wall, const auto& walls) { return is_wall ? walls(1) >= 4 : walls(1) >= 6; };
        Patch patch = patch_of(floor);
        Automaton::run(patch, {rule_from_limits(3, 5), 2, true}, backend());
        const Grid expected = reference_step(reference_step(floor, rule, true), rule, true);
        ASSERT_TRUE(std::ranges::equal(patch.rows, patch_of(expected).rows)) << drawn(floor);
    });
}

TEST_P(Patches, KeepTheFirstOfTheLargestRegions) {
    for_each_small_grid([](const Grid& floor) {
        for (const Movement movement : {Movement::four_way, Movement::eight_way}) {
            const ReferenceRegions regions = reference_regions(floor, movement);
            const auto largest = std::ranges::max_element(regions.areas) - regions.areas.begin();
            const Grid expected =
                grid_where(floor.width(), floor.height(), [&](Point cell) { return regions.region[cell] == largest; });
            Patch patch = patch_of(floor);
            ASSERT_EQ(GetParam()->keep_largest_of_patch(patch, joins_corners(movement)), backend().count(expected));
            ASSERT_TRUE(std::ranges::equal(patch.rows, patch_of(expected).rows)) << drawn(floor);
        }
    });
}

TEST_P(Patches, GiveTheCavesThatGridsGive) {
    int caves = 0;
    for (int seed = 0; seed < 200; ++seed) {
        const Grid blank(100, 40);
        const Walkable like(blank, seed % 2 == 0 ? Movement::four_way : Movement::eight_way, backend());
        const auto dig_by = [&](CaveDigger::Method method) {
            Random random;
            random.start(Rng::threefry, seed, *GetParam());
            Grid floor = blank;
            const auto cell =
                CaveDigger(like, method).dig({seed % 67, seed % 7, 1 + seed % 33, 1 + seed * 5 % 34}, floor, random);
            caves += cell ? 1 : 0;
            return std::tuple(drawn(floor), cell, random.bits());
        };
        ASSERT_EQ(dig_by(CaveDigger::Method::quickest), dig_by(CaveDigger::Method::grids)) << seed;
    }
    EXPECT_GT(caves, 200);
}

KARST_ON_EACH_ISA(Patches);

} // namespace
} // namespace karst::test
