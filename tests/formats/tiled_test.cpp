// What Tiled's maps say by thin shapes, flips, classes and properties.

#include "tests/formats/editor_maps.hpp"
#include "tests/support/recipes.hpp"

#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

std::string with_property(const std::string& name, const std::string& value) {
    return concat("<properties><property name=\"", name, "\" value=\"", value, "\"/></properties>");
}

class TiledMeaning : public EditorMaps {
protected:
    [[nodiscard]] std::string seen_by(const std::string& tables) const {
        return seen({.legend = recipe_of(tables + "\nstep = [{ use = 'invert' }]").legend});
    }

    [[nodiscard]] int regions(const std::string& options) const {
        const std::string json = run("karst check m.tmx --json - " + options + " | tr -d ' \\n'").out;
        return std::stoi(json.substr(json.find("\"min\":", json.find("\"regions\":{\"count\"")) + 6));
    }
};

TEST_F(TiledMeaning, AThinWallOrAnOpenLinePartsRegionsAndTakesNoCell) {
    for (const std::string shape :
         {R"(<object x="30" width="4" height="48"/>)", R"(<object x="32" width="0" height="48"/>)",
          R"(<object y="16"><polyline points="0,0 64,0"/></object>)",
          R"(<object><polyline points="0,0 48,48"/></object>)", R"(<object><polyline points="48,0 0,48"/></object>)",
          R"(<object x="32" y="16"><polyline points="32,0 0,0 0,32"/></object>)"}) {
        write_map(object_layer(shape));
        for (const std::string movement : {"4-way", "8-way", "8-way-no-cutting"})
            EXPECT_EQ(regions("--layer o --set movement=" + movement), 2) << shape << movement;
        EXPECT_THAT(run("karst check m.tmx --layer o --csv -").out, HasSubstr(",1.000000,")) << shape;
    }
    write_map(object_layer(R"(<object x="32"><polyline points="0,0 0,32"/></object>)"));
    EXPECT_EQ(regions("--layer o"), 1);
}

TEST_F(TiledMeaning, RandomFencesGiveTheRegionsAndTheVerdictOfAPlainSearch) {
    std::mt19937 random(7);
    for (int round = 0; round < 25; ++round) {
        std::array<int, 12> region{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
        std::string objects = R"(<object type="entrance" x="8" y="8"/><object type="exit" x="56" y="40"/>)";
        int count = 12;
        for (int cell = 0; cell < 12; ++cell)
            for (const Point step : {Point{1, 0}, Point{0, 1}}) {
                const Point next = Point{cell % 4, cell / 4} + step;
                if (next.x == 4 || next.y == 3) continue;
                if (random() % 5 < 2) {
                    objects += concat("<object x=\"", 16 * next.x, "\" y=\"", 16 * next.y, "\"><polyline points=\"0,0 ",
                                      16 * step.y, ',', 16 * step.x, "\"/></object>");
                } else if (const int from = region[cell], to = region[4 * next.y + next.x]; from != to) {
                    std::replace(region.begin(), region.end(), from, to);
                    --count;
                }
            }
        write_map(object_layer(objects));
        ASSERT_EQ(regions("--layer o"), count) << objects;
        const std::string row = run("karst check m.tmx --layer o --csv -").out;
        ASSERT_EQ(row.find("exit_unreachable") == std::string::npos, region[0] == region[11]) << objects;
    }
}

TEST_F(TiledMeaning, AThinCollisionShapeOfATileIsAFenceThatTheMapStepKeeps) {
    write_map(embedded(R"(<tile id="1"><objectgroup><object width="16" height="3"/></objectgroup></tile>)") +
              tile_layer("a", "1,1,1,1,2,2,2,2,1,1,1,1"));
    EXPECT_EQ(regions("--wall shapes"), 2);
    write("r.toml", "step = [{ use = 'map', file = 'm.tmx', wall = 'shapes' }]\ncheck.regions.max = 1");
    EXPECT_THAT(run("karst recipes r.toml > whole.toml; rm m.tmx; karst gen whole.toml").err, HasSubstr("regions"));
    EXPECT_EQ(run("karst gen whole.toml").status, 1);
}

TEST_F(TiledMeaning, ARecipesOwnFencesLengthenPlayAndRoutesAndTurnWithAStamp) {
    const std::string rail =
        "tile.rail = { symbol = '_', fence = 'down' }\nroute.out = { from = 'entrance', to = 'exit' }\n";
    const Recipe recipe = recipe_of(rail + "step = [{ use = 'map', rows = ['<_.', '#>.'] }]");
    const Outcome outcome = outcome_of(recipe);
    EXPECT_EQ(outcome.verdict.metrics[Metric::solution_length], 4);
    EXPECT_EQ(outcome.verdict.metrics[recipe.metric_named("out")], 4);
    const Level turned =
        outcome_of(recipe_of(rail + "step = [{ use = 'stamp', rows = ['_<>'], at = [0, 0], turn = 90 }]")).level;
    EXPECT_EQ(turned.legend()[turned.tile_at({0, 0})].text("fence"), "left");
    EXPECT_THAT(refusal_of("tile.rail.fence = 'north'\nstep = [{ use = 'invert' }]"), HasSubstr("up-left"));
}

TEST_F(TiledMeaning, ALedgeTurnsWithItsTile) {
    const std::string ledges =
        "tile.east = { symbol = 'E', way = 'right' }\ntile.west = { symbol = 'W', way = 'left' }\n"
        "tile.south = { symbol = 'S', way = 'down' }\ntile.north = { symbol = 'N', way = 'up' }";
    const std::string tiles = embedded(dungeon_tiles + R"(<tile id="3" type="east"/>)");
    std::string ids;
    for (std::uint32_t flips = 0; flips < 8; ++flips) ids += concat(flips << 29 | 4, ',');
    write_map(tiles + tile_layer("a", ids + "1,1,1,1"));
    EXPECT_EQ(seen_by(ledges), "ESEN/WSWN/....");
    write_map(tiles + tile_layer("a", all_floor) +
              object_layer(R"(<object gid="2147483652" y="16"/><object gid="4" x="16" rotation="90"/>
                              <object gid="2147483652" x="48" y="16" rotation="-90"/>)"));
    EXPECT_EQ(seen_by(ledges), "WSS./..../....");

    write_map(tiles + tile_layer("a", "2,2,2,2,1,2147483652,1,3,2,2,2,2") +
              object_layer(R"(<object type="entrance" x="8" y="24"/>)"));
    write("r.toml", "tile.east.way = 'right'\nstep = [{ use = 'map', file = 'm.tmx' }]");
    for (const char* command : {"check m.tmx --recipe r.toml", "gen r.toml"})
        EXPECT_THAT(run(concat("karst ", command, " 2>&1")).out, HasSubstr("exit")) << command;
    EXPECT_EQ(run("karst check m.tmx --recipe r.toml").status, 1);
    EXPECT_EQ(run("karst recipes r.toml > whole.toml; karst gen whole.toml").status, 1);
}

TEST_F(TiledMeaning, APropertySaysMoreThanAClassButTakesNoLockAway) {
    const std::string tables = "tile.door.symbol = '/'\nitem.key = { symbol = 'k', values = 'kind=iron' }\n"
                               "tile.lock = { symbol = '+', needs = 'key', values = 'locked=true' }\n"
                               "tile.ice = { symbol = '~', needs = 'key', values = 'frozen' }\n"
                               "tile.wood = { symbol = '=', values = 'made=wood' }\ntile.wall.values = 'collides'";
    const auto object = [&](const std::string& type, const std::string& properties) {
        write_map(embedded() + tile_layer("a", all_floor) +
                  object_layer(concat("<object type=\"", type, R"(" x="8" y="8">)", properties, "</object>")));
        const std::string rows = seen_by(tables);
        return rows.size() == 14 ? rows.substr(0, 1) : rows;
    };
    EXPECT_EQ(object("door", with_property("locked", "true")), "+");
    EXPECT_EQ(object("door", with_property("locked", "false")), "/");
    EXPECT_EQ(object("door", with_property("kind", "iron")), "/");
    EXPECT_EQ(object("door", with_property("collides", "true")), "/");
    EXPECT_EQ(object("lock", with_property("made", "wood")), "+");
    EXPECT_EQ(object("crate", with_property("collides", "true")), "#");
    EXPECT_EQ(object("sound", with_property("wood", "true")), ".");
    EXPECT_THAT(object("door", R"(<properties><property name="locked" value="true"/>
                                  <property name="frozen" value="true"/></properties>)"),
                HasSubstr("both \"ice\" and \"lock\""));
    write_map(embedded(dungeon_tiles + R"(<tile id="3" type="door">)" + with_property("locked", "true") + "</tile>") +
              tile_layer("a", "4,1,1,1,1,1,1,1,1,1,1,1"));
    EXPECT_EQ(seen_by(tables), "+.../..../....");
    write_map(embedded() + tile_layer("a", all_floor) +
              object_layer(R"(<object type="lock" x="30" width="4" height="48"/>)"));
    EXPECT_EQ(seen_by(tables), "..+./..+./..+.");
}

TEST_F(TiledMeaning, NoWallVanishesForLyingInAnObjectLayer) {
    const std::string ground = embedded() + tile_layer("a", all_floor);
    write_map(ground +
              object_layer(R"(<object type="wall" width="32" height="16"/><object type="post" x="50" y="2"/>)"));
    EXPECT_EQ(seen(), "##../..../....");
    EXPECT_EQ(seen({.layer = "a", .wall = "post"}), "...#/..../....");
    write_map(ground + object_layer(R"(<object width="16" height="16"/>)", R"(name="Collision")"));
    EXPECT_THAT(seen(), HasSubstr("layer \"Collision\" has objects that could be wall"));
    write_map(tile_layer("Collision", "0,0,0,0,0,0,0,0,0,0,0,1") +
              object_layer(R"(<object width="16" height="16"/>)", R"(name="Collision")"));
    EXPECT_EQ(seen({.layer = "Collision", .floor = "0"}), "#.../..../...#");
}

TEST_F(TiledMeaning, MembersOfClassesAreReadWithTheDefaultsOfTheProject) {
    write_map(embedded(R"(<tile id="1"><properties><property name="body" type="class" propertytype="Body"><properties>
                          <property name="solid" type="bool" value="true"/></properties></property></properties></tile>
                          <tile id="2" type="Rock"/><tile id="3" type="Rock">)" +
                       with_property("body.solid", "false") + "</tile>") +
              tile_layer("a", "2,3,4,1,1,1,1,1,1,1,1,1") + object_layer(R"(<object type="Rock" x="8" y="40"/>)"));
    EXPECT_EQ(seen({.wall = "body.solid"}), "#.../..../....");
    output_of("mkdir maps; mv m.tmx maps");
    write("game.tiled-project", R"({"propertyTypes": [
        {"name": "Body", "members": [{"name": "solid", "type": "bool", "value": true}]},
        {"name": "Rock", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]}]})");
    EXPECT_EQ(seen({.wall = "body.solid"}, "maps/m.tmx"), "##../..../#...");
    write("m.tmj", R"({"tilesets": [{"tiles": [{"id": 1, "properties": [{"name": "Body", "value": {"Hard": true}}]}]}],
                       "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]})");
    EXPECT_EQ(seen({.wall = "body.hard"}, "m.tmj"), ".#");
}

TEST_F(TiledMeaning, TilesDrawnAtTheSizeOfTheGridHaveShapesOfThatSize) {
    write_map(R"(<tileset firstgid="1" tilewidth="32" tileheight="32" tilerendersize="grid"><tile id="1"><objectgroup>
                 <object width="32" height="32"/></objectgroup></tile></tileset>)" +
                  tile_layer("a", "1,1,1,1,1,2,1,1,1,1,1,1"),
              R"(tilewidth="16" orientation="oblique" skewx="4")");
    EXPECT_EQ(seen({.wall = "shapes"}), "..../.#../....");
}

TEST_F(TiledMeaning, ATilesetInAFolderOfMapsIsNoMap) {
    output_of("mkdir maps");
    write(
        "maps/a.json",
        R"({"tilesets": [{"source": "t.json"}], "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 1, 2]}]})");
    write("maps/t.json",
          R"({"type": "tileset", "tilewidth": 8, "tiles": [{"id": 0, "type": "floor"}, {"id": 1, "type": "wall"}]})");
    EXPECT_THAT(output_of("karst check maps"), HasSubstr("1 level of 3x1 in 1 file"));
    EXPECT_EQ(run("karst check maps/t.json").status, 2);
}

} // namespace
} // namespace karst::test
