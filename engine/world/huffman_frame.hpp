#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace karst {

/// No frame of so many bytes needs more room while it is written.
constexpr std::size_t huffman_frame_room(std::size_t bytes) { return bytes + bytes / 2 + 256; }

/// Writes a zstd frame that only codes each byte by its frequency, for data that does not repeat. Returns its size, or
/// 0 if the bytes are too few or too even to gain by that.
std::size_t write_huffman_frame(std::span<const std::uint8_t> bytes, char* out);

} // namespace karst
