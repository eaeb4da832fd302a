// One symbol for things on a tile, and what happens where a format has none.

#include "engine/core/text.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"

namespace karst::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string stacked = R"(
tile.plate.symbol = "_"
tile.ledge = { symbol = "]", way = "right" }
item.crate.symbol = "c"
item.gem.symbol = "g"
symbols."*" = ["crate", "plate"]
symbols."+" = ["plate", "entrance"]
symbols.B = ["gem", "gem"]
symbols.b = ["gem", "ledge"]
)";

class Symbols : public InFolder {};

TEST_F(Symbols, PutThingsOnATileInEveryDrawing) {
    const Level map = outcome_of(recipe_of(stacked + "step = [{ use = 'map', rows = ['+*Bb>'] }]")).level;
    EXPECT_THAT(terrain_rows(map), ElementsAre("__.]."));
    EXPECT_EQ(map.items.size(), 4);
    EXPECT_EQ(rows_of(map), "+*Bb>");

    const std::string stamp =
        "width = 1\nheight = 4\nstep = [{ use = 'stamp', rows = ['+*B>'], at = [0, 0], turn = 90 }]";
    EXPECT_EQ(rows_of(outcome_of(recipe_of(stacked + stamp)).level), "+/*/B/>");
    const std::string mirror =
        "width = 3\nheight = 1\nstep = [{ use = 'stamp', rows = ['b..'], at = [0, 0], mirror = 'always' }]";
    const Level mirrored = outcome_of(recipe_of(stacked + mirror)).level;
    EXPECT_EQ(mirrored.legend()[mirrored.tile_at({2, 0})].text("way"), "left");
    EXPECT_EQ(mirrored.items.at(0).at, (Point{2, 0}));

    const std::string wfc =
        "width = 3\nheight = 2\nstep = [{ use = 'wfc', size = 2, border = 0, sample = ['**', '**'] }]";
    EXPECT_EQ(rows_of(outcome_of(recipe_of(stacked + wfc)).level), "___/___");
}

TEST_F(Symbols, TravelWithTheRecipeAndTheLevel) {
    write("r.toml", stacked + "step = [{ use = 'map', rows = ['+*Bb>'] }]");
    EXPECT_EQ(output_of("karst recipes r.toml > whole.toml; karst gen whole.toml"), "+*Bb>\n");
    EXPECT_EQ(output_of("karst sweep r.toml --seeds 1..1 --json s.json >/dev/null; karst gen s.json"), "+*Bb>\n");
    EXPECT_EQ(output_of("karst gen r.toml --set 'symbols.A=[\"gem\", \"gem\"]'"), "+*Ab>\n");
    const Recipe recipe = recipe_of(read("r.toml"));
    for (const std::string format : {"txt", "csv", "json", "png", "tmx", "tmj"}) {
        EXPECT_THAT(run("karst gen r.toml -o m." + format).err, Not(HasSubstr("drops")));
        const bool has_legend = format != "txt" && format != "csv";
        const Level level =
            read_map_file(path("m." + format), {.legend = has_legend ? Legend::built_in() : recipe.legend});
        EXPECT_EQ(rows_of(level), "+*Bb>") << format;
    }
}

TEST_F(Symbols, AreRefusedWithTheCause) {
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"symbols.c = ['gem', 'plate']", "already the symbol of crate"},
             {"symbols.xy = ['gem', 'plate']", "one printable character"},
             {"symbols.x = ['ring', 'plate']", "\"ring\" is no stair"},
             {"symbols.x = ['ledge', 'plate']", "one tile"},
             {"symbols.x = 'gem'", "expected a few names"},
             {R"(symbols."\u009b" = ['gem', 'plate'])", "printable"},
             {R"(tile.x.symbol = "\u009b")", "printable"}})
        EXPECT_THAT(refusal_of(stacked + line + "\nstep = [{ use = 'invert' }]"), HasSubstr(cause)) << line;
}

class Losses : public InFolder {};

TEST_F(Losses, AnExportSaysWhatItDropsIfTheVerdictChanges) {
    write("r.toml", "step = [{ use = 'map', rows = ['#####', '<...>', '#####'] }, { use = 'border' }]");
    EXPECT_THAT(run("karst gen r.toml -o a.txt").err, HasSubstr("drops what lies under the entrance at 0,1"));
    EXPECT_THAT(run("karst gen r.toml --seeds 1..3 -o a.npy").err, HasSubstr("drops the stairs, so `check` passes it"));
    EXPECT_THAT(run("karst gen r.toml -o a.json").err, Not(HasSubstr("drops")));
    EXPECT_THAT(run("karst gen cave -o a.npy").err, Not(HasSubstr("drops")));
    write("symbols.toml", "symbols.E = ['entrance', 'wall']\nsymbols.X = ['exit', 'wall']\n" + read("r.toml"));
    EXPECT_THAT(run("karst gen symbols.toml -o a.txt").err, Not(HasSubstr("drops")));
    EXPECT_EQ(run("karst check a.txt --recipe symbols.toml").status, 1);
}

TEST_F(Losses, AnArrayIsWrittenInTheNumbersThatTheRecipeReads) {
    write("r.toml",
          "tile.door.values = 4\ntile.lava = { values = 3, walk = false }\nstep = [{ use = 'map', rows = ['.dl#%'] }]");
    output_of("karst gen r.toml -o a.npy");
    EXPECT_EQ(rows_of(read_map_file(path("a.npy"), {.legend = recipe_of(read("r.toml")).legend})), ".dl#%");
    EXPECT_THAT(run("karst check a.npy --recipe r.toml").err, HasSubstr("read 2 as rubble"));
}

TEST_F(Losses, EveryFileOfASavedRejectFailsAgain) {
    write("buried.toml",
          "tile.lava = { symbol = '~', walk = false }\nitem.coin.symbol = '$'\ncheck.items_unreachable.max = 0");
    write("a.json",
          R"({"rows": ["..~"], "entrance": [0, 0], "exit": [1, 0], "items": [{"name": "coin", "at": [2, 0]}]})");
    write("full.toml", "step = [{ use = 'map', rows = ['<.>'] }, { use = 'items', count = 5 }]");
    write("rooms.toml", "step = [{ use = 'bsp' }, { use = 'stairs' }]\ncheck.rooms.max = 1");
    write("deep.toml", "floors = 2\nstep = [{ use = 'map', rows = ['<.>'] }]\ncheck.exit_distance.min = "
                       "{ first = 0, last = 9 }");
    for (const auto& [recipe, command] : {std::pair{"buried.toml", "check a.json --recipe "},
                                          {"full.toml", "sweep --seeds 1..1 "},
                                          {"rooms.toml", "sweep --seeds 1..1 "},
                                          {"deep.toml", "sweep --seeds 1..1 "}}) {
        const Finished saving = run(concat("rm -rf bad; karst ", command, recipe, " --save-rejects bad"));
        EXPECT_EQ(
            output_of(concat("for f in bad/*; do karst check $f --recipe ", recipe, " >/dev/null 2>&1; echo $?; done")),
            "1\n1\n")
            << recipe << saving.err;
    }
}

TEST_F(Losses, AFaultOfTheStepsIsForgottenOnceTheLevelIsEdited) {
    write("r.toml", "step = [{ use = 'map', rows = ['<.>#'] }, { use = 'items', count = 5 }]");
    EXPECT_THAT(run("karst gen r.toml -o a.json; karst check a.json").out, HasSubstr("no_room_for_items"));
    output_of("sed -i 's/\\.\\.\\.#/..../' a.json; karst check a.json");
}

TEST_F(Losses, AWorldIsNoMapOrRecipe) {
    output_of("karst world world --size 128x128 -o a.bin");
    for (const std::string command : {"check", "recipes"})
        expect_refusal("karst " + command + " a.bin", "it is a world");
}

TEST_F(Losses, AListThatNamesOneLargeMapOverAndOverIsRefusedUnread) {
    output_of("karst gen cave --set width=1000 --set height=1000 --set attempts=1 -o m.txt || true");
    std::string list;
    for (int i = 0; i < 2000; ++i) list += "'m.txt',";
    write("r.toml", concat("width = 1000\nheight = 1000\nstep = [{ use = 'stamp', file = [", list, "] }]"));
    expect_refusal("karst gen r.toml", "cells together");
}

} // namespace
} // namespace karst::test
