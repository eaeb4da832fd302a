#include "engine/core/text.hpp"
#include "engine/steps/automaton.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

namespace karst::test {
namespace {

using Walls = const std::function<int(int)>&;

bool among(int neighbours, std::string_view digits) {
    return digits.find(static_cast<char>('0' + neighbours)) != std::string_view::npos;
}

ReferenceRule life(std::string_view born, std::string_view survives) {
    return [=](bool wall, Walls r) { return wall ? among(r(1) - 1, survives) : among(r(1), born); };
}

class Stepping : public EachIsa {
protected:
    Grid stepped(Grid floor, const Rule& rule, bool outside_is_wall, Counts counts, int times = 1) {
        automaton_.run(floor, {rule, times, outside_is_wall}, backend(counts));
        return floor;
    }

    /// Both for a single step and for a repeated one, which narrow maps take on a board.
    void expect_reference(const Grid& floor, std::string_view text, const ReferenceRule& reference,
                          bool outside_is_wall) {
        const Rule rule = parse_rule(text);
        Grid expected = floor;
        for (int times = 1; times <= (rule.radius() == 1 ? 3 : 1); ++times) {
            expected = reference_step(expected, reference, outside_is_wall);
            for (const Counts counts : {Counts::adders, Counts::summed_area})
                EXPECT_TRUE(stepped(floor, rule, outside_is_wall, counts, times) == expected)
                    << text << ' ' << times << " times at " << floor.width() << 'x' << floor.height()
                    << (counts == Counts::adders ? " by adders" : " by table");
        }
    }

private:
    Automaton automaton_; ///< reused, so that left-overs would show
};

TEST_P(Stepping, EveryNotationEqualsTheReference) {
    const std::vector<std::pair<std::string_view, ReferenceRule>> rules{
        {"R1 >= 5", [](bool, Walls r) { return r(1) >= 5; }},
        {"R1 >= 5 or R2 <= 9", [](bool, Walls r) { return r(1) >= 5 || r(2) <= 9; }},
        {"r1>6 OR r2<12 and R0==1", [](bool wall, Walls r) { return r(1) > 6 || (r(2) < 12 && wall); }},
        {"(R1 = 4 or R3 > 26) and R2 != 12", [](bool, Walls r) { return (r(1) == 4 || r(3) > 26) && r(2) != 12; }},
        {"B3/S23", life("3", "23")},
        {"23/3", life("3", "23")},
        {"/2", life("2", "")},
        {"B2", life("2", "")},
        {"R1,C2,S2-3,5,B3", life("3", "235")},
        {"R2,C0,S,B0,7-12,24,NM",
         [](bool wall, Walls r) { return !wall && (r(2) == 0 || (r(2) >= 7 && r(2) <= 12) || r(2) == 24); }},
        {"R2,C2,S6-9,11-24,B13", [](bool wall, Walls r) { return wall ? r(2) >= 7 && r(2) != 11 : r(2) == 13; }},
        {"s0248 / b01357", life("01357", "0248")},
        {"R2,C0,M1,S12..20,B14..25,NM",
         [](bool wall, Walls r) { return wall ? r(2) >= 12 && r(2) <= 20 : r(2) >= 14; }},
        {"R3,C2,M0,S20..27,B0..24,NM", [](bool wall, Walls r) { return wall ? r(3) >= 21 && r(3) <= 28 : r(3) <= 24; }},
    };
    unsigned seed = 0;
    for (const Point size : awkward_sizes) {
        for (std::size_t i = ++seed % 3; i < rules.size(); i += 3)
            expect_reference(random_grid(size.x, size.y, 50, seed), rules[i].first, rules[i].second, seed % 2 == 0);
    }
}

TEST_P(Stepping, RepeatedStepsEqualTheReferenceAtEverySize) {
    unsigned seed = 0;
    for (const Point size : awkward_sizes) {
        const Grid floor = random_grid(size.x, size.y, 50, ++seed);
        expect_reference(floor, "R1 >= 5", [](bool, Walls r) { return r(1) >= 5; }, seed % 2 == 0);
        expect_reference(floor, "B678/S345678", life("678", "345678"), seed % 2 != 0);
    }
}

TEST_P(Stepping, EveryBoundOfTheAddersEqualsTheReference) {
    const Grid noise = random_grid(70, 8, 50, 1);
    const Grid floor = grid_where(70, 8, [&](Point cell) {
        return cell.x < 8 || (cell.x < 62 && (noise.at(cell) || (cell.x < 25 && cell.y % 3 != 0)) &&
                              (cell.x < 45 || cell.y % 3 == 0));
    });
    for (const int radius : {1, 2})
        for (int bound = 0; bound <= cells_in_square(radius); ++bound) {
            expect_reference(
                floor, concat('R', radius, ">=", bound), [=](bool, Walls r) { return r(radius) >= bound; }, true);
            expect_reference(
                floor, concat('R', radius, "<=", bound), [=](bool, Walls r) { return r(radius) <= bound; }, false);
        }
}

TEST_P(Stepping, EdgesOfBirthAndSurvivalEqualTheReference) {
    const Grid floor = random_grid(40, 12, 50, 2);
    for (const std::string_view born : {"", "0", "8", "012345678", "78"})
        for (const std::string_view survives : {"", "01", "8", "012345678"})
            expect_reference(floor, concat('B', born, "/S", survives), life(born, survives), born.size() % 2 == 0);
}

TEST_P(Stepping, LargeRadiiEqualTheReference) {
    for (const int radius : {3, 4, 5, 6, 7, 8, 16, 63, 64}) {
        const int bound = std::min(cells_in_square(radius) / 2, 45 * 4);
        expect_reference(
            random_grid(radius < 20 ? 131 : 90, radius < 20 ? 19 : 5, 50, radius), concat('R', radius, '>', bound),
            [=](bool, Walls r) { return r(radius) > bound; }, radius < 8);
    }
}

TEST_P(Stepping, SquaresThatSlideDownStripsEqualTheReference) {
    for (const int width : {7 * 64 - 9, 15 * 64}) { // which no vector divides
        const Grid floor = random_grid(width, 4, 50, width);
        expect_reference(floor, "R1 >= 5", [](bool, Walls r) { return r(1) >= 5; }, false);
        expect_reference(floor, "B678/S345678", life("678", "345678"), true);
        expect_reference(floor, "R2 >= 10", [](bool, Walls r) { return r(2) >= 10; }, false);
    }
    const Grid noise = random_grid(15 * 64 - 1, 300, 50, 4);
    const Grid floor = grid_where(noise.width(), noise.height(),
                                  [&](Point cell) { return cell.x < 20 || (cell.x > 40 && noise.at(cell)); });
    for (int radius = 1; radius <= kernels::max_adder_radius; ++radius) {
        const int all = cells_in_square(radius);
        for (const std::string& text :
             {concat('R', radius, ">=0"), concat('R', radius, ">=1"), concat('R', radius, '<', all / 2),
              concat('R', radius, ">=", all),
              concat('R', radius, ",C0,M1,S", all / 3, "..", all / 2, ",B", all / 2, "..", all, ",NM")})
            EXPECT_TRUE(stepped(floor, parse_rule(text), radius % 2 == 0, Counts::adders) ==
                        stepped(floor, parse_rule(text), radius % 2 == 0, Counts::summed_area))
                << text;
    }
}

TEST_P(Stepping, SlidingOverClearRowsMissesNoCell) {
    Grid floor(15 * 64 - 1, 260);
    for (int i = 0, y = 0; y < floor.height(); y += ++i) floor.set({(i * 64 + i % 3 - 1 + 256) % floor.width(), y});
    for (int radius = 2; radius <= kernels::max_adder_radius; ++radius) {
        const Rule rule = parse_rule(concat('R', radius, ">=", cells_in_square(radius)));
        EXPECT_TRUE(stepped(floor, rule, true, Counts::adders) == stepped(floor, rule, true, Counts::summed_area))
            << radius;
    }
}

TEST_P(Stepping, BandsLeaveNoSeams) {
    const Grid floor = random_grid(130, 700, 52, 3);
    const Rule rule = parse_rule("R1 >= 5 or R2 <= 7");
    EXPECT_TRUE(stepped(floor, rule, true, Counts::adders, 3) == stepped(floor, rule, true, Counts::summed_area, 3));
    expect_reference(floor, "R1 >= 5", [](bool, Walls r) { return r(1) >= 5; }, true);
}

TEST_P(Stepping, CommutesWithTransposing) {
    const auto transposed = [](const Grid& grid) {
        return grid_where(grid.height(), grid.width(), [&](Point cell) { return grid.at({cell.y, cell.x}); });
    };
    for (const int width : {7, 63, 64, 65, 127, 129}) {
        const Grid floor = random_grid(width, 130, 55, width);
        const Rule rule = rule_from_limits(3, 4);
        EXPECT_TRUE(transposed(stepped(floor, rule, true, Counts::automatic, 2)) ==
                    stepped(transposed(floor), rule, true, Counts::automatic, 2))
            << width;
    }
}

KARST_ON_EACH_ISA(Stepping);

} // namespace
} // namespace karst::test
