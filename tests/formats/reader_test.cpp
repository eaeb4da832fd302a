#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "tests/support/program.hpp"

#include "engine/io/input.hpp"
#include "engine/level/rows.hpp"
#include "tests/support/recipes.hpp"
#include <random>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// What the samples hold. It has no symmetry.
const std::string sample_level = "#..#./#.###/....#";

std::string sample(const std::string& name) { return read_file(source_path("tests/fuzz/seeds/map/" + name), 1 << 20); }

std::string drawn(const Level& level) {
    std::string text;
    for (const std::string& row : marked_rows(level)) text += (text.empty() ? "" : "/") + row;
    return text;
}

/// Each level of a file as its rows with slashes between, or as its error; " | " separates them.
std::string levels_in(std::string_view bytes, const MapOptions& options = {}, const std::string& name = "m") {
    const MapReader reader(options);
    std::string results;
    try {
        MapSplitter splitter = reader.split(memory_bytes(bytes), name);
        for (Level level; const std::optional<MapText> text = splitter.next();) {
            if (!results.empty()) results += " | ";
            try {
                reader.read(*text, name, level);
                results += drawn(level);
            } catch (const Error& error) {
                results += error.what();
            }
        }
    } catch (const Error& error) {
        results += error.what();
    }
    return results;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

// A last line without its end keeps a map from being read in one pass.
TEST(EvenRows, AreReadInOnePassAsTheyAreInMany) {
    std::mt19937 random(1);
    for (int round = 0; round < 1500; ++round) {
        const std::size_t width = std::array<std::size_t, 10>{1, 5, 15, 16, 17, 32, 63, 64, 65, 130}[round % 10];
        const std::string line_end = round % 7 == 0 ? "\r\n" : "\n";
        std::string text;
        for (std::size_t cell = 1, cells = width * (1 + random() % 4); cell <= cells; ++cell)
            text += "#."[random() % 2] + (cell % width == 0 ? line_end : "");
        constexpr std::string_view others = "<>%%k01 ;?\r\n\xc3";
        for (int i = round % 3; i > 0; --i)
            text[random() % (text.size() - line_end.size())] = others[random() % others.size()];
        const MapReader reader({.wall = std::array{"", "", ".", "#k"}[round / 10 % 4]});
        const auto read = [&](std::string_view bytes) -> std::string {
            try {
                Level level;
                const MapNotes notes = reader.read({MapFormat::text, bytes}, "m", level);
                return drawn(level) + notes.conventions.to_string();
            } catch (const Error& error) {
                return error.what();
            }
        };
        ASSERT_EQ(read(text), read(text.substr(0, text.size() - line_end.size()))) << text;
    }
}

class Sample : public ::testing::TestWithParam<std::string> {
protected:
    const std::string name_ = GetParam();
    const std::string bytes_ = sample(name_);
    const MapOptions options_{.wall = name_.starts_with("plain") ? "" : "1"};
};

TEST_P(Sample, IsReadWithOrWithoutItsName) {
    EXPECT_EQ(levels_in(bytes_, options_, name_), sample_level);
    EXPECT_EQ(levels_in(bytes_, options_), sample_level);
}

TEST_P(Sample, IsReadAsPeopleSaveIt) {
    if (name_.ends_with(".png")) return;
    for (const std::string& variant :
         {replaced(bytes_, "\n", "\r\n"), replaced(bytes_, "\n", "\r"), "\xEF\xBB\xBF" + bytes_, bytes_ + "\n\n \n",
          "\n" + bytes_, replaced(bytes_, "\n", " \n"), bytes_.substr(0, bytes_.size() - 1)})
        EXPECT_EQ(levels_in(variant, options_, name_), sample_level) << variant;
}

TEST_P(Sample, IsRefusedOrRightWhenCutShort) {
    const bool has_no_end = name_ == "plain.txt" || name_ == "plain.csv";
    for (std::size_t size = 0; size < bytes_.size(); ++size) {
        const std::string result = levels_in(bytes_.substr(0, size), options_, name_);
        if (!result.starts_with(name_ + ':')) {
            EXPECT_TRUE(has_no_end ? sample_level.starts_with(result) : result == sample_level)
                << size << ": " << result;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Formats, Sample,
                         ::testing::Values("plain.txt", "plain.csv", "plain.json", "plain.map", "plain.png", "csv.tmx",
                                           "elements.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx", "zstd.tmx",
                                           "infinite.tmx", "csv.tmj", "base64.tmj", "zlib.tmj", "gzip.tmj", "zstd.tmj",
                                           "infinite.tmj"));

TEST(TextMap, EqualsTheCellByCellReaderAtEveryWidth) {
    std::mt19937 random(1);
    for (int width = 2; width <= 200; ++width) {
        std::vector<std::string> rows(4, std::string(width, '#'));
        for (std::string& row : rows)
            for (char& cell : row) cell = "#."[random() % 2];
        rows[1][random() % width] = '<';
        rows[2][random() % width] = '%';
        const MapReader reader({});
        Level level;
        reader.read({MapFormat::text, concat(rows[0], '\n', rows[1], '\n', rows[2], '\n', rows[3])}, "m", level);
        ASSERT_EQ(level_hash(level), level_hash(level_from_rows(rows))) << width;
    }
}

TEST(TextMap, TakesWallsFromTheOptions) {
    EXPECT_EQ(levels_in("XT~\n<,>", {.wall = "XT"}), "##./<.>");
    EXPECT_EQ(levels_in("XT~\n.,.", {.wall = "X, T"}), "##./...");
    EXPECT_EQ(levels_in("XT~\n.,.", {.floor = ".,,"}), "###/...");
    EXPECT_EQ(levels_in("█·█\n··▓", {.wall = "█▓"}), "#.#/..#");
    EXPECT_EQ(levels_in("0123\n4.00", {.wall = "2..4"}), "..##/#...");
    EXPECT_EQ(levels_in("0110\n<01>"), ".##./<.#>");
    EXPECT_EQ(levels_in("#k.\n.T#"), "#k./.T#");
}

TEST(TextMap, KeepsSpacesThatAreCells) {
    EXPECT_EQ(levels_in("   \n# #\n   \n#  \n\n#", {.wall = "#"}), ".../#.#/.../#.. | #");
    EXPECT_EQ(levels_in(". \n  \n", {.wall = " "}), ".#/##");
    EXPECT_EQ(levels_in("#. \n.#  \n", {.wall = "#"}), "#./.#");
}

TEST(TextMap, NeverGuesses) {
    EXPECT_THAT(levels_in("#.\n.+"), StartsWith("m:2: row 2, column 2: \"+\" could be wall or floor"));
    EXPECT_THAT(levels_in("XX\nX."), HasSubstr("\"X\" could be wall or floor"));
    EXPECT_THAT(levels_in("###\n# #"), HasSubstr("\" \" could be wall or floor"));
    EXPECT_THAT(levels_in("#.\n1."), HasSubstr("\"1\" could be"));
    EXPECT_THAT(levels_in("#.\n+.", {.wall = "#", .floor = "."}), HasSubstr("\"+\" is not settled"));
    EXPECT_EQ(levels_in("<.\n<."), "<./<.");
    EXPECT_EQ(levels_in("<.\n<>", {.ignores_stairs = true}), "../..");
}

TEST(TextMap, GoesOnAfterARaggedLevel) {
    EXPECT_EQ(levels_in("#.\n\n\n#.\n#..\n\n.#\n"),
              "#. | m:5: ragged rows: row 2 has 3 cells, but row 1 has 2; if row 1 is a title, remove it | .#");
}

TEST(TextMap, PassesOverTitlesAndComments) {
    const std::string level = "#######\n#<...>#\n";
    for (const std::string title : {"; 0\n", ";12\n", "// by Ann\n", "Level 1\n", "# The cave\n", "=== Cellar ===\n",
                                    "7\n", "Level 2\n\n", "; a\n; b\n\n", "Title: One\nAuthor: Ann\n"})
        EXPECT_EQ(levels_in(concat(title, level, '\n', title, level)), "#######/#<...># | #######/#<...>#") << title;
    EXPECT_EQ(levels_in("; 1\n#.\n; 2\n.#\nAuthor: Ann\n\n; the end\n"), "#. | .#");
    EXPECT_EQ(levels_in("My caves, volume 2\n\nLevel 1\n0110\n0000\n"), ".##./....");
    EXPECT_THAT(levels_in("Level 1\n#.\n.+"), StartsWith("m:3: row 2, column 2"));
}

TEST(TextMap, TakesNoRowAndNoErrorForATitle) {
    EXPECT_EQ(levels_in("ggg~\nTT..\n;;.T", {.wall = "T"}), "ggg./##../...#");
    EXPECT_EQ(levels_in("abcd\n#..#"), "abcd/#..#");
    EXPECT_THAT(levels_in("01\n000\n000"), HasSubstr("ragged"));
    EXPECT_THAT(levels_in("#~#\n#..#"), HasSubstr("ragged"));
    EXPECT_THAT(levels_in("#.\n\nError: no room\n\n.#"), ::testing::MatchesRegex("#\\. . m:3: .* . \\.#"));
}

TEST(TextMap, GetsBackTrailingSpacesThatAreCells) {
    EXPECT_EQ(levels_in(" ##\n #..#\n ##\n", {.floor = "."}), "#####/##..#/#####");
    EXPECT_EQ(levels_in("; 1\n##\n# ##\n", {.wall = "#"}), "##../#.##");
    EXPECT_EQ(levels_in("#.#  \n#. \n \n█.█\n   \n", {.floor = ". "}), "#.#/#.. | #.#/...");
    EXPECT_THAT(levels_in("##\n#.##\n", {.wall = "#"}), HasSubstr("ragged"));
}

TEST(TextMap, IsCutAlikeWhereverABlockEnds) {
    const std::string level = repeated(repeated("#.", 50) + "\r\n", 9) + "\r\n";
    const std::string expected = levels_in(level);
    const std::string all = repeated(expected + " | ", 149) + expected;
    for (int shift = 0; shift < 4; ++shift) EXPECT_EQ(levels_in(repeated("\n", shift) + repeated(level, 150)), all);
}

TEST(CsvMap, TakesAnySeparatorAndSpelling) {
    for (const char* text : {"1;0\n0;0", "1\t0\n0\t0", "1 0\n0  0", "1, 0,\n0, 0", "\"1\",\"0\"\n0,0\n,\n", "#,.\n.,.",
                             "sep=;\n1;0\n0;0", "1.000e+00 0.000e+00\n0.0 0.0", "1,0;0,0\n0,0;0,0"})
        EXPECT_EQ(levels_in(text), "#./..") << text;
    EXPECT_EQ(levels_in("TRUE,false\n<,0", {}, "m.CSV"), "#./<.");
    EXPECT_EQ(levels_in("-1,17\n3,-1", {.floor = "-1"}), ".#/#.");
    EXPECT_EQ(levels_in("Rock,grass", {.wall = "rock"}, "m.csv"), "#.");
}

TEST(CsvMap, RefusesWhatIsNotOneGrid) {
    EXPECT_THAT(levels_in("1,0\n1,0,1\n"), StartsWith("m:2: ragged rows"));
    EXPECT_THAT(levels_in("1,0\n\n1,0\n"), StartsWith("m:2: an empty row inside"));
    EXPECT_THAT(levels_in("My level\n1,0\n"), HasSubstr("title or header"));
    EXPECT_THAT(levels_in("1,,0\n"), HasSubstr("column 2 is empty"));
    EXPECT_THAT(levels_in("1,0\n2,0\n"), StartsWith("m:2: row 2, column 1: \"2\" could be"));
    EXPECT_THAT(levels_in("a,b\n1,0\n", {.wall = "1"}, "m.csv"), HasSubstr("title or header"));
    EXPECT_THAT(levels_in("0,1,2,3,4\n1,0,0,0,0\n", {.wall = "1"}), HasSubstr("numbers the columns"));
}

TEST(JsonMap, ReadsValuesOnOneLineOrMany) {
    EXPECT_EQ(levels_in("[\n[1,0],\n[0,0]\n]\n[[true]]\n\n{\n\"rows\": [\"..\"], \"exit\": [1,0]}\n[\"#<\"]"),
              "#./.. | # | .> | #<");
    EXPECT_EQ(levels_in("[[1,0,2]]", {.wall = "0"}), ".#.");
    EXPECT_EQ(levels_in(R"({"format": "karst-level", "rows": ["#."]})", {.wall = "0"}), "#.");
}

TEST(JsonMap, GoesOnAfterABrokenLine) {
    EXPECT_THAT(levels_in("[[1]]\n[[1,\nloading\n[[0]]"),
                ::testing::MatchesRegex("# . m:2: not valid JSON.* . m:3: .* not .loading. . \\."));
    EXPECT_EQ(levels_in("> node gen.js\n\n[[1,0]]"),
              "m:1: expected a JSON array or object, not \"> node gen.js\" | #.");
    EXPECT_THAT(levels_in("[[1,0\n[[0]]"), ::testing::MatchesRegex("m:1: not valid JSON.* . \\."));
    EXPECT_THAT(levels_in("[\n[1],\n[x]\n]"), StartsWith("m:3: not valid JSON"));
}

TEST(JsonMap, NamesWhatIsWrong) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"[[1,0],[1]]", "ragged rows"},
             {"[[1,2]]", "\"2\" could be"},
             {"[[0.5]]", "\"0.5\" could be"},
             {"[1,0]", "row 1 is of type number"},
             {"[[[1]],[[0]]]", "JSON Lines"},
             {"[]", "empty"},
             {"[[1e999]]", "not valid JSON"},
             {R"({"rows": [".."], "exit": [2, 0]})", "\"exit\" must be inside"},
             {R"({"rows": [".."], "width": 3})", "unlike \"width\""},
             {R"({"format": "karst-level", "version": 3})", "up to version 2"},
             {R"({"map": []})", "expected an array of rows"}})
        EXPECT_THAT(levels_in(text), HasSubstr(cause)) << text;
}

TEST(PngMap, TakesColoursFromTheOptions) {
    const std::string png = sample("plain.png");
    EXPECT_EQ(levels_in(png, {.wall = "White"}), ".##.#/.#.../####.");
    EXPECT_EQ(levels_in(png, {.floor = "#FFFFFF"}), sample_level);
    EXPECT_THAT(levels_in(png, {.wall = "1"}), HasSubstr("black, white"));
}

TEST(MovingAiMap, MustMatchItsHeader) {
    EXPECT_THAT(levels_in(replaced(sample("plain.map"), "height 3", "height 4")),
                HasSubstr("says 5x4, but the map is 5x3"));
    EXPECT_THAT(levels_in(replaced(sample("plain.map"), "G.S", "G?S")), StartsWith("m:7: row 3, column 2"));
}

TEST(TiledMap, NeedsToBeToldTilesAndLayer) {
    const std::string map = sample("csv.tmx");
    EXPECT_THAT(levels_in(map), StartsWith("m:5: a tileset is needed: cannot read tiles.tsx"));
    EXPECT_THAT(levels_in(replaced(map, "source=", "name=")),
                StartsWith("m:5: layer \"walls\" has tiles that could be wall or floor: 1, 2;"));
    EXPECT_EQ(levels_in(map, {.floor = "2.."}), sample_level);
    EXPECT_THAT(levels_in(map, {.wall = "rock"}), HasSubstr("no tile has the class \"rock\""));
    const std::string two = replaced(map, "</map>", R"(<group name="g"><layer name="top" width="1" height="1">
        <data encoding="csv">1</data></layer></group></map>)");
    EXPECT_THAT(levels_in(two, {.wall = "1"}),
                HasSubstr("--layer (in a map step, layer); the map has \"walls\", \"g/top\""));
    EXPECT_EQ(levels_in(two, {.layer = "Walls", .wall = "1"}), sample_level);
    EXPECT_EQ(levels_in(two, {.layer = "top", .wall = "1"}), "#");
    EXPECT_THAT(levels_in(replaced(map, "orthogonal", "hexagonal"), {.wall = "1"}), HasSubstr("square grids only"));
}

TEST(TiledMap, PlacesStairsRelativeToThePaintedArea) {
    const std::string objects = R"(<objectgroup offsetx="8"><object name="Entrance" x="-12" y="-20"/>
        <object class="exit" gid="2" x="0" y="0" width="8" height="8"/><object name="torch" x="900"/></objectgroup></map>)";
    const std::string map = replaced(sample("infinite.tmx"), "</map>", objects);
    EXPECT_EQ(levels_in(map, {.wall = "1"}), "#<.#./#.###/...>#");
    EXPECT_THAT(levels_in(replaced(map, "torch", "exit"), {.wall = "1"}), HasSubstr("lies outside the map"));
}

TEST(Limits, RefuseWhatIsTooLargeOrTooDeep) {
    const MapOptions walls{.wall = "1"};
    EXPECT_THAT(levels_in(repeated("#", max_grid_side + 1)), HasSubstr("too large"));
    EXPECT_THAT(levels_in(repeated("#\n", max_grid_side + 1)), HasSubstr("too large"));
    EXPECT_THAT(levels_in(repeated("1,", max_grid_side + 1)), HasSubstr("too large"));
    EXPECT_THAT(levels_in("type octile\nheight 99999999999\nwidth 5\nmap\n"), HasSubstr("too large"));
    EXPECT_THAT(levels_in(repeated("[", 100'000)), HasSubstr("nests more than 64"));
    EXPECT_THAT(levels_in("<map>" + repeated("<group>", 9999) + repeated("</group>", 9999) + "</map>"),
                HasSubstr("nest more than 64"));
    EXPECT_THAT(levels_in(replaced(sample("zlib.tmx"), "\"5\" height=\"3\"", "\"60000\" height=\"60000\""), walls),
                HasSubstr("too large"));
    EXPECT_THAT(levels_in(replaced(sample("infinite.tmx"), "x=\"0\"", "x=\"90000\""), walls), HasSubstr("too large"));
    for (const char* name : {"zlib.tmx", "zstd.tmx"})
        EXPECT_THAT(levels_in(replaced(sample(name), "height=\"3\"", "height=\"2\""), walls),
                    HasSubstr("more than 10 tiles"));
    EXPECT_THAT(levels_in(std::string("\xFF\xFE#\0.\0", 6)), HasSubstr("UTF-16"));
    EXPECT_EQ(levels_in("\n \n"), "m: there is no level in it");
}

std::string npy_file(const NpyHeader& head, std::string_view numbers) { return head.text().append(numbers); }

TEST(NpyMap, ReadsAnyTypeOrderAndCountOfLevels) {
    using namespace std::string_view_literals;
    EXPECT_EQ(levels_in(npy_file({{}, false, {2, 3}}, "\0\1\2\0\0\1"sv)), ".#%/..#");
    EXPECT_EQ(levels_in(npy_file({{'b'}, true, {2, 3}}, "\0\1\1\0\0\1"sv)), ".#./#.#");
    EXPECT_EQ(levels_in(npy_file({{'i', 2, true}, false, {1, 2}}, "\0\1\0\0"sv)), "#.");
    EXPECT_EQ(levels_in(npy_file({{'f', 4}, false, {1, 2}}, "\0\0\x80\x3f\0\0\0\0"sv)), "#.");
    const std::string two = npy_file({{}, true, {2, 1, 2}}, "\0\1\0\2"sv);
    EXPECT_EQ(levels_in(two + two), ".. | #% | .. | #%");
    EXPECT_EQ(levels_in(two, {.wall = "0"}), "## | ..");
}

TEST(NpyMap, ObeysTheValuesOfTheRecipe) {
    using namespace std::string_view_literals;
    const auto by = [](const std::string& tables) {
        return MapOptions{.legend = recipe_of(tables + "\nstep = [{ use = 'invert' }]").legend};
    };
    const MapOptions lava = by("tile.door.values = 4\ntile.lava = { values = 3, walk = false }\ntile.exit.values = 9");
    EXPECT_EQ(levels_in(npy_file({{}, false, {1, 5}}, "\3\4\11\0\1"sv), lava), "ld>.#");
    EXPECT_THAT(levels_in(npy_file({{}, false, {1, 1}}, "\3"sv), by("tile.door.values = 7")),
                HasSubstr("\"3\" could be"));
    EXPECT_EQ(
        levels_in(npy_file({{}, false, {1, 3}}, "\0\1\2"sv), by("tile.wall.values = 0\ntile.floor.values = '1..'")),
        "#..");
}

TEST(NpyMap, TakesOneChannelAndRefusesThree) {
    using namespace std::string_view_literals;
    EXPECT_EQ(levels_in(npy_file({{}, false, {2, 1, 2, 1}}, "\0\1\1\0"sv)), ".# | #.");
    EXPECT_THAT(levels_in(npy_file({{}, false, {8, 8, 3}}, std::string(192, '\0'))), HasSubstr("channels"));
}

TEST(NpyMap, EqualsACellByCellReadingAtEveryWidth) {
    std::mt19937 random(1);
    for (std::uint64_t width = 1; width <= 200; ++width) {
        std::string numbers;
        std::string expected;
        for (std::uint64_t cell = 0; cell < 2 * width; ++cell) {
            numbers += static_cast<char>(random() % 3);
            expected += concat(cell == width ? "/" : "", ".#%"[static_cast<unsigned char>(numbers.back())]);
        }
        ASSERT_EQ(levels_in(npy_file({{}, false, {2, width}}, numbers)), expected);
    }
}

TEST(NpyMap, NamesWhatIsWrong) {
    using namespace std::string_view_literals;
    const std::string whole = npy_file({{}, false, {2, 1, 2}}, "\0\1\0\7"sv);
    EXPECT_THAT(levels_in(whole), StartsWith(".# | m:2: row 1, column 2: \"7\""));
    for (std::size_t size = npy_signature.size(); size < whole.size(); ++size)
        EXPECT_THAT(levels_in(whole.substr(0, size)), ::testing::ContainsRegex("m:[12]: .*(damaged|cut short)"))
            << size;
    EXPECT_THAT(levels_in(npy_file({{}, false, {4}}, "")), HasSubstr("1 axes"));
    EXPECT_THAT(levels_in(npy_file({{'U', 1}, false, {1, 1}}, "")), HasSubstr("not booleans or whole numbers"));
    EXPECT_THAT(levels_in(npy_file({{}, false, {UINT64_MAX, 2}}, "")), HasSubstr("too large"));
    EXPECT_THAT(levels_in(npy_file({{}, true, {1U << 30, 9, 9}}, "")), HasSubstr("Fortran order"));
}

} // namespace
} // namespace karst::test
