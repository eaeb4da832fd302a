#include "engine/formats/draw/level_picture.hpp"
#include "engine/world/atlas/overview.hpp"
#include "engine/world/builder/inspect.hpp"
#include "tests/world/worlds.hpp"

#include <random>
#include <sstream>

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using WorldFile = WorldTest;

WorldReader reader_of(const std::string& bytes) { return {std::make_unique<std::istringstream>(bytes), "w"}; }

void read_all(const std::string& bytes) {
    WorldReader reader = reader_of(bytes);
    for (int tile = 0; tile < reader.head().tiling.count(); ++tile) reader.read_tile(tile);
    if (!reader.summary_payload()) throw Error("the summary is damaged");
}

/// A file with sound checksums round any head, one payload and an empty summary.
std::string forged(const WorldHead& head, const std::string& payload) {
    std::string bytes = world_format::head_bytes(head);
    const std::uint64_t key = world_format::key_of(bytes);
    const std::uint64_t begin = bytes.size();
    bytes += std::string(world_format::bytes_of(world_format::record_header(payload, key, 0))) + payload;
    const std::uint64_t summary = bytes.size();
    bytes += world_format::bytes_of(world_format::record_header("", key, 1));
    return bytes + world_format::tail_bytes(std::array<std::uint64_t, 3>{begin, summary, bytes.size()}, {}, key);
}

TEST_F(WorldFile, AnyWindowHoldsTheWorldsCells) {
    const Recipe recipe = world_recipe(300, 200, caves);
    build(recipe, {.seed = UINT64_MAX, .tile_side = 64});
    const Grid whole = outcome_of(recipe, UINT64_MAX).level.floor();
    WorldReader reader(path("w"));
    EXPECT_EQ(reader.seed(), UINT64_MAX);
    EXPECT_EQ(reader.head().recipe, to_toml(recipe.resolved));
    std::minstd_rand random(1);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (int i = 0; i < 150; ++i) {
        const Point at{below(300), below(200)};
        const Rect window{at.x, at.y, 1 + below(300 - at.x), 1 + below(200 - at.y)};
        EXPECT_TRUE(reader.read(window) ==
                    grid_where(window.width, window.height, [&](Point p) { return whole.at(p + at); }));
    }
    for (const Rect outside : {Rect{-1, 0, 5, 5}, {0, 0, 301, 1}, {0, 200, 1, 1}, {3, 3, 0, 4}, {9, 9, INT32_MAX, 1}})
        EXPECT_THAT([&] { reader.read(outside); }, ThrowsMessage<Error>(HasSubstr("does not lie within")));
}

TEST_F(WorldFile, AnyWindowHoldsItsTilesAndItems) {
    const Recipe recipe =
        furnished_recipe(300, 200, caves + lakes + moss + R"({use="items", name="orb", density=0.1},)");
    build(recipe, {.seed = 2, .tile_side = 64});
    const Level whole = outcome_of(recipe, 2).level;
    WorldReader reader(path("w"));
    EXPECT_EQ(*reader.legend(), *recipe.legend);
    for (const Rect window : {Rect{0, 0, 1, 1}, {63, 63, 2, 2}, {31, 100, 200, 30}, {290, 7, 10, 193}})
        EXPECT_EQ(level_hash(reader.read_level(window)), level_hash(part_of(whole, window)));
    const WorldAudit audit = audit_world(path("w"), 2, {}, [](int) {});
    EXPECT_EQ(audit.marks.back(), std::ssize(whole.items));
}

TEST_F(WorldFile, StairsLieInTheirTilesAndWindows) {
    Level level = outcome_of(furnished_recipe(64, 64, caves + gems)).level;
    level.entrances = {{9, 3}, {2, 40}};
    level.exits = {{63, 63}};
    std::string payload;
    TileEncoder().encode(level, payload);
    WorldReader reader = reader_of(forged({{64, 64, 64}, 0, 0, "[item.gem]"}, payload));
    EXPECT_EQ(reader.read_tile(0).entrances, level.entrances);
    const Level window = reader.read_level({1, 10, 63, 54});
    EXPECT_EQ(window.entrances, (std::vector<Point>{{1, 30}}));
    EXPECT_EQ(window.exits, (std::vector<Point>{{62, 53}}));
}

TEST_F(WorldFile, ReusingUnchangedPlanesGivesTheSamePayload) {
    const Level before = outcome_of(furnished_recipe(64, 64, caves + moss + gems)).level;
    TileEncoder encoder;
    std::string stored;
    encoder.encode(before, stored);
    const TileEncoder::Earlier earlier{before, stored};
    for (const Tile tile : {Tile::floor, Tile::rubble, before.further_tiles().back()}) {
        Level after = before;
        for (int x = 0; x < 64; ++x) after.set_tile(Point{x, 30}, tile);
        std::string afresh;
        std::string reusing;
        encoder.encode(after, afresh);
        encoder.encode(after, reusing, &earlier);
        EXPECT_EQ(reusing, afresh);
        EXPECT_NE(reusing, stored);
    }
}

TEST_F(WorldFile, DiggingNeedsNoRockUnpackedToGiveTheSamePayload) {
    Level level = outcome_of(furnished_recipe(400, 300, caves + lakes + moss + gems)).level;
    level.set_tile(Point{64, 64}, level.legend().named("water")->tile());
    level.drop_buried_items();
    TileEncoder encoder;
    std::string stored;
    encoder.encode(level, stored);
    Level unpacked = level;
    ASSERT_TRUE(TileDecoder().decode(stored, level.floor().bounds(), unpacked, TileDecoder::Planes::all_but_rock));
    EXPECT_EQ(unpacked.further_tiles().size() + 1, level.further_tiles().size());
    for (Level* dug : {&level, &unpacked}) {
        dug->edit_floor().fill({0, 64, 400, 1}, true);
        dug->add({70, 64}, Mark::entrance());
    }
    std::string afresh;
    std::string reusing;
    encoder.encode(level, afresh);
    encoder.encode_dug(unpacked, stored, reusing);
    EXPECT_TRUE(reusing == afresh);
}

TEST_F(WorldFile, PlanesThatTheLegendLacksOrThatRepeatAreDamage) {
    const Level level = outcome_of(furnished_recipe(64, 64, caves + moss + gems)).level;
    std::string payload;
    TileEncoder().encode(level, payload);
    const auto reading = [](const std::string& recipe, const std::string& bytes) {
        return [=] { read_all(forged({{64, 64, 64}, 0, 0, recipe}, bytes)); };
    };
    const std::string tiles = "[tile.water]\n[tile.moss]\n";
    EXPECT_NO_THROW(reading(tiles + "[item.gem]", payload)());
    EXPECT_THROW(reading(tiles, payload)(), DamagedTile);
    EXPECT_THROW(reading("[item.gem]", payload)(), DamagedTile);
    EXPECT_THROW(reading(tiles + "[item.gem]", payload + payload)(), DamagedTile);
    EXPECT_THROW(reading(tiles + "[item.gem]", payload.substr(0, payload.size() - 1))(), DamagedTile);
}

TEST_F(WorldFile, EveryTruncationAndFlippedByteIsCaught) {
    build(furnished_recipe(100, 40, caves + moss + gems), {.seed = 1, .tile_side = 64});
    const std::string whole = read("w");
    read_all(whole);
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_THROW(reader_of(whole.substr(0, size)), Error) << size;
    EXPECT_THROW(reader_of(whole + '\0'), Error);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        for (const int bits : {0x01, 0x80, 0xff}) {
            std::string bytes = whole;
            bytes[at] = static_cast<char>(bytes[at] ^ bits);
            EXPECT_THROW(read_all(bytes), Error) << at;
        }
        EXPECT_THROW(read_all(std::string(whole).erase(at, 1)), Error) << at;
    }
}

TEST_F(WorldFile, SizesInAHeadAreNotBelieved) {
    const auto refusal = [](const std::string& cause) { return ThrowsMessage<Error>(HasSubstr(cause)); };
    Level open;
    open.reset(64, 64);
    open.edit_floor().invert();
    std::string payload;
    TileEncoder().encode(open, payload);
    const auto reading = [&](Tiling tiling) { return [=] { read_all(forged({tiling, 0, 0, ""}, payload)); }; };
    EXPECT_NO_THROW(reading({64, 64, 64})());
    EXPECT_THAT(reading({max_world_side, max_world_side, 1024}), refusal("cut short"));
    EXPECT_THAT(reading({max_world_side, max_world_side, 64}), refusal("at most"));
    EXPECT_THAT(reading({INT32_MAX, -1, 64}), refusal("cells a side"));
    EXPECT_THAT(reading({64, 64, 0}), refusal("multiple of 64"));
    EXPECT_THAT(reading({64, 64, 1 << 30}), refusal("multiple of 64"));
    EXPECT_THAT(reading({4096, 4096, 4096}), refusal("tile 0"));
    EXPECT_THAT(reading({60, 64, 64}), refusal("tile 0")) << "floor past the width";
}

TEST_F(WorldFile, TheOverviewShadesEachSquareByItsFloor) {
    build(world_recipe(300, 200, caves), {.seed = 1, .tile_side = 64});
    const Grid whole = built_cells();
    const Rect window{13, 50, 280, 149};
    const auto red = [](Colour colour) { return static_cast<double>(colour >> 16); };
    for (const int scale : {1, 7, 64, 100, 1000}) {
        const Image image = world_overview(stored_world(path("w")), window, {scale, 2}).picture;
        ASSERT_EQ((Point{image.width(), image.height()}), (Point{(279 + scale) / scale, (148 + scale) / scale}));
        for (const Point pixel : all_cells(Grid(image.width(), image.height()))) {
            const Rect square = overlap({13 + pixel.x * scale, 50 + pixel.y * scale, scale, scale}, window);
            double floor = 0;
            for (int y = square.y; y < square.bottom(); ++y)
                for (int x = square.x; x < square.right(); ++x) floor += whole.at({x, y}) ? 1 : 0;
            ASSERT_NEAR((red(image.at(pixel)) - red(colours::wall)) / (red(colours::floor) - red(colours::wall)),
                        floor / static_cast<double>(square.area()), 0.015);
        }
    }
}

TEST_F(WorldFile, TheOverviewShowsTilesAndItemsOfFilesAndRecipes) {
    const Recipe recipe = furnished_recipe(300, 200, caves + lakes + moss + gems);
    build(recipe, {.seed = 1, .tile_side = 64});
    const Level whole = built_level();
    Grid items;
    whole.cells_of(Mark::item(0), items);
    const Rect window{13, 50, 280, 149};
    const OverviewOptions options{.scale = 3, .threads = 2, .paints_items = true};
    const Image image = world_overview(stored_world(path("w")), window, options).picture;
    const Image made = world_overview(made_world(recipe, 1, {}), window, options).picture;
    for (const Point pixel : all_cells(Grid(image.width(), image.height()))) {
        ASSERT_EQ(made.at(pixel), image.at(pixel));
        const Point cell{13 + 3 * pixel.x, 50 + 3 * pixel.y};
        const Mark mark = items.at(cell) ? Mark::item(0) : Mark::of(whole.tile_at(cell));
        if (mark == Mark::of(Tile::wall) || mark == Mark::of(Tile::floor)) continue;
        ASSERT_EQ(image.at(pixel), whole.legend()[mark].colour);
    }
}

class Resume : public WorldTest {
protected:
    struct Stop {};

    /// Stops after so many tiles; false if the world was finished first.
    bool stops_after(int tiles) {
        try {
            WorldBuilder(recipe, options).build(path("w"), [&](const WorldProgress& progress) {
                resumed = progress.resumed;
                if (--tiles == 0) throw Stop();
            });
        } catch (const Stop&) {
            return true;
        }
        return false;
    }

    Recipe recipe = furnished_recipe(190, 130,
                                     caves + lakes + gems + R"({use="fill_small", below=40}, {use="automaton"},)" +
                                         link_all + keep_largest);
    WorldOptions options{.seed = 6, .tile_side = 64, .link_side = 64};
    std::int64_t resumed = 0;
};

TEST_F(Resume, AStopAfterEveryTileGivesTheSameBytes) {
    build(recipe, options);
    const std::string unbroken = read("w");
    write("w", "an older file");
    int stops = 0;
    for (; stops_after(1); options.threads = 1 + ++stops % 3) {
        ASSERT_EQ(resumed, stops) << "finished work was done again";
        ASSERT_EQ(read("w"), "an older file");
    }
    EXPECT_EQ(stops, 9 * WorldBuilder(recipe, options).passes());
    EXPECT_TRUE(read("w") == unbroken);
    EXPECT_EQ(files(), std::vector<std::string>{"w"});
}

TEST_F(Resume, DamagedWorkIsDoneAgain) {
    build(recipe, options);
    const std::string unbroken = read("w");
    std::minstd_rand random(1);
    for (int tiles = 2; stops_after(tiles); tiles += 3) {
        for (const auto& entry : std::filesystem::directory_iterator(path("w.part"))) {
            std::string bytes = read(entry.path());
            if (bytes.empty() || random() % 3 == 0) continue;
            const std::size_t at = random() % bytes.size();
            bytes[at] ^= 4;
            write(entry.path(), random() % 2 == 0 ? bytes : bytes.substr(0, at));
        }
        build(recipe, options);
        EXPECT_TRUE(read("w") == unbroken) << tiles;
    }
}

TEST_F(Resume, OtherWorkIsRefusedAndLeftAlone) {
    ASSERT_TRUE(stops_after(12));
    const std::string before = output_of("cksum w.part/*");
    const auto other = ThrowsMessage<Error>(HasSubstr("holds other work"));
    EXPECT_THAT([&] { build(world_recipe(190, 130, caves), options); }, other);
    EXPECT_THAT([&] { build(recipe, {.seed = 7, .tile_side = 64, .link_side = 64}); }, other);
    EXPECT_EQ(output_of("cksum w.part/*"), before);
}

TEST_F(Resume, TwoBuildersDoNotShareAFile) {
    WorldBuilder(recipe, options).build(path("w"), [&](const WorldProgress& progress) {
        if (progress.done > 1) return;
        EXPECT_THAT([&] { build(recipe, options); }, ThrowsMessage<Error>(HasSubstr("another karst")));
    });
    EXPECT_EQ(WorldReader(path("w")).totals().regions, 1);
}

} // namespace
} // namespace karst::test
