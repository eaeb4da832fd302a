#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using WfcSample = InFolder;

TEST_F(WfcSample, GivesTheSameLevelFromRowsAndFromAnyMapFile) {
    const std::string pool = "tile.water = { symbol = '~', walk = false, colour = '#4a7fb5' }\n";
    const std::string rows = "['#######', '#.....#', '#.~~..#', '#.~~.%#', '#.....#', '###.###']";
    write("drawing.toml", pool + "step = [{ use = 'map', rows = " + rows + " }]");
    write("rows.toml", pool + "step = [{ use = 'wfc', sample = " + rows + " }]");
    write("file.toml", pool + "step = [{ use = 'wfc', file = 'absent.txt' }]");
    const std::string level = output_of("karst gen rows.toml");
    EXPECT_THAT(level, ::testing::HasSubstr("~~"));
    for (const std::string file : {"drawing.txt", "drawing.png", "drawing.tmx"}) {
        output_of("karst gen drawing.toml -o " + file);
        EXPECT_EQ(output_of("karst gen file.toml --set wfc.file=" + file), level) << file;
    }
    expect_refusal("karst gen file.toml", "cannot read absent.txt");
}

} // namespace
} // namespace karst::test
