// What mechanics add to the legend, and how they turn.

#include "engine/play/mechanic.hpp"
#include "tests/support/tiled_levels.hpp"

namespace karst::test {
namespace {

TEST(Mechanics, GiveTilesTheirPropertiesByName) {
    const Legend legend = *small_recipe("{use = 'invert'}").legend;
    const auto properties = [&](std::string_view symbol) {
        return properties_of(legend[legend.of_symbol(symbol)->tile()]);
    };
    using std::string;
    EXPECT_EQ(properties("~"), (std::vector<Property>{{"walk", false}}));
    EXPECT_EQ(properties("D"), (std::vector<Property>{{"walk", true}, {"needs", string("key")}, {"spends", true}}));
    EXPECT_EQ(properties("]"), (std::vector<Property>{{"walk", true}, {"way", string("right")}}));
}

std::string stamped(std::string_view tables, std::string_view stamp) {
    const Recipe recipe =
        recipe_of(concat(tables, "\nwidth = 2\nheight = 2\nstep = [{use = 'stamp', at = [0, 0], ", stamp, "}]"));
    return rows_of(outcome_of(recipe).level);
}

TEST(TurnedLedges, InAStamp) {
    EXPECT_EQ(stamped(test_legend, "rows = ['.]', 'v#'], turn = 90"), "[./#v");
    EXPECT_EQ(stamped(test_legend, "rows = ['.]', 'v#'], mirror = 'always'"), "[./#v");
    EXPECT_EQ(stamped(test_legend, "rows = ['.]', '^#'], mirror = 'always', turn = 270"), ".[/v#");
}

TEST(TurnedLedges, KeepTheirFamilyAndTheirLock) {
    const std::string_view tables =
        "tile.a.way = 'right'\ntile.b.way = 'right'\ntile.c.way = 'down'\ntile.d.way = 'down'";
    EXPECT_EQ(stamped(tables, "rows = ['ab', '..'], turn = 90"), ".c/.d");
    Legend legend = *small_recipe("{use = 'invert'}").legend;
    const TileKind before = legend[legend.of_symbol("W")->tile()];
    const Tile turned = turned_tile(legend, legend.of_symbol("W")->tile(), Turn::of(false, 2));
    EXPECT_EQ(legend[turned].text("needs"), "key");
    EXPECT_NE(legend[turned].text("way"), before.text("way"));
    EXPECT_EQ(turned_tile(legend, turned, Turn::of(false, 2)), legend.of_symbol("W")->tile());
}

TEST(TurnedLedges, JoinALegendThatLacksThem) {
    const Recipe recipe = recipe_of("tile.ledge = {symbol = ']', way = 'right'}\n"
                                    "step = [{use = 'stamp', rows = '<.].>', at = [1, 1], turn = 90}]");
    const Outcome outcome = outcome_of(recipe);
    EXPECT_TRUE(outcome.verdict.accepted());
    EXPECT_EQ(set_cells(cells_named(outcome.level, "ledge_down")), (std::vector<Point>{{1, 3}}));
    EXPECT_EQ(*read_recipe(recipe.resolved).legend, *recipe.legend);
}

TEST(TurnedLedges, InASampleOfWfc) {
    const Recipe recipe = small_recipe("{use = 'wfc', sample = ['#####', '..]..', '#####', '#####']}");
    std::set<std::string_view> ways;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Level level = outcome_of(recipe, seed).level;
        level.floor().for_each_cell([&](Point cell) {
            const std::string_view way =
                recipe.legend->tiles[static_cast<std::size_t>(level.tile_at(cell))].text("way");
            if (way.empty()) return;
            ways.insert(way);
            EXPECT_FALSE(level.floor().has(cell + (way == "up" || way == "down" ? Point{1, 0} : Point{0, 1})));
        });
    }
    EXPECT_EQ(ways.size(), 4U);
}

} // namespace
} // namespace karst::test
