#include "engine/formats/draw/level_picture.hpp"

#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr int least_scale_for_marks = 6;

Colour ink_on(Colour ground) {
    const Colour brightness = 2 * (ground >> 16 & 0xff) + 5 * (ground >> 8 & 0xff) + (ground & 0xff);
    return brightness > 8 * 110 ? colours::wall : colours::paper;
}

} // namespace

int default_scale(int width, int height) { return std::clamp(1000 / std::max(width, height), 1, 16); }

void CellCanvas::frame(Rect area, int thickness, Colour colour) const {
    for (const int y : {area.y, area.bottom() - thickness}) image.fill({area.x, y, area.width, thickness}, colour);
    for (const int x : {area.x, area.right() - thickness}) image.fill({x, area.y, thickness, area.height}, colour);
}

Pen CellCanvas::pen_for(Rect square, Colour ground) const {
    const auto fill = [this, square](Rect area, Colour colour) {
        image.fill({square.x + area.x, square.y + area.y, area.width, area.height}, colour);
    };
    return {square.width, ink_on(ground), fill};
}

void CellCanvas::sign(Point cell, const Legend& legend, const TileKind& tile) const {
    if (scale >= least_scale_for_marks) draw_marks(tile, legend, pen_for(square(cell), tile.colour));
}

void CellCanvas::mark(Point cell, const Legend& legend, Mark mark) const {
    if (mark.kind == Mark::Kind::item) {
        const Rect area = square(cell).grown(-scale / 8);
        image.fill(area, legend.drawn_colour_of_item(mark.number));
        if (scale >= least_scale_for_marks)
            draw_marks(legend.items[mark.number], pen_for(area, legend.drawn_colour_of_item(mark.number)));
        return;
    }
    image.fill(square(cell), legend[mark].colour);
    if (mark.kind == Mark::Kind::tile) sign(cell, legend, legend[mark.tile()]);
}

void CellCanvas::terrain(const Level& level) const {
    const Grid& floor = level.floor();
    const Legend& legend = level.legend();
    const auto fill_cells = [&](const Grid& cells, Colour colour) {
        for (int y = 0; y < cells.height(); ++y)
            cells.for_each_run(y, [&](int begin, int end) {
                image.fill({corner.x + begin * scale, corner.y + y * scale, (end - begin) * scale, scale}, colour);
            });
    };

    image.fill({corner.x, corner.y, level.width() * scale, level.height() * scale}, legend[Tile::wall].colour);
    fill_cells(floor, legend[Tile::floor].colour);
    if (legend[Tile::floor].colour == colours::floor) // the tint of rooms suits no other
        for (const Rect& room : level.rooms)
            for (int y = room.y; y < room.bottom(); ++y)
                for (int x = room.x; x < room.right(); ++x)
                    if (floor.at({x, y})) image.fill(square({x, y}), colours::room);
    Grid cells;
    for (const Tile tile : level.further_tiles()) {
        level.cells_of(Mark::of(tile), cells);
        fill_cells(cells, legend[tile].colour);
        if (legend[tile].has_rule()) cells.for_each_cell([&](Point cell) { sign(cell, legend, legend[tile]); });
    }
}

void CellCanvas::items_and_stairs(const Level& level) const {
    for (const Item& item : level.items) mark(item.at, level.legend(), Mark::item(item.kind));
    for (const Point exit : level.exits) mark(exit, level.legend(), Mark::exit());
    for (const Point entrance : level.entrances) mark(entrance, level.legend(), Mark::entrance());
}

void draw_level(Image& image, const Level& level, Point corner, int scale) {
    const CellCanvas canvas{image, corner, scale};
    canvas.terrain(level);
    canvas.items_and_stairs(level);
}

Image level_picture(const Level& level, int scale) {
    Image image(std::int64_t{level.width()} * scale, std::int64_t{level.height()} * scale, colours::wall);
    draw_level(image, level, {}, scale);
    return image;
}

} // namespace karst
