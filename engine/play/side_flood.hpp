#pragma once

#include "engine/play/game.hpp"
#include "engine/play/movement/jumps.hpp"

namespace karst::play {

/// Play's answers for a game from the side in which nothing changes: one flood from the starts, and one back from the
/// exits. Whoever is held on a cell of the first but not of the second is stuck.
class SideFlood {
public:
    /// Both must outlive the use of this.
    void look_at(const Game& game, const Backend& backend);

    /// The cells that some play passes. Valid until the next call.
    const Grid& reached();
    const Grid& reached_from(Point start);
    /// The first start from which there is no win.
    std::optional<Point> hopeless_start();
    /// The held cells in reach from which there is no win.
    const Grid& traps();

private:
    const Grid& winning();

    const Game* game_ = nullptr;
    const Backend* backend_ = nullptr;
    Jumps forwards_;
    Jumps backwards_;
    bool knows_reached_ = false;
    bool knows_winning_ = false;
    Grid traps_;
};

} // namespace karst::play
