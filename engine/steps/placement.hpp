#pragma once
// The keys `on`, `in`, `not_in` and `depth`, which say where a step may put something.

#include "engine/play/game.hpp"
#include "engine/steps/step.hpp"

namespace karst {

struct Placement {
    /// The places that every level has. Those that steps have named follow, in the order of StepReading::places.
    enum Place : std::uint8_t { rooms, corridors, dead_ends, ground, first_named };

    std::vector<Tile> on{}; ///< empty for any
    std::vector<std::size_t> in{};
    std::vector<std::size_t> not_in{};
    std::optional<Rect> depth{};                            ///< whole rows of the map
    std::vector<std::shared_ptr<const DrawShape>> shapes{}; ///< by named place; null unless it is a step's id
    int tall = 1;                                           ///< the player, for whom `ground` must have room
    std::vector<bool> is_protected{}; ///< by named place: it is made by protected stamps alone, so windows know it

    [[nodiscard]] bool is_free() const { return on.empty() && in.empty() && not_in.empty() && !depth; }

    /// That of a step which looks `radius` cells far for the cells that these rules allow.
    [[nodiscard]] in_worlds::Role role(int radius = 0) const;

    /// Keeps those of `cells` that the rules allow. Protected ones go, unless `in` names their stamp.
    void narrow(StepContext& context, Grid& cells) const;
    /// The same by those rules alone that do not depend on what the level holds: `depth`, and the ids of steps.
    void narrow_by_position(StepContext& context, Grid& cells) const;
    /// Rows of the level outside which those rules allow no cell. Has no height if they allow none at all.
    [[nodiscard]] Rect rows_allowed(StepContext& context) const;
};

/// `keys` and then the four. `on_help` says what `on` means for this step.
Keys with_placement_keys(Keys keys, std::string_view on_help);
/// `on` is the default for that key.
Placement read_placement(Fields& fields, const StepReading& reading, std::vector<Tile> on = {});
/// The two shares that a key has. `meaning` is for the message.
std::array<double, 2> read_share_range(Fields& fields, std::string_view key, std::string_view meaning);
/// Refuses an `on` that nothing can stand on.
void require_walkable(const Fields& fields, const Placement& placement, const Legend& legend);

/// The tile that a key names.
Tile read_tile(Fields& fields, std::string_view key, const Legend& legend);
/// In lower case.
std::string read_plain_name(Fields& fields, std::string_view key);
/// Makes the id of a step that has a shape the name of a place.
void add_shape_place(const Fields& fields, const Step& step, StepReading& reading);
/// The number of the place that the key `name` makes or adds to; nothing without the key.
std::optional<std::size_t> read_place_name(Fields& fields, StepReading& reading);

/// Replaces `cells` by the walkable ones of a level's rooms or, if no step has dug any, of its open spaces.
void find_rooms(StepContext& context, Grid& cells);

/// Clears the cells of stairs and items.
void remove_occupied(const Level& level, Grid& cells);

} // namespace karst
