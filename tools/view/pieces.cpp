#include "tools/view/pieces.hpp"

#include "engine/formats/draw/level_picture.hpp"

namespace karst::view {
namespace {

Overview overview_of(const WorldSource& world, Rect window, int scale) {
    return world_overview(world, window, {.scale = scale, .goes_on_after_damage = true});
}

/// Close up, tiles have the signs that they have in a level's picture.
Overview close_piece(const WorldSource& world, Rect window, int pixels) {
    Overview piece = overview_of(world, window, 1);
    if (!piece.damaged_tiles.empty()) return piece;
    piece.picture = Image(window.width * pixels, window.height * pixels, 0);
    CellCanvas{piece.picture, {}, pixels}.terrain(read_window(world, window));
    return piece;
}

/// Squares with a gap between them, each of which shows the few cells at its middle.
Overview sampled_piece(const WorldSource& world, Rect window, int scale) {
    constexpr int square = 32; // pixels
    constexpr int sample_scale = 2;
    constexpr int sample_side = (square - 1) * sample_scale;
    const Rect bounds = world.head.tiling.bounds();
    Image picture((window.width + scale - 1) / scale, (window.height + scale - 1) / scale, 0);
    std::vector<int> damaged;
    for (int y = 0; y < picture.height(); y += square) {
        for (int x = 0; x < picture.width(); x += square) {
            const Rect area =
                overlap({window.x + x * scale, window.y + y * scale, square * scale, square * scale}, bounds);
            const Point corner{std::max(std::min(area.centre().x, bounds.width - sample_side), 0),
                               std::max(std::min(area.centre().y, bounds.height - sample_side), 0)};
            const Overview sample =
                overview_of(world, overlap({corner.x, corner.y, sample_side, sample_side}, bounds), sample_scale);
            for (int row = 0; row < sample.picture.height(); ++row)
                for (int column = 0; column < sample.picture.width(); ++column)
                    picture.fill({x + column, y + row, 1, 1}, sample.picture.at({column, row}));
            damaged.insert(damaged.end(), sample.damaged_tiles.begin(), sample.damaged_tiles.end());
        }
    }
    return {std::move(picture), {}, std::move(damaged)};
}

} // namespace

int least_whole_zoom(const WorldSource& world) {
    if (world.head.tiling.bounds().area() <= std::int64_t{8192} * 8192) return least_zoom;
    return world.file.empty() ? -3 : -5;
}

Overview draw_piece(const WorldSource& world, int zoom, Point corner) {
    const Rect window = overlap({corner.x, corner.y, piece_side(zoom), piece_side(zoom)}, world.head.tiling.bounds());
    if (zoom < least_whole_zoom(world)) return sampled_piece(world, window, 1 << -zoom);
    return zoom < 3 ? overview_of(world, window, 1 << std::max(-zoom, 0)) : close_piece(world, window, 1 << zoom);
}

} // namespace karst::view
