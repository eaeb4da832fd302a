// Maps of Tiled and LDtk.

#include "tests/formats/editor_maps.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST_F(EditorMaps, AnObjectIsInTheCellUnderItsCentre) {
    EXPECT_EQ(with_objects(R"(<object gid="3" x="32" y="32" width="16" height="16"/>)"), "..../..>./....");
    EXPECT_EQ(with_objects(R"(<object gid="2147483651" x="32" y="32"/>)"), "..../..>./....");
    EXPECT_EQ(with_objects(R"(<object type="exit" x="48" y="32" width="16" height="16" rotation="90"/>)"),
              "..../..../..>.");
    EXPECT_EQ(with_objects(R"(<object type="exit" x="48" y="0"><polygon points="0,0 -16,0 -16,16"/></object>)"),
              "..>./..../....");
    EXPECT_EQ(
        with_objects(R"(<object gid="3" x="0" y="16"/>)", embedded(dungeon_tiles + R"(<tileoffset x="16" y="32"/>)")),
        "..../..../.>..");
    for (const auto& [alignment, rows] : {std::pair{"topleft", "..../..../...>"},
                                          {"bottomright", ".>../..../...."},
                                          {"center", "..../..>./...."},
                                          {"top", "..../..../..>."},
                                          {"right", "..../.>../...."}})
        EXPECT_EQ(with_objects(R"(<object gid="3" x="40" y="24" width="32" height="32"/>)",
                               embedded(dungeon_tiles, concat("objectalignment=\"", alignment, '"'))),
                  rows)
            << alignment;
}

TEST_F(EditorMaps, OffsetsCountFromTheLayerWithTheWalls) {
    const std::string exit = R"(<object type="exit" x="20" y="20"/>)";
    write_map(embedded() + tile_layer("a", all_floor, R"(offsetx="16")") + object_layer(exit, R"(offsetx="16")"));
    EXPECT_EQ(seen(), "..../.>../....");
    write_map(embedded() + R"(<group offsety="16">)" + tile_layer("a", all_floor) + "</group>" + object_layer(exit));
    EXPECT_EQ(seen(), ".>../..../....");
}

TEST_F(EditorMaps, IsometricMapsHaveUprightTilesAndOffsetsOnTheScreen) {
    const std::string ground = embedded() + tile_layer("a", all_floor);
    const std::string isometric = R"(orientation="isometric" tilewidth="32")";
    write_map(ground + object_layer(R"(<object gid="3" x="48" y="48" width="32" height="16"/>)"), isometric);
    EXPECT_EQ(seen(), "..../..../..>.");
    write_map(ground + object_layer(R"(<object type="exit" x="8" y="24"/>)", R"(offsetx="32")"), isometric);
    EXPECT_EQ(seen(), ".>../..../....");
    write_map(ground + object_layer(R"(<object x="16" y="0" width="32" height="16"/>)"), isometric);
    EXPECT_EQ(seen({.layer = "o"}), ".##./..../....");
}

TEST_F(EditorMaps, TilesetsAndTemplatesAreFoundBesideTheFileThatNamesThem) {
    output_of("mkdir art");
    write("art/t.tsx", "\xEF\xBB\xBF<tileset tilewidth=\"16\" tileheight=\"16\">\r\n" + dungeon_tiles + "</tileset>");
    write("art/t.tsj", R"({"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "class": "wall"}]})");
    write("art/exit.tx", R"(<template><tileset firstgid="7" source="t.tsx"/><object gid="9"/></template>)");
    write("art/in.tj", R"({"object": {"type": "entrance", "width": 48, "height": 16}})");
    write_map(R"(<tileset firstgid="1" source="art/t.tsx"/><tileset firstgid="4" source="art\t.tsj"/>)" +
              tile_layer("a", "1,1,1,1,2,4,1,1,1,1,1,1") +
              object_layer(R"(<object template="art/exit.tx" x="48" y="48"/><object template="art/in.tj" x="0" y="0"/>
                              <object template="art/in.tj" x="0" y="32" width="16"/>)"));
    EXPECT_EQ(seen(), ".<../##../<..>");
}

TEST_F(EditorMaps, AMissingFileIsAnErrorOnlyIfItIsNeeded) {
    const std::string tilesets = embedded() + R"(<tileset firstgid="4" source="gone.tsx"/>)";
    write_map(tilesets + tile_layer("a", all_floor) + object_layer(R"(<object template="gone.tx"/>)"));
    EXPECT_EQ(seen(), "..../..../....");
    EXPECT_THAT(run("karst check m.tmx").err, HasSubstr("passed over tilesets or templates"));
    EXPECT_THAT(seen({.layer = "o"}), HasSubstr("a template is needed: cannot read"));
    write_map(tilesets + tile_layer("a", "3,1,1,1,1,1,1,1,1,1,1,1") + object_layer(R"(<object template="gone.tx"/>)"));
    EXPECT_THAT(seen(), HasSubstr("lacks an entrance, which may be"));
    write_map(tilesets + tile_layer("a", "4,1,1,1,1,1,1,1,1,1,1,1"));
    EXPECT_EQ(seen({.wall = "4"}), "#.../..../....");
    for (const char* wall : {"", "wall", "shapes"}) EXPECT_THAT(seen({.wall = wall}), HasSubstr("gone.tsx")) << wall;
    output_of("mkfifo gone.tsx");
    EXPECT_THAT(seen(), HasSubstr("no plain file"));
    output_of("rm gone.tsx; echo '<tileset' > gone.tsx");
    EXPECT_THAT(seen(), HasSubstr("gone.tsx: not valid XML"));
}

TEST_F(EditorMaps, NoOutputReplacesAFileThatAMapRefersTo) {
    copy_samples();
    write("good.txt", "#..");
    write("art.png", "pixels");
    write("r.toml", "step = [{ use = 'map', file = 'keep.tmx', wall = 'shapes' }]");
    for (const std::string name : {"keep.tsx", "exit.tx", "art.png", "Tower.ldtkl"}) {
        const std::string before = read(name);
        expect_refusal("karst check good.txt keep.tmx keep.ldtk --csv " + name, "would overwrite the input");
        EXPECT_EQ(read(name), before);
    }
    expect_refusal("karst gen r.toml -o art.png", "would overwrite the input");
}

TEST_F(EditorMaps, AStampMayBeDrawnInTiled) {
    write_map(embedded(R"(<tile id="0" type="floor"/><tile id="1" type="wall"/><tile id="2" type="unchanged"/>)"
                       R"(<tile id="3" type="water"/>)") +
              tile_layer("a", "3,2,2,2,2,1,4,2,2,1,2,3") +
              object_layer(R"(<object type="coin" x="16" y="16" width="16" height="16"/>)"));
    write("r.toml", "width = 5\nheight = 3\ntile.water = { symbol = '~', walk = false }\nitem.coin.symbol = '$'\n"
                    "step = [{ use = 'invert' }, { use = 'stamp', file = 'm.tmx', at = [1, 0] }]");
    EXPECT_EQ(output_of("karst gen r.toml"), "..###\n.#$~#\n.#.#.\n");
    EXPECT_EQ(output_of("karst recipes r.toml > whole.toml; rm m.tmx; karst gen whole.toml"), "..###\n.#$~#\n.#.#.\n");
}

TEST_F(EditorMaps, LayersLieOneOverTheOther) {
    write_map(embedded(dungeon_tiles + R"(<tile id="3" type="rubble"/>)") +
              tile_layer("ground", "2,2,1,1,1,1,1,1,1,1,1,1") + R"(<group name="top">)" +
              tile_layer("a, b", "1,4,2,0,0,0,0,0,0,0,0,3") +
              object_layer(R"(<object x="0" y="32" width="24" height="16"/>)") + "</group>");
    EXPECT_EQ(seen(), "#%#./..../...>");
    EXPECT_EQ(seen({.layer = "O, ground"}), "##../..../#...");
    EXPECT_EQ(seen({.layer = "top"}), ".%#./..../#..>");
    EXPECT_EQ(seen({.layer = "a, b", .floor = "0"}), "###./..../...>");
    EXPECT_THAT(seen({.layer = "ground,roof"}), HasSubstr("there is no layer \"roof\""));
    EXPECT_THAT(output_of("karst check m.tmx --layer o --layer ground --csv -"), HasSubstr("0.750000"));
}

TEST_F(EditorMaps, OptionsPickAmongShapes) {
    write_map(
        object_layer(R"(<object type="rock" width="16" height="16"/><object type="music" x="16" width="16" height="16"/>
        <object x="32" width="16" height="16"/><object type="exit" x="48" width="16" height="16"/>
        <object y="32" width="64" height="16"><text/></object>)"));
    EXPECT_EQ(seen({.layer = "o"}), "###>/..../....");
    EXPECT_EQ(seen({.layer = "o", .wall = "rock"}), "#..>/..../....");
    EXPECT_EQ(seen({.layer = "o", .floor = "music"}), "#.#>/..../....");
}

TEST_F(EditorMaps, ShapesCoverTheCellsWhoseCentresLieInThem) {
    std::mt19937 random(5);
    for (int round = 0; round < 300; ++round) {
        const auto draw = [&](int below) { return static_cast<int>(random() % below); };
        const int x = draw(240) - 40, y = draw(200) - 40, width = 1 + draw(150), height = 1 + draw(150),
                  turn = draw(360);
        const std::array<std::string, 3> forms{"", "<ellipse/>",
                                               concat("<polygon points=\"0,0 ", width, ",0 0,", height, "\"/>")};
        write("m.tmx",
              concat(R"(<map width="20" height="12" tilewidth="8" tileheight="10"><objectgroup name="o"><object x=")",
                     x, "\" y=\"", y, "\" width=\"", width, "\" height=\"", height, "\" rotation=\"", turn, "\">",
                     forms[round % 3], "</object></objectgroup></map>"));
        const Level level = read_map_file(path("m.tmx"), {.layer = "o"});
        const double angle = turn * std::numbers::pi / 180;
        for (int cell = 0; cell < 20 * 12; ++cell) {
            const Point at{cell % 20, cell / 20};
            const double dx = 8 * at.x + 4 - x, dy = 10 * at.y + 5 - y;
            const double u = (dx * std::cos(angle) + dy * std::sin(angle)) / width;
            const double v = (dy * std::cos(angle) - dx * std::sin(angle)) / height;
            const std::array depths{std::min({u, v, 1 - u, 1 - v}), 0.5 - std::hypot(u - 0.5, v - 0.5),
                                    std::min({u, v, 1 - u - v})};
            if (std::abs(depths[round % 3]) < 1e-3) continue;
            ASSERT_EQ(level.floor().at(at), depths[round % 3] < 0) << read("m.tmx") << at.x << ',' << at.y;
        }
    }
}

TEST_F(EditorMaps, TilesMeanWallByPropertiesOrCollisionShapes) {
    const std::string tiles =
        R"(<tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
        <tile id="2"><properties><property name="collides" type="bool" value="false"/><property name="kind" value="Lava"/>
        </properties><objectgroup><object width="4" height="4"/></objectgroup></tile>
        <tile id="3"><image width="32" height="32"/><objectgroup><object x="16" width="16" height="16"/></objectgroup></tile>)";
    write_map(embedded(tiles) + tile_layer("a", "2,3,1,1,1,1,1,1,1,1,1,1") +
              tile_layer("b", "0,0,0,0,0,0,0,0,4,0,1073741828,0"));
    EXPECT_EQ(seen({.wall = "collides"}), "#.../..../....");
    EXPECT_EQ(seen({.wall = "kind=lava"}), ".#../..../....");
    EXPECT_EQ(seen({.wall = "shapes"}), "..../.#../...#");
    EXPECT_EQ(seen({.wall = "shapes,collides,3"}), "##../.#../...#");
    write("r.toml", "tile.wall.values = ['shapes', 'collides']\ntile.lava = { values = 'kind=lava', walk = false }\n"
                    "step = [{ use = 'map', file = 'm.tmx' }]");
    EXPECT_EQ(output_of("karst gen r.toml"), "#l..\n.#..\n...#\n");
}

TEST_F(EditorMaps, TheSuggestedCommandWorks) {
    const std::string ground = tile_layer("ground", all_floor);
    const std::string one_wall = "0,0,0,0,0,2,0,0,0,0,0,0";
    for (const auto& [parts, options] : std::vector<std::pair<std::string, std::string>>{
             {ground + object_layer(R"(<object width="16" height="16"/>)", R"(name="Collisions")"),
              "--layer Collisions"},
             {ground + tile_layer("it's $(walls)", one_wall), R"(--layer 'it'\''s $(walls)' --floor 0)"},
             {embedded(R"(<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>)") + ground +
                  tile_layer("b", one_wall),
              "--wall shapes"},
             {embedded(R"(<tile id="1"><properties><property name="solid" value="true"/></properties></tile>)") +
                  tile_layer("b", one_wall),
              "--wall solid"},
             {R"(<tileset firstgid="1" source="gone.tsx"/>)" + ground + tile_layer("Collision", one_wall),
              "--layer Collision --floor 0"},
             {embedded(R"(<tile id="2"><objectgroup><object width="16" height="16"/></objectgroup></tile>)") +
                  tile_layer("Platforms", one_wall) + tile_layer("Coins", "3,0,0,0,0,0,0,0,0,0,0,0"),
              "--layer Platforms --floor 0"}}) {
        write_map(parts);
        expect_refusal("karst check m.tmx", "; try: karst check m.tmx " + options + '\n');
        EXPECT_THAT(output_of("karst check m.tmx --csv - " + options), HasSubstr("0.916667")) << options;
    }
    write_map(tile_layer("a", "1,1,1,1,1,2,1,1,1,1,1,1"));
    expect_refusal("karst check < m.tmx", "; try: karst check - --wall IDS\n");
    write_map(ground + tile_layer("b", one_wall) + tile_layer("c", one_wall));
    expect_refusal("karst check m.tmx", "; try: karst check m.tmx --layer NAME --floor 0\n");
}

TEST_F(EditorMaps, ManyLargeShapesAreRefused) {
    std::string shapes;
    for (int i = 0; i < 400; ++i) shapes += R"(<object width="2048" height="2048"/>)";
    write("m.tmx",
          R"(<map width="2048" height="2048" tilewidth="1" tileheight="1">)" + object_layer(shapes) + "</map>");
    EXPECT_THAT(seen({.layer = "o"}), HasSubstr("cover too much"));
    EXPECT_THAT(with_objects(R"(<object type="exit" x="1e300"/>)"), HasSubstr("far outside"));
}

TEST_F(EditorMaps, LdtkLevelsAreEmbeddedOrInFilesOfTheirOwn) {
    copy_samples();
    EXPECT_EQ(seen({.level = "tower"}, "keep.ldtk"), "##/.>");
    EXPECT_EQ(seen({}, "Tower.ldtkl"), "##/.>");
    EXPECT_THAT(
        seen({.level = "Cellar"}, "keep.ldtk"),
        HasSubstr(
            "keep.ldtk:9: level \"Cellar\": layer \"Ground\" has tiles that could be wall or floor: 2 \"water\""));
    EXPECT_EQ(seen({.wall = "walls,water", .level = "Cellar"}, "keep.ldtk"), "####/...>/##I#");
    EXPECT_THAT(seen({.level = "Attic"}, "keep.ldtk"), HasSubstr("the project has \"Cellar\", \"Tower\""));
    output_of("rm Tower.ldtkl");
    const Finished finished = run("karst check keep.ldtk --wall 1,2");
    EXPECT_THAT(finished.err, HasSubstr("level \"Tower\": cannot read Tower.ldtkl"));
    EXPECT_THAT(finished.out, HasSubstr("1 level of 4x3"));
}

TEST_F(EditorMaps, LdtkEntitiesAndValuesAreKnownByTheRecipe) {
    copy_samples();
    const std::string game = "tile.entrance.values = 'Player'\ntile.water = { symbol = '~', walk = false }\n"
                             "tile.door = { symbol = '+', needs = 'key' }\nitem.key.values = 'kind=IronKey'\n";
    write("r.toml", game + "step = [{ use = 'map', file = 'keep.ldtk', level = 'Cellar' }]");
    EXPECT_EQ(run("karst gen r.toml").out, "####\n<+.>\n#~k#\n");
    write("game.toml", game + "require_stairs = false");
    const Finished finished = run("karst check keep.ldtk --recipe game.toml --html page.html");
    EXPECT_THAT(finished.out, HasSubstr("Rejected: keep.ldtk:Cellar\n"));
    EXPECT_THAT(read("page.html"), HasSubstr("--level=Cellar"));
    EXPECT_THAT(run("karst check --recipe game.toml < keep.ldtk").err, Not(HasSubstr("stdin")));
}

TEST_F(EditorMaps, LdtkLayersMayHaveDifferentGrids) {
    write("p.ldtk", R"({"worlds": [{"levels": [{"identifier": "A", "layerInstances": [
        {"__identifier": "Fine", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 2, "intGridCsv": [0,0,0,0,0,0,0,1]},
        {"__identifier": "Coarse", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [1,0]}]}]}]})");
    EXPECT_EQ(seen({}, "p.ldtk"), "##../##.#");
    EXPECT_EQ(seen({.layer = "coarse"}, "p.ldtk"), "#.");
}

} // namespace
} // namespace karst::test
