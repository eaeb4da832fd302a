#pragma once

#include "engine/play/movement/zones.hpp"

#include <string>
#include <vector>

namespace karst {

/// A play, step by step.
struct Walkthrough {
    struct Event {
        std::string_view verb; ///< a literal from a mechanic, such as "open"
        std::string name;      ///< of the item or the tile
        Point at;
        std::size_t step; ///< index into `cells`
    };

    std::vector<Point> cells; ///< from an entrance; each is one step from the last
    std::vector<Event> events{};
    bool wins = false; ///< or else it ends with the move after which there is no win

    /// "take key at 3,1; open gate at 2,1; stuck"
    [[nodiscard]] std::string in_words() const;
};

namespace play {

/// The cells of a play that visits the zones in turn. It opens no other gate, and takes other keys only if it must.
/// The last stop of a winning play is an exit's zone.
std::vector<Point> walk_by(const Game& game, const Zones& zones, std::size_t entrance, const std::vector<Node>& stops,
                           bool wins);

/// What happens along the cells of a play.
std::vector<Walkthrough::Event> events_along(const Game& game, const Zones& zones, const std::vector<Point>& cells);

} // namespace play

} // namespace karst
