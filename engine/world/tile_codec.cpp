#include "engine/world/tile_codec.hpp"

#include "engine/core/shifts.hpp"
#include "engine/world/format.hpp"
#include "engine/world/tile_sketch.hpp"

#include <bitset>

#define ZSTD_STATIC_LINKING_ONLY // for the name of one parameter
#include <zstd.h>

namespace karst {
namespace {

/// The frame follows.
struct PlaneHeader {
    std::uint32_t
        what; ///< 0 for the walkable cells, a tile's number, a stair's, or first_item_plane plus a kind of item
    std::uint32_t bytes;
};
constexpr std::uint32_t sketch_plane = 1; ///< bytes, not a frame
constexpr std::uint32_t entrance_plane = 254;
constexpr std::uint32_t exit_plane = 255;
constexpr std::uint32_t first_item_plane = 256;

constexpr std::array<std::pair<ZSTD_cParameter, int>, 4> parameters{
    {{ZSTD_c_compressionLevel, 1}, {ZSTD_c_minMatch, 7}, {ZSTD_c_hashLog, 7}, {ZSTD_c_literalCompressionMode, 1}}};

/// Caves hardly repeat, so all the gain is the entropy coder's, and the search for matches may take long strides.
/// A plane that is mostly empty does gain by matches.
int match_stride(const std::vector<Word>& words) {
    constexpr std::size_t sample_every = 17;
    std::size_t empty = 0;
    for (std::size_t i = 0; i < words.size(); i += sample_every) empty += words[i] == 0 ? sample_every : 0;
    return empty > words.size() / 3 ? 0 : 4096;
}

/// A plane of a sound payload with its header; empty if there is none.
std::string_view stored_plane(std::string_view payload, std::uint32_t wanted) {
    while (!payload.empty()) {
        const auto [what, bytes] = world_format::value_at<PlaneHeader>(payload);
        if (what == wanted) return payload.substr(0, sizeof(PlaneHeader) + bytes);
        payload.remove_prefix(sizeof(PlaneHeader) + bytes);
    }
    return {};
}

} // namespace

std::string_view stored_sketch(std::string_view payload) {
    return stored_plane(payload, sketch_plane).substr(sizeof(PlaneHeader));
}

std::size_t max_tile_payload(int side, const Legend& legend) {
    return (legend.tiles.size() + 2 + legend.items.size()) *
           (sizeof(PlaneHeader) + ZSTD_compressBound(static_cast<std::size_t>(side) * side / 8));
}

TileEncoder::TileEncoder() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
    for (const auto& [parameter, value] : parameters) ZSTD_CCtx_setParameter(context_.get(), parameter, value);
}

void TileEncoder::add_plane(std::uint32_t what, const Grid& cells, std::string& payload) {
    if (!has_any(cells)) return;
    const Word* words = cells.words();
    changes_.resize(cells.word_count());
    std::transform(words + cells.stride(), words + cells.word_count(), words,
                   std::copy_n(words, cells.stride(), changes_.data()), std::bit_xor<>{});
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_targetLength, match_stride(changes_));
    const std::size_t bytes = changes_.size() * sizeof(Word);
    const std::size_t room = ZSTD_compressBound(bytes);
    const std::size_t size = ZSTD_compress2(context_.get(), frame_.reserve(room), room, changes_.data(), bytes);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc(); // with room for the bound, nothing else can fail
    payload += world_format::bytes_of(PlaneHeader{what, static_cast<std::uint32_t>(size)});
    payload.append(frame_.data(), size);
}

void TileEncoder::encode(const Level& level, std::string& payload, const Earlier* earlier) {
    payload.clear();
    add_plane(0, level.floor(), payload);
    const std::string sketch = sketch_of(level);
    payload.append(world_format::bytes_of(PlaneHeader{sketch_plane, static_cast<std::uint32_t>(sketch.size())})) +=
        sketch;
    for (const Tile tile : level.further_tiles()) {
        const auto what = static_cast<std::uint32_t>(tile);
        const std::string_view stored = earlier != nullptr ? stored_plane(earlier->payload, what) : std::string_view();
        if (!stored.empty() && earlier->level.plane_of(tile) == level.plane_of(tile))
            payload += stored;
        else
            add_plane(what, level.plane_of(tile), payload);
    }
    const auto add_things = [&](std::uint32_t what, Mark mark) {
        level.cells_of(mark, things_);
        add_plane(what, things_, payload);
    };
    if (!level.entrances.empty()) add_things(entrance_plane, Mark::entrance());
    if (!level.exits.empty()) add_things(exit_plane, Mark::exit());
    std::bitset<max_item_kinds> kinds;
    for (const Item& item : level.items) kinds.set(item.kind);
    for (std::uint32_t kind = 0; kind < kinds.size(); ++kind)
        if (kinds[kind]) add_things(first_item_plane + kind, Mark::item(static_cast<int>(kind)));
}

TileDecoder::TileDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) throw std::bad_alloc();
}

bool TileDecoder::decode(std::string_view payload, Rect area, Level& level, Planes wanted) {
    level.reset(area.width, area.height);
    for (std::int64_t last = -1; !payload.empty();) {
        if (payload.size() < sizeof(PlaneHeader)) return false;
        const auto [what, bytes] = world_format::value_at<PlaneHeader>(payload);
        payload.remove_prefix(sizeof(PlaneHeader));
        if (what <= last || bytes > payload.size()) return false;
        const std::string_view frame = payload.substr(0, bytes);
        payload.remove_prefix(bytes);
        last = what;
        if (what == sketch_plane || (wanted == Planes::things && what < entrance_plane)) continue;
        if (!decode_frame(frame, area, plane_)) return false;
        for (int y = 1; y < area.height; ++y)
            std::transform(plane_.row(y - 1), plane_.row(y), plane_.row(y), plane_.row(y), std::bit_xor<>{});
        if (!add_plane(what, level)) return false;
    }
    return true;
}

bool TileDecoder::add_plane(std::uint32_t what, Level& level) {
    const Legend& legend = level.legend();
    if (what == 0) {
        level.edit_floor().swap(plane_);
    } else if (what >= static_cast<std::uint32_t>(Tile::rubble) && what < legend.tiles.size()) {
        level.use_plane(static_cast<Tile>(what)).swap(plane_);
    } else if (what == entrance_plane || what == exit_plane) {
        std::vector<Point>& stairs = what == entrance_plane ? level.entrances : level.exits;
        plane_.for_each_cell([&](Point cell) { stairs.push_back(cell); });
    } else if (what >= first_item_plane && what - first_item_plane < legend.items.size()) {
        if (level.items.empty()) taken_.reset(level.width(), level.height());
        plane_ -= taken_;
        taken_ |= plane_;
        plane_.for_each_cell(
            [&](Point cell) { level.items.push_back({static_cast<int>(what - first_item_plane), cell}); });
    } else {
        return false;
    }
    return true;
}

bool TileDecoder::decode_frame(std::string_view frame, Rect area, Grid& cells) {
    const std::size_t bytes = static_cast<std::size_t>((area.width + 63) / 64) * area.height * sizeof(Word);
    if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != bytes) return false;
    cells.reshape(area.width, area.height);
    if (ZSTD_decompressDCtx(context_.get(), cells.words(), bytes, frame.data(), frame.size()) != bytes) return false;
    for (int y = 0; area.width % 64 != 0 && y < area.height; ++y)
        if (cells.row(y)[cells.stride() - 1] >> (area.width % 64) != 0) return false;
    return true;
}

} // namespace karst
