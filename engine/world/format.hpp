#pragma once
// The parts of a world file, which docs/reference/formats.md describes: head, a record a tile, a record
// with the summary, index and trailer.

#include "engine/world/tiling.hpp"

#include <cstring>
#include <span>
#include <string_view>

namespace karst {

inline constexpr std::uint32_t world_format_version = 3;

/// What a world file says of itself before its tiles.
struct WorldHead {
    Tiling tiling;
    std::uint64_t seed = 0;
    int attempt = 0;
    std::string recipe; ///< resolved, as TOML
    std::uint32_t version = world_format_version;

    [[nodiscard]] bool has_summary() const { return version >= 3; }
    friend bool operator==(const WorldHead&, const WorldHead&) = default;
};

struct WorldTotals {
    std::int64_t open_cells = 0;
    std::int64_t regions = 0;

    friend bool operator==(WorldTotals, WorldTotals) = default;
};

namespace world_format {

static_assert(std::endian::native == std::endian::little, "the structs below are the file's bytes");

using Magic = std::array<char, 8>;
inline constexpr Magic head_magic{'K', 'A', 'R', 'S', 'T', 'W', 'L', 'D'};
inline constexpr Magic end_magic{'K', 'A', 'R', 'S', 'T', 'E', 'N', 'D'};

/// The recipe follows, and then the checksum of both, which is the file's key.
struct Header {
    Magic magic;
    std::uint32_t version;
    std::int32_t width;
    std::int32_t height;
    std::int32_t tile_side;
    std::uint64_t seed;
    std::int32_t attempt;
    std::uint32_t recipe_bytes;
};

/// The payload follows.
struct RecordHeader {
    std::uint64_t payload_bytes;
    std::uint64_t checksum;

    friend bool operator==(RecordHeader, RecordHeader) = default;
};

struct Trailer {
    std::int64_t open_cells;
    std::int64_t regions;
    std::uint64_t checksum;
    Magic magic;
};

template <class T> std::string_view bytes_of(const T& value) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would make equal values differ");
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// The value at the start of `bytes`, which must be long enough.
template <class T> T value_at(std::string_view bytes) {
    assert(bytes.size() >= sizeof(T));
    T value;
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
}

std::string head_bytes(const WorldHead& head);

/// The key seeds all other checksums, so no part of one world passes in another.
inline std::uint64_t key_of(std::string_view head) {
    return value_at<std::uint64_t>(head.substr(head.size() - sizeof(std::uint64_t)));
}

RecordHeader record_header(std::string_view payload, std::uint64_t key, int number);

/// The index and the trailer. `offsets` are those of the records, and then their end.
std::string tail_bytes(std::span<const std::uint64_t> offsets, WorldTotals totals, std::uint64_t key);

Trailer trailer_for(WorldTotals totals, std::uint64_t key, std::uint64_t index_offset);

} // namespace world_format
} // namespace karst
