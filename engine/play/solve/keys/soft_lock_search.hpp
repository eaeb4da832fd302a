#pragma once

#include "engine/play/solve/keys/safety.hpp"
#include "engine/play/solve/keys/win_search.hpp"

#include <deque>
#include <optional>

namespace karst::play {

/// Goes through the states that play can reach until it meets one that cannot win.
class SoftLockSearch {
public:
    enum class Order : std::uint8_t {
        quickest,    ///< depth first, with all keys in reach taken wherever that is exact
        fewest_moves ///< breadth first, a key at a time
    };

    /// `start` must be able to win, and `wins` aim at the exits. Returns the zones to walk to, the last being fatal.
    std::optional<std::vector<Node>> find(const Chokepoints& chokepoints, const State& start, Safety& safety,
                                          WinSearch& wins, Order order);

private:
    struct Origin {
        std::uint32_t from = States::none;
        Move move{};
        bool takes_key = false;
        std::uint32_t first_tried = 0; ///< its own moves through gates and drops, in tried_
        std::uint32_t end_tried = 0;
    };

    void fill_reach(std::uint32_t number);
    void list_moves();
    [[nodiscard]] bool won_with_fewer_keys(const Origin& origin, Node to) const;
    std::vector<Node> stops_to(Origin last);

    const Chokepoints* chokepoints_ = nullptr;
    Safety* safety_ = nullptr;
    Order order_ = Order::quickest;
    Reach reach_;
    State state_;
    State next_;
    States states_;
    std::vector<Origin> origins_;
    std::deque<std::uint32_t> open_;
    std::vector<Move> moves_;
    std::vector<Node> tried_;
    std::size_t safe_moves_ = 0; ///< the first of moves_ only pick up keys, which never loses
};

} // namespace karst::play
