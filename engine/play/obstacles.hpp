#pragma once

#include "engine/play/game.hpp"
#include "engine/search/walkable.hpp"

#include <string>

namespace karst {

/// Why a game cannot be won.
struct Obstacles {
    std::vector<Point> cells; ///< the start, the goals, and what stops the player
    std::string why;          ///< such as "no purple key exists"
};

namespace play {

/// `reached` are the cells that some play from `start` gets to. `like` gives the movement and the backend.
Obstacles find_obstacles(const Level& level, const Game& game, Point start, const Grid& reached, const Walkable& like);

} // namespace play
} // namespace karst
