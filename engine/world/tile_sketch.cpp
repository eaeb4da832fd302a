#include "engine/world/tile_sketch.hpp"

#include "engine/level/windows.hpp"
#include "kernels/dispatch.hpp"

namespace karst {
namespace {

/// What a cell shows after digging, by its byte in the sketch from before.
Tile tile_left(const Level& level, Point cell, char before) {
    const auto tile = static_cast<Tile>(std::max(static_cast<unsigned char>(before) - lightest_shade - 1, 0));
    return level.legend()[tile].walk == level.floor().at(cell) ? tile : Tile::floor;
}

} // namespace

std::string sketch_of(const Level& level, std::string_view before_digging) {
    static_assert(sketch_scale == 8 * sizeof(Word), "a square is a word wide");
    const Grid& floor = level.floor();
    const int columns = floor.stride();
    std::string sketch;
    std::vector<std::uint32_t> counts(static_cast<std::size_t>(columns));
    for (int top = 0; top < floor.height(); top += sketch_scale) {
        kernels::best_table().count_columns(floor.row(top), columns, std::min(sketch_scale, floor.height() - top),
                                            counts.data());
        for (int i = 0; i < columns; ++i) {
            const Rect square = overlap({i * sketch_scale, top, sketch_scale, sketch_scale}, floor.bounds());
            const Tile tile = before_digging.empty() ? level.tile_at(square.corner())
                                                     : tile_left(level, square.corner(), before_digging[sketch.size()]);
            const bool is_plain = tile == Tile::floor || tile == Tile::wall;
            sketch += static_cast<char>(is_plain ? shade_of(counts[i], square.area())
                                                 : lightest_shade + 1 + static_cast<int>(tile));
        }
    }
    return sketch;
}

} // namespace karst
