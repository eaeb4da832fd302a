#pragma once

#include "engine/play/solve/keys/chokepoints.hpp"

namespace karst::play {

/// The zones that a player can visit and come back from without paying, and the moves that lead beyond them.
class Reach {
public:
    enum class Keys : std::uint8_t { take, leave };

    /// With Keys::take, `state` gets all keys in reach. It and the chokepoints must outlive the use of this.
    void fill(const Chokepoints& chokepoints, State& state, Keys keys = Keys::take);
    /// Opens one of gates(), and fills on.
    void open(Node gate);

    [[nodiscard]] bool has(Node node) const { return inside_.has(node); }
    /// In an order in which they can be visited.
    [[nodiscard]] const std::vector<Node>& zones() const { return inside_.nodes(); }
    /// Closed gates at the border from which the player can come back. Those that has() are open by now.
    [[nodiscard]] const std::vector<Node>& gates() const { return gates_; }
    /// With Keys::leave: the zones with keys at the border.
    [[nodiscard]] const std::vector<Node>& keys() const { return keys_; }
    /// Where edges lead from which there may be no way back.
    [[nodiscard]] const std::vector<Node>& drops() const { return drops_.nodes(); }
    /// Whether the player can step on a zone of those three lists, and it is not in reach anyway.
    [[nodiscard]] bool can_move_to(Node node) const {
        return !has(node) && state_->may_enter(chokepoints_->zones()[node]);
    }
    /// Whether the way to a gate or key can be walked back as it is, so that no other key is picked up.
    [[nodiscard]] bool is_two_way(Node node) const { return is_two_way_[node] != 0; }

private:
    void meet(Node node);
    void enter(Node node);
    void spread();

    const Chokepoints* chokepoints_ = nullptr;
    State* state_ = nullptr;
    Keys policy_ = Keys::take;
    NodeSet inside_;
    NodeSet met_;
    NodeSet drops_;
    std::size_t spread_ = 0; ///< zones of inside_ whose edges have been followed
    std::vector<Node> gates_;
    std::vector<Node> doors_; ///< that wait for a key
    std::vector<Node> keys_;
    std::vector<std::uint8_t> is_two_way_;
};

} // namespace karst::play
