#pragma once
// The keys `on`, `in` and `not_in`, which say where a step may put something.

#include "engine/play/game.hpp"
#include "engine/steps/step.hpp"

namespace karst {

struct Placement {
    /// The places that every level has. Those that steps have named follow, in the order of StepReading::places.
    enum Place : std::uint8_t { rooms, corridors, dead_ends, first_named };

    std::vector<Tile> on{}; ///< empty for any
    std::vector<std::size_t> in{};
    std::vector<std::size_t> not_in{};

    [[nodiscard]] bool is_free() const { return on.empty() && in.empty() && not_in.empty(); }

    /// That of a step which looks `radius` cells far for the cells that these rules allow.
    [[nodiscard]] in_worlds::Role role(int radius = 0) const;

    /// Keeps those of `cells` that the rules allow. Protected ones go, unless `in` names their stamp.
    void narrow(StepContext& context, Grid& cells) const;
};

/// `keys` and then the three. `on_help` says what `on` means for this step.
Keys with_placement_keys(Keys keys, std::string_view on_help);
/// `on` is the default for that key.
Placement read_placement(Fields& fields, const StepReading& reading, std::vector<Tile> on = {});
/// Refuses an `on` that nothing can stand on.
void require_walkable(const Fields& fields, const Placement& placement, const Legend& legend);

/// The tile that a key names.
Tile read_tile(Fields& fields, std::string_view key, const Legend& legend);
/// The number of the place that the key `name` makes or adds to; nothing without the key.
std::optional<std::size_t> read_place_name(Fields& fields, StepReading& reading);

/// Replaces `cells` by the walkable ones of a level's rooms or, if no step has dug any, of its open spaces.
void find_rooms(StepContext& context, Grid& cells);

/// Clears the cells of stairs and items.
void remove_occupied(const Level& level, Grid& cells);

} // namespace karst
