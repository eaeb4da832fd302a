#pragma once
// What karst's Tiled exports hold, whether as XML or as JSON. See docs/reference/formats.md.

#include "engine/formats/level_document.hpp"
#include "engine/formats/own_formats.hpp"

#include <functional>
#include <variant>

namespace karst {

/// Lengths are pixels. The document must outlive it.
struct TiledExport {
    struct Property {
        const char* name;
        std::variant<bool, int, std::string> value;
    };
    struct Layer {
        const char* name;
        std::function<std::uint32_t(Point)> tile_at; ///< a global id
        Point offset{};
        bool is_visible = true;
    };
    struct Object {
        std::string name;
        const char* type;
        Rect area;
        std::vector<Property> properties{};
    };

    /// `path` is where the map will be, so that it can refer to the art's tileset.
    TiledExport(const LevelDocument& document, const std::string& path);

    /// A square for each of the legend's tiles.
    [[nodiscard]] std::string tileset_png() const;

    const Legend& legend; ///< its tiles have the global ids from 1, so Tiled's CSV too has 0 for floor and 1 for wall
    Point size;
    Point tile_size{16, 16};
    Point offset{};         ///< of the level's cells, and so of the objects
    int square = 0;         ///< the side of karst's own tiles
    std::string image_name; ///< of those. Maps whose tiles look alike share it
    std::string art_source; ///< of a second tileset, which follows karst's, if any
    std::vector<Property> properties;
    std::vector<Layer> layers;
    std::vector<Object> objects; ///< rooms, then items, then stairs

private:
    void add_art(const Level& level, const TerrainArt& art);
    void add_objects(const Level& level);
};

std::string tmx_text(const TiledExport& map);
std::string tmj_text(const TiledExport& map);

bool is_tileset_image_name(std::string_view name);

} // namespace karst
