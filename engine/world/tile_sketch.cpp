#include "engine/world/tile_sketch.hpp"

#include "engine/level/windows.hpp"

namespace karst {

std::string sketch_of(const Level& level) {
    static_assert(sketch_scale == 8 * sizeof(Word), "a square is a word wide");
    const Grid& floor = level.floor();
    const int columns = floor.stride();
    std::string sketch;
    std::vector<Word> counts;
    for (int top = 0; top < floor.height(); top += sketch_scale) {
        // A square's words are added up in lanes of 16 bits, which needs no instruction for counting.
        counts.assign(static_cast<std::size_t>(columns), 0);
        for (int y = top; y < std::min(top + sketch_scale, floor.height()); ++y) {
            const Word* __restrict row = floor.row(y);
            for (int i = 0; i < columns; ++i) {
                Word word = row[i] - ((row[i] >> 1) & 0x5555555555555555);
                word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
                word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
                counts[i] += (word + (word >> 8)) & 0x00ff00ff00ff00ff;
            }
        }
        for (int i = 0; i < columns; ++i) {
            const Rect square = overlap({i * sketch_scale, top, sketch_scale, sketch_scale}, floor.bounds());
            const auto open = static_cast<std::int64_t>(counts[i] * 0x0001000100010001 >> 48);
            const Tile tile = level.tile_at(square.corner());
            const bool is_plain = tile == Tile::floor || tile == Tile::wall;
            sketch += static_cast<char>(is_plain ? shade_of(open, square.area())
                                                 : lightest_shade + 1 + static_cast<int>(tile));
        }
    }
    return sketch;
}

} // namespace karst
