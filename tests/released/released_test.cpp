// What earlier releases gave and wrote still holds. A folder here has what store.sh kept of one release.

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "kernels/dispatch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"

#include <nlohmann/json.hpp>

namespace karst::test {
namespace {

using nlohmann::json;

/// New fields may have come, and timings and versions differ.
void expect_holds(const json& old, const json& now, const std::string& where = "") {
    if (old.is_object()) {
        for (const auto& field : old.items())
            if (field.key() != "timing" && field.key() != "version")
                expect_holds(field.value(), now.value(field.key(), json()), concat(where, '.', field.key()));
    } else if (old.is_array() && old.size() == now.size()) {
        for (std::size_t i = 0; i < old.size(); ++i) expect_holds(old[i], now[i], concat(where, '.', i));
    } else {
        EXPECT_EQ(old, now) << where;
    }
}

class Released : public InFolder, public ::testing::WithParamInterface<std::string> {
protected:
    Released() { output_of(concat("cp -r '", source_path("tests/released/" + GetParam()), "'/* .")); }

    [[nodiscard]] json stored(const std::string& name) const { return json::parse(read(name)); }
    [[nodiscard]] json printed(const std::string& command) const { return json::parse(run(command).out); }
};

TEST_P(Released, RecipesGiveTheSameLevelsOnEveryInstructionSet) {
    const std::string hashes = read("hashes.txt");
    for (const kernels::Table* table : kernels::available_tables()) {
        const std::string again = output_of(concat(
            "while read -r _ seed recipe overrides; do sets=(); for o in $overrides; do sets+=(--set \"$o\"); done; "
            "said=$(karst gen $recipe \"${sets[@]}\" --seed $seed --isa ",
            table->name,
            " 2>&1 >/dev/null); hash=$(grep -oE '[0-9a-f]{16}' <<<$said || echo \"no hash in '$said'\"); "
            "echo $hash $seed $recipe $overrides; done <hashes.txt"));
        EXPECT_EQ(again, hashes) << table->name;
    }
}

TEST_P(Released, LevelFilesAreWrittenAsBefore) {
    const json level = stored("level.json");
    expect_holds(level, printed("karst gen every_step.toml --seed 3 --format json --metrics diameter"));
    for (const std::string format : {"txt", "csv"})
        EXPECT_EQ(run("karst gen every_step.toml --seed 3 --format " + format).out, read("level." + format));
}

/// All that the level is made of, in a form that shows a difference well.
json whole(const Level& level) {
    json parts{{"rows", terrain_rows(level)}, {"hash", hash_text(level_hash(level))}};
    for (const Item& item : level.items) {
        const ItemKind& kind = level.legend().items[item.kind];
        parts["items"].push_back({kind.name, kind.blocks, item.at.x, item.at.y});
    }
    for (const Rect room : level.rooms) parts["rooms"].push_back({room.x, room.y, room.width, room.height});
    return parts;
}

TEST_P(Released, LevelFilesAreReadWhole) {
    const Recipe recipe = recipe_of(read("every_step.toml"));
    const Level made = outcome_of(recipe, 3).level;
    ASSERT_EQ(hash_text(level_hash(made)), stored("level.json").value("hash", ""));
    for (const std::string format : {"json", "tmx", "tmj", "png", "txt", "csv"}) {
        SCOPED_TRACE(format);
        const Level level = read_map_file(path("level." + format), {.legend = recipe.legend});
        const bool is_first_release = GetParam() == "0.1"; // its tables hold only 0 and 1, and its pictures no data
        EXPECT_TRUE(level.floor() == made.floor());
        if (format == "csv" && is_first_release) continue;
        EXPECT_EQ(marked_rows(level), marked_rows(made));
        if (format == "txt" || format == "csv" || (format == "png" && is_first_release)) continue;
        EXPECT_EQ(whole(level), whole(made));
        EXPECT_EQ(whole(read_map_file(path("level." + format), {})), whole(made)) << "without the recipe";
    }
}

// A new key with a default would give the recipe another identity; see Key::added.
TEST_P(Released, ACheckpointGoesOn) {
    const json result = printed("karst sweep every_step.toml --seeds 1..4000 --checkpoint run.checkpoint --json -");
    expect_holds(stored("whole.json"), result);
    EXPECT_GT(result["timing"]["resumed_seeds"], 0);
}

TEST_P(Released, ResultsMergeWithNewOnes) {
    output_of("karst sweep every_step.toml --seeds 1..60 --shard 1/2 --json new.json");
    EXPECT_EQ(printed("karst merge shard.json new.json --json -")["seeds"], 60);
    output_of("karst sweep drawn.toml --seeds 5..9 --json more.json");
    EXPECT_EQ(printed("karst merge drawn.json more.json --json -")["seeds"], 9);
}

TEST_P(Released, PacksAndWorldsOpen) {
    output_of("karst verify pack.json && karst verify small.world");
    EXPECT_EQ(output_of("karst crop small.world --at 120,40 --size 70x12"), read("window.txt"));
}

TEST_P(Released, AProgramBuiltAgainstItsHeadersGivesTheSame) {
    EXPECT_EQ(output_of(concat("'" KARST_GAME_PREFIX, GetParam(), "'")), read("game.txt"));
}

INSTANTIATE_TEST_SUITE_P(Release, Released, ::testing::Values("0.1", "0.2", "0.3"));

} // namespace
} // namespace karst::test
