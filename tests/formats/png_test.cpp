#include "engine/formats/read/map_reader.hpp"
#include "engine/level/rows.hpp"
#include "tests/support/program.hpp"

#include <png.h>

namespace karst::test {
namespace {

struct PngKind {
    int colour_type;
    int depth;
    int interlace;
    double gamma; ///< 0 for no such chunk
};

constexpr int png_side = 11;

bool is_png_wall(int x, int y) { return (x * x + 3 * y) % 5 < 2; }

/// Walls are #555555 where the depth allows it, and otherwise black. The floor is white.
std::string png_of_kind(const PngKind& kind) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp from, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    png_set_IHDR(png, info, png_side, png_side, kind.depth, kind.colour_type, kind.interlace, 0, 0);
    const bool has_palette = kind.colour_type == PNG_COLOR_TYPE_PALETTE;
    const std::array<png_color, 2> palette{{{255, 255, 255}, {0x55, 0x55, 0x55}}};
    if (has_palette) png_set_PLTE(png, info, palette.data(), 2);
    if (kind.gamma > 0) png_set_gAMA(png, info, kind.gamma);
    png_write_info(png, info);
    png_set_packing(png);
    const int white = (1 << std::min(kind.depth, 8)) - 1;
    const int sample_bytes = kind.depth == 16 ? 2 : 1;
    const int alphas = (kind.colour_type & PNG_COLOR_MASK_ALPHA) != 0 ? 1 : 0;
    for (int line = 0, lines = png_side * png_set_interlace_handling(png); line < lines; ++line) {
        std::vector<png_byte> row;
        for (int x = 0; x < png_side; ++x) {
            const bool is_wall = is_png_wall(x, line % png_side);
            const int value = has_palette ? int{is_wall} : is_wall ? white / 3 : white;
            row.insert(row.end(), (png_get_channels(png, info) - alphas) * sample_bytes, value);
            row.insert(row.end(), alphas * sample_bytes, 255);
        }
        png_write_row(png, row.data());
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

using PngMaps = InFolder;

TEST_F(PngMaps, GiveTheStoredColoursAtEveryDepthInterlaceAndGamma) {
    std::string expected;
    for (int y = 0; y < png_side; ++y, expected += '\n')
        for (int x = 0; x < png_side; ++x) expected += is_png_wall(x, y) ? '#' : '.';
    for (const auto& [type, depths] :
         std::vector<std::pair<int, std::vector<int>>>{{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                                       {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                                       {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},
                                                       {PNG_COLOR_TYPE_RGB, {8, 16}},
                                                       {PNG_COLOR_TYPE_RGBA, {8, 16}}})
        for (const int depth : depths)
            for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7})
                for (const double gamma : {0.0, 1.0, 0.55}) {
                    write("m.png", png_of_kind({type, depth, interlace, gamma}));
                    const bool is_black = type == PNG_COLOR_TYPE_GRAY && depth == 1;
                    const Level level =
                        read_map_file(path("m.png"), {.wall = is_black ? "black" : "#555555", .floor = "white"});
                    std::string rows;
                    for (const std::string& row : marked_rows(level)) rows += row + '\n';
                    EXPECT_EQ(rows, expected) << type << ' ' << depth << ' ' << interlace << ' ' << gamma;
                }
}

} // namespace
} // namespace karst::test
