#pragma once

#include "engine/world/proof/world_zones.hpp"

namespace karst {

/// A level that plays as a world does, and is small enough for the solver. It has a patch for each cluster of marked
/// cells, with the plain cells round them, and a patch for each zone, with the keys that lie aside in it. Passages
/// lead both ways between a zone's patch and each copy of one of its cells.
///
///     a gate in a tunnel    a zone with two keys of one kind, and one of another
///     ###                   +###     + where its passages end
///     .D.                   .###
///     ###                   .kk#
///                           .###
///                           .e##
class Miniature {
public:
    /// The cells that `zones` must have been asked about.
    static std::vector<Point> cells_to_ask(const Inventory& inventory);

    /// Both must outlive it.
    Miniature(const Inventory& inventory, const WorldZones& zones, const Rules& rules);

    /// Then it has no level.
    [[nodiscard]] bool is_too_large() const { return is_too_large_; }
    /// Without stairs.
    Level& level() { return level_; }
    [[nodiscard]] const std::vector<play::Game::Flight>& passages() const { return passages_; }

    /// Nothing if the world's cell is not marked.
    [[nodiscard]] std::optional<Point> copy_of(Point cell) const;
    /// A bare cell that stands for a zone.
    [[nodiscard]] Point cell_of_zone(std::size_t zone) const { return patches_[zone].place.corner() + Point{0, 1}; }
    /// The world's cell that a cell of the level stands for.
    [[nodiscard]] Point in_world(Point cell) const;

private:
    struct Patch {
        Rect place;   ///< in the level
        Point origin; ///< in the world: of a cluster's corner, or a zone's first cell
    };

    [[nodiscard]] std::optional<std::size_t> number_of(Point marked_cell) const;
    [[nodiscard]] std::vector<std::pair<int, int>> keys_in(const WorldZones::Zone& zone) const;
    void add_clusters();
    std::optional<Point> pack();
    void draw_zone(std::size_t zone);
    void draw_marked(std::size_t number);

    const Inventory& inventory_;
    const WorldZones& zones_;
    CellSorter sorter_;
    std::vector<Patch> patches_;          ///< the zones' come first
    std::vector<std::uint32_t> patch_of_; ///< by marked cell
    bool is_too_large_ = false;
    Level level_;
    std::vector<play::Game::Flight> passages_;
};

} // namespace karst
