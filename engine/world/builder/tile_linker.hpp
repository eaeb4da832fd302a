#pragma once

#include "engine/world/builder/outline.hpp"
#include "engine/world/builder/tunnels.hpp"

namespace karst {

/// Tunnels depend on the tiles in which they are planned, so `link` has a size of its own that is the same for all.
inline constexpr int link_tile_side = 1024;

/// Plans the tunnels within a tile of at most link_tile_side. Owns the scratch memory for that.
class TileLinker {
public:
    /// Digs the tunnels that join each inner region to a node, and offers, in the outline, those that would join the
    /// nodes. `outliner` has just outlined `cells`, and the brush is in the tile's coordinates.
    void link(Grid& cells, const Outliner& outliner, Outline& outline, Brush brush);

private:
    struct Edge {
        std::uint32_t a;
        std::uint32_t b;
        Tunnel tunnel;
    };
    /// The lowest floor cell so far in a column: its row + 1 above its region's bits, or 0 for none.
    using Mark = std::uint32_t;
    /// A way from a cell of the current row to the floor that a mark stands for.
    struct Sighting {
        std::uint32_t region;
        Mark mark;
        std::uint16_t from; ///< the columns of both
        std::uint16_t to;
    };

    /// An edge between two regions, which differ.
    struct Latest {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        std::uint32_t place = 0; ///< in edges_
        int steps = 0;
    };

    void load_row(int y, std::span<const TileRegions::Run> runs);
    [[nodiscard]] std::uint32_t region_at(int x) const;
    template <int Step> Sighting* look_across(int y, int bank, int end, std::uint32_t region, Sighting* next);
    Sighting* scan_row(int y, Sighting* next);
    void update_marks(int word, int y) {
        if (marked_rows_[word] != y) catch_up(word, y);
    }
    void catch_up(int word, int y);
    void mark_row(int y);
    void offer(const Sighting& seen, int y);

    const Grid* cells_ = nullptr;
    std::uint32_t bulk_ = 0;
    std::vector<Mark> marks_;      ///< by column; left out of date where this row and the one above are both floor
    std::vector<int> marked_rows_; ///< by word: the rows that its marks have taken in. The bulk's wait until asked for
    std::vector<Word> shadows_;    ///< a bit for each column whose lowest floor so far is not the bulk's
    Grid outside_bulk_;            ///< of the current row
    std::vector<std::uint32_t> regions_; ///< by column, for those cells
    std::vector<Sighting> sightings_;
    std::vector<Edge> edges_;
    std::vector<Latest> latest_; ///< by a hash of the regions
};

} // namespace karst
