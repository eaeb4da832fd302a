#pragma once

#include "engine/core/geometry.hpp"

#include <string>
#include <vector>

namespace karst {

/// 0xRRGGBB
using Colour = std::uint32_t;

/// A picture of at most 256 colours.
class Image {
public:
    /// Throws Error if it would have more than 2^30 pixels.
    Image(std::int64_t width, std::int64_t height, Colour background);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Colour at(Point pixel) const { return palette_[pixels_[index(pixel)]]; }

    /// The part of `area` that lies in the picture.
    void fill(Rect area, Colour colour);

    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;

private:
    [[nodiscard]] std::size_t index(Point pixel) const { return static_cast<std::size_t>(pixel.y) * width_ + pixel.x; }

    int width_;
    int height_;
    std::vector<Colour> palette_;
    std::vector<std::uint8_t> pixels_;
};

} // namespace karst
