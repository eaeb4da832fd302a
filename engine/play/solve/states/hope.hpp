#pragma once

#include "engine/play/solve/states/situations.hpp"

namespace karst::play {

/// Plays an easier game, in which no key is used up, a switch that can be worked at all is always right, and crates
/// that can still move are not in the way. What cannot be done there cannot be done at all.
class Hope {
public:
    /// The zones that the easier game gets to. Valid until the next call.
    const NodeSet& reach(const Board& board, const State& state, Node place);
    /// False only if there is no win.
    bool remains(const Board& board, const State& state, Node place);

private:
    void spread(const Board& board, const State& state, Node place);
    [[nodiscard]] bool can_pass(const Zones& zones, const State& state, Node node) const;

    std::vector<bool> frozen_; ///< by crate
    std::vector<bool> is_got_; ///< by the flag of a coin
    std::vector<bool> has_key_;
    std::vector<bool> can_switch_;
    NodeSet met_;
    NodeSet reached_;
    std::vector<Node> waiting_;
};

} // namespace karst::play
