#pragma once

#include "engine/formats/own_formats.hpp"
#include "engine/level/legend.hpp"

#include <span>

namespace karst {

/// The bytes of a PNG file. The pixels come row by row, and are places in a palette of at most 256 colours.
std::string encode_png(int width, std::span<const Colour> palette, std::span<const std::uint8_t> pixels,
                       const PngNotes& notes, bool is_grainy);

} // namespace karst
