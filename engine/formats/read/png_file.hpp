#pragma once

#include "engine/formats/own_formats.hpp"
#include "engine/level/legend.hpp"

namespace karst {

/// karst's notes, as far as they come before the pixels. Safe on any bytes; throws Error.
PngNotes notes_before_pixels(std::string_view bytes);

/// The colours of a PNG file, as they are stored.
class PngPixels {
public:
    static constexpr Colour transparent = 0x1000000;

    /// Safe on any bytes; throws Error, also for more pixels than a map may have cells.
    explicit PngPixels(std::string_view bytes);

    [[nodiscard]] Colour at(int x, int y) const {
        const std::uint8_t* pixel = &rgba_[4 * (static_cast<std::size_t>(y) * width + x)];
        return pixel[3] == 0 ? transparent : Colour{pixel[0]} << 16 | Colour{pixel[1]} << 8 | pixel[2];
    }

    int width = 0;
    int height = 0;
    std::string note{}; ///< PngNotes::text, which an editor may have moved behind the pixels

private:
    std::unique_ptr<std::uint8_t[]> rgba_;
};

} // namespace karst
