#include "engine/world/tile_codec.hpp"

#include <zstd.h>

namespace karst {
namespace {

/// Caves hardly repeat, so the gain is the entropy coder's. Looking only for long matches close by halves the time of
/// level 1, and makes tiles a little smaller too.
constexpr std::array<std::pair<ZSTD_cParameter, int>, 3> parameters{
    {{ZSTD_c_compressionLevel, 1}, {ZSTD_c_minMatch, 7}, {ZSTD_c_hashLog, 7}}};

} // namespace

std::size_t max_tile_payload(int side) { return ZSTD_compressBound(static_cast<std::size_t>(side) * side / 8); }

TileEncoder::TileEncoder() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
    for (const auto& [parameter, value] : parameters) ZSTD_CCtx_setParameter(context_.get(), parameter, value);
}

void TileEncoder::encode(const Grid& cells, std::string& payload) {
    const std::size_t bytes = cells.word_count() * sizeof(Word);
    payload.resize(ZSTD_compressBound(bytes));
    const std::size_t size = ZSTD_compress2(context_.get(), payload.data(), payload.size(), cells.words(), bytes);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc(); // with room for the bound, nothing else can fail
    payload.resize(size);
}

TileDecoder::TileDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) throw std::bad_alloc();
}

bool TileDecoder::decode(std::string_view payload, Rect area, Grid& cells) {
    const std::size_t bytes = static_cast<std::size_t>((area.width + 63) / 64) * area.height * sizeof(Word);
    if (ZSTD_getFrameContentSize(payload.data(), payload.size()) != bytes) return false;
    cells.reshape(area.width, area.height);
    if (ZSTD_decompressDCtx(context_.get(), cells.words(), bytes, payload.data(), payload.size()) != bytes)
        return false;
    for (int y = 0; area.width % 64 != 0 && y < area.height; ++y)
        if (cells.row(y)[cells.stride() - 1] >> (area.width % 64) != 0) return false;
    return true;
}

} // namespace karst
