#include "engine/core/hash.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"

#include <fstream>
#include <map>
#include <sstream>

namespace karst::test {
namespace {

using Stored = std::map<std::string, std::map<std::uint64_t, std::string>>;

Stored stored_hashes() {
    Stored stored;
    std::ifstream file(source_path("tests/data/hashes.txt"));
    for (std::string line; std::getline(file, line);) {
        std::string recipe;
        std::uint64_t seed = 0;
        std::string hash;
        if (std::istringstream(line) >> recipe >> seed >> hash) stored[recipe][seed] = hash;
    }
    return stored;
}

class StoredHashes : public EachIsa {};

TEST_P(StoredHashes, EveryBuiltInRecipeStillGivesItsLevels) {
    Stored stored = stored_hashes();
    for (const BuiltinRecipe& builtin : builtin_recipes()) {
        const Recipe recipe = recipe_of(builtin.name);
        const auto& hashes = stored[std::string(builtin.name)];
        EXPECT_GE(hashes.size(), 4U) << builtin.name << " needs lines in tests/data/hashes.txt";
        for (const Counts counts : {Counts::adders, Counts::summed_area}) {
            Generator generator(recipe, backend(counts));
            for (const auto& [seed, hash] : hashes)
                EXPECT_EQ(hash_text(level_hash(generator.generate(seed).level)), hash) << builtin.name << ' ' << seed;
        }
    }
    EXPECT_EQ(stored.size(), builtin_recipes().size()) << "a built-in recipe has gone";
}

TEST_P(StoredHashes, DeeperFloorsStayToo) {
    std::ifstream file(source_path("tests/data/floor_hashes.txt"));
    std::map<std::string, Recipe> recipes;
    for (std::string line; std::getline(file, line);) {
        std::string name;
        std::uint64_t seed = 0;
        int floor = 0;
        std::string hash;
        if (!(std::istringstream(line) >> name >> seed >> floor >> hash)) continue;
        if (!recipes.contains(name)) recipes.emplace(name, recipe_of(name));
        Generator generator(recipes.at(name), backend());
        EXPECT_EQ(hash_text(level_hash(generator.on_floor(floor).generate(seed).level)), hash) << line;
    }
    EXPECT_TRUE(recipes.contains("dungeon"));
}

KARST_ON_EACH_ISA(StoredHashes);

} // namespace
} // namespace karst::test
