#pragma once

#include "engine/play/solve/changes.hpp"

namespace karst::play {

/// A set of zones, a bit each.
inline bool has_bit(const Word* set, Node node) { return ((set[node / 64] >> (node % 64)) & 1) != 0; }
inline void set_bit(Word* set, Node node) { set[node / 64] |= Word{1} << (node % 64); }
inline void clear_bit(Word* set, Node node) { set[node / 64] &= ~(Word{1} << (node % 64)); }

/// What holds of the steps between zones in every state.
///
/// A zone is free if nothing can shut it and entering it changes nothing. A step is returnable if it can be taken
/// backwards, or if free zones lead back. Zones that returnable steps join are one place while they are open.
class Links {
public:
    /// Those of a zone's returnable steps that lead into one word of a set.
    struct Neighbours {
        Word bits;
        std::uint32_t word;
    };
    struct Border {
        Node from;
        Node to;
    };

    void find(const Zones& zones, const Tasks& tasks, Budget& budget);

    [[nodiscard]] std::span<const Neighbours> from(Node node) const {
        return {neighbours_.data() + first_[node], neighbours_.data() + first_[node + 1]};
    }
    /// The steps that may be more than a walk: they are not returnable, or take or spend something. Sorted by `to`.
    [[nodiscard]] const std::vector<Border>& borders() const { return borders_; }
    /// The zones that something other than a crate can shut, or that change the state when entered.
    [[nodiscard]] const std::vector<Node>& guarded() const { return guarded_; }
    [[nodiscard]] const std::vector<Node>& levers() const { return levers_; }
    [[nodiscard]] const std::vector<Node>& exits() const { return exits_; }
    /// Zones with things to collect, which make no difference to whether a player can get stuck.
    [[nodiscard]] const std::vector<Node>& spare_coins() const { return spare_coins_; }
    /// Whether a set has a zone that is not airborne.
    [[nodiscard]] bool any_holds(const Word* set) const;
    /// Whether every move can be undone or does no harm, so that a game that can be won is safe.
    [[nodiscard]] bool is_harmless() const { return is_harmless_; }

private:
    static constexpr std::uint32_t no_circuit = UINT32_MAX;

    [[nodiscard]] bool is_guarded(Node node) const;
    [[nodiscard]] bool holds_only_coins(Node node) const;
    void find_circuits();
    void choose_spare_coins(const Tasks& tasks);
    [[nodiscard]] bool is_port(Node node) const;
    bool joins_ports_without(Node coin, const std::vector<Node>& ports);
    void list_steps();

    const Zones* zones_ = nullptr;
    Budget* budget_ = nullptr;
    std::vector<bool> is_free_;
    std::vector<Word> holding_;
    std::vector<bool> is_start_;
    std::vector<std::uint32_t> circuit_; ///< by zone; free zones that all lead to each other have the same
    NodeSet seen_;
    std::vector<Node> finished_;
    std::vector<std::pair<Node, std::uint32_t>> stack_;
    std::vector<std::uint32_t> first_;
    std::vector<Neighbours> neighbours_;
    std::vector<Border> borders_;
    std::vector<Node> guarded_;
    std::vector<Node> levers_;
    std::vector<Node> exits_;
    std::vector<Node> spare_coins_;
    bool is_harmless_ = false;
};

} // namespace karst::play
