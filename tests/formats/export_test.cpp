#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "engine/formats/read/png_file.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/formats/write/terrain_art.hpp"
#include "engine/level/rows.hpp"
#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string awkward_name = "<b>\"gold\" & 'é'</b>";

class Export : public InFolder {
protected:
    Export() {
        level_.rooms = {{1, 0, 2, 1}, {0, 2, 4, 1}};
        level_.edit_legend().items = {{{awkward_name, "g", colours::items[0]}, true},
                                      {{"exit", "e", colours::items[1]}, false}};
        level_.items = {{0, {2, 0}}, {1, {0, 2}}};
    }

    void save(const std::string& name, int scale = 0) const {
        write_level({level_, 7, 2}, choose_level_format("", name), path(name), scale);
    }

    void expect_whole_level(const std::string& name) const {
        const Level level = read_map_file(path(name), {});
        EXPECT_EQ(marked_rows(level), marked_rows(level_)) << name;
        EXPECT_EQ(level_hash(level), level_hash(level_)) << name;
        EXPECT_EQ(level.rooms, level_.rooms) << name;
        ASSERT_EQ(level.legend().items.size(), 2) << name;
        EXPECT_EQ(level.legend().items[0].name, awkward_name) << name;
        EXPECT_TRUE(level.legend().items[0].blocks && !level.legend().items[1].blocks) << name;
    }

    Level level_ = level_from_rows({"#<.#.", "#.#%#", "...>#"});
};

TEST_F(Export, CsvHasOneForWall) {
    save("m.csv");
    EXPECT_EQ(read("m.csv"), "1,0,0,1,0\n1,0,1,1,1\n0,0,0,0,1\n");
}

TEST_F(Export, ReadsBackWithoutOptions) {
    for (const char* name : {"m.json", "m.tmx", "m.tmj"}) {
        save(name);
        expect_whole_level(name);
    }
    save("m.txt");
    EXPECT_EQ(marked_rows(read_map_file(path("m.txt"), {})), marked_rows(level_));
    for (const int scale : {0, 1, 2, 7, 256}) {
        save("m.png", scale);
        expect_whole_level("m.png");
        std::string damaged = read("m.png");
        ++damaged[damaged.find("krST") + 20];
        write("m.png", damaged);
        EXPECT_THAT(marked_rows(read_map_file(path("m.png"), {})), ElementsAre("#<i#.", "#.#%#", "t..>#")) << scale;
    }
}

TEST_F(Export, ATableDoesNotDependOnUnusedTablesOfTheRecipe) {
    const std::string plain = output_of("karst gen roguelike --format csv");
    EXPECT_EQ(plain.find_first_not_of("01,\n"), std::string::npos);
    for (const std::string table : {"tile.lava.walk=false", "item.ring.blocks=true", "tile.rubble.values=9"})
        EXPECT_EQ(output_of("karst gen roguelike --format csv --set " + table), plain) << table;
    write("r.toml", "item.ring.symbol = 'r'\nstep = [{ use = 'map', rows = ['<r>#'] }]");
    EXPECT_EQ(output_of("karst gen r.toml --format csv"), "entrance,ring,exit,1\n");
}

TEST_F(Export, APictureWithoutItsNoteIsNotGuessedAt) {
    write("m.png", level_picture(level_, 1).png());
    expect_refusal("karst check m.png", "row 1, column 1: \"#23202b\" could be wall or floor");
}

TEST_F(Export, WritesTheTilesetOnceAndKeepsARepaintedOne) {
    output_of("mkdir out; karst gen cave -o out/a.tmx; karst gen cave --format tmj");
    EXPECT_THAT(files(), ElementsAre("out"));
    EXPECT_EQ(output_of("ls out"), "a.tmx\nkarst-tiles.png\n");
    write("out/karst-tiles.png", "repainted");
    output_of("karst gen cave -o out/b.TMJ");
    EXPECT_EQ(read("out/karst-tiles.png"), "repainted");
    EXPECT_THAT(output_of("karst check out"), HasSubstr("2 levels of 80x45 in 2 files"));
    expect_refusal("karst gen cave -o nowhere/a.tmx", "cannot write nowhere/a.tmx");
}

/// Exports in a tileset whose tiles show their own terrains: each is 3x3 squares, black for wall and white for floor.
class Art : public Export {
protected:
    /// Has a tile for each pattern that `keeps` admits, as a bit for each wall, clockwise from the top.
    template <class Keeps> void write_tileset(const std::string& type, const std::string& more, Keeps keeps) const {
        constexpr std::array<Point, 8> places{{{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}}};
        const unsigned used = type == "corner" ? 0xaa : type == "edge" ? 0x55 : 0xff;
        Image image(256 * 6, 6, 0xffffff);
        std::string tiles;
        for (unsigned walls = 0; walls < 256; ++walls) {
            if ((walls & ~used) != 0 || !keeps(walls)) continue;
            std::string pattern;
            for (int i = 0; i < 8; ++i) {
                const unsigned is_wall = walls >> i & 1;
                pattern += concat(i > 0 ? "," : "", (used >> i & 1) * (1 + is_wall));
                if (is_wall != 0) image.fill({6 * static_cast<int>(walls) + 2 * places[i].x, 2 * places[i].y, 2, 2}, 0);
            }
            tiles += concat("<wangtile tileid=\"", walls, "\" wangid=\"", pattern, "\"/>");
        }
        output_of("mkdir -p art maps");
        write("art/t.png", image.png());
        write("art/t.tsx",
              concat(R"(<tileset name="t" tilewidth="6" tileheight="6" tilecount="256" columns="256">)", more,
                     R"(<image source="t.png" width="1536" height="6"/><wangsets><wangset name="Cave" type=")", type,
                     R"("><wangcolor name="Floor"/><wangcolor name="Rock"/>)", tiles,
                     "</wangset></wangsets></tileset>"));
    }

    void write_tileset(const std::string& type) const {
        write_tileset(type, "", [](unsigned /*walls*/) { return true; });
    }

    /// Needs its tiles turned and flipped for the other ten patterns.
    void write_small_tileset() const {
        write_tileset("corner", R"(<transformations hflip="1" rotate="1"/>)", [](unsigned walls) {
            return walls == 0 || walls == 0x02 || walls == 0x0a || walls == 0x22 || walls == 0x2a || walls == 0xaa;
        });
    }

    [[nodiscard]] TerrainArt art() const {
        return TerrainArtist({path("art/t.tsx"), "", "wall=rock"}, level_.legend()).paint(level_, 1);
    }

    const std::string command_ = "karst gen roguelike --tileset art/t.tsx --wangset cave --terrains wall=Rock -o ";
};

TEST_F(Art, EditedArtIsNotJudgedByTheHiddenTerrain) {
    write_tileset("edge");
    output_of(command_ + "m.tmx && karst check m.tmx");
    output_of("sed -i '0,/^[0-9]*,/s//0,/' m.tmx");
    expect_refusal("karst check m.tmx", "has been edited");
    output_of("karst check m.tmx --layer terrain");
}

TEST_F(Art, TilesFollowTheTerrainRules) {
    level_ = level_from_rows({"##.", "##%", "#.#"});
    write_tileset("corner");
    EXPECT_EQ(art().tiles.size(), 16);
    EXPECT_EQ(art().tiles[4 * 1 + 2] - 1, 0xa8); // wall at all corners but the top right
    EXPECT_TRUE(art().details.at({2, 1}) && !art().details.at({1, 1}));
    write_tileset("edge");
    EXPECT_EQ(art().tiles[4] - 1, 0x45); // at the top, right and left
    EXPECT_EQ(art().tiles[2] - 1, 0);
    write_tileset("mixed");
    EXPECT_EQ(art().tiles[4] - 1, 0xc5); // and at the top left corner
    EXPECT_EQ(art().misfits, 0);
}

TEST_F(Art, ReadsBackWholeAndSaysWhereNoTileFits) {
    const std::string hash = output_of("karst gen roguelike --format json | grep hash");
    for (const std::string type : {"corner", "edge", "mixed"})
        for (const std::string name : {"maps/m.tmx", "maps/m.tmj"}) {
            write_tileset(type);
            EXPECT_THAT(run(command_ + name).err, StartsWith("seed 1"));
            EXPECT_THAT(read(name), HasSubstr("\"../art/t.tsx\""));
            EXPECT_THAT(hash, HasSubstr(hash_text(level_hash(read_map_file(path(name), {}))))) << type << name;
        }
    write_small_tileset();
    EXPECT_THAT(run(command_ + "m.tmx").err, StartsWith("seed 1"));
    EXPECT_EQ(output_of("karst gen roguelike --tileset art/t.tsx --format tmx"), read("m.tmx"));
    write_tileset("corner", "", [](unsigned walls) { return walls != 0x0a; });
    EXPECT_THAT(run(command_ + "m.tmx").err, HasSubstr("no tile that fits"));
}

TEST_F(Art, RefusesWhatItCannotUse) {
    write_tileset("corner");
    expect_refusal(command_ + "m.png", "is for a Tiled map");
    expect_refusal(command_ + "art/t.tsx --format tmx", "would overwrite the input");
    expect_refusal("karst gen cave -o m.tmx --wangset a", "needs --tileset");
    expect_refusal("karst gen cave -o m.tmx --tileset gone.tsx", "cannot read gone.tsx");
    expect_refusal("karst gen cave -o m.tmx --tileset art/t.tsx --wangset Sea", "art/t.tsx has \"Cave\"");
    expect_refusal("karst gen cave -o m.tmx --tileset art/t.tsx --terrains wall=Ice", "has \"Floor\", \"Rock\"");
    EXPECT_THAT(files(), ElementsAre("art", "maps"));
}

/// Tiled exits with 0 on most faults, so these compare what it shows and saves.
class InTiled : public Art {
protected:
    void SetUp() override {
        if (run("command -v tiled tmxrasterizer").status != 0)
            GTEST_SKIP() << "Tiled is not installed; `.ci/run test` installs it";
    }

    void headless(const std::string& command) const {
        output_of("HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen " + command);
    }
};

TEST_F(InTiled, ShowsTheSameCells) {
    for (const std::string name : {"m.tmx", "m.tmj"}) {
        save(name);
        headless("tiled --export-map csv " + name + " cells.csv");
        EXPECT_EQ(read("cells.csv"), "1,0,0,1,0\n1,0,1,2,1\n0,0,0,0,1\n") << name;
        headless("tmxrasterizer --tilesize 1 --no-smoothing --hide-layer objects " + name + " shown.png");
        const MapOptions colours{.wall = "#23202b,#8a6a48", .floor = "#e6dcc3"};
        EXPECT_EQ(read_map_file(path("shown.png"), colours).floor(), level_.floor()) << name;
        output_of("rm cells.csv shown.png");
    }
}

TEST_F(InTiled, DrawsTheArtWhereTheWallsAre) {
    write_small_tileset();
    for (const std::string name : {"maps/m.tmx", "maps/m.tmj"}) {
        output_of(command_ + name);
        headless("tmxrasterizer --no-smoothing --show-layer art " + name + " shown.png");
        const PngPixels pixels(read("shown.png"));
        const Level level = read_map_file(path(name), {});
        for (int y = 0; y < level.height(); ++y)
            for (int x = 0; x < level.width(); ++x)
                for (const auto [dx, dy] : {Point{5, 5}, {6, 5}, {5, 6}, {6, 6}}) // four tiles meet in a cell's centre
                    ASSERT_EQ(pixels.at(6 * x + dx, 6 * y + dy) != 0, level.floor().at({x, y})) << x << ',' << y;
    }
}

TEST_F(InTiled, MeansTheSameByItsJson) {
    output_of("cp " + source_path("tests/data/editors") + "/* .");
    write("art.png", Image(48, 16, 0).png());
    headless("tiled --export-map json keep.tmx linked.tmj");
    headless("tiled --export-map json --embed-tilesets --detach-templates keep.tmx whole.tmj");
    for (const char* name : {"keep.tmx", "linked.tmj", "whole.tmj"})
        EXPECT_THAT(marked_rows(read_map_file(path(name), {.layer = "ground,walls", .wall = "shapes"})),
                    ElementsAre("####", "<..>", "##.#"))
            << name;
}

TEST_F(InTiled, StillSaysWhatIsWallAfterSavingAgain) {
    for (const std::string name : {"m.tmx", "m.tmj"}) {
        save(name);
        headless("tiled --export-map tmx " + name + " again.tmx");
        headless("tiled --export-map json " + name + " again.tmj");
        expect_whole_level("again.tmx");
        expect_whole_level("again.tmj");
        output_of("rm again.*");
    }
}

} // namespace
} // namespace karst::test
