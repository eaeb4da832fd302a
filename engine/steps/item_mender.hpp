#pragma once

#include "engine/play/play.hpp"
#include "engine/steps/item_placer.hpp"

namespace karst {

/// Only a finished level shows where a player can get: a later step may bring the key, dig a tunnel or bury a cell.
/// So this holds the items that steps have placed to their promise when all steps are done.
///
/// An item is lost if no play reaches it, or if it blocks and leaves only locks or ledges as the way round.
class ItemMender {
public:
    struct Result {
        bool changed = false;
        std::optional<Notes::PlacedItem> still_lost{}; ///< the worst of those for which there was no other place
    };

    /// Places each lost item again by the rules of its step, and removes all others that are buried or cut.
    /// `play` must have looked at the level if that can be played, and must do so again after a change.
    Result mend(StepContext& context, Play& play);
    /// The second half alone. Returns whether there were any.
    static bool remove_buried(StepContext& context);

private:
    void list_lost(StepContext& context, Play& play);
    bool place_again(const ItemRules& rules, StepContext& context, Play& play);

    std::vector<Notes::PlacedItem> lost_; ///< those that may keep a player from others come first
    Grid cells_;
    Grid plain_;
    CutFinder cuts_;
};

} // namespace karst
