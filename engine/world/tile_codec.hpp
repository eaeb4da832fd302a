#pragma once
// A tile's payload: its planes of bits, each a zstd frame. See docs/reference/formats.md.

#include "engine/level/windows.hpp"

#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace karst {

/// No sound payload of a tile with this side is longer.
std::size_t max_tile_payload(int side, const Legend& legend);

/// Of a payload that a TileEncoder has made; see tile_sketch.hpp.
std::string_view stored_sketch(std::string_view payload);

class TileEncoder {
public:
    TileEncoder();
    /// A level as it was decoded, and the payload that it came from.
    struct Earlier {
        const Level& level;
        std::string_view payload;
    };

    /// Of the level, only tiles, stairs and items count. A cell holds one item at most. A plane of tiles that is still
    /// as it was `earlier` is not compressed again.
    void encode(const Level& level, std::string& payload, const Earlier* earlier = nullptr);
    /// The same for a level that was decoded from `earlier`, and since has only been dug or given stairs and items. It
    /// need not hold its planes of tiles.
    void encode_dug(const Level& level, std::string_view earlier, std::string& payload);

private:
    void add_things(const Level& level, std::string& payload);
    void add_plane(std::uint32_t what, const Grid& cells, std::string& payload);

    Grid things_;
    std::vector<Word> changes_;
    Buffer<char> frame_;
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

class TileDecoder {
public:
    /// Rock is a tile that cannot be walked on and has no rule. Things are stairs and items.
    enum class Planes : std::uint8_t { all, all_but_rock, things };

    TileDecoder();
    /// Whether the payload holds a level of the size of `area` that suits its legend; if not, `level` is unusable. Safe
    /// on any bytes.
    [[nodiscard]] bool decode(std::string_view payload, Rect area, Level& level, Planes wanted = Planes::all);
    /// The same for one plain frame, which is the whole payload in version 1.
    [[nodiscard]] bool decode_frame(std::string_view frame, Rect area, Grid& cells);

private:
    [[nodiscard]] bool add_plane(std::uint32_t what, Level& level);

    Grid plane_;
    Grid taken_; ///< by items
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
};

} // namespace karst
