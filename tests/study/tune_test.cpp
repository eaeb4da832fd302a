#include "engine/json/json.hpp"
#include "engine/study/variation.hpp"
#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Tune : public InFolder {
protected:
    [[nodiscard]] Json json_of(const std::string& command) const {
        return Json::parse(output_of(command + " --json -"));
    }
};

class Diff : public Tune {
protected:
    void sweep(const std::string& file, const std::string& words) const {
        output_of("karst sweep " + words + " --json " + file);
    }
};

TEST(Variation, StepsAreExactDecimals) {
    const auto values = [](const std::string& text) { return parse_variation("k=" + text).values; };
    EXPECT_THAT(values("0.1..0.3:0.1"), ElementsAre("0.1", "0.2", "0.3"));
    EXPECT_THAT(values(".98..1"), ElementsAre("0.98", "0.99", "1.00"));
    EXPECT_THAT(values(" 0 .. 0.012 : 0.005"), ElementsAre("0.000", "0.005", "0.010"));
    EXPECT_THAT(values("08..10"), ElementsAre("8", "9", "10"));
    EXPECT_THAT(values("5..5"), ElementsAre("5"));
    EXPECT_THAT(values("wall, floor"), ElementsAre("wall", "floor"));
    EXPECT_THAT(values("R2,S1..2;R3,S1..2"), ElementsAre("R2,S1..2", "R3,S1..2"));
    EXPECT_EQ(values("0.40..0.55:0.01").size(), 16U);
}

TEST_F(Tune, VariesKeysWithinAShape) {
    write("r.toml",
          "tile.water.walk = false\ncheck.open.min = 0.5\n"
          "step = [{use = 'invert'}, {use = 'paint', tile = 'water', shape = [{use = 'noise', walls = 0.2}]}]");
    const Json tuning = json_of("karst tune r.toml --vary paint.shape.noise.walls=0.2,0.8 --seeds 1..10 -o best.toml");
    EXPECT_EQ(tuning["settings"][0]["accepted"], 0);
    EXPECT_EQ(tuning["settings"][1]["accepted"], 10);
    EXPECT_THAT(read("best.toml"), HasSubstr("walls = 0.8"));
}

TEST_F(Tune, EachSettingEqualsASweepOfFirstAttempts) {
    const Json tuning =
        json_of("karst tune cave --vary noise.walls=0.45..0.47:0.02 --vary automaton.times=4..5 --seeds 1..60");
    ASSERT_EQ(tuning["settings"].size(), 4U);
    for (const Json& setting : tuning["settings"]) {
        std::string command = "karst sweep cave --seeds 1..60 --set attempts=1";
        for (const auto& item : setting["set"].items())
            command += " --set " + item.key() + '=' + item.value().get<std::string>();
        EXPECT_EQ(setting["accepted"], json_of(command)["accepted"]) << command;
        EXPECT_LE(setting["accepted"], tuning["best"]["accepted"]);
    }
    EXPECT_EQ(tuning["unchanged"]["accepted"], tuning["settings"][1]["accepted"]);
}

TEST_F(Tune, WritesTheBestRecipeConfirmedOnFreshSeeds) {
    const Json tuning = json_of("karst tune cave --vary noise.walls=0.44..0.50:0.03 --seeds 1..150 -o best.toml");
    EXPECT_EQ(tuning["best"]["set"]["noise.walls"], "0.47");
    EXPECT_EQ(tuning["confirmation"]["ranges"].dump(), R"([["151","300"]])");
    const Json fresh = json_of("karst sweep best.toml --seeds 151..300");
    EXPECT_EQ(fresh["recipe"]["attempts"], 50);
    EXPECT_EQ(fresh["recipe"], tuning["confirmation"]["recipe"]);
    EXPECT_EQ(fresh["attempts"][0], tuning["confirmation"]["accepted"]);
    EXPECT_EQ(fresh["accepted"], tuning["confirmation"]["accepted_with_retries"]);
}

TEST_F(Tune, FreshSeedsStayWithinTheRng) {
    const auto fresh = [&](const std::string& words) {
        return json_of("karst tune cave --vary check.open.max=1 " + words)["confirmation"]["ranges"].dump();
    };
    EXPECT_EQ(fresh("--seeds 0,2,18446744073709551615"), R"([["1","1"],["3","4"]])");
    EXPECT_EQ(fresh("--set rng=lcg32 --seeds 4294967292..4294967294"), R"([["0","1"],["4294967295","4294967295"]])");
}

TEST_F(Tune, ATieGoesToTheLeastChange) {
    const std::string text =
        output_of("karst tune cave --vary check.regions.max=4,3,2,5 --vary check.exit_ratio.min=0..0.3 --seeds 1..20");
    EXPECT_THAT(text, HasSubstr("16 settings tie"));
    EXPECT_THAT(text, HasSubstr("Best: check.regions.max=2 check.exit_ratio.min=0.3\n"));
}

TEST_F(Tune, RefusedSettingsAreReportedAndSkipped) {
    const Json tuning = json_of("karst tune cave --vary check.open.max=0.3,0.7 --seeds 1..20");
    EXPECT_THAT(tuning["settings"][0]["refused"], HasSubstr("greater than max"));
    EXPECT_EQ(tuning["best"]["set"]["check.open.max"], "0.7");
}

TEST_F(Tune, PointsOutARangeThatEndsTooSoon) {
    EXPECT_THAT(output_of("karst tune cave --vary noise.walls=0.43..0.46:0.03 --seeds 1..100"),
                HasSubstr("end of its range"));
    EXPECT_THAT(output_of("karst tune cave --vary noise.walls=0.43..0.51:0.04 --seeds 1..100"),
                Not(HasSubstr("end of its range")));
}

TEST_F(Tune, IsTheSameFromAPipeAndOnAnyThreads) {
    const std::string words = " --vary noise.walls=0.46,0.47 --seeds 1..40";
    EXPECT_EQ(json_of("karst recipes cave | karst tune - --threads 3" + words),
              json_of("karst tune cave --threads 1" + words));
    write("walk.toml", "step = [{ use = 'walk' }]"); // which starts in the middle, wherever that is
    EXPECT_EQ(json_of("cat walk.toml | karst tune - --vary width=20,30 --seeds 1..5"),
              json_of("karst tune walk.toml --vary width=20,30 --seeds 1..5"));
}

TEST_F(Tune, WritesNoRecipeIfNothingPasses) {
    write("best.toml", "old");
    const Finished finished =
        run("karst tune cave --vary noise.walls=0.9,1 --seeds 1..10 -o best.toml --html page.html");
    EXPECT_EQ(finished.status, 1);
    EXPECT_EQ(read("best.toml"), "old");
    EXPECT_THAT(read("page.html"), HasSubstr("No setting passed"));
}

TEST_F(Tune, AnInterruptionKeepsTheResultsButWritesNoRecipe) {
    // The files are opened once the signal handler is in place.
    const Finished finished =
        run("karst tune cave --vary noise.walls=0.4..0.5 --seeds 1..1000000000000 -o best.toml "
            "--json t.json --html t.html & until [[ $(ls -A) ]]; do sleep 0.01; done; kill -INT $!; wait $!");
    EXPECT_EQ(finished.status, 130);
    EXPECT_THAT(files(), ElementsAre("t.html", "t.json"));
    EXPECT_EQ(Json::parse(read("t.json"))["interrupted"], true);
}

TEST_F(Tune, RefusesBadInputAndLeavesNothing) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"noise.walls", "expected KEY=A..B:STEP"},
        {"noise.walls=", "a value is missing"},
        {"noise.walls=0.5..0.4", "backwards"},
        {"noise.walls=0.4..0.5:0", "more than 0"},
        {"noise.walls=0,4..0,5", "expected a number"},
        {"noise.walls=0.4...5", "two dots"},
        {"width=-1..99999999999999999999", "expected a number"},
        {"noise.walls=0..1:0.000000001", "limit of 10000"},
        {"width=1..101 --vary height=1..100", "limit of 10000"},
        {"noise.wals=0.4,0.5", "--vary noise.wals=0.4: noise.wals: unknown key"},
        {"noise.walls=0.4 --vary step.1.walls=0.5", "varied twice"},
        {"attempts=1..5", "first attempts"},
        {"width=80 --json best.toml", "same file"}};
    for (const auto& [words, cause] : cases) expect_refusal("karst tune cave -o best.toml --vary " + words, cause);
    EXPECT_THAT(files(), IsEmpty());
}

TEST_F(Diff, NamesTheChangeAndItsEffects) {
    sweep("a.json", "cave --seeds 1..300 --set attempts=1");
    sweep("b.json", "cave --seeds 101..400 --set attempts=1 --set noise.walls=0.47 --metrics dead_ends");
    const Json diff = json_of("karst diff a.json b.json");
    EXPECT_EQ(diff["recipe"].dump(), R"({"noise.walls":{"a":"0.45","b":"0.47"}})");
    EXPECT_EQ(diff["seeds"]["shared"], 200);
    EXPECT_EQ(diff["rejected"]["seeds"]["a"], Json::parse(read("a.json"))["rejected"].get<double>() / 300);
    EXPECT_EQ(diff["metrics"]["open"]["b"], Json::parse(read("b.json"))["metrics"]["open"]["mean"]);
    EXPECT_LT(diff["rejected"]["open.max"]["interval"][1], 0);
    EXPECT_EQ(diff["metrics"]["regions"]["beyond_chance"], false);

    const Finished finished = run("karst diff a.json b.json --exit-code");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, ::testing::ContainsRegex("open.max [^\n]*LOWER\n"));
    EXPECT_THAT(finished.out, ::testing::ContainsRegex("dead_ends +only in B"));
}

TEST_F(Diff, OtherSeedsOfOneRecipeAreWithinChance) {
    sweep("a.json", "cave --seeds 1..150");
    sweep("b.json", "cave --seeds 1001..1100");
    EXPECT_THAT(output_of("karst diff a.json b.json --exit-code"), HasSubstr("No difference exceeds chance"));
    EXPECT_THAT(output_of("karst diff a.json a.json --exit-code"), HasSubstr("The recipes are the same"));
}

TEST_F(Diff, SeesThroughRetries) {
    sweep("a.json", "cave --seeds 1..100");
    sweep("b.json", "cave --seeds 1..100 --set noise.walls=0.47");
    const Json rejected = json_of("karst diff a.json b.json")["rejected"];
    EXPECT_EQ(rejected["seeds"]["beyond_chance"], false);
    EXPECT_EQ(rejected["levels"]["beyond_chance"], true);
}

TEST_F(Diff, RefusesWhatIsNoResultAndKeepsItsInputs) {
    sweep("a.json", "cave --seeds 1..3");
    write("cut.json", read("a.json").substr(0, 500));
    write("other.json", "[]");
    expect_refusal("karst diff a.json cut.json", "cut.json: not a whole sweep result");
    expect_refusal("karst diff other.json a.json", "other.json: not a sweep result");
    expect_refusal("karst diff a.json none.json", "none.json");
    expect_refusal("karst diff a.json a.json --json ./a.json", "would overwrite");
    EXPECT_THAT(output_of("karst diff a.json a.json"), HasSubstr("too few levels"));
}

} // namespace
} // namespace karst::test
