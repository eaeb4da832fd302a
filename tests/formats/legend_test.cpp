// A recipe's own tiles and items, in every format.

#include "engine/core/text.hpp"
#include "engine/formats/draw/explained_picture.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "engine/formats/read/png_file.hpp"
#include "engine/formats/write/level_csv.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/level/rows.hpp"
#include "engine/play/legend_tables.hpp"
#include "tests/support/program.hpp"

#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

const std::string game = R"(
tile.water = { symbol = "≈~", walk = false, values = [7, "20..29", "#0000ff"] }
tile.gate = { symbol = "D", needs = "key", spends = true, values = 25 }
tile.ledge = { symbol = "[", way = "right", colour = "#123456" }
item.key = { symbol = "k", values = [5, "#ffff00"] }
item.boulder = { symbol = "O", blocks = true }
)";

std::shared_ptr<const Legend> legend_of(const std::string& toml) {
    const Setting source = parse_toml(toml, "r.toml");
    return std::make_shared<Legend>(read_legend(source.find("tile"), source.find("item")));
}

class OwnLegend : public InFolder {
protected:
    [[nodiscard]] std::string rows_of(const std::string& bytes, MapOptions options = {},
                                      const std::string& toml = game) const {
        write("map", bytes);
        options.legend = legend_of(toml);
        std::string text;
        for (const std::string& row : marked_rows(read_map_file(path("map"), options)))
            text += (text.empty() ? "" : "/") + row;
        return text;
    }

    void write_recipe(const std::string& rows) const {
        write("rules.toml", game);
        write("r.toml", concat(game, "[[step]]\nuse = 'map'\nrows = ", rows, '\n'));
    }

    [[nodiscard]] int count_pixels(const std::string& name, Colour colour, Rect area) const {
        const PngPixels pixels(read(name));
        int count = 0;
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) count += pixels.at(x, y) == colour ? 1 : 0;
        return count;
    }
};

TEST_F(OwnLegend, RandomLevelsReadBackWholeFromEveryFormat) {
    std::mt19937 random(3);
    for (const std::string& toml :
         {game, game + "tile.wall = { symbol = '.', values = 0 }\ntile.floor = { symbol = ' ,', colour = '#000000' }\n"
                       "tile.exit.symbol = '1'"}) {
        const auto legend = legend_of(toml);
        const std::vector<Mark> marks = legend->marks();
        Level level;
        level.set_legend(legend);
        for (int round = 0; round < 8; ++round) {
            level.reset(2 + static_cast<int>(random() % 70), 1 + static_cast<int>(random() % 5));
            for (int y = 0; y < level.height(); ++y)
                for (int x = 0; x < level.width(); ++x) level.draw({x, y}, marks[random() % marks.size()]);
            for (const std::string name : {"m.txt", "m.csv", "m.json", "m.png", "m.tmx", "m.tmj"}) {
                write_level({level}, choose_level_format("", name), path(name), 1 + round);
                const Level back = read_map_file(path(name), {.legend = legend});
                EXPECT_EQ(back.floor(), level.floor()) << name;
                if (name == "m.csv" && !table_names_all({level})) continue; // it is only 0 and 1
                EXPECT_EQ(level_hash(back), level_hash(level)) << name;
                if (name == "m.txt" || name == "m.csv") continue;
                const Level alone = read_map_file(path(name), {});
                EXPECT_EQ(level_hash(alone), level_hash(level)) << name;
                EXPECT_EQ(alone.legend().tiles, legend->tiles) << name;
                EXPECT_EQ(marked_rows(alone), marked_rows(level)) << name;
            }
        }
    }
}

TEST_F(OwnLegend, SymbolsValuesAndNamesAreRead) {
    EXPECT_EQ(rows_of("[k~D\n≈O<>"), "[k≈D/≈O<>");
    EXPECT_EQ(rows_of("7510\n0<>0"), "≈k#./.<>.");
    EXPECT_EQ(rows_of("1,entrance,Gate,0\n7,21,25,5\nk,~,wall,>"), "#<D./≈≈Dk/k≈#>");
    EXPECT_EQ(rows_of(R"([[1, 7, 25], ["key", "<", 0]])"), "#≈D/k<.");
    EXPECT_EQ(rows_of("type octile\nheight 1\nwidth 6\nmap\n@GO~kT"), "#.O≈k#");
    EXPECT_EQ(rows_of("-|#\n...", {}, "tile.wall.symbol = '#-|'"), "###/...");
    EXPECT_EQ(rows_of("0,1,9", {}, "tile.wall.values = 0\ntile.floor.values = '0..'"), "#..");
}

TEST_F(OwnLegend, ColoursAreRead) {
    Image image(5, 1, 0xffffff);
    int x = 0;
    for (const Colour colour : {0x000000, 0x0000ff, 0xffff00, 0x123456}) image.fill({x++, 0, 1, 1}, colour);
    EXPECT_EQ(rows_of(image.png()), "#≈k[.");
    EXPECT_EQ(rows_of(image.png(), {.wall = "white"}), ".≈k[#");
}

TEST_F(OwnLegend, TiledClassesAndIdsAreRead) {
    EXPECT_EQ(rows_of(R"(<map tilewidth="8" tileheight="8"><tileset firstgid="1"><tile id="0" type="Floor"/>
        <tile id="1" type="gate"/><tile id="2" type="key"/></tileset><layer name="a" width="6" height="1">
        <data encoding="csv">1,2,3,7,1,1</data></layer><objectgroup><object type="boulder" x="36" y="4"/>
        <object name="exit" x="44" y="4"/></objectgroup></map>)"),
              ".Dk≈O>");
}

TEST_F(OwnLegend, OptionsOverruleItOnlyWhereTheyContradictIt) {
    EXPECT_EQ(rows_of("X~Dk#", {.wall = "X"}), "#≈Dk.");
    EXPECT_EQ(rows_of("X~Dk#", {.floor = "D#"}), "#≈Dk.");
    EXPECT_EQ(rows_of("X~Dk#", {.wall = "~D"}, game + "tile.floor.symbol = '.X'"), ".≈#k.");
}

TEST_F(OwnLegend, TheRecipeSaysWhatTheTilesOfAFileDo) {
    const std::string level = R"({"rows": ["<+=>"], "tiles": {"gate": {"symbol": "+"}, "mud": {"symbol": "="}},)"
                              R"("items": [{"name": "Boulder", "at": [2, 0]}]})";
    EXPECT_EQ(rows_of(level), "<DO>");
    write("m.json", level);
    output_of("karst check m.json");
    write("rules.toml", game);
    EXPECT_THAT(run("karst check m.json --recipe rules.toml").out, HasSubstr("exit_unreachable"));
    EXPECT_EQ(rows_of(R"({"rows": ["#."], "tiles": {"grass": 3}})"), "#.");
}

TEST_F(OwnLegend, SeveralStairsAreListedInJson) {
    EXPECT_EQ(rows_of(R"({"rows": ["...."], "entrances": [[3,0], [0,0]], "exit": [1,0], "exits": [[1,0], [2,0]]})"),
              "<>><");
    EXPECT_EQ(rows_of(R"({"rows": ["...."], "exit": [3,0], "exits": [[1,0]]})"), "...>");
}

TEST_F(OwnLegend, ASoftLockIsFoundInEveryFormat) {
    write_recipe("['.D<kD>']");
    for (const std::string format : {"txt", "csv", "json", "png", "tmx", "tmj"}) {
        EXPECT_EQ(run("karst gen r.toml -o m." + format).status, 1);
        const std::string recipe = format == "txt" || format == "csv" ? " --recipe rules.toml" : "";
        EXPECT_THAT(run(concat("karst check --csv - < m.", format, recipe)).out, HasSubstr(",0,soft_lock,")) << format;
    }
    EXPECT_EQ(read("m.csv"), "0,25,entrance,5,25,exit\n");
    EXPECT_THAT(run("karst check . --recipe rules.toml").out, HasSubstr("6 levels of 6x1 in 6 files"));
}

TEST_F(OwnLegend, TheWallOptionLeavesItemChecksOn) {
    Level level = level_from_rows({"<>#."});
    level.edit_legend().items = {{{"gold", "g", colours::items[0]}}};
    level.items = {{0, {3, 0}}};
    for (const std::string name : {"m.png", "m.tmx", "m.json"})
        write_level({level}, choose_level_format("", name), path(name));
    write("m.txt", "<>Xk");
    write("digits.txt", "0<>1k");
    write("m.csv", "<,>,#,k");
    write("rows.json", R"([["<", ">", "#", "k"]])");
    write("m.map", "type octile\nheight 1\nwidth 4\nmap\n<>@k");
    for (const std::string words :
         {"m.png --wall '#23202b'", "m.tmx --wall 2", "m.json --wall '#'", "m.txt --wall X", "digits.txt --wall 1",
          "m.csv --wall '#'", "rows.json --wall '#'", "m.map --wall @"})
        EXPECT_THAT(run("karst check --set check.items_unreachable.max=0 --csv - " + words).out,
                    HasSubstr("items_unreachable.max"))
            << words;
}

TEST_F(OwnLegend, ThePictureShowsTheFatalMoveAndTheSolutionOnRequest) {
    constexpr Colour solution = 0x0b57d0;
    constexpr Colour fatal = 0xd00020;
    write_recipe("['.D<kD.>']");
    output_of("karst gen r.toml -o a.png; karst gen r.toml --solution -o b.png; true");
    EXPECT_GT(count_pixels("a.png", fatal, {16, 0, 16, 16}), 0);
    EXPECT_EQ(count_pixels("a.png", fatal, {48, 0, 64, 16}), 0);
    EXPECT_EQ(count_pixels("a.png", solution, {0, 0, 112, 16}), 0);
    EXPECT_GT(count_pixels("b.png", solution, {80, 0, 16, 16}), 0);
}

TEST_F(OwnLegend, OnlyAPictureThatNeedsALegendHasOne) {
    output_of("karst gen roguelike --scale 2 -o plain.png; karst gen roguelike --scale 2 --solution -o solved.png");
    EXPECT_EQ(PngPixels(read("plain.png")).height, 90);
    EXPECT_GT(PngPixels(read("solved.png")).height, 90);
    EXPECT_EQ(level_hash(read_map_file(path("solved.png"), {})),
              std::stoull(output_of("karst gen roguelike 2>&1 >/dev/null | grep -oP 'hash \\K\\w+'"), nullptr, 16));
}

TEST_F(OwnLegend, ARepaintedPictureIsReadByItsColours) {
    const Level level = level_from_rows({"<k[D", "#~O>"}, legend_of(game));
    write_level({level}, LevelFormat::png, path("m.png"), 12);
    std::string bytes = read("m.png");
    const std::size_t start = bytes.find("krST") - 4;
    bytes.erase(start, bytes.find("IDAT") - 4 - start);
    EXPECT_EQ(rows_of(bytes), "<k[D/#≈O>");
}

TEST_F(OwnLegend, ThousandsOfKindsOfItemFitInAPictureButNoMore) {
    const auto with_kinds = [&](int count) {
        std::string items;
        for (int i = 0; i < count; ++i) items += concat(i > 0 ? "," : "", R"({"at": [1,0], "name": "i)", i, "\"}");
        write("m.json", concat(R"({"rows": ["<.>"], "items": [)", items, "]}"));
    };
    with_kinds(4096);
    const Level level = read_map_file(path("m.json"), {});
    EXPECT_EQ(explained_picture({level}, 8).at({4, 4}), colours::entrance);
    with_kinds(4097);
    expect_refusal("karst check m.json", "more than 4096 kinds");
}

} // namespace
} // namespace karst::test
