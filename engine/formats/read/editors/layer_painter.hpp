#pragma once

#include "engine/formats/read/editors/fences.hpp"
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
    /// Stairs, items, rooms, named walls and the recipe's tiles count in any layer. Other shapes are wall in a chosen
    /// one.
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
        std::vector<Mark> things{}; ///< on the tile that it means
        Meaning under_shapes{};
        std::vector<Run> shapes{};
        std::vector<CutStep> fences{};
    };
    /// What only the options or the legend can tell of an object.
    struct ObjectWords {
        std::string type;
        std::vector<std::string> all; ///< by which --wall and --floor may name it
        CellContent stated;
    };

    void paint_run(int y, int begin, int end, Tile tile);
    /// Whether it covers any cell, or cuts a step. Where a wall is too thin to cover a cell, it is a fence.
    bool paint_outline(Outline outline, Spot offset, Tile tile);
    void paint_cell(Point cell, const Brush& brush);

    Tile turned(Tile tile, Turn turn);

    /// Without its shapes.
    Brush meaning_of_tile(const EditorLayer& layer, std::uint32_t id);
    Brush brush_for(const EditorLayer& layer, std::uint32_t tile, Spot shift);
    [[nodiscard]] Meaning usual_ldtk_value(const EditorLayer& layer, const CellDecoder::Aliases& value);
    [[noreturn]] void refuse_tiles(const EditorLayer& layer, const std::set<std::uint32_t>& tiles, bool is_alone);

    ObjectWords words_of(const PlacedObject& object, bool is_chosen);
    void paint_object(const EditorLayer& layer, const PlacedObject& object, bool is_chosen, bool only_named);
    void paint_unknown_object(const EditorLayer& layer, const PlacedObject& object, const ObjectWords& words,
                              bool is_chosen, bool only_named);
    /// It takes the cell under its centre if it would leave no trace.
    void paint_named_object(const EditorLayer& layer, const PlacedObject& object, Tile tile);
    /// May lie outside the level.
    Point cell_under(const EditorLayer& layer, const PlacedObject& object);
    void add_thing(const EditorLayer& layer, const PlacedObject& object, Mark thing);
    void add_room(const EditorLayer& layer, const PlacedObject& object);
    void pass_over(std::string_view fault, bool is_needed);

    const EditorMap& map_;
    MapDraft& draft_;
    const CellDecoder& decoder_;
    Projection projection_;
    Rect bounds_;
    Meaning shapes_mean_; ///< nothing unless tiles' collision shapes count
    WorkLimit limit_;
    Fences fences_{bounds_};
    std::vector<std::uint8_t> cells_; ///< 0 until a layer speaks, and then 1 + the tile
    std::string unknown_object_;      ///< why the class of an object could not be read, if so
};

} // namespace karst
