#pragma once

#include "engine/level/level.hpp"

#include <algorithm>

namespace karst {

struct ItemRules;

/// What the steps of one attempt leave for later ones, beside the level.
class Notes {
public:
    /// The cells that a step has given a name.
    struct Place {
        Grid cells;
        std::vector<Rect> stamps; ///< the copies, if stamps made it
        bool exists = false;
    };

    /// An item that a step has promised to put within a player's reach.
    struct PlacedItem {
        const ItemRules* rules;
        Point at;
        bool may_cut = false; ///< it blocks, and left only locks or ledges as the way round
    };

    /// For a new, blank level.
    void clear() {
        corridor_width = 1;
        cell_at_fault.reset();
        joined_at.reset();
        placed_items.clear();
        items_drawn_in_rock.clear();
        kept_.clear();
        rooms_drawn_ = 0;
        for (Place& place : places_) place.exists = false;
    }

    /// Null if no step has made it yet. Numbers come from StepReading::places.
    [[nodiscard]] const Place* find_place(std::size_t number) const {
        return number < places_.size() && places_[number].exists ? &places_[number] : nullptr;
    }
    /// It starts without cells.
    Place& edit_place(std::size_t number, const Level& level);

    /// The rectangles of the level's rooms, of which there must be some.
    const Grid& room_cells(const Level& level);

    [[nodiscard]] bool has_protected() const { return !kept_.empty(); }
    /// There must be some.
    [[nodiscard]] const Grid& protected_cells() const { return protected_; }
    void remove_protected(Grid& cells) const {
        if (has_protected()) cells -= protected_;
    }
    /// From now on the cells keep their tiles.
    void protect(const Level& level, WordOfCells cells);
    /// Undoes all changes to protected cells.
    void restore(Level& level) const;

    /// Takes the items off a cell that a step needs for something else.
    void remove_items(Level& level, Point cell);

    void dug_corridor(int width) { corridor_width = std::max(corridor_width, width); }

    int corridor_width = 1;             ///< the widest dug so far
    bool ladders_follow = false;        ///< so a step may count on every ledge of a cave being in reach
    std::optional<Point> cell_at_fault; ///< a step that fails may name one, as evidence
    /// The floor's revision when a step had made it one region. This is a promise, so it serves steps and no verdict.
    std::optional<std::uint64_t> joined_at;
    std::vector<PlacedItem> placed_items;
    std::vector<Point> items_drawn_in_rock; ///< by a map, so no step has buried them; in reading order

private:
    /// Protected cells of one tile.
    struct Kept {
        WordOfCells cells;
        Tile tile;
    };

    std::vector<Place> places_;
    Grid room_cells_;
    std::size_t rooms_drawn_ = 0; ///< steps only add rooms, so their number tells whether room_cells_ holds
    Grid protected_;
    std::vector<Kept> kept_;
};

} // namespace karst
