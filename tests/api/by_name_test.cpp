// Properties and reasons by name, through the shared library. No inner header may be included here.
#include "tests/support/program.hpp"

#include <array>
#include <karst/karst.hpp>
#include <set>

namespace karst::test {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;

class ByName : public InFolder {
protected:
    [[nodiscard]] Recipe recipe_in(const std::string& file, const std::vector<std::string>& overrides = {}) const {
        std::filesystem::copy_file(source_path("tests/data/" + file), path(file));
        return Recipe::parse(read(file), overrides);
    }

    std::unique_ptr<karst_context, void (*)(karst_context*)> context{karst_context_create(), karst_context_destroy};
};

TEST_F(ByName, TilesAndItemsHaveTheirProperties) {
    const Level level = Generator(recipe_in("properties.toml")).generate(1);
    EXPECT_EQ(level.tile(2, 0).properties, (Properties{{"walk", true}, {"needs", "key"s}, {"spends", true}}));
    EXPECT_EQ(level.tile(3, 0).properties, (Properties{{"walk", true}, {"way", "right"s}}));
    EXPECT_EQ(level.tile(3, 0).way.value().x, 1);
    EXPECT_TRUE(level.tile(2, 0).spends);
    EXPECT_EQ(level.tile(-1, 0).properties, (Properties{{"walk", false}}));
    const ItemKind& boulder = level.item_kinds.at(level.items.at(1).kind);
    EXPECT_EQ(boulder.symbol, "Ö");
    EXPECT_EQ(boulder.properties, (Properties{{"blocks", true}}));
}

TEST_F(ByName, APropertyThatNoHeaderKnowsComesThrough) {
    const karst_level* made = nullptr;
    ASSERT_EQ(karst_generate(context.get(), recipe_in("properties.toml").handle(), 1, &made), KARST_OK);
    EXPECT_STREQ(karst_find_property(&made->tile_properties[made->tiles[2]], "needs")->text, "key");
    EXPECT_EQ(karst_find_property(made->tile_properties, "needs"), nullptr);
    EXPECT_EQ(karst_find_property(nullptr, "needs"), nullptr);

    const std::array<karst_property, 3> list{
        {{KARST_FLAG, "glows", "", 1}, {KARST_NUMBER, "cost", "", -3}, {KARST_TEXT, "sound", "hum", 0}}};
    const std::vector<karst_properties> properties(made->item_kind_count, {3, list.data()});
    karst_level newer = *made;
    newer.item_properties = properties.data();
    EXPECT_EQ(Level(newer).item_kinds.at(0).properties,
              (Properties{{"glows", true}, {"cost", std::int64_t{-3}}, {"sound", "hum"s}}));
}

TEST_F(ByName, APadSaysWhereItLeadsAndEvidenceWhatIsMissing) {
    Generator generator(recipe_in("pads.toml"));
    EXPECT_TRUE(generator.generate(1).accepted());
    const std::vector<Play::Event> events = generator.explain().solution.value().events;
    EXPECT_FALSE(events.at(0).to.has_value());
    EXPECT_EQ(events.at(1).to.value().x, 6);
    EXPECT_THAT(generator.generate(1, 2).reasons, ElementsAre("exit_unreachable"));
    EXPECT_EQ(generator.explain().evidence.at(0).why, "no key exists, for gate at 4,0");
}

TEST(ReasonsByName, OneSeedMayHaveMoreThan32) {
    std::string toml = "step = [{ use = 'map', rows = ['<.>'] }]\n";
    std::vector<std::string> expected;
    for (int i = 10; i < 50; ++i) {
        const std::string item = "gem" + std::to_string(i);
        toml.append("item.").append(item).append(" = {}\ncheck.count_").append(item).append(".min = 1\n");
        expected.push_back("count_" + item + ".min");
    }
    Generator generator(Recipe::parse(toml));
    EXPECT_EQ(generator.generate(1).reasons, expected);
    EXPECT_THAT(generator.sweep_reasons(1, 2), ElementsAre(expected, expected));
}

TEST_F(ByName, ASweepGivesTheReasonsOfAllFloors) {
    const Recipe recipe = recipe_in("floors.toml", {"attempts=1"});
    Generator generator(recipe);
    const auto swept = generator.sweep_reasons(1, 40);
    EXPECT_GT(std::set(swept.begin(), swept.end()).size(), 1);
    for (std::size_t i = 0; i < swept.size(); ++i) {
        std::set<std::string> generated;
        for (int floor = 1; floor <= recipe.info().floors; ++floor)
            for (const std::string& reason : generator.generate(1 + i, floor).reasons) generated.insert(reason);
        EXPECT_THAT(swept[i], ::testing::UnorderedElementsAreArray(generated));
    }
}

TEST_F(ByName, SweptReasonsAreSharedAndOutliveRecipeAndLevels) {
    std::array<const karst_reasons*, 2> reasons{};
    ASSERT_EQ(karst_sweep_reasons(context.get(), recipe_in("properties.toml").handle(), 1, 2, reasons.data()),
              KARST_OK);
    const karst_level* level = nullptr;
    ASSERT_EQ(karst_generate(context.get(), Recipe::builtin("cave").handle(), 1, &level), KARST_OK);
    EXPECT_EQ(reasons[0], reasons[1]);
    EXPECT_THAT(std::vector<std::string>(reasons[0]->names, reasons[0]->names + reasons[0]->count),
                ElementsAre("islands.min", "count_key.min"));
}

} // namespace
} // namespace karst::test
