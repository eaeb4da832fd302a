#pragma once

#include "engine/formats/draw/image.hpp"
#include "engine/level/level.hpp"

namespace karst {

struct Pen;

/// Pixels a cell that make a level of this size about a screen wide.
int default_scale(int width, int height);

/// Draws in the cells of a level whose top left corner is at `corner`.
struct CellCanvas {
    Image& image;
    Point corner;
    int scale; ///< pixels a cell

    [[nodiscard]] Rect square(Point cell) const {
        return {corner.x + cell.x * scale, corner.y + cell.y * scale, scale, scale};
    }
    /// Just inside the edge of an area of pixels.
    void frame(Rect area, int thickness, Colour colour) const;

    void terrain(const Level& level) const;
    void items_and_stairs(const Level& level) const;
    /// One cell, as the two functions above draw it.
    void mark(Point cell, const Legend& legend, Mark mark) const;

private:
    [[nodiscard]] Pen pen_for(Rect square, Colour ground) const;
    void sign(Point cell, const Legend& legend, const TileKind& tile) const;
};

/// Draws with the level's top left corner at `corner`, and `scale` pixels a cell.
void draw_level(Image& image, const Level& level, Point corner, int scale);

Image level_picture(const Level& level, int scale);

} // namespace karst
