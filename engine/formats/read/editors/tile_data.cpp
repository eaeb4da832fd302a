// The encodings of a Tiled layer.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/editor_map.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <nettle/base64.h>
#include <zlib.h>
#include <zstd.h>

namespace karst {
namespace {

using Tiles = std::vector<std::uint32_t>;

Tiles from_csv(std::string_view text) {
    Tiles tiles;
    for (text = trim(text); !text.empty();) {
        const std::string_view value = text.substr(0, text.find(','));
        text.remove_prefix(std::min(value.size() + 1, text.size()));
        const auto tile = parse_unsigned(trim(value));
        if (!tile || *tile > UINT32_MAX) throw Error(concat(in_quotes(trim(value)), " is not a tile id"));
        tiles.push_back(static_cast<std::uint32_t>(*tile));
    }
    return tiles;
}

std::string from_base64(std::string_view text) {
    std::string bytes(BASE64_DECODE_LENGTH(text.size()), '\0');
    std::size_t size = bytes.size();
    base64_decode_ctx context{};
    base64_decode_init(&context);
    if (base64_decode_update(&context, &size, reinterpret_cast<std::uint8_t*>(bytes.data()), text.size(),
                             text.data()) == 0 ||
        base64_decode_final(&context) == 0)
        throw Error("the data is not valid base64");
    bytes.resize(size);
    return bytes;
}

/// Either of zlib and gzip. Returns the count of bytes, or nothing if the data is broken or does not fit.
std::optional<std::size_t> inflate_into(char* buffer, std::size_t size, std::string& packed) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(buffer);
    stream.avail_out = static_cast<uInt>(size);
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return is_whole ? std::optional(size - stream.avail_out) : std::nullopt;
}

Tiles from_bytes(std::string_view bytes) {
    static_assert(std::endian::native == std::endian::little);
    if (bytes.size() % 4 != 0) throw Error("the data does not end with a whole tile");
    Tiles tiles(bytes.size() / 4);
    if (!tiles.empty()) std::memcpy(tiles.data(), bytes.data(), bytes.size());
    return tiles;
}

/// The buffer is left untouched beyond the data, so a small file that claims a large size costs little.
Tiles decompress(std::string packed, std::string_view compression, std::size_t count) {
    if (compression.empty()) return from_bytes(packed);
    const auto buffer = std::make_unique_for_overwrite<char[]>(4 * count);
    std::optional<std::size_t> size;
    if (compression == "zlib" || compression == "gzip") {
        size = inflate_into(buffer.get(), 4 * count, packed);
    } else if (compression == "zstd") {
        size = ZSTD_decompress(buffer.get(), 4 * count, packed.data(), packed.size());
        if (ZSTD_isError(*size) != 0) size.reset();
    } else {
        throw Error(concat("unknown compression ", in_quotes(compression), "; use zlib, gzip or zstd"));
    }
    if (!size) throw Error(concat("the ", compression, " data is damaged, or holds more than ", count, " tiles"));
    return from_bytes({buffer.get(), *size});
}

Tiles decode(const EditorLayer& layer, const TileChunk& chunk) {
    if (trim(chunk.data).empty()) return chunk.tiles;
    if (layer.encoding == "csv") return from_csv(chunk.data);
    if (layer.encoding == "base64")
        return decompress(from_base64(chunk.data), layer.compression, static_cast<std::size_t>(chunk.area.area()));
    throw Error(concat("unknown encoding ", in_quotes(layer.encoding), "; use csv or base64"));
}

} // namespace

Tiles decode_tiles(const EditorLayer& layer, const TileChunk& chunk) {
    try {
        require_map_size(chunk.area.width, chunk.area.height);
        Tiles tiles = decode(layer, chunk);
        if (static_cast<std::int64_t>(tiles.size()) != chunk.area.area())
            throw Error(concat("it has ", tiles.size(), " tiles, but ", chunk.area.width, 'x', chunk.area.height,
                               " needs ", chunk.area.area()));
        return tiles;
    } catch (const Error& error) {
        throw Error(concat("layer ", in_quotes(layer.path), ": ", error.what()));
    }
}

} // namespace karst
