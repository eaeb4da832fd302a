#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/json/json.hpp"
#include "engine/level/rows.hpp"
#include "engine/store/pack.hpp"
#include "engine/sweep/sweep.hpp"
#include "tests/support/long_sweep.hpp"

#include <set>

namespace karst::test {
namespace {

using ::testing::HasSubstr;

class Search : public LongSweep {
protected:
    /// The accepted levels of seeds 1 to 1000, made one by one.
    [[nodiscard]] std::vector<Outcome> accepted() const {
        Generator generator(recipe, {}, MetricSet().set(index_of(Metric::dead_ends)));
        std::vector<Outcome> outcomes;
        for (std::uint64_t seed = 1; seed <= 1000; ++seed)
            if (const Outcome& outcome = generator.generate(seed); outcome.verdict.accepted())
                outcomes.push_back(outcome);
        return outcomes;
    }

    const Recipe recipe = read_recipe(parse_toml(read("small.toml"), "small.toml"));
    const std::string sweep = "karst sweep small.toml --seeds 1..1000";
};

TEST_F(Search, TopIsTheBestAcceptedWithTiesToTheLowerSeed) {
    for (const bool lowest : {false, true}) {
        std::vector<RankedLevel> expected;
        for (const Outcome& outcome : accepted())
            expected.push_back({{outcome.seed, outcome.attempt}, *outcome.verdict.metrics[Metric::dead_ends]});
        std::sort(expected.begin(), expected.end(), [&](const RankedLevel& a, const RankedLevel& b) {
            return std::pair(lowest ? a.value : -a.value, a.level.seed) <
                   std::pair(lowest ? b.value : -b.value, b.level.seed);
        });
        for (const std::size_t count : {5000, 40, 1}) {
            SweepOptions options;
            options.threads = 3;
            options.top = {count, Metric::dead_ends, lowest};
            expected.resize(std::min(expected.size(), count));
            EXPECT_EQ(run_sweep(recipe, parse_seeds("1..1000"), options).top->levels, expected);
        }
    }
}

TEST_F(Search, FirstIsASweepThatEndsWithTheLastWantedSeed) {
    const std::vector<Outcome> all = accepted();
    for (const std::size_t count : {1, 2, 57, 300}) {
        output_of(
            concat("karst sweep small.toml --seeds 1..99999999999 --threads 4 --first ", count, outputs("first")));
        output_of(concat("karst sweep small.toml --seeds 1..", all[count - 1].seed, outputs("plain")));
        Json first = parse_json(read("first.json"));
        ASSERT_EQ(first["first"]["levels"].size(), count);
        for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(first["first"]["levels"][i]["seed"], concat(all[i].seed));
        first.erase("first");
        write("first.json", json_text(first));
        expect_same_outputs("first", "plain");
    }
}

TEST_F(Search, TheSummaryNamesTheSeeds) {
    const std::vector<Outcome> all = accepted();
    EXPECT_THAT(output_of(sweep + " --first 2"), HasSubstr(concat("seeds\n  ", all[0].seed, ' ', all[1].seed, '\n')));
    EXPECT_THAT(output_of(sweep + " --first 5000"), HasSubstr(concat("found only ", all.size())));
    EXPECT_THAT(output_of(sweep + " --top 1 --by open"),
                HasSubstr("Top 1 by highest open\n      1.     0.3000   seed "));
}

TEST_F(Search, BadOptionsAreRefused) {
    expect_refusal(sweep + " --top 3", "together");
    expect_refusal(sweep + " --by open", "together");
    expect_refusal(sweep + " --top 10001 --by open", "from 1 to 10000");
    expect_refusal(sweep + " --top 3 --by beauty", "beauty");
    expect_refusal(sweep + " --first 0", "--first");
    expect_refusal(sweep + " --heat-map open", "two metrics");
    expect_refusal(
        "echo 'step = [{use = \"noise\"}]' >bare.toml; karst sweep bare.toml --seeds 1 --top 1 --by exit_ratio",
        "needs stairs");
}

class Packs : public Search {
protected:
    Packs() {
        output_of(sweep + " --metrics dead_ends --pack all.pack");
        pack = parse_json(read("all.pack"));
    }

    PackReport check(const std::string& text) const {
        std::filesystem::remove(path("edited.pack"));
        write("edited.pack", text);
        return check_pack(path("edited.pack"), nullptr, {}, 2);
    }

    Json pack;
};

TEST_F(Packs, HoldTheFirstSeedOfEachDistinctLevel) {
    std::set<std::vector<std::string>> seen;
    const std::vector<Outcome> all = accepted();
    for (const Outcome& outcome : all) {
        if (!seen.insert(marked_rows(outcome.level)).second) continue;
        const Json& level = pack["levels"].at(seen.size() - 1);
        EXPECT_EQ(level["seed"], concat(outcome.seed));
        EXPECT_EQ(level["attempt"], outcome.attempt);
        EXPECT_EQ(level["metrics"]["open"], static_cast<double>(*outcome.verdict.metrics[Metric::open]) / 20);
    }
    EXPECT_LT(seen.size(), all.size());
    EXPECT_EQ(pack["levels"].size(), seen.size());
    EXPECT_EQ(pack["count"], seen.size());
    EXPECT_EQ(pack["duplicates"], all.size() - seen.size());
    const Json level = parse_json(output_of(concat("karst gen small.toml --format json --seed ", all[0].seed)));
    EXPECT_EQ(pack["levels"][0]["hash"], level["hash"]);
}

TEST_F(Packs, HoldTheTopInItsOrderOrNothing) {
    output_of(sweep + " --top 3 --by exit_distance --pack top.pack --json top.json");
    const Json top = parse_json(read("top.json"))["top"]["levels"];
    const Json levels = parse_json(read("top.pack"))["levels"];
    ASSERT_EQ(levels.size(), 3U);
    for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(levels[i]["seed"], top[i]["seed"]);
    EXPECT_EQ(check(output_of(sweep + " --set noise.walls=1 --pack -")).levels, 0U);
}

TEST_F(Packs, ServeAsTheRecipeOfTheirLevels) {
    const Json& last = pack["levels"].back();
    write("sorted.pack", nlohmann::json::parse(read("all.pack")).dump());
    output_of("karst recipes all.pack > shipped.toml");
    for (const char* source : {"all.pack", "sorted.pack", "shipped.toml"}) {
        const std::string gen = concat("karst gen ", source, " --format json --seed ", last["seed"].get<std::string>());
        EXPECT_EQ(parse_json(output_of(gen))["hash"], last["hash"]) << source;
    }
}

TEST_F(Packs, GiveARecipeThatNeedsNoMapFile) {
    write("room.txt", "#####\n#...#\n#####\n");
    write("room.toml", "[[step]]\nuse = 'map'\nfile = 'room.txt'\n");
    const std::string level = output_of("karst gen room.toml");
    output_of("karst sweep room.toml --seeds 1 --pack room.pack && karst recipes room.toml > direct.toml");
    output_of("rm room.txt && karst recipes room.pack > shipped.toml");
    EXPECT_EQ(read("shipped.toml"), read("direct.toml"));
    EXPECT_EQ(output_of("karst gen shipped.toml"), level);
}

TEST_F(Packs, VerifyInAnyLayout) {
    const std::string sorted_keys = nlohmann::json::parse(read("all.pack")).dump();
    const std::string windows = "\xEF\xBB\xBF" + output_of("sed 's/$/\\r/' all.pack");
    for (const std::string& text : {read("all.pack"), sorted_keys, windows}) {
        const PackReport report = check(text);
        EXPECT_EQ(report.levels, pack["count"]);
        EXPECT_EQ(report.fault_count, 0U);
    }
}

TEST_F(Packs, VerifyNamesEachFault) {
    Json& levels = pack["levels"];
    levels[0]["hash"] = "0123456789abcdef";
    levels[1]["attempt"] = 7;
    levels[2]["metrics"]["dead_ends"] = 19;
    levels.push_back(levels[3]);
    const auto seed = [&](std::size_t i) { return "seed " + levels[i]["seed"].get<std::string>(); };
    EXPECT_THAT(check(pack.dump()).faults,
                ::testing::ElementsAre(HasSubstr(seed(0) + " gives the hash"),
                                       HasSubstr(seed(1) + " passes on attempt"), seed(2) + " gives another dead_ends",
                                       seed(3) + " repeats an earlier level", HasSubstr("but its count is")));
    pack["recipe"]["check"]["open"]["max"] = 0.01;
    const PackReport report = check(pack.dump());
    EXPECT_THAT(report.faults[0], HasSubstr("is rejected"));
    EXPECT_EQ(report.faults.size(), PackReport::most_faults);
}

TEST_F(Packs, BrokenOnesAreRefused) {
    const std::string small = output_of(sweep + " --first 1 --pack -");
    for (std::size_t size = 0; size + 1 < small.size(); ++size)
        ASSERT_THROW(check(small.substr(0, size)), Error) << size;
    EXPECT_THROW(check(std::string(100'000, '[')), Error);
    for (const auto& [place, value] : std::vector<std::pair<std::string, Json>>{{"/version", 3},
                                                                                {"/format", "karst-sweep"},
                                                                                {"/recipe", 5},
                                                                                {"/levels", 5},
                                                                                {"/levels/0", 5},
                                                                                {"/levels/0/seed", 5},
                                                                                {"/levels/0/attempt", -1},
                                                                                {"/levels/0/hash", "abc"},
                                                                                {"/levels/0/metrics/open", 1e300}}) {
        Json broken = parse_json(small);
        broken[Json::json_pointer(place)] = value;
        EXPECT_THROW(check(broken.dump()), Error) << place;
    }
}

TEST(LevelHashes, RememberEveryHashAsTheyGrow) {
    LevelHashes hashes;
    for (const bool is_new : {true, false})
        for (std::uint64_t i = 0; i < 5000; ++i) ASSERT_EQ(hashes.insert(i << 32), is_new);
    EXPECT_EQ(hashes.size(), 5000U);
}

} // namespace
} // namespace karst::test
