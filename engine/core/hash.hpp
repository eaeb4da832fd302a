#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace karst {

/// XXH3, 64 bits.
std::uint64_t hash_bytes(const void* bytes, std::size_t size, std::uint64_t seed = 0);

/// Sixteen lower-case hexadecimal digits.
std::string hash_text(std::uint64_t hash);

} // namespace karst
