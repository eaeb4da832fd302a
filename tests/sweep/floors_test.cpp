// Runs of floors through the commands, each held against `gen --floor`.

#include "engine/core/text.hpp"
#include "tests/support/long_sweep.hpp"

#include <map>
#include <nlohmann/json.hpp>

namespace karst::test {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class Floors : public LongSweep {
protected:
    Floors() { std::filesystem::copy_file(source_path("tests/data/floors.toml"), path("run.toml")); }

    [[nodiscard]] json level(const std::string& seed, int floor) const {
        return json::parse(run(concat("karst gen run.toml --format json --seed ", seed, " --floor ", floor)).out);
    }
};

TEST_F(Floors, GenGivesAllFloorsAsItGivesEachAlone) {
    std::string text;
    std::string values;
    for (const int floor : {1, 2, 3}) {
        text += (floor > 1 ? "\n" : "") + run(concat("karst gen run.toml --floor ", floor)).out;
        values += run(concat("karst gen run.toml --format json --floor ", floor)).out;
        EXPECT_EQ(level("1", floor)["floor"], floor);
    }
    EXPECT_EQ(run("karst gen run.toml").out, text);
    EXPECT_EQ(run("karst gen run.toml --format json").out, values);
    EXPECT_THAT(run("karst gen run.toml -o all.png").err, HasSubstr("seed 1, floor 3, attempt"));
    EXPECT_TRUE(read("all.png").starts_with("\x89PNG"));
    expect_refusal("karst gen run.toml --floor 4", "from 1 to 3");
    expect_refusal("karst gen run.toml -o a.tmx", "choose it with --floor");
    expect_refusal("karst gen run.toml --stages a.png", "choose it with --floor");
}

TEST_F(Floors, ASeedIsAcceptedIfAllItsFloorsAre) {
    output_of("karst sweep run.toml --seeds 1..200 --html a.html --save-rejects bad --top 1 --by exit_distance" +
              outputs("a"));
    const std::string log = read("a.csv");
    const std::vector<std::string_view> rows = split_lines(trim(log));
    EXPECT_TRUE(rows[0].starts_with("seed,attempt,floor,accepted,reasons,open,regions,exit_distance,"));
    std::map<int, std::map<int, int>> distances; // of the accepted floors, by seed and floor
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const std::vector<std::string_view> cells = split(rows[row], ",");
        const auto number = [&](int column) { return std::stoi(std::string(cells[column])); };
        if (number(3) == 1) distances[number(0)][number(2)] = number(7);
    }
    int accepted = 0;
    int longest = 0;
    std::map<int, std::vector<int>> by_floor;
    for (const auto& [seed, floors] : distances) {
        accepted += floors.size() == 3 ? 1 : 0;
        for (const auto& [floor, distance] : floors) {
            by_floor[floor].push_back(distance);
            if (floors.size() == 3) longest = std::max(longest, distance);
        }
    }

    const json result = json::parse(read("a.json"));
    ASSERT_TRUE(accepted > 20 && accepted < 190) << accepted;
    EXPECT_EQ(result["accepted"], accepted);
    EXPECT_EQ(result["levels"], rows.size() - 1);
    EXPECT_EQ(result["failures"].back()["rejected_seeds"], 200 - accepted);
    for (const auto& [floor, values] : by_floor) {
        EXPECT_EQ(result["floors"][floor - 1]["accepted"], values.size());
        EXPECT_EQ(result["floors"][floor - 1]["metrics"]["exit_distance"]["min"], std::ranges::min(values));
        EXPECT_EQ(std::ranges::min(values), 11 + 3 * floor);
    }
    const json& best = result["top"]["levels"][0];
    EXPECT_EQ(level(best["seed"], best["floor"])["metrics"]["exit_distance"], longest);

    const std::string seed = result["rejected_examples"]["seeds"][0];
    const int floor = result["rejected_examples"]["floors"][0];
    EXPECT_EQ(level(seed, floor)["failures"][0]["bound"], 11 + 3 * floor);
    // The bound is that of its floor, which text cannot hold.
    const std::string saved = concat("bad/seed-", seed, "-floor-", floor, ".json");
    EXPECT_EQ(json::parse(read(saved))["hash"], level(seed, floor)["hash"]);
    EXPECT_EQ(run("karst check --recipe run.toml " + saved).status, 1);
    EXPECT_THAT(read("a.html"), HasSubstr("exit_distance by floor"));
    EXPECT_THAT(output_of("karst verify a.pack"), HasSubstr("1 run of 3 floors made again, all as the pack says"));
}

TEST_F(Floors, ShardsAndThreadsChangeNothing) {
    const std::string words = "karst sweep run.toml --seeds 1..90";
    output_of(words + " --threads 1" + outputs("whole"));
    for (const char* part : {"0", "1"}) output_of(concat(words, " --threads 2 --shard ", part, "/2", outputs(part)));
    output_of("karst merge 0.json 1.json" + outputs("merged"));
    expect_same_outputs("whole", "merged");
    EXPECT_EQ(json::parse(output_of(words + " --first 5 --json -"))["accepted"], 5);
}

TEST_F(Floors, APackHoldsAndVerifiesEveryFloor) {
    output_of("karst sweep run.toml --seeds 1..30 --pack a.pack");
    json pack = json::parse(read("a.pack"));
    json& entry = pack["levels"][2];
    for (const int floor : {1, 2, 3})
        EXPECT_EQ(entry["floors"][floor - 1]["hash"], level(entry["seed"], floor)["hash"]);
    EXPECT_EQ(run("karst verify a.pack").status, 0);

    entry["floors"][1]["hash"] = "0123456789abcdef";
    write("b.pack", pack.dump());
    EXPECT_THAT(run("karst verify b.pack").out, HasSubstr("has a floor 2 that gives the hash"));
    entry["floors"].erase(1);
    write("b.pack", pack.dump());
    expect_refusal("karst verify b.pack", "expected 3 floors");
}

TEST_F(Floors, BenchTimesEachFloor) {
    output_of("karst bench run.toml --seeds 1..4 --time 1s --threads 1 --isa scalar --json a.json");
    const json cost = json::parse(read("a.json"))["recipes"][0];
    EXPECT_EQ(cost["levels"].get<int>() % 3, 0);
    EXPECT_GE(cost["slowest"][0]["floor"], 1);
    output_of("karst bench run.toml --time 20ms --against a.json");
}

TEST_F(Floors, CheckWantsTheStairsOfAFileToLineUp) {
    write("good.txt", "<..>\n\n.>.<\n\n><..\n");
    write("bad.txt", "<..>\n\n.>.<\n\n>.<.\n\n<>..\n");
    EXPECT_EQ(run("karst check --floors good.txt good.txt").status, 0);
    EXPECT_EQ(run("karst check bad.txt").status, 0);
    EXPECT_EQ(run("karst check --floors good.txt bad.txt --rejects - --html a.html | cut -d, -f1,2,7").out,
              "file,level,reasons\nbad.txt,3,stairs_misaligned\n");
    EXPECT_THAT(read("a.html"), HasSubstr("bad.txt:floor=3"));
    EXPECT_THAT(run("karst check --floors good.txt --recipe run.toml --set floors=3 --html a.html").out,
                HasSubstr("exit_distance too low"));
    for (const char* format : {"text", "json"})
        EXPECT_EQ(run(concat("karst gen run.toml --format ", format, " | karst check --floors")).status, 0);
    expect_refusal("yes $'<>\\n' | karst check --floors >/dev/null", "at most 256 floors");
}

} // namespace
} // namespace karst::test
