#pragma once

#include "engine/play/solve/keys/gate_worth.hpp"
#include "engine/play/solve/keys/reach.hpp"

namespace karst::play {

/// Finds out whether some play leads from a state to a goal. It takes every key in reach, and branches only on gates
/// that matter and on steps with no way back.
class WinSearch {
public:
    /// `goals` is by zone. It and the chokepoints must outlive the use of this.
    void aim(const Chokepoints& chokepoints, const std::vector<bool>& goals);

    /// `visited`, if given, gains every zone that the search has been in.
    bool succeeds(const State& from, std::vector<bool>* visited = nullptr);
    /// The zones to walk to, in order. The first succeeds() since aim() must just have found a play from this state.
    std::vector<Node> stops(const State& from);

private:
    struct Step {
        std::uint32_t from = States::none;
        Move move{};
    };
    struct Known {
        Step reached_by;
        std::uint32_t search = 0; ///< the last that met it
        bool wins = false;
    };

    void settle();
    [[nodiscard]] bool is_idle(Node gate) const;
    [[nodiscard]] Node goal_in_reach() const;
    void add_moves(std::uint32_t number);

    const Chokepoints* chokepoints_ = nullptr;
    const std::vector<bool>* goals_ = nullptr;
    GateWorth gates_;
    Reach reach_;
    State state_;
    States states_;
    std::vector<Known> known_;
    std::vector<Step> open_;
    Step last_;
    std::uint32_t search_ = 0;
};

} // namespace karst::play
