#pragma once

#include "engine/play/actor.hpp"
#include "engine/steps/step.hpp"

namespace karst {

/// From the side, a blocking item can spoil a jump that is nowhere near a narrow place, or be the step up into a pit.
/// This tells by floods, with every lock open.
class SideBlocking {
public:
    explicit SideBlocking(const Walkable& like) : actor_(like) {}

    /// The level must have an entrance.
    void begin(StepContext& context) { survey(context, reached_, traps_); }
    /// Whether the level's last item, which blocks, leaves all ledges, items and exits in reach, can itself be got to,
    /// and makes no trap. If so, the next is judged with it.
    bool allows_last_item(StepContext& context);

private:
    void survey(StepContext& context, Grid& reached, Grid& traps);

    Actor actor_;
    Grid reached_; ///< of the held cells, and those of items and exits
    Grid traps_;
    Grid reached_now_;
    Grid traps_now_;
    Grid passed_;
    Grid spare_;
};

} // namespace karst
