#pragma once

#include "engine/formats/colours.hpp"
#include "engine/formats/own_formats.hpp"

#include <string>
#include <vector>

namespace karst {

/// Throws Error for more than a million pixels a side, or 2^30 in all.
void require_picture_size(std::int64_t width, std::int64_t height);

/// A picture of at most 256 colours.
class Image {
public:
    /// Throws as require_picture_size() does.
    Image(std::int64_t width, std::int64_t height, Colour background);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Colour at(Point pixel) const { return palette_[pixels_[index(pixel)]]; }

    /// The part of `area` that lies in the picture.
    void fill(Rect area, Colour colour);

    /// The bytes of a PNG file. In a grainy picture only runs of one colour repeat, so no time is spent on finding
    /// more.
    [[nodiscard]] std::string png(const PngNotes& notes = {}, bool is_grainy = false) const;

private:
    [[nodiscard]] std::size_t index(Point pixel) const { return static_cast<std::size_t>(pixel.y) * width_ + pixel.x; }

    int width_;
    int height_;
    std::vector<Colour> palette_;
    std::vector<std::uint8_t> pixels_;
};

} // namespace karst
