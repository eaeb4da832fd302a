#pragma once

#include "engine/formats/draw/image.hpp"

namespace karst {

/// In dots. The width includes the gap after a letter.
inline constexpr int letter_width = 4;
inline constexpr int letter_height = 5;

/// Draws letters, digits and . - _ with `dot` pixels a dot. Any other byte is a gap.
void draw_text(Image& image, Point corner, std::string_view text, int dot, Colour ink);

} // namespace karst
