#pragma once

#include "engine/world/proof/inventory.hpp"

namespace karst {

/// Some zones of a world: those of the cells that were asked about, and the largest few.
class WorldZones {
public:
    enum class Of : std::uint8_t {
        plain_cells,
        floor ///< so that obstacles part nothing
    };
    struct Zone {
        std::int64_t passable_cells = 0;
        Point first{INT32_MAX, INT32_MAX}; ///< in reading order
        std::vector<std::int64_t> items{}; ///< by kind: those that are got from it, but for the loose ones

        void add(const Zone& part);
        [[nodiscard]] bool beats(const Zone& other) const;
    };

    /// Reads and labels every tile, and stitches them a band at a time. Cells outside the world are left out.
    WorldZones(const WorldSource& world, const Rules& rules, Of of, std::vector<Point> cells, int threads,
               const Backend& backend);

    /// The largest first, and ties by their first cells.
    [[nodiscard]] const std::vector<Zone>& all() const { return zones_; }
    /// Of a cell that was asked about; nothing if it lies in none.
    [[nodiscard]] std::optional<std::size_t> at(Point cell) const;

private:
    Tiling tiling_;
    std::vector<Point> cells_; ///< by tile, and then in reading order
    std::vector<std::uint32_t> zone_of_;
    std::vector<Zone> zones_;
};

} // namespace karst
