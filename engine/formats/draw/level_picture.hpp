#pragma once

#include "engine/formats/draw/image.hpp"
#include "engine/level/level.hpp"

namespace karst {

namespace colours {
inline constexpr Colour paper = 0xffffff;
inline constexpr Colour wall = 0x23202b;
inline constexpr Colour floor = 0xe6dcc3;
inline constexpr Colour room = 0xf8f1de;
inline constexpr Colour link = 0x8cc1d9;
inline constexpr Colour rubble = 0x8a6a48;
inline constexpr Colour entrance = 0x14a050;
inline constexpr Colour exit = 0xdc3232;
inline constexpr std::array<Colour, 6> items{0xe8a000, 0x8a4fd8, 0x1f6fe0, 0xe0509c, 0x00a0a0, 0xe06a10};
} // namespace colours

/// Pixels a cell that make a level of this size about a screen wide.
int default_scale(int width, int height);

/// Draws in the cells of a level whose top left corner is at `corner`.
struct Canvas {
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
    void sign(Point cell, const Legend& legend, const TileKind& tile) const;
};

/// Draws with the level's top left corner at `corner`, and `scale` pixels a cell.
void draw_level(Image& image, const Level& level, Point corner, int scale);

Image level_picture(const Level& level, int scale);

} // namespace karst
