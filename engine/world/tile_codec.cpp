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

/// From a sample.
std::size_t percent_empty(const std::vector<Word>& words) {
    constexpr std::size_t sample_every = 17;
    std::size_t empty = 0;
    for (std::size_t i = 0; i < words.size(); i += sample_every) empty += words[i] == 0 ? sample_every : 0;
    return 100 * empty / words.size();
}

/// The first plane of a sound payload, with its header.
std::string_view first_plane(std::string_view payload) {
    return payload.substr(0, sizeof(PlaneHeader) + world_format::value_at<PlaneHeader>(payload).bytes);
}

void add_sketch(const std::string& sketch, std::string& payload) {
    payload.append(world_format::bytes_of(PlaneHeader{sketch_plane, static_cast<std::uint32_t>(sketch.size())})) +=
        sketch;
}

bool is_wanted(std::uint32_t what, TileDecoder::Planes wanted, const Legend& legend) {
    if (what == sketch_plane) return false;
    if (wanted == TileDecoder::Planes::things) return what >= entrance_plane;
    if (wanted == TileDecoder::Planes::all || what == 0 || what >= legend.tiles.size()) return true;
    return legend.tiles[what].walk || legend.tiles[what].has_rule();
}

/// A plane of a sound payload with its header; empty if there is none.
std::string_view stored_plane(std::string_view payload, std::uint32_t wanted) {
    for (; !payload.empty(); payload.remove_prefix(first_plane(payload).size()))
        if (world_format::value_at<PlaneHeader>(payload).what == wanted) return first_plane(payload);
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
    const std::size_t bytes = changes_.size() * sizeof(Word);
    const std::size_t room = ZSTD_compressBound(bytes);
    // Caves hardly repeat, so only a plane that is mostly empty gains by matches. The fuller it is, the longer may be
    // the strides of the search for them.
    const std::size_t empty = percent_empty(changes_);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_targetLength, empty > 65 ? 4 : empty > 45 ? 32 : 4096);
    const std::size_t size = ZSTD_compress2(context_.get(), frame_.reserve(room), room, changes_.data(), bytes);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc(); // with room for the bound, nothing else can fail
    payload += world_format::bytes_of(PlaneHeader{what, static_cast<std::uint32_t>(size)});
    payload.append(frame_.data(), size);
}

void TileEncoder::encode(const Level& level, std::string& payload, const Earlier* earlier) {
    payload.clear();
    add_plane(0, level.floor(), payload);
    add_sketch(sketch_of(level), payload);
    for (const Tile tile : level.further_tiles()) {
        const auto what = static_cast<std::uint32_t>(tile);
        const std::string_view stored = earlier != nullptr ? stored_plane(earlier->payload, what) : std::string_view();
        if (!stored.empty() && earlier->level.plane_of(tile) == level.plane_of(tile))
            payload += stored;
        else
            add_plane(what, level.plane_of(tile), payload);
    }
    add_things(level, payload);
}

void TileEncoder::encode_dug(const Level& level, std::string_view earlier, std::string& payload) {
    payload.clear();
    add_plane(0, level.floor(), payload);
    add_sketch(sketch_of(level, stored_sketch(earlier)), payload);
    for (; !earlier.empty(); earlier.remove_prefix(first_plane(earlier).size()))
        if (const auto what = world_format::value_at<PlaneHeader>(earlier).what;
            what > sketch_plane && what < entrance_plane)
            payload += first_plane(earlier);
    add_things(level, payload);
}

void TileEncoder::add_things(const Level& level, std::string& payload) {
    const auto add = [&](std::uint32_t what, Mark mark) {
        level.cells_of(mark, things_);
        add_plane(what, things_, payload);
    };
    if (!level.entrances.empty()) add(entrance_plane, Mark::entrance());
    if (!level.exits.empty()) add(exit_plane, Mark::exit());
    std::bitset<max_item_kinds> kinds;
    for (const Item& item : level.items) kinds.set(item.kind);
    for (std::uint32_t kind = 0; kind < kinds.size(); ++kind)
        if (kinds[kind]) add(first_item_plane + kind, Mark::item(static_cast<int>(kind)));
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
        if (!is_wanted(what, wanted, level.legend())) continue;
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
