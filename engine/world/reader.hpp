#pragma once

#include "engine/core/error.hpp"
#include "engine/world/format.hpp"
#include "engine/world/tile_codec.hpp"

#include <istream>

namespace karst {

/// A tile, or its entry in the index, is not what was written. Other tiles may still be read.
class DamagedTile : public Error {
public:
    using Error::Error;
};

/// Whether the path leads to a regular file that begins as a world does.
bool is_world_file(const std::string& path);

/// Reads windows of a world file. Safe on any bytes: what is unfinished or damaged throws Error, and every length is
/// checked against the file before memory is taken for it. A reader belongs to one thread at a time.
class WorldReader {
public:
    /// Reads only the head and the trailer, however large the world.
    explicit WorldReader(const std::string& path);
    /// The same from a stream that can seek. `name` is for messages.
    WorldReader(std::unique_ptr<std::istream> stream, std::string name);

    [[nodiscard]] int width() const { return head_.tiling.width; }
    [[nodiscard]] int height() const { return head_.tiling.height; }
    [[nodiscard]] std::uint64_t seed() const { return head_.seed; }
    [[nodiscard]] const WorldHead& head() const { return head_; }
    [[nodiscard]] const std::shared_ptr<const Legend>& legend() const { return legend_; }
    /// As the builder recorded them.
    [[nodiscard]] WorldTotals totals() const { return totals_; }

    /// Throws Error unless the window has cells and lies within the world.
    void require_inside(Rect window) const;

    /// The floor of a window within the world, of at most max_grid_side a side and max_grid_cells.
    /// Only the tiles that it touches are read, and the last few are kept for the next call.
    Grid read(Rect window) { return read_level(window).floor(); }
    /// The same with tiles, items and stairs.
    Level read_level(Rect window);

    /// Valid until the next read.
    const Level& read_tile(int tile);
    /// Likewise. Nothing if the file has no summary, or if that is damaged.
    std::optional<std::string_view> summary_payload();

private:
    struct CachedTile {
        int tile = -1;
        Level cells;
    };

    void read_head();
    void read_trailer();
    void read_own_legend();
    /// Valid until the next call. The range must lie in the file.
    std::string_view bytes_at(std::uint64_t offset, std::size_t count);
    /// Likewise. Nothing unless the record is sound.
    std::optional<std::string_view> payload_of(int record, std::uint64_t most_bytes);
    [[nodiscard]] bool load(int tile, Level& cells);
    [[noreturn]] void refuse(std::string_view why) const;

    std::unique_ptr<std::istream> stream_;
    std::string name_;
    std::uint64_t file_bytes_ = 0;
    std::uint64_t key_ = 0;
    std::uint64_t index_offset_ = 0;
    WorldHead head_;
    WorldTotals totals_;
    std::shared_ptr<const Legend> legend_ = Legend::built_in();
    std::string buffer_;
    TileDecoder decoder_;
    std::array<CachedTile, 4> cache_; ///< by the parity of column and row, so the tiles round a corner all fit
};

} // namespace karst
