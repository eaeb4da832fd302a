#include "engine/core/text.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/write/level_png.hpp"
#include "engine/json/json.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"

#include <set>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Gen : public InFolder {
protected:
    [[nodiscard]] Json level(const std::string& arguments) const {
        return Json::parse(run("karst gen --format json " + arguments).out);
    }
};

TEST_F(Gen, TextAndJsonShowTheSameLevel) {
    const Json json = level("roguelike --seed 5");
    std::vector<std::string> rows = json["rows"];
    const auto mark = [&](const Json& at, char letter) { rows[at[1]][at[0]] = letter; };
    mark(json["entrance"], '<');
    mark(json["exit"], '>');
    for (const Json& item : json["items"]) mark(item["at"], 't');
    std::string text;
    for (const std::string& row : rows) text += row + '\n';
    EXPECT_EQ(output_of("karst gen roguelike --seed 5"), text);
    EXPECT_EQ(json["version"], 2);
    EXPECT_EQ(json["metrics"]["rooms"], json["rooms"].size());
    EXPECT_GE(json["links"].size(), 14U);
}

TEST_F(Gen, ARejectedLevelIsWrittenWithItsReason) {
    const Finished finished = run("karst gen cave --seed 1 --attempt 0 -o level.json");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("seed 1, attempt 0: rejected"));
    EXPECT_THAT(finished.err, HasSubstr("open above 0.6"));
    const Json json = Json::parse(read("level.json"));
    EXPECT_EQ(json["failures"],
              Json::array({{{"check", "open"}, {"side", "max"}, {"value", json["metrics"]["open"]}, {"bound", 0.6}}}));
}

TEST_F(Gen, SeedsNeitherCollapseNorRound) {
    std::set<std::string> hashes;
    for (const std::string seed :
         {"0", "8", "10", "4294967296", "9007199254740992", "9007199254740993", "18446744073709551615"}) {
        const Json json = level("cave --seed " + seed);
        EXPECT_EQ(json["seed"], seed);
        EXPECT_TRUE(hashes.insert(json["hash"]).second) << seed;
    }
    EXPECT_EQ(level("cave --seed 010"), level("cave --seed 10"));
    for (const std::string seed : {"-1", "abc", "18446744073709551616", "1.5", "0x10"})
        expect_refusal("karst gen cave --seed=" + seed, "is not a seed");
    const Json hashed = level("cave --seed-text abc");
    EXPECT_EQ(hashed["seed"], std::to_string(0x78af5f94892f3950)); // XXH3 of "abc"
    EXPECT_EQ(level("cave --seed " + hashed["seed"].get<std::string>()), hashed);
}

TEST_F(Gen, BadInputIsRefusedAndLeavesNoFile) {
    expect_refusal("karst gen missing.toml -o a.txt", "cannot read missing.toml: No such file");
    expect_refusal("karst gen cav", "use bsp, bsp_caves, cave");
    expect_refusal("karst gen cave --isa mmx", "not available");
    expect_refusal("karst gen cave --threads 0", "--threads");
    expect_refusal("karst gen cave -o a.bmp --stages s.png", "unknown format \"bmp\"");
    expect_refusal("karst gen cave -o nowhere/a.txt --stages s.png", "cannot write nowhere/a.txt");
    expect_refusal("karst gen cave > /dev/full", "No space left");
    expect_refusal("karst gen cave --colour", "--colour");
    EXPECT_TRUE(files().empty());
}

TEST_F(Gen, AFailedWriteKeepsTheOldFile) {
    write("level.txt", "old");
    expect_refusal("ulimit -f 1; karst gen cave -o level.txt", "cannot write level.txt");
    EXPECT_EQ(read("level.txt"), "old");
    EXPECT_EQ(files().size(), 1U);
}

TEST_F(Gen, ReadsMapsBesideTheRecipe) {
    output_of("mkdir sub");
    write("sub/map.txt", "<.#\r\n#.>\r\n");
    write("sub/r.toml", "[[step]]\nuse = 'map'\nfile = 'map.txt'\n");
    EXPECT_EQ(output_of("karst gen sub/r.toml"), "<.#\n#.>\n");
}

TEST_F(Gen, PicturesShowWhatIsOnTheLevel) {
    output_of("karst gen roguelike -o a.png --stages b.png");
    const Level made = outcome_of(recipe_of("roguelike")).level;
    const Image image = level_picture(made, 12);
    EXPECT_EQ(read("a.png"), level_png({made, 1}, 12));
    EXPECT_THAT(read("b.png"), StartsWith("\x89PNG"));
    const auto colour = [&](Point cell) { return image.at({cell.x * 12 + 6, cell.y * 12 + 6}); };
    EXPECT_EQ(colour({0, 0}), colours::wall);
    EXPECT_EQ(colour(*made.entrance()), colours::entrance);
    EXPECT_EQ(colour(*made.exit()), colours::exit);
    EXPECT_EQ(colour(made.items[0].at), colours::items[0]);
}

TEST_F(Gen, ThreadsDoNotChangeALargeLevel) {
    const std::string command = "karst gen cave --set width=2200 --set height=1100 --set attempts=1 --set "
                                "stairs.place=random -o level.txt --threads ";
    EXPECT_THAT(run(command + "1").err, HasSubstr("regions 1"));
    EXPECT_EQ(run(command + "3").err, run(command + "1").err);
}

TEST_F(Gen, APrintedRecipeStillCompletesASingleStair) {
    write("own.toml", "require_stairs = false\nstep = [{ use = 'noise' }]");
    write("map.txt", "#<..#");
    EXPECT_THAT(output_of("karst recipes own.toml >copy.toml && karst check map.txt --recipe copy.toml"),
                HasSubstr("Every level passes"));
}

TEST_F(Gen, SaysWhyAFloorOfOneGameHasNoSolution) {
    EXPECT_THAT(run("karst gen citadel --floor 2 --solution").err, HasSubstr("all floors are one game"));
    for (const std::string others : {"--floor 2", "--floor 5 --solution", "--solution"})
        EXPECT_THAT(run("karst gen citadel " + others).err, ::testing::Not(HasSubstr("one game"))) << others;
}

TEST_F(Gen, APrintedRecipeGivesTheBuiltInOnesLevels) {
    EXPECT_THAT(output_of("karst recipes"), HasSubstr("cave_pillars"));
    EXPECT_THAT(output_of("karst recipes --steps"), HasSubstr("links_per_round"));
    EXPECT_EQ(output_of("karst recipes cave > my.toml && karst gen my.toml"), output_of("karst gen cave"));
    EXPECT_THAT(output_of("karst --version"), StartsWith("karst "));
    EXPECT_THAT(output_of("karst gen --help"), HasSubstr("Examples:"));
    EXPECT_THAT(output_of("karst bench --help"), HasSubstr("up to N threads"));
}

TEST_F(Gen, TheListOfKeysHasEveryMetricAndOneDefaultAKey) {
    const std::string list = output_of("karst recipes --steps");
    EXPECT_THAT(list, HasSubstr("\n  jumps "));
    EXPECT_THAT(list, HasSubstr("\n  lowest_jump "));
    EXPECT_THAT(list, HasSubstr("two copies (0, or 1 with recipe)\n"));
    EXPECT_THAT(list, HasSubstr("reject it if it has just one)\n"));
    EXPECT_THAT(list, ::testing::Not(HasSubstr(") (")));
}

} // namespace
} // namespace karst::test
