#pragma once
// What karst needs of an editor's map, be it Tiled's XML or JSON or a level of LDtk. See docs/reference/editors.md.

#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/editors/tileset.hpp"

#include <functional>

namespace karst {

inline constexpr int max_group_depth = 64;

/// A rectangle of a layer. Its views point into the parsed document.
struct TileChunk {
    Rect area;
    std::vector<std::uint32_t> tiles{}; ///< if the document lists them one by one
    std::string_view data{};
    std::size_t offset = 0; ///< in the file, where known
};

/// What a group of layers hands down to those in it.
struct LayerPlace {
    std::string name{};
    std::string path{}; ///< with the groups round it: "dungeon/walls"
    Spot offset{};      ///< pixels on the screen
    int depth = 0;

    /// Throws Error past max_group_depth.
    [[nodiscard]] LayerPlace inner(std::string_view inner_name, Spot inner_offset) const;
};

/// Holds either tiles or objects.
struct EditorLayer : LayerPlace {
    bool has_tiles = false;
    std::string_view encoding{};
    std::string_view compression{};
    std::vector<TileChunk> chunks{};
    std::vector<MapObject> objects{};
    /// LDtk gives each layer a grid and values of its own.
    std::optional<Spot> cell_size{};
    std::vector<TilesetUse> values{};
};

struct EditorMap {
    std::string_view text{}; ///< what offsets refer to
    bool is_ldtk = false;
    bool is_isometric = false;
    bool is_infinite = false;
    Point size{};
    Spot tile_size{};
    std::string usual_layer{}; ///< in karst's export, the one to read
    int margin = 0;            ///< in karst's export, columns and rows at the end that are no part of the level
    std::vector<TilesetUse> tilesets{};
    std::vector<EditorLayer> layers{}; ///< from the bottom up
    /// Whether other levels of its project may have a word that this one lacks.
    std::function<bool(const std::string& word)> project_has{};

    [[nodiscard]] bool is_exported() const { return !usual_layer.empty(); }
    [[nodiscard]] const std::vector<TilesetUse>& tilesets_of(const EditorLayer& layer) const {
        return is_ldtk ? layer.values : tilesets;
    }
};

/// Throws Error if decoding all layers would take too long.
void require_modest_layers(const EditorMap& map);

/// A chunk's global tile ids with their flips, row by row. Throws Error.
std::vector<std::uint32_t> decode_tiles(const EditorLayer& layer, const TileChunk& chunk);

/// Calls visit(cell, tile) for each cell of each chunk. An error leaves the draft on the chunk's line.
void for_each_tile(const EditorMap& map, const EditorLayer& layer, MapDraft& draft,
                   const std::function<void(Point, std::uint32_t)>& visit);

void draw_editor_map(const EditorMap& map, MapDraft& draft);

} // namespace karst
