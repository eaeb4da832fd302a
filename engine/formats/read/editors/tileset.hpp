#pragma once
// Objects and tilesets, in Tiled's terms. Lengths are pixels.
// See https://doc.mapeditor.org/en/stable/reference/tmx-map-format/

#include "engine/formats/read/editors/properties.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace karst {

struct Spot {
    double x = 0;
    double y = 0;

    friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
    friend Spot operator*(Spot a, Spot b) { return {a.x * b.x, a.y * b.y}; }
    friend Spot operator/(Spot a, Spot b) { return {a.x / b.x, a.y / b.y}; }
};

/// The top bits of a global tile id. The axes are swapped first.
inline constexpr std::uint32_t flipped_x = 1U << 31;
inline constexpr std::uint32_t flipped_y = 1U << 30;
inline constexpr std::uint32_t swapped_axes = 1U << 29;
inline constexpr std::uint32_t without_flips = 0x0fffffff;

/// What the flips of a global tile id do to a direction in its image.
Turn turn_of_flips(std::uint32_t tile);

struct ObjectTemplate;

/// What it leaves open comes from its template, and then from its tile.
struct MapObject {
    enum class Form : std::uint8_t { box, ellipse, capsule, polygon, line, text };

    std::string name{};
    std::string type{}; ///< its class
    Spot at{};
    std::optional<double> width{};
    std::optional<double> height{};
    std::optional<double> rotation{}; ///< degrees clockwise, about `at`
    std::optional<Form> form{};
    std::vector<Spot> points{}; ///< of a polygon or a line, from `at`
    std::uint32_t tile = 0;     ///< a global id with its flips, if it shows one
    Properties properties{};
    std::string template_source{};
    std::shared_ptr<const ObjectTemplate> base{};
    std::size_t offset = 0; ///< in the file, where known
};

struct TileInfo {
    std::string type{};
    Properties properties{};
    std::vector<MapObject> shapes{}; ///< for collision, from the top left of its image
    std::optional<Spot> size{};      ///< if it has an image of its own
    double probability = 1;
};

/// One of Tiled's terrain sets.
struct WangSet {
    /// The terrain at each side and corner, clockwise from the top, counted from 1; 0 is none.
    using Pattern = std::array<std::uint8_t, 8>;
    struct Terrain {
        std::string name;
        double probability = 1;
    };

    std::string name;
    std::string type; ///< "corner", "edge" or "mixed"
    std::vector<Terrain> terrains{};
    std::vector<std::pair<std::uint32_t, Pattern>> tiles{};

    /// Leaves out a tile whose pattern is not eight terrains of the set.
    void add(std::uint32_t tile, const std::vector<double>& pattern);
};

struct Tileset {
    std::string fault{}; ///< why its file cannot be read, if so
    Spot tile_size{};
    Spot tile_offset{};
    std::string alignment{};              ///< of tile objects, such as "topleft"
    bool fits_grid = false;               ///< tile layers scale its tiles to the map's cells
    bool keeps_aspect = false;            ///< when they are scaled
    std::optional<Spot> isometric_grid{}; ///< on which its collision shapes are drawn, if any
    std::map<std::uint32_t, TileInfo> tiles{};
    std::vector<std::string> images{};
    std::vector<WangSet> wang_sets{};
    /// What terrain rules may do to a tile.
    bool may_flip_x = false;
    bool may_flip_y = false;
    bool may_rotate = false;
    bool prefers_untransformed = false;
};

/// A tileset as a map or a template uses it.
struct TilesetUse {
    std::uint32_t first = 1; ///< the global id of its tile 0
    std::string source{};    ///< unless it is embedded
    std::shared_ptr<const Tileset> set{};
};

struct ObjectTemplate {
    std::string fault{}; ///< why its file cannot be read, if so
    MapObject object{};
    std::vector<TilesetUse> tilesets{};
};

/// What is known of one tile. Either may be null.
struct FoundTile {
    const Tileset* set = nullptr;
    const TileInfo* info = nullptr;
};

/// The tilesets must be in the order of their first ids.
FoundTile find_tile(const std::vector<TilesetUse>& tilesets, std::uint32_t global_id);

/// The word for tiles' own collision shapes.
inline constexpr const char* shapes_word = "shapes";

} // namespace karst
