#pragma once

#include "engine/world/builder/stitcher.hpp"
#include "engine/world/builder/tunnels.hpp"

namespace karst {

/// The tunnels that make one region of a world whose tiles a TileLinker has been through. They are a minimum spanning
/// tree of what the tiles offer and of the ways between their ports. It keeps a bit for each offer.
class Linking {
public:
    Linking(const Tiling& tiling, bool join_corners, const OutlineSource& outlines);

    [[nodiscard]] bool found_floor() const { return found_floor_; }

    /// Digs a tile's share. The brush is in the world's coordinates.
    void apply(int tile, const Outline& outline, Grid& cells, Brush brush) const;

private:
    struct Port {
        Point cell;
        std::uint32_t node;
    };
    /// The bottom ports of the lowest tile with floor in a column.
    struct Shore {
        int band = -1;
        std::vector<Port> ports;
    };
    struct Edge {
        std::uint32_t a;
        std::uint32_t b;
        Tunnel tunnel;
        std::int64_t offer; ///< its number in the world, or -1 if it leads from tile to tile
    };

    void add_tile(int tile, const Outline& outline, std::uint32_t first_node);
    [[nodiscard]] const Shore* nearest_shore(int column, int band) const;
    void add_crossings(const std::vector<Port>& near, const std::vector<Port>& far);
    void close_band(Stitcher& stitcher, bool is_last);
    void choose(const Edge& edge);

    Tiling tiling_;
    bool found_floor_ = false;
    std::vector<std::int64_t> first_offer_;      ///< by tile
    std::vector<bool> chosen_;                   ///< by offer
    std::vector<std::vector<Tunnel>> crossings_; ///< chosen, by each band that they pass
    // What the sweep carries along:
    std::vector<Edge> undecided_;
    std::vector<Shore> shores_;     ///< by column, of the earlier bands
    std::vector<Shore> new_shores_; ///< of this band
    std::vector<Port> left_ports_;  ///< the right ports of this band's last tile with floor
};

} // namespace karst
