// What LDtk's projects say by groups, fields and definitions.

#include "tests/formats/editor_maps.hpp"
#include "tests/support/recipes.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;

std::string int_grid(const std::string& name, int uid, const std::string& values) {
    return concat(R"({"__identifier": ")", name,
                  R"(", "__type": "IntGrid", "__cWid": 5, "__cHei": 1, "__gridSize": 8,)", R"("layerDefUid": )", uid,
                  R"(, "intGridCsv": [)", values, "]}");
}

std::string entity(const std::string& name, int column, const std::string& field = "", const std::string& value = "0") {
    return concat(R"({"__identifier": ")", name, R"(", "px": [)", 8 * column, R"(, 0], "fieldInstances": [)",
                  R"({"__identifier": ")", field, R"(", "__value": )", value, "}]}");
}

class LdtkMeaning : public EditorMaps {
protected:
    void write_project(const std::string& grids, const std::string& entities = "") const {
        write("p.ldtk", concat(R"({"defs": {"layers": [
            {"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}], "intGridValues": [
                {"value": 1, "identifier": "clay", "groupUid": 1}, {"value": 2, "identifier": "rope", "groupUid": 0},
                {"value": 3, "identifier": null, "groupUid": 1}]},
            {"uid": 2, "intGridValues": [{"value": 1, "identifier": "moss"}, {"value": 2, "identifier": "sand"}]}],
            "entities": [{"identifier": "Statue", "fieldDefs": [{"identifier": "made", "__type": "LocalEnum.Stuff"}]}],
            "enums": [{"values": [{"id": "Marble"}]}]},
            "levels": [{"identifier": "A", "layerInstances": [{"__identifier": "Things", "__type": "Entities", "__cWid": 5,
            "__cHei": 1, "__gridSize": 8, "entityInstances": [)",
                               entities, "]}, ", grids, "]}]}"));
    }

    [[nodiscard]] std::string project(const MapOptions& options = {}) const { return seen(options, "p.ldtk"); }
    const std::string open_ = int_grid("Ground", 1, "0,0,0,0,0");
};

TEST_F(LdtkMeaning, AValueGoesByItsGroupToo) {
    write_project(int_grid("Ground", 1, "1,0,3,0,0"));
    EXPECT_EQ(project(), "#.#..");
    write_project(int_grid("Ground", 1, "1,2,3,0,0"));
    EXPECT_THAT(project(), HasSubstr("--wall walls"));
    EXPECT_EQ(project({.wall = "walls"}), "#.#..");
}

TEST_F(LdtkMeaning, TheAdviceNamesCandidatesWhereNoNameTells) {
    write_project(int_grid("Collisions", 2, "1,2,0,0,0"));
    EXPECT_THAT(project(), HasSubstr("for NAMES, choose among \"moss\", \"sand\"; try:"));
}

TEST_F(LdtkMeaning, AnEntityThatIsNamedAsWallIsOneInAnyLayerAndMayBeMissing) {
    write_project(open_, entity("Statue", 2));
    EXPECT_EQ(project({.wall = "walls,Statue"}), "..#..");
    write_project(open_);
    for (const char* word : {"Statue", "made=marble"}) EXPECT_EQ(project({.wall = word}), ".....") << word;
    for (const char* word : {"Statute", "made=marbel"})
        EXPECT_THAT(project({.wall = word}), HasSubstr("no value")) << word;
}

TEST_F(LdtkMeaning, ANumberInTheRecipeNeedsALayerIfSeveralUseIt) {
    write_project(int_grid("Stains", 2, "0,0,1,0,0") + ',' + int_grid("Ground", 1, "1,0,0,0,0"));
    const auto legend = recipe_of("tile.wall.values = 1\nstep = [{ use = 'invert' }]").legend;
    EXPECT_THAT(project({.legend = legend}), HasSubstr("say which layer"));
    EXPECT_EQ(project({.layer = "Ground", .legend = legend}), "#....");
}

TEST_F(LdtkMeaning, FieldsMakeLocksAndListsHoldKeys) {
    write("r.toml", "tile.door.symbol = '/'\ntile.lock = { needs = 'key', spends = true, values = 'locked=true' }\n"
                    "item.key.values = 'content=IronKey'");
    const auto status = [&](const std::string& content) {
        write_project(open_, concat(entity("Entrance", 0), ',', entity("Chest", 0, "content", content), ',',
                                    entity("Door", 1, "locked", "true"), ',', entity("Door", 3, "locked", "true"), ',',
                                    entity("Exit", 4)));
        return run("karst check p.ldtk --recipe r.toml").status;
    };
    EXPECT_EQ(status(R"(["IronKey", "Gold", "IronKey"])"), 0);
    EXPECT_EQ(status(R"(["Gold", "IronKey"])"), 1);
}

TEST_F(LdtkMeaning, AStairJustOutsideIsAtTheEdgeAndAnItemThereIsGone) {
    write_project(open_, concat(entity("Entrance", 1), ',', entity("Exit", 5), ',', entity("Item", -1)));
    EXPECT_EQ(project(), ".<..>");
}

} // namespace
} // namespace karst::test
