// The library reads the program's packs. No inner header may be included here.
#include "tests/support/program.hpp"

#include <karst/karst.hpp>
#include <nlohmann/json.hpp>

namespace karst::test {
namespace {

class LibraryPack : public InFolder {
protected:
    [[nodiscard]] nlohmann::json made(const std::string& sweep) const {
        output_of("karst sweep " + sweep + " --pack pack.json");
        return nlohmann::json::parse(read("pack.json"));
    }

    static auto fails_with(const std::string& cause) {
        return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(cause));
    }
};

TEST_F(LibraryPack, GivesItsLevelsInOrderInAnyLayout) {
    const nlohmann::json sorted = made("cave --seeds 1..50 --top 5 --by dead_ends"); // its levels precede its recipe
    for (const std::string& text : {read("pack.json"), "\xEF\xBB\xBF" + sorted.dump()}) {
        Pack pack(text);
        ASSERT_EQ(pack.size(), 5U);
        for (std::size_t i = 0; i < pack.size(); ++i) {
            EXPECT_EQ(std::to_string(pack.level(i).seed), sorted["levels"][i]["seed"].get<std::string>());
            EXPECT_EQ(pack.level(i).hash, std::stoull(sorted["levels"][i]["hash"].get<std::string>(), nullptr, 16));
        }
        EXPECT_THAT([&] { pack.level(5); }, fails_with("no index 5"));
        EXPECT_THAT([&] { pack.level(0, 2); }, fails_with("floor"));
    }
}

TEST_F(LibraryPack, VerifiesEachFloor) {
    nlohmann::json document = made("dungeon --seeds 1..2");
    document["levels"][1]["floors"][6]["hash"] = "0123456789abcdef";
    Pack pack(document.dump());
    EXPECT_EQ(pack.info().floors, 10);
    EXPECT_EQ(pack.level(1, 6).hash, Generator(Recipe::builtin("dungeon")).generate(2, 6).hash);
    EXPECT_THAT([&] { pack.level(1, 7); }, fails_with("not 0123456789abcdef"));
}

TEST_F(LibraryPack, RefusesWhatIsNotWholeOrNotItsOwn) {
    nlohmann::json document = made("cave --seeds 1..2");
    const std::string text = document.dump();
    for (std::size_t size = 0; size < text.size(); size += 7) EXPECT_THROW(Pack(text.substr(0, size)), Error) << size;
    document["levels"].erase(0);
    EXPECT_THAT([&] { Pack(document.dump()); }, fails_with("its count is 2"));
    const std::string foreign = made("--seeds 1 --exec 'echo ... # {seed}'").dump();
    EXPECT_THAT([&] { Pack{foreign}; }, fails_with("another program"));
}

} // namespace
} // namespace karst::test
