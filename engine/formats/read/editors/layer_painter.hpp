#pragma once

#include "engine/formats/read/editors/layer_choice.hpp"
#include "engine/formats/read/editors/shapes.hpp"

#include <set>

namespace karst {

/// Lays an editor's layers on the cells of a level, one over the other. Plain floor covers nothing.
class LayerPainter {
public:
    /// The draft must have been started.
    LayerPainter(const EditorMap& map, MapDraft& draft, const Projection& projection);

    void paint_tiles(const EditorLayer& layer, bool is_alone);
    /// Stairs, items, rooms and the recipe's tiles count in any layer. Other shapes are wall in a chosen one.
    void paint_objects(const EditorLayer& layer, bool is_chosen);
    /// Settles the cells that no layer has spoken of, and sets the level's tiles.
    void finish(const Layers& chosen);

private:
    struct Run {
        int y;
        int begin;
        int end;
    };
    /// What a tile does to its own cell, and to the cells under its shapes.
    struct Brush {
        Meaning meaning;
        Meaning under_shapes{};
        std::vector<Run> shapes{};
    };
    /// What only the options or the legend can tell of an object.
    struct ObjectWords {
        std::vector<std::string> all;
        Meaning stated;
    };

    void paint_run(int y, int begin, int end, Tile tile);
    /// Whether it covers any cell.
    bool paint_outline(Outline outline, Spot offset, Tile tile);
    void paint_cell(Point cell, const Brush& brush);

    Meaning meaning_of_tile(const EditorLayer& layer, std::uint32_t id);
    Brush brush_for(const EditorLayer& layer, std::uint32_t tile, Spot shift);
    [[nodiscard]] Meaning usual_ldtk_value(const EditorLayer& layer, std::uint32_t value, const std::string& name);
    [[noreturn]] void refuse_tiles(const EditorLayer& layer, const std::set<std::uint32_t>& tiles, bool is_alone);

    ObjectWords words_of(const PlacedObject& object);
    void paint_object(const EditorLayer& layer, const PlacedObject& object, bool is_chosen, bool only_named);
    void paint_wall_object(const EditorLayer& layer, const PlacedObject& object, const ObjectWords& words,
                           bool only_named);
    Point cell_under(const EditorLayer& layer, const PlacedObject& object);
    void add_room(const EditorLayer& layer, const PlacedObject& object);
    void pass_over(std::string_view fault, bool is_needed);

    const EditorMap& map_;
    MapDraft& draft_;
    const CellDecoder& decoder_;
    Projection projection_;
    Rect bounds_;
    Meaning shapes_mean_; ///< nothing unless tiles' collision shapes count
    WorkLimit limit_;
    std::vector<std::uint8_t> cells_; ///< 0 until a layer speaks, and then 1 + the tile
    std::string unknown_object_;      ///< why the class of an object could not be read, if so
};

} // namespace karst
