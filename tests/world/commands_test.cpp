#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "tests/world/worlds.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class WorldCommands : public InFolder {
protected:
    WorldCommands() { write("r.toml", "step = [" + caves + keep_largest + "]"); }

    const std::string small = "karst world r.toml --seed 3 --size 300x200 --tile 64 -o w";
};

TEST_F(WorldCommands, CropGivesWhatGenGives) {
    EXPECT_THAT(output_of(small), HasSubstr("accepted"));
    const std::string gen = "karst gen r.toml --seed 3 --set width=300 --set height=200";
    EXPECT_EQ(output_of("karst crop w"), output_of(gen));
    EXPECT_EQ(output_of("karst crop w --at 60,120 --size 10X20"), output_of(gen + " | sed -n 121,140p | cut -c61-70"));
    output_of("karst crop w --zoom 2 -o a.png && " + gen + " --scale 2 -o b.png");
    const auto pixels = [&](const std::string& file) { return read(file).substr(read(file).find("IDAT")); };
    EXPECT_TRUE(pixels("a.png") == pixels("b.png"));
    EXPECT_THAT(output_of("karst crop w --size 7x2 --format json"), HasSubstr("\"width\": 7"));
    EXPECT_EQ(output_of("karst crop w --scale 7 --format png").substr(16, 8), std::string("\0\0\0\53\0\0\0\35", 8));
    EXPECT_THAT(output_of("karst verify w"), HasSubstr("in 1 region\n"));
}

TEST_F(WorldCommands, CropExportsReadBackAsTheSameCells) {
    output_of(small);
    const std::string crop = "karst crop w --at 50,40 --size 90x33";
    for (const std::string file : {"c.csv", "c.tmx", "c.tmj", "c.json"}) {
        output_of(concat(crop, " -o ", file));
        write("back.toml", concat("[[step]]\nuse = 'map'\nfile = '", file, "'\n"));
        EXPECT_EQ(output_of("karst gen back.toml"), output_of(crop)) << file;
    }
}

TEST_F(WorldCommands, CropsRecordTheirOrigin) {
    output_of(small);
    const std::string crop = "karst crop w --at 50,40 --size 9x3 --format ";
    EXPECT_THAT(output_of(crop + "jsonl"), HasSubstr(R"("origin":[50,40])"));
    EXPECT_THAT(output_of(crop + "tmx"), HasSubstr(R"(name="origin_x" type="int" value="50")"));
    EXPECT_THAT(output_of(crop + "tmj | tr -d ' \\n'"), HasSubstr(R"("origin_y","type":"int","value":40)"));
    EXPECT_THAT(output_of("karst gen r.toml --format json"), Not(HasSubstr("origin")));
}

TEST_F(WorldCommands, TheBuiltInRecipePassesAtEverySize) {
    output_of("karst sweep world --seeds 1..20 --max-rejected 0%");
    const Finished finished = run("karst world world --seed 1 --size 2100x1100 -o w");
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("regions 1\n"));
    const double estimate = std::stod(finished.err.substr(finished.err.find("about ") + 6));
    EXPECT_NEAR(estimate * 1000 / static_cast<double>(read("w").size()), 1, 0.15);
}

TEST_F(WorldCommands, TheUnderworldHoldsAllItsTilesInOneRegion) {
    EXPECT_THAT(output_of("karst world underworld --seed 1 --size 1200x1100 -o w"), HasSubstr("accepted"));
    const std::string told = output_of("karst verify w");
    for (const std::string word :
         {"in 1 region", "sky", "water", "lava", "copper", "gold", "brick", "chest", "mushroom"})
        EXPECT_THAT(told, HasSubstr(word));
    WorldReader world(path("w"));
    EXPECT_EQ(hash_text(level_hash(world.read_level({0, 0, 1200, 1100}))), "59782ae1a199aece");
}

TEST_F(WorldCommands, ACropOfARecipeIsThatOfItsWorld) {
    write("c.toml", "width = 300\nheight = 200\nstep = [" + caves + moss + gems + "]\n[tile.moss]");
    output_of("karst world c.toml --seed 3 --tile 64 -o w");
    for (const std::string rest :
         {" --at 61,50 --size 99x20", " --size 9x9 --format json", " --at 9,9 --size 50x50 --scale 4 --format png"})
        EXPECT_EQ(output_of("karst crop c.toml --seed 3" + rest), output_of("karst crop w" + rest)) << rest;
    EXPECT_EQ(output_of("karst crop w"), output_of("karst gen c.toml --seed 3"));
    expect_refusal("karst crop c.toml", "give --seed");
    expect_refusal("karst crop c.toml --seed 3 --at 300,0", "--set width=");
    expect_refusal("karst crop r.toml --seed 3", "step 3 (keep_largest)");
    expect_refusal("karst crop w --seed 3", "is a built world");
    expect_refusal("karst crop c.toml --seed 3 -o c.toml --format json", "would overwrite");

    const std::string bench = "karst bench c.toml --chunk 64x64 --time 20ms --budget ";
    EXPECT_THAT(output_of(bench + "100s"), HasSubstr("PASS"));
    EXPECT_EQ(run(bench + "0.001us").status, 1);
    expect_refusal("karst bench c.toml --chunk 301x1", "does not lie within");
    expect_refusal("karst bench --chunk 64x64", "needs a RECIPE");
}

TEST_F(WorldCommands, AMillionCellsASide) {
    output_of("karst world world --size 1000000x9 --set check.open.min=0 -o w && karst verify w");
    EXPECT_EQ(output_of("karst crop w --at 999997,8"), "###\n");
    output_of("karst world world --size 9x1000000 --set check.open.min=0 -o w && karst verify w");
}

TEST_F(WorldCommands, AFailedCheckStillWritesTheWorld) {
    const Finished finished = run(small + " --set check.open.min=0.9");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr("open below 0.9"));
    output_of("karst verify w");
}

TEST_F(WorldCommands, WhatCannotStreamIsRefusedBeforeAnyWork) {
    expect_refusal("karst world cave --size 100000x100000 -o w", "step 4 (stairs)");
    expect_refusal("karst world world -o w --set link.links_per_round=2", "links_per_round");
    expect_refusal(small + " --set check.dead_ends.max=3", "dead_ends: a world cannot measure");
    expect_refusal(small + " --set rng=python", "rng \"python\"");
    for (const std::string size : {"0x5", "5", "65,536", "5x-1", "3000000x5", "5x5x5"})
        expect_refusal("karst world r.toml -o w --size " + size, "--size");
    expect_refusal("karst world r.toml -o w --tile 100", "multiple of 64");
    expect_refusal("karst world r.toml -o -", "regular file");
    expect_refusal("karst world r.toml -o .", "regular file");
    expect_refusal("karst world r.toml -o missing/w", "No such file");
    EXPECT_EQ(files(), std::vector<std::string>{"r.toml"});
}

TEST_F(WorldCommands, BadCropsAreRefused) {
    output_of(small);
    expect_refusal("karst crop w --at 295,0 --size 6x1", "the world, which is 300x200");
    expect_refusal("karst crop w --at 300,0", "does not lie within");
    expect_refusal("karst crop w --scale 4", "-o FILE.png");
    expect_refusal("karst crop w -o ./w", "would overwrite the input");
    expect_refusal("karst crop r.toml", "not a karst world");
    expect_refusal("karst crop .", "Is a directory");
    expect_refusal("karst verify missing", "No such file");
    expect_refusal("head -c -1 w > cut; karst verify cut", "unfinished or cut short");
}

TEST_F(WorldCommands, ADamagedTileIsNamedAndTheOthersStayReadable) {
    output_of(small);
    const std::string elsewhere = output_of("karst crop w --size 64x200");
    std::string bytes = read("w");
    const std::size_t index = bytes.size() - sizeof(world_format::Trailer) - 8 * (20 + 2);
    bytes[world_format::value_at<std::uint64_t>(bytes.substr(index + 8 * 7)) + 20] ^= 1;
    write("w", bytes);
    expect_refusal("karst verify w", "1 of 20 tiles damaged:\n  tile 7 (64x64 cells at 128,64)");
    expect_refusal("karst crop w", "tile 7");
    expect_refusal("karst crop w --scale 2 -o w.png", "tile 7");
    EXPECT_EQ(output_of("karst crop w --size 64x200"), elsewhere);
}

TEST_F(WorldCommands, VerifyDoesNotTrustTheRecordedTotals) {
    using namespace world_format;
    output_of(small);
    const WorldReader world(path("w"));
    const std::string body = read("w").substr(0, read("w").size() - sizeof(Trailer));
    const Trailer wrong =
        trailer_for({world.totals().open_cells, 2}, key_of(head_bytes(world.head())), body.size() - 8 * 22);
    write("w", body + std::string(bytes_of(wrong)));
    expect_refusal("karst verify w", "in 2 regions, but holds");
}

TEST_F(WorldCommands, VerifyAlsoTakesSeedPacks) {
    output_of("karst sweep cave --seeds 1..20 --pack p && karst verify p");
    EXPECT_NE(run("head -c -9 p > cut; karst verify cut").status, 0);
}

TEST_F(WorldCommands, GoesOnAfterAFullDisk) {
    const std::string command = "karst world world --size 3000x1500 --tile 256 -o ";
    expect_refusal("ulimit -f 200; " + command + "w", "the same command goes on");
    EXPECT_THAT(files(), Not(::testing::Contains("w")));
    EXPECT_THAT(run(command + "w --threads 3").err, HasSubstr("going on from earlier work"));
    output_of(command + "unbroken && cmp w unbroken");
}

TEST_F(WorldCommands, GoesOnAfterAKill) {
    const std::string command = "karst world r.toml --size 6000x6000 --threads 1 -o ";
    // Whenever the signal lands, even after the end, the next run must give the same bytes.
    output_of(command + "unbroken; for signal in KILL TERM; do " + command +
              "w & until [[ -s w.part/attempt-0.1.cells || -e w ]]; do sleep 0.002; done; kill -$signal $!; wait; " +
              command + "w && cmp w unbroken && rm w || exit 1; done");
    EXPECT_EQ(files(), (std::vector<std::string>{"r.toml", "unbroken"}));
}

} // namespace
} // namespace karst::test
