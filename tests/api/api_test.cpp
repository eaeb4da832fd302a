// The installed API, through the shared library, against the program. No inner header may be included here.
#include "tests/support/program.hpp"

#include <karst/karst.hpp>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

namespace karst::test {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

auto refuses(const std::string& cause) { return ThrowsMessage<Error>(HasSubstr(cause)); }

json point_json(const std::optional<Point>& cell) { return cell ? json{cell->x, cell->y} : json(); }

/// The fields that level JSON holds exactly.
json level_json(const Level& level) {
    json out{{"seed", std::to_string(level.seed)},
             {"attempt", level.attempt},
             {"accepted", level.accepted()},
             {"entrance", point_json(level.entrance)},
             {"exit", point_json(level.exit)}};
    out["rooms"] = out["links"] = out["items"] = json::array();
    for (int y = 0; y < level.height; ++y) {
        std::string row;
        for (int x = 0; x < level.width; ++x) {
            row += level.tile(x, y).symbol;
            EXPECT_EQ(level.is_floor(x, y), level.tile(x, y).walk);
        }
        out["rows"].push_back(row);
    }
    for (const auto& [x, y, width, height] : level.rooms)
        out["rooms"].push_back({{"x", x}, {"y", y}, {"width", width}, {"height", height}});
    for (const Link& link : level.links)
        out["links"].push_back({{"from", point_json(link.from)},
                                {"to", point_json(link.to)},
                                {"length", link.length},
                                {"loop", link.loop != 0},
                                {"blocked", link.blocked != 0}});
    for (const Item& item : level.items)
        out["items"].push_back({{"name", item.name},
                                {"at", point_json(item.at)},
                                {"letter", std::string(1, item.letter)},
                                {"blocks", item.blocks}});
    return out;
}

class Library : public InFolder {
protected:
    void expect_level_of_gen(const Level& level, const std::string& arguments) const {
        SCOPED_TRACE(arguments);
        const json made = json::parse(run("karst gen --format json " + arguments).out);
        const json ours = level_json(level);
        for (const auto& field : ours.items()) EXPECT_EQ(field.value(), made.at(field.key())) << field.key();
        EXPECT_EQ(level.hash, std::stoull(made["hash"].get<std::string>(), nullptr, 16));
        for (const Metric& metric : level.metrics)
            EXPECT_NEAR(metric.value, made["metrics"].at(metric.name).get<double>(), 1e-6);
        ASSERT_EQ(level.failures.size(), made["failures"].size());
        for (std::size_t i = 0; i < level.failures.size(); ++i) {
            EXPECT_EQ(level.failures[i].check, made["failures"][i].value("check", ""));
            EXPECT_EQ(level.failures[i].side, made["failures"][i].value("side", ""));
            EXPECT_EQ(level.failures[i].bound, made["failures"][i].value("bound", 0.0));
            EXPECT_NEAR(level.failures[i].value, made["failures"][i].value("value", 0.0), 1e-6);
        }
    }
};

TEST_F(Library, MakesTheLevelsOfGenFromEveryBuiltinRecipe) {
    ASSERT_THAT(builtin_names(), ::testing::Contains("cave"));
    for (const std::string& name : builtin_names())
        expect_level_of_gen(Generator(Recipe::builtin(name)).generate(7), name + " --seed 7 --floor 1");
}

TEST_F(Library, MakesAnyFloorAndSweepsRuns) {
    std::filesystem::copy_file(source_path("tests/data/floors.toml"), path("run.toml"));
    const Recipe recipe = Recipe::parse(read("run.toml"));
    EXPECT_EQ(recipe.info().floors, 3);
    Generator generator(recipe);
    for (const int floor : {3, 1, 2}) {
        const Level level = generator.generate(7, floor);
        EXPECT_EQ(level.floor, floor);
        const Play solution = generator.explain().solution.value();
        EXPECT_EQ(solution.floors, std::vector(solution.path.size(), floor));
        expect_level_of_gen(level, "run.toml --seed 7 --floor " + std::to_string(floor));
        EXPECT_EQ(generator.stage(7, level.attempt, recipe.info().step_count, floor).hash, level.hash);
    }
    EXPECT_EQ(generator.generate(7).floor, 1);
    const std::vector<std::uint32_t> reasons = generator.sweep(1, 100);
    EXPECT_EQ(std::count(reasons.begin(), reasons.end(), 0U),
              json::parse(output_of("karst sweep run.toml --seeds 1..100 --json -"))["accepted"]);
    EXPECT_THAT([&] { generator.generate(7, 4); }, refuses("no floor 4"));
}

const std::string gates = R"(
tile.gate = { symbol = "D", needs = "key", spends = true }
tile.water = { symbol = "≈", walk = false }
item.key = { symbol = "k" }
route.to_key = { from = "entrance", to = "key", size = 1 }
)";

TEST_F(Library, ExplainsASoftLockAndGivesTheSolution) {
    Generator generator(Recipe::parse(gates));
    EXPECT_THAT([&] { generator.explain(); }, refuses("no level to explain"));
    const Level level = generator.check_rows({".Dk<D>", "≈≈≈≈≈>"});
    EXPECT_EQ(level.cells, "......#####.");
    EXPECT_EQ(level.tile(0, 1).name, "water");
    EXPECT_EQ(level.tile(1, 0).needs, "key");
    EXPECT_EQ(level.exits.size(), 2);
    const Explanation explanation = generator.explain();
    ASSERT_EQ(explanation.evidence.size(), 1);
    EXPECT_EQ(explanation.evidence[0].reason, "soft_lock");
    EXPECT_EQ(explanation.evidence[0].play.value().text, "take key at 2,0; open gate at 1,0; stuck");
    EXPECT_EQ(explanation.solution.value().path.size(), 5);
    EXPECT_EQ(explanation.solution.value().events.at(1).step, 3);
}

TEST_F(Library, ALevelOutlivesItsRecipeWithTheNamesOfItsRoutes) {
    const Level level = Generator(Recipe::parse(gates, {"check={}"})).check_rows({"<>#k"});
    ASSERT_EQ(level.failures.size(), 1);
    EXPECT_STREQ(level.failures[0].check, "to_key");
    EXPECT_STREQ(level.failures[0].side, "unreachable");
}

TEST_F(Library, GivesNewReasonsTheBitsThatWereFree) {
    EXPECT_EQ(karst_api_version(), KARST_API_VERSION);
    const Recipe recipe = Recipe::parse(gates + R"(step = [{ use = "map", rows = ["k#.Dk<D>"] }])");
    const std::vector<std::string> names(recipe.info().reasons, recipe.info().reasons + recipe.info().reason_count);
    EXPECT_THAT(
        std::vector(names.begin() + 26, names.end()),
        ::testing::ElementsAre("dead_ends.max", "soft_lock", "undecided", "missing_entrance", "missing_exit", "other"));
    EXPECT_EQ(Generator(recipe).sweep(1, 1)[0], 1U << 27);
    EXPECT_EQ(Generator(Recipe::builtin(
                            "cave", {"attempts=1", "check.open.min=0", "check.open.max=1", "check.islands.min=999"}))
                      .sweep(1, 1)[0] >>
                  31,
              1);
}

TEST_F(Library, WritesCellsOfEveryWidth) {
    for (const int width : {1, 7, 8, 9, 63, 64, 65, 129}) {
        const std::string size = "width=" + std::to_string(width);
        expect_level_of_gen(Generator(Recipe::builtin("cave", {size, "attempts=2"})).generate(UINT64_MAX),
                            "cave --seed 18446744073709551615 --set attempts=2 --set " + size);
    }
}

TEST_F(Library, HashesTextAsGenDoes) {
    expect_level_of_gen(Generator(Recipe::builtin("cave")).generate(seed_from_text("deep")), "cave --seed-text deep");
}

TEST_F(Library, ShowsTheStagesOfAnAttempt) {
    Generator generator(Recipe::builtin("cave"));
    expect_level_of_gen(generator.stage(5, 2, 4), "cave --seed 5 --attempt 2");
    EXPECT_THAT(generator.stage(5, 2, 0).cells, ::testing::Each('#'));
    EXPECT_EQ(generator.stage(5, 2, 1).cells,
              Generator(Recipe::parse("[[step]]\nuse = 'noise'\nwalls = 0.45")).stage(5, 2, 1).cells);
    EXPECT_FALSE(generator.stage(5, 2, 3).entrance);
    EXPECT_THAT([&] { generator.stage(5, 2, 5); }, refuses("steps: expected 0 to 4"));
    EXPECT_THAT([&] { generator.stage(5, -1, 1); }, refuses("attempt"));
}

TEST(LibrarySweep, GivesTheFailuresOfEachSeed) {
    const Recipe recipe = Recipe::builtin("cave", {"attempts=1"});
    Generator generator(recipe);
    const std::vector<std::uint32_t> verdicts = generator.sweep(10, 40);
    EXPECT_THAT(verdicts, ::testing::AllOf(::testing::Contains(0), ::testing::Contains(::testing::Ne(0))));
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        std::vector<std::string> swept;
        std::vector<std::string> generated;
        for (int bit = 0; bit < recipe.info().reason_count; ++bit)
            if (((verdicts[i] >> bit) & 1) != 0) swept.emplace_back(recipe.info().reasons[bit]);
        for (const Failure& failure : generator.generate(10 + i).failures)
            generated.push_back(std::string(failure.check) + '.' + failure.side);
        EXPECT_EQ(swept, generated);
    }
    EXPECT_EQ(generator.sweep(UINT64_MAX, 1).size(), 1);
    EXPECT_THAT([&] { generator.sweep(UINT64_MAX, 2); }, refuses("past the last"));
}

TEST(LibraryCheck, JudgesCellsMadeElsewhere) {
    Generator generator(Recipe::parse("[check]\nexit_distance = { min = 3 }"));
    EXPECT_EQ(generator.check({5, 1, "....#"}).metric("exit_distance"), 3);
    EXPECT_TRUE(generator.check({5, 1, "....#"}).accepted());
    EXPECT_STREQ(generator.check({5, 1, ".<.>#"}).failures.at(0).side, "min");
    EXPECT_STREQ(generator.check({2, 2, "<##>"}).failures.at(0).check, "exit_unreachable");
    EXPECT_STREQ(generator.check({2, 1, "#%"}).failures.at(0).check, "no_floor");
    EXPECT_THAT([&] { generator.check({2, 2, "...x"}); }, refuses("row 2, column 2"));
    EXPECT_STREQ(generator.check({4, 1, ".<.."}).failures.at(0).check, "missing_exit");
    EXPECT_EQ(Generator(Recipe::parse("require_stairs = false")).check({4, 1, ".<.."}).exit->x, 3);
    EXPECT_THAT([&] { generator.check({2, 2, "..."}); }, refuses("width * height"));
    EXPECT_THAT([&] { generator.check({-1, -1, "."}); }, refuses("width"));
    EXPECT_THAT([&] { generator.generate(1); }, refuses("no [[step]]"));
}

TEST(LibraryCheck, HoldsLevelsToOneRegionUnlessThereIsACheckTable) {
    const std::string split = "step = [{ use = 'map', rows = ['<.>#.'] }]";
    for (const std::string& toml : {std::string(), split}) {
        Generator generator(Recipe::parse(toml));
        const Level level = generator.check({5, 1, "<.>#."});
        EXPECT_STREQ(level.failures.at(0).check, "regions");
        EXPECT_EQ(level.failures.at(0).bound, 1);
        EXPECT_TRUE(Generator(Recipe::parse(toml + "\n[check]")).check({5, 1, "<.>#."}).accepted());
    }
    EXPECT_TRUE(Generator(Recipe::parse(split)).generate(1).accepted());
}

TEST(LibraryRecipe, NamesTheCauseOfARefusal) {
    EXPECT_THAT([] { Recipe::parse("[[step]]\nuse = 'noise'\nwalls = 2", {}, "mine.toml"); }, refuses("mine.toml:3"));
    EXPECT_THAT([] { Recipe::parse("[[step]]\nuse = 'map'\nfile = 'a.txt'"); }, refuses("file"));
    EXPECT_THAT([] { Recipe::parse(std::string("w\0i\0", 4)); }, refuses("NUL"));
    EXPECT_THAT([] { Recipe::builtin("cave", {"widht=5"}); }, refuses("widht"));
    EXPECT_THAT([] { Recipe::builtin("cove"); }, refuses("cave"));
    EXPECT_THAT([] { Generator(Recipe::builtin("cave", {"rng=rot.js"})).generate(0); }, refuses("seed"));
}

TEST(LibraryRecipe, IsSharedByThreads) {
    const Recipe recipe = Recipe::builtin("cave");
    std::vector<std::uint64_t> hashes(4);
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (std::size_t seed = 0; seed < hashes.size(); ++seed)
        threads.emplace_back([&, seed] { hashes[seed] = Generator(recipe).generate(seed).hash; });
    for (std::thread& thread : threads) thread.join();
    for (std::size_t seed = 0; seed < hashes.size(); ++seed)
        EXPECT_EQ(hashes[seed], Generator(recipe).generate(seed).hash);
}

TEST_F(Library, ReadsWindowsOfAWorld) {
    write("world.toml", "[[step]]\nuse = 'noise'\n[[step]]\nuse = 'automaton'");
    output_of("karst world world.toml --seed 3 --size 300x200 -o small.world");
    const std::string expected =
        output_of("karst crop small.world --at 61,50 --size 75x20 -o w.txt && tr -d '\\n' <w.txt");
    World world = World::open(path("small.world"));
    EXPECT_EQ(std::pair(world.width(), world.height()), std::pair(300, 200));
    EXPECT_EQ(world.read({61, 50, 75, 20}).cells, expected);
    EXPECT_EQ(World::from_bytes(read("small.world")).read({61, 50, 75, 20}).cells, expected);

    for (const Rect window : {Rect{299, 0, 2, 1}, {0, 0, 0, 5}, {0, 0, -2, -2}, {1, 1, INT32_MAX, INT32_MAX}})
        EXPECT_THROW(world.read(window), Error);
    EXPECT_THAT([&] { World::open(path("absent.world")); }, refuses("absent.world"));
    EXPECT_THROW(World::from_bytes(read("small.world").substr(0, 100)), Error);
}

TEST_F(Library, ChunksAreWindowsOfTheBuiltWorld) {
    const std::string toml = "step = [{use='noise'}, {use='automaton'}, {use='items', name='gem', density=0.05},"
                             "{use='paint', tile='moss', shape=[{use='noise'}]}]\n[tile.moss]";
    write("world.toml", toml);
    output_of("karst world world.toml --seed 3 --size 300x200 -o small.world");
    Chunks chunks(toml, 3, {"width=300", "height=200"});
    const Level made = chunks.make({61, 50, 75, 20});
    const Level stored = World::open(path("small.world")).read_level({61, 50, 75, 20});
    EXPECT_EQ(level_json(made), level_json(stored));
    EXPECT_EQ(made.tiles, stored.tiles);
    EXPECT_EQ(stored.items.at(0).name, "gem");
    EXPECT_EQ(stored.tile_kinds.at(*std::max_element(made.tiles.begin(), made.tiles.end())).name, "moss");

    for (const Rect window : {Rect{299, 0, 2, 1}, {0, 0, 0, 5}, {-1, 0, 2, 2}, {1, 1, INT32_MAX, INT32_MAX}})
        EXPECT_THROW(chunks.make(window), Error);
    EXPECT_THAT([] { Chunks(karst_builtin_toml(0), 1); }, refuses("look nearby"));
}

/// What only a caller in C can get wrong or rely on.
class CApi : public InFolder {
protected:
    ~CApi() override {
        karst_recipe_destroy(recipe);
        karst_context_destroy(context);
    }

    karst_context* context = karst_context_create();
    karst_recipe* recipe = nullptr;
    const karst_level* level = nullptr;
};

TEST_F(CApi, RefusesNullPointers) {
    ASSERT_EQ(karst_recipe_builtin(context, "cave", nullptr, &recipe), KARST_OK);
    karst_recipe* other = recipe;
    karst_world* world = nullptr;
    karst_chunks* chunks = nullptr;
    for (const karst_status status :
         {karst_generate(nullptr, recipe, 1, &level), karst_generate(context, recipe, 1, nullptr),
          karst_recipe_builtin(context, nullptr, nullptr, &other),
          karst_recipe_parse(context, nullptr, nullptr, nullptr, &other),
          karst_check(context, recipe, nullptr, 1, 1, &level), karst_sweep(context, recipe, 1, 1, nullptr),
          karst_sweep_reasons(context, recipe, 1, 1, nullptr), karst_world_open(context, nullptr, &world, nullptr),
          karst_world_open_bytes(context, nullptr, 1, &world, nullptr),
          karst_chunks_create(context, nullptr, nullptr, 1, &chunks),
          karst_chunks_make(context, nullptr, 0, 0, 1, 1, &level),
          karst_world_read_level(context, nullptr, nullptr, &level),
          karst_world_read(context, nullptr, nullptr, nullptr, 0), karst_generate(context, nullptr, 1, &level)})
        EXPECT_EQ(status, KARST_NULL_ARGUMENT);
    EXPECT_STREQ(karst_context_error(context), "recipe is NULL");
    EXPECT_EQ(other, nullptr);
    EXPECT_EQ(karst_builtin_name(-1), nullptr);
    EXPECT_EQ(karst_builtin_toml(1000), nullptr);
    EXPECT_EQ(karst_generate(context, recipe, 1, &level), KARST_OK);
    EXPECT_STREQ(karst_context_error(context), "");
}

TEST_F(CApi, OneContextServesManyRecipesAndItsLevelOutlivesThem) {
    for (int i = 0; karst_builtin_name(i) != nullptr; ++i) {
        ASSERT_EQ(karst_recipe_parse(context, karst_builtin_toml(i), nullptr, "\r\n", &recipe), KARST_OK);
        ASSERT_EQ(karst_generate(context, recipe, 9, &level), KARST_OK);
        karst_recipe_destroy(std::exchange(recipe, nullptr));
        EXPECT_EQ(level_json(Level(*level)), level_json(Generator(Recipe::builtin(karst_builtin_name(i))).generate(9)));
    }
}

TEST_F(CApi, WritesNothingToABufferThatIsTooSmall) {
    write("world.toml", "[[step]]\nuse = 'noise'");
    output_of("karst world world.toml --size 64x64 -o small.world");
    karst_world* world = nullptr;
    ASSERT_EQ(karst_world_open(context, path("small.world").c_str(), &world, nullptr), KARST_OK);
    const karst_rect window{0, 0, 3, 2};
    std::string cells = "12345";
    EXPECT_EQ(karst_world_read(context, world, &window, cells.data(), cells.size()), KARST_BAD_INPUT);
    EXPECT_EQ(cells, "12345");
    karst_world_close(world);
}

} // namespace
} // namespace karst::test
