#pragma once

#include "engine/search/walkable.hpp"

namespace karst {

/// Finds the patches that would cut a region of the ground in two, in about linear time.
///
/// It takes all patches out of the ground, and then puts back each that joins parts which are still apart.
class CuttingPatches {
public:
    /// Clears such patches of `cells`. Patches and regions are connected by the movement of `like`.
    void remove(Grid& cells, const Grid& ground, const Walkable& like);

private:
    struct Run {
        int begin;
        int end;
        std::uint32_t part;
    };
    /// Two parts of what is left, which a piece of a patch lies between.
    struct Crossing {
        std::uint32_t patch;
        std::uint32_t part;
        std::uint32_t other;
        Point cell; ///< of the piece
    };

    void list_left_runs();
    void find_crossings(int corner_reach);
    void touch(std::uint32_t piece, std::uint32_t part, Point cell);
    void choose_patches();

    Grid covered_; ///< the ground under the patches; its regions are the pieces
    Grid left_;    ///< the other ground; its regions are the parts
    Regions pieces_;
    Regions parts_;
    Regions patches_;
    std::vector<Run> runs_;                ///< of left_
    std::vector<std::size_t> row_starts_;  ///< in runs_, with an empty row above and below the map
    std::vector<std::uint32_t> last_part_; ///< by piece
    std::vector<Crossing> crossings_;
    std::vector<std::uint32_t> joined_;
    std::vector<bool> cuts_; ///< by patch
};

} // namespace karst
