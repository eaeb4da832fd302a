#pragma once
// A tile's payload: the words of its grid as one zstd frame.

#include "engine/core/grid.hpp"

#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace karst {

/// No sound payload of a tile with this side is longer.
std::size_t max_tile_payload(int side);

class TileEncoder {
public:
    TileEncoder();
    void encode(const Grid& cells, std::string& payload);

private:
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

class TileDecoder {
public:
    TileDecoder();
    /// Whether the payload holds a grid of the size of `area`; if not, `cells` is unusable. Safe on any bytes.
    [[nodiscard]] bool decode(std::string_view payload, Rect area, Grid& cells);

private:
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
};

} // namespace karst
