#pragma once

#include "engine/level/legend.hpp"

#include <array>

namespace karst {

/// Those of the built-in legend, and what else every picture has.
namespace colours {
inline constexpr Colour paper = 0xffffff;
inline constexpr Colour wall = 0x23202b;
inline constexpr Colour floor = 0xe6dcc3;
inline constexpr Colour room = 0xf8f1de;
inline constexpr Colour link = 0x8cc1d9; ///< pictures of releases 0.1 and 0.2 mark the ends of links
inline constexpr Colour unreached_ledge = 0x9b8cf0;
inline constexpr Colour pit = 0xff7a8a;
inline constexpr Colour rubble = 0x8a6a48;
inline constexpr Colour entrance = 0x14a050;
inline constexpr Colour exit = 0xdc3232;
inline constexpr std::array<Colour, 6> items{0xe8a000, 0x8a4fd8, 0x1f6fe0, 0xe0509c, 0x00a0a0, 0xe06a10};
} // namespace colours

/// "#3d7fc4"
std::string colour_code(Colour colour);
std::optional<Colour> colour_of_code(std::string_view code);

} // namespace karst
