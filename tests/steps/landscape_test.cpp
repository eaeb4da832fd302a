// field, surface and pour, and the keys id and depth.

#include "engine/core/text.hpp"
#include "engine/level/windows.hpp"
#include "engine/recipe/chunks.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

#include <gmock/gmock.h>

namespace karst::test {
namespace {

std::string landscape_toml(std::string_view steps, Point size = {120, 80}) {
    return concat("width = ", size.x, "\nheight = ", size.y,
                  "\ntile.water = {symbol = '~', walk = false}\ntile.sky.symbol = '_'\n"
                  "tile.ore = {symbol = 'o', walk = false}\nstep = [",
                  steps, "]");
}

Level landscape(std::string_view steps, std::uint64_t seed = 1, Point size = {120, 80}) {
    const Recipe recipe = recipe_of(landscape_toml(steps, size));
    return Generator(recipe).generate(seed).level;
}

Grid cells_named(const Level& level, std::string_view name) {
    Grid cells;
    level.cells_of(*level.legend().named(name), cells);
    return cells;
}

TEST(Field, GivesTheShareOfItsBandForEveryKindAndNumberOfOctaves) {
    for (const std::string_view kind : {"hills", "ridges", "cells"})
        for (const auto& [scale, keys] : {std::pair{4, "octaves=1"}, {12, "octaves=2, warp=1"}, {32, "octaves=9"}})
            for (const auto& [from, to] : {std::pair{"0", "0.3"}, {"0.47", "0.53"}, {"0.9", "1"}, {"0", "1"}}) {
                const std::string step = concat("{use='field', kind='", kind, "', scale=", scale, ", ", keys,
                                                ", band=[", from, ", ", to, "]}");
                const Level level = landscape(step, 1, {scale * 60, scale * 40});
                EXPECT_NEAR(static_cast<double>(Backend().count(level.floor())) / level.width() / level.height(),
                            std::stod(to) - std::stod(from), 0.025)
                    << step;
            }
}

TEST(Field, BandsThatMeetShareOutAllCells) {
    for (const std::string_view kind : {"hills", "ridges", "cells"}) {
        const auto band = [&](std::string_view ends) {
            return landscape(concat("{use='field', kind='", kind, "', band=[", ends, "]}")).floor();
        };
        Grid rest = band("0, 0.37");
        rest.invert();
        EXPECT_EQ(drawn(rest), drawn(band("0.37, 1"))) << kind;
    }
}

// Values with too few bits would make the edge a staircase, with steps of many cells both ways.
TEST(Field, HasASmoothEdgeAtAScaleOfAMillion) {
    for (const std::string_view keys : {"kind='hills'", "kind='hills', warp=0.5", "kind='cells'"}) {
        const std::string step = concat("{use='field', scale=300000, octaves=1, ", keys, "}");
        const Recipe recipe = read_recipe(parse_toml(landscape_toml(step, {max_world_side, max_world_side}), "far"),
                                          world_recipe_options());
        ChunkMaker maker(recipe, 2);
        const auto is_dug = [&](int x) { return maker.make({x, 2'000'000, 1, 1}).floor().at({0, 0}); };
        int left = 1000;
        int right = left;
        while (is_dug(right) == is_dug(left)) right += 20'000;
        while (right - left > 1) (is_dug((left + right) / 2) == is_dug(left) ? left : right) = (left + right) / 2;
        const Grid cells = maker.make({left - 50, 2'000'000 - 50, 100, 100}).floor();
        int corners = 0;
        for (const Point at : all_cells(Grid(98, 98))) {
            int dug = 0;
            for (const Point off : all_cells(Grid(3, 3))) dug += cells.at(at + off) ? 1 : 0;
            const bool middle = cells.at(at + Point{1, 1});
            corners += dug == (middle ? 4 : 5) ? 1 : 0; // only a block's corner is so outnumbered
        }
        EXPECT_EQ(corners, 0) << keys << '\n' << drawn(cells);
    }
}

TEST(Surface, IsOneLineWithinItsHeightsOverOnePieceOfRock) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Level level = landscape("{use='noise'}, {use='surface', tile='sky', height=[20, 70], scale=16}", seed);
        const Grid sky = cells_named(level, "sky");
        Grid rock = level.floor();
        rock.invert();
        std::vector<Point> line;
        for (int x = 0; x < sky.width(); ++x) {
            line.push_back({x, 0});
            while (sky.at(line.back())) ++line.back().y;
            for (int y = line.back().y; y < sky.height(); ++y) ASSERT_FALSE(sky.at({x, y}));
        }
        const Cells steps = reference_distances(rock, line[0]);
        for (const Point ground : line) ASSERT_TRUE(ground.y >= 10 && ground.y <= 60 && steps[ground] >= 0);
        const auto [peak, valley] = std::minmax_element(line.begin(), line.end(), reads_before);
        EXPECT_GT(valley->y - peak->y, 15);
    }
    EXPECT_TRUE(landscape("{use='surface', height=[0.25, 0.5]}").floor() ==
                landscape("{use='surface', height=[20, 40]}").floor());
}

/// Whether all that liquid at the cell would spread to is small, and clear of the map's sides and bottom.
bool holds_liquid(const Grid& open, Point cell, int width) {
    Grid seen(open.width(), open.height());
    std::vector<Point> body{cell};
    seen.set(cell);
    int left = cell.x;
    int right = cell.x;
    for (std::size_t i = 0; i < body.size(); ++i) {
        const Point at = body[i];
        left = std::min(left, at.x);
        right = std::max(right, at.x);
        if (right - left >= width || at.y - cell.y >= width) return false;
        if (at.x == 0 || at.x == open.width() - 1 || at.y == open.height() - 1) return false;
        for (const Point step : directions)
            if (const Point next = at + step; next.y >= cell.y && open.at(next) && !seen.at(next)) {
                seen.set(next);
                body.push_back(next);
            }
    }
    return true;
}

TEST(Pour, FillsExactlyWhatHoldsLiquid) {
    for (const std::string_view cave : {"{use='noise'}", "{use='field', scale=8}"})
        for (const int width : {1, 5, 14}) {
            const Grid open = landscape(cave, width, {70, 40}).floor();
            const Level level =
                landscape(concat(cave, ", {use='pour', tile='water', share=1, width=", width, "}"), width, {70, 40});
            const auto holds = [&](Point cell) { return open.at(cell) && holds_liquid(open, cell, width); };
            EXPECT_EQ(drawn(cells_named(level, "water")), drawn(grid_where(70, 40, holds))) << cave << width;
        }
}

TEST(Pour, FillsItsShareOfBasinsAndLeavesNoLakeHanging) {
    const auto lakes = [](std::string_view keys) {
        const Level level =
            landscape(concat("{use='field', scale=6}, {use='stamp', rows=['.'], count=40, protect=true}, "
                             "{use='items', density=0.01}, {use='pour', tile='water', width=6, ",
                             keys, "}"),
                      1, {300, 200});
        const Grid water = cells_named(level, "water");
        water.for_each_cell([&](Point cell) {
            for (const Point step : {Point{-1, 0}, {1, 0}, {0, 1}}) ASSERT_FALSE(level.floor().at(cell + step));
        });
        for (const Item& item : level.items) EXPECT_FALSE(water.at(item.at));
        return static_cast<double>(Backend().count(water));
    };
    const double all = lakes("share=1");
    EXPECT_NEAR(lakes("share=0.3") / all, 0.3, 0.08);
    EXPECT_NEAR(lakes("share=1, depth=[0.5, 1]") / all, 0.5, 0.08);
    EXPECT_EQ(lakes("share=0"), 0);
}

TEST(StepIds, AddingSuchAStepChangesNothingElse) {
    const std::string ore = "{use='paint', id='ore', tile='ore', on='wall', shape=[{use='noise'}]},";
    const std::vector<std::string> steps{"{use='noise'},",           "{use='automaton'},",
                                         "{use='walk', steps=300},", "{use='stairs', place='random'},",
                                         "{use='items', count=9},",  "{use='noise', walls=0.2},"};
    const auto with_ore_at = [&](std::size_t place) {
        std::string all;
        for (std::size_t i = 0; i <= steps.size(); ++i)
            all += (i == place ? ore : "") + (i < steps.size() ? steps[i] : "");
        Level level = landscape(all);
        level.clear_tiles(level.floor().bounds());
        return rows_of(level);
    };
    for (std::size_t place = 0; place <= steps.size(); ++place) EXPECT_EQ(with_ore_at(place), with_ore_at(99)) << place;
    EXPECT_TRUE(landscape("{use='noise', id='a'}").floor() ==
                landscape("{use='invert'}, {use='noise', id='A'}").floor());
    EXPECT_FALSE(landscape("{use='noise', id='a'}").floor() == landscape("{use='noise', id='b'}").floor());
}

TEST(StepIds, NameAStepInOverridesAndAreNotCounted) {
    const std::string toml = landscape_toml("{use='noise', id='extra'}, {use='noise'}, {use='automaton'}");
    const Recipe recipe = recipe_of(toml, {"extra.walls=0.25", "noise.walls=0.5", "step.2.times=7"});
    const auto& steps = *recipe.resolved.find("step")->as<Setting::List>();
    EXPECT_EQ(*steps[0].find("walls")->as<double>(), 0.25);
    EXPECT_EQ(*steps[1].find("walls")->as<double>(), 0.5);
    EXPECT_EQ(*steps[2].find("times")->as<std::int64_t>(), 7);
    EXPECT_EQ(recipe.steps[0].label(), "extra");
    EXPECT_EQ(recipe.steps[2].title(), "step 2 (automaton)");
    EXPECT_EQ(recipe_of(recipe.toml()).toml(), recipe.toml());
}

TEST(StepIds, StandForAShapeWithinItsDepth) {
    const std::string biome = "{use='field', id='biome', scale=20, depth=[0.25, 0.5]}";
    const Grid shape = landscape(biome).floor();
    const Grid all_rows = landscape("{use='field', id='biome', scale=20}").floor();
    for (const Point cell : all_cells(shape))
        ASSERT_EQ(shape.at(cell), all_rows.at(cell) && cell.y >= 20 && cell.y < 40);
    const std::string painted = "{use='paint', id='biome', tile='sky', shape=[" + biome + "]}";
    for (const std::string& source : {biome, painted}) {
        const std::string start =
            source + ", {use='noise'}, {use='paint', tile='ore', on=['wall', 'floor'], shape=[{use='invert'}], ";
        EXPECT_TRUE(cells_named(landscape(start + "in='biome'}"), "ore") == shape);
        Grid outside = cells_named(landscape(start + "not_in='biome'}"), "ore");
        outside.invert();
        EXPECT_TRUE(outside == shape);
    }
}

TEST(StepIds, StandForTheShapeOfEachFloor) {
    const Recipe recipe =
        recipe_of(landscape_toml("{use='field', id='a', floors='2..', scale={first=8, last=30}}, "
                                 "{use='paint', tile='sky', on=['wall', 'floor'], in='a', shape=[{use='invert'}]}"),
                  {"floors=3"});
    Generator generator(recipe);
    for (const int floor : {3, 1, 2}) {
        const Level& level = generator.on_floor(floor).generate(1).level;
        EXPECT_TRUE(cells_named(level, "sky") == level.floor());
        EXPECT_EQ(Backend().count(level.floor()) > 0, floor > 1);
    }
}

TEST(TerrainKeys, BadOnesAreRefusedWithTheirCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{use='field', scale=3}", "field.scale"},
        {"{use='field', scale=[4, 300]}", "64 times"},
        {"{use='field', band=[0.6, 0.4]}", "rising"},
        {"{use='field', depth=[0, 40]}", "field.depth"},
        {"{use='field', id='rooms'}", "has a meaning"},
        {"{use='field', id='a'}, {use='noise', id='a'}", "an earlier step"},
        {"{use='field', id='a'}, {use='stamp', rows=['.'], name='a'}", "id of a step"},
        {"{use='noise', id='a'}, {use='field', in='a'}", "field.in"},
        {"{use='noise', id='2'}", "a letter"},
        {"{use='surface', height=[0.5, 30]}", "surface.height"},
        {"{use='surface', height=[10, 81]}", "up to 80"},
        {"{use='pour'}", "pour.tile"}};
    for (const auto& [steps, cause] : cases)
        EXPECT_THAT(refusal_of(landscape_toml(steps)), ::testing::HasSubstr(cause));
    for (const std::string_view step : {"{use='field'}", "{use='surface'}", "{use='pour'}", "{use='noise', id='a'}"})
        EXPECT_THAT(refusal_of(landscape_toml(step), {"rng=python"}), ::testing::HasSubstr("one sequence"));
}

} // namespace
} // namespace karst::test
