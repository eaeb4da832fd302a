#pragma once

#include "engine/play/solve/changes.hpp"

namespace karst::play {

/// What holds of crates in every state: which pushes the walls allow, and how much a crate on a cell is worth looking
/// at.
class Pushes {
public:
    /// Both are no_node if the walls or a rule forbid it.
    struct Way {
        Node behind = no_node; ///< where the player stands
        Node onto = no_node;
    };

    void find(const Zones& zones, Budget& budget);

    /// Whether crates can get to more than a few places.
    [[nodiscard]] bool are_many() const { return are_many_; }

    /// For a zone that may hold a crate, in the order of `directions`.
    [[nodiscard]] const std::array<Way, 4>& ways(Node node) const { return cells_[node].ways; }

    /// Whether a push surely leaves the player the same reach, but for its two cells. That is so in the open, where
    /// one can walk round the crate before and after. `state` is that before.
    [[nodiscard]] bool keeps_reach(const State& state, Node crate, Node onto) const;

    /// Flags the crates, in the order of State::crates(), that can never again be pushed to any use.
    /// Returns whether there are any.
    bool find_frozen(const State& state, std::vector<bool>& frozen) const;
    /// A quick test that must hold for a crate if it is frozen.
    [[nodiscard]] bool is_hemmed_in(const State& state, Node crate) const;
    /// Whether a crate here can still get to a cell that is to be covered.
    [[nodiscard]] bool leads_to_cover(Node node) const { return cells_[node].to_cover < far; }
    [[nodiscard]] bool is_useless(Node node) const { return needs_every_crate_ && !leads_to_cover(node); }

    /// A guess at the pushes that covering still takes.
    [[nodiscard]] int work_to_cover(std::span<const Node> crates);
    static constexpr int on_the_move = 10;
    /// Orders a search so that it tries one crate at a time, and goes on from where that stays for a reason: on a
    /// plate, in a pit, before a lock, or stuck in a narrow place.
    [[nodiscard]] int disorder_of(Node node) const { return node == no_node ? 1 : cells_[node].disorder; }

private:
    static constexpr int far = 1 << 14;
    static constexpr std::size_t most_matched = 32;
    static constexpr std::size_t few_places = 8;

    struct Cell {
        std::array<Way, 4> ways{};
        int to_cover = far; ///< the fewest pushes, with no other crate in the way
        int disorder = 0;
        bool is_in_the_open = false;
    };

    void describe(Node node);
    [[nodiscard]] bool is_in_the_open(Node node) const;
    template <class Steps> void measure_from(std::span<const Node> targets, Steps steps_of);
    void measure_to_cover(Budget& budget);

    const Zones* zones_ = nullptr;
    std::vector<Cell> cells_; ///< by zone
    bool are_many_ = false;
    bool needs_every_crate_ = false;
    std::vector<Node> targets_;
    std::vector<int> to_target_; ///< by zone and then target, if those are few
    NodeSet queue_;
};

} // namespace karst::play
