#pragma once

#include "engine/play/solve/keys/reach.hpp"

namespace karst::play {

/// Proves without trying every order that no play from a state can get stuck. It may fail to, but is never wrong.
///
/// A gate is sure if a key is left for it however the player has spent keys on other gates. If sure gates lead to an
/// exit, and the player can always walk back to take them, nothing can go wrong. See docs/internals/solver.md.
class Safety {
public:
    /// The chokepoints must outlive the use of this.
    void prepare(const Chokepoints& chokepoints);

    /// No play from here can take a step with no way back, unless onto a safe landing.
    [[nodiscard]] bool is_past_drops(Node node) const { return !before_drops_.has(node); }
    /// Whoever drops here is safe, even with empty hands.
    [[nodiscard]] bool is_safe_landing(Node node) const { return landings_[node] == Landing::safe; }
    /// The state's place must be past the drops.
    bool proves(const State& state);

private:
    enum class Landing : std::uint8_t { untried, safe, unsafe };
    struct Account {
        int debt = 0;      ///< gates to pay for, less the keys at hand there
        bool wins = false; ///< whoever gets here can walk to a way out
    };

    void find_zones_before_drops();
    void find_free_landings();
    bool try_landings();
    [[nodiscard]] bool leads_out(Node node) const;
    void look_ahead();
    [[nodiscard]] Node payer_of(Node gate) const;
    bool is_sure(Node gate);

    const Chokepoints* chokepoints_ = nullptr;
    std::vector<Landing> landings_;
    NodeSet before_drops_; ///< zones from which a play can get to a drop that is not proved safe
    NodeSet free_;         ///< zones from which an exit needs no key
    NodeSet ahead_;        ///< what a player with every key reaches from the state, and can come back from
    std::vector<Account> accounts_;
    Reach reach_;
    State state_;
    State landed_;
};

} // namespace karst::play
