#pragma once
// A level in the tiles of a studio's own tileset, chosen by Tiled's terrain rules. See docs/reference/editors.md.

#include "engine/formats/read/editors/tileset.hpp"
#include "engine/level/level.hpp"

namespace karst {

struct ArtOptions {
    std::string tileset;    ///< a path
    std::string wang_set{}; ///< may be empty if there is only one
    std::string terrains{}; ///< such as "wall=Brick,floor=Sand", for those that are not named alike
};

/// Tiles are ids within the tileset plus 1, with their flips; 0 is none.
struct TerrainArt {
    std::string tileset;
    Point tile_size;
    /// A corner set's tiles lie on the corners of cells. There is then a column and a row more of them.
    bool is_on_corners = false;
    std::vector<std::uint32_t> tiles{};
    /// The cells whose tile the terrain does not show, and for each of the legend's tiles one of that class, if any.
    Grid details{};
    std::vector<std::uint32_t> tile_of_class{};
    std::int64_t misfits = 0; ///< places where the set has no tile that fits, and the nearest was taken
};

class TerrainArtist {
public:
    /// Reads the tileset. Throws Error if it, the set or a terrain is missing.
    TerrainArtist(const ArtOptions& options, const Legend& legend);
    TerrainArtist(const Tileset& tileset, const ArtOptions& options, const Legend& legend);

    /// The seed chooses among tiles that fit equally.
    [[nodiscard]] TerrainArt paint(const Level& level, std::uint64_t seed) const;

private:
    using Pattern = WangSet::Pattern;
    struct Candidate {
        std::uint32_t tile;
        double weight;
    };

    void choose_terrains(const WangSet& set, std::string_view pairs, const Legend& legend);
    void list_candidates(const WangSet& set, const Tileset& tileset);
    [[nodiscard]] TerrainArt paint(const Level& level, std::uint64_t seed, bool floor_yields) const;
    [[nodiscard]] Pattern wanted_at(const Level& level, Point at, bool floor_yields) const;
    [[nodiscard]] const std::vector<Candidate>& nearest_to(const Pattern& pattern) const;
    static std::uint32_t pick(const std::vector<Candidate>& list, double chance);

    TerrainArt blank_;
    bool has_corners_ = true;
    std::vector<std::uint8_t> terrain_of_; ///< by tile
    std::vector<bool> has_terrain_;        ///< of its own, and not that of wall or floor
    std::map<Pattern, std::vector<Candidate>> candidates_;
};

} // namespace karst
