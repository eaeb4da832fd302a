#pragma once

#include "engine/play/solve/keys/chokepoints.hpp"

namespace karst::play {

/// Which gates are worth a key to a player who is out for some goals.
class GateWorth {
public:
    /// `goals` is by zone.
    void weigh(const Chokepoints& chokepoints, const std::vector<bool>& goals);

    /// It closes off a dead end with no goal, which can give back no more keys than it takes.
    [[nodiscard]] bool is_useless(Node gate) const { return !facts_[gate].matters; }
    /// A key of its own kind lies right behind it, so it is never wrong to open it.
    [[nodiscard]] bool refunds(Node gate) const { return facts_[gate].refunds; }

private:
    struct Facts {
        Node highest_joined = no_node; ///< the highest dominator of all that its subtree has edges to
        int gain = 0;
        bool has_goal = false;
        bool matters = false;
        bool refunds = false;
    };

    void find_passages(const Chokepoints& chokepoints, const std::vector<bool>& goals);
    void find_gains(const Chokepoints& chokepoints, int key);

    std::vector<Facts> facts_;
};

} // namespace karst::play
