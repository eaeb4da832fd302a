#pragma once
// Where an editor's objects lie, and which cells they cover.

#include "engine/formats/read/editors/editor_map.hpp"

namespace karst {

/// A closed polygon.
using Outline = std::vector<Spot>;

/// Keeps a small file with many large shapes or layers from taking long.
class WorkLimit {
public:
    /// In cells painted. Throws Error once too many are spent.
    void spend(std::int64_t cells);

private:
    std::int64_t spent_ = 0;
};

/// Between the screen and the cells of the level, in which the centre of the cell 0,0 is at 0.5,0.5.
struct Projection {
    Spot cell_size;
    bool is_isometric = false;
    Spot origin{}; ///< of the cell 0,0, on the screen

    /// For a position or length in an object layer. Isometric maps measure both axes in tile heights.
    [[nodiscard]] Spot screen_of_object(Spot pixels) const;
    /// Throws Error if it is not a finite place.
    [[nodiscard]] Spot cell_of(Spot screen) const;
    /// The lower left corner of the box round the cell 0,0, where a tile's image is put.
    [[nodiscard]] Spot image_corner() const { return {is_isometric ? -cell_size.x / 2 : 0, cell_size.y}; }
};

/// An object together with its template and its tile. These must outlive it.
class PlacedObject {
public:
    PlacedObject(const MapObject& own, const std::vector<TilesetUse>& tilesets);

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] const std::string& type() const;
    [[nodiscard]] Properties properties() const;
    [[nodiscard]] std::size_t property_count() const;
    /// Its tile's id in the map; 0 if it has none, or its template's.
    [[nodiscard]] std::uint32_t tile_id() const { return own_.tile & without_flips; }
    [[nodiscard]] bool shows_tile() const { return tile() != 0; }
    [[nodiscard]] std::size_t point_count() const { return shaped().points.size(); }
    /// By its flips, and by its rotation to the nearest quarter.
    [[nodiscard]] Turn turn() const;
    /// Why its template, or its tile's tileset, cannot be read. Empty if it can.
    [[nodiscard]] std::string_view template_fault() const { return own_.base ? own_.base->fault : std::string_view(); }
    [[nodiscard]] std::string_view tileset_fault() const {
        return tile_.set != nullptr ? tile_.set->fault : std::string_view();
    }

    /// These are on the screen, without the layer's offset. An open line's outline goes there and back.
    [[nodiscard]] Spot centre(const Projection& map) const;
    [[nodiscard]] Outline outline(const Projection& map) const;
    [[nodiscard]] std::vector<Outline> tile_shapes(const Projection& map) const;

private:
    [[nodiscard]] const MapObject& shaped() const { return own_.form ? own_ : base_; }
    [[nodiscard]] std::uint32_t tile() const { return own_.tile != 0 ? own_.tile : base_.tile; }
    [[nodiscard]] bool is_open_line() const;
    [[nodiscard]] Spot size() const;
    /// `local` counts from the top left of its box or image, or for a polygon from its position.
    [[nodiscard]] Spot on_screen(Spot local, const Projection& map) const;

    const MapObject& own_;
    const MapObject& base_;
    FoundTile tile_;
};

/// The collision shapes of a tile with these flips in the cell 0,0 of a tile layer, on the screen.
std::vector<Outline> shapes_in_cell(FoundTile tile, std::uint32_t flips, const Projection& map);

/// Calls run(y, begin, end) for the cells within `clip` whose centres lie in an outline given in cells. A centre on a
/// left or upper edge is inside, so that shapes which touch leave no gap.
void for_each_covered_run(const Outline& outline, Rect clip, WorkLimit& limit,
                          const std::function<void(int, int, int)>& run);

/// A step to the right or down that passes through a shape, although neither of its cells is covered.
struct CutStep {
    Point from;
    Point step;
    Point nearest; ///< the one of the two cells in which that happens
};

/// Those within `clip`, for an outline given in cells.
std::vector<CutStep> steps_cut_by(Outline outline, Rect clip, WorkLimit& limit);

} // namespace karst
