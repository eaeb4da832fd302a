#pragma once

#include "engine/core/stop.hpp"
#include "engine/play/movement/zones.hpp"

namespace karst::play {

/// Thrown out of a search that has used up its budget.
struct OutOfBudget {};

/// Counts the work of searches, so that they give up at the same point on every machine.
struct Budget {
    std::int64_t left = 0;
    const StopFlag* stop = nullptr;

    void spend(std::size_t work) {
        left -= static_cast<std::int64_t>(work);
        if (left < 0) throw OutOfBudget{};
        heed(stop);
    }
};

/// Where the player is, the keys in hand, flags for all that is taken, open, on or filled, and where the crates are.
class State {
public:
    /// At `start` with nothing but what lies there.
    void begin_empty_handed(const Zones& zones, Node start);
    /// The same with what the game puts in hand.
    void begin(const Zones& zones, Node start);

    [[nodiscard]] Node place() const { return words_[0]; }
    void set_place(Node place) { words_[0] = place; }
    [[nodiscard]] std::uint32_t held(int key) const { return words_[1 + key]; }
    void set_held(int key, std::uint32_t count) { words_[1 + key] = count; }
    [[nodiscard]] bool has(int flag) const { return ((words_[first_flags_ + flag / 32] >> (flag % 32)) & 1) != 0; }
    void set(int flag) { words_[first_flags_ + flag / 32] |= 1U << (flag % 32); }
    void flip(int flag) { words_[first_flags_ + flag / 32] ^= 1U << (flag % 32); }

    /// As in Game::crates(), but sorted within each kind. One that is gone is at no_node.
    [[nodiscard]] std::span<const Node> crates() const { return std::span(words_).subspan(first_crate_); }
    void move_crate(const Zones& zones, std::size_t crate, Node to);

    [[nodiscard]] bool is_closed_gate(const Zone& zone) const { return zone.is_gate() && !has(zone.opened); }
    [[nodiscard]] bool has_keys_left(const Zone& zone) const { return zone.taken != Zone::no_flag && !has(zone.taken); }
    [[nodiscard]] bool may_enter(const Zone& zone) const {
        return !zone.is_lock() || held(zone.needs) > 0 || (zone.is_gate() && has(zone.opened));
    }
    /// Pays and picks up as a step into the zone does, but stays in place. may_enter() must hold.
    void visit(const Zones& zones, Node node);

    friend bool operator==(const State&, const State&) = default;

private:
    friend class States;
    std::vector<std::uint32_t> words_;
    int first_flags_ = 0;
    int first_crate_ = 0;
};

/// A step from one state to the next.
struct Move {
    Node to = no_node;
    bool comes_back = false; ///< the next state keeps its place, so that orders of the same deeds meet

    void make(const Zones& zones, State& state) const {
        state.visit(zones, to);
        if (!comes_back) state.set_place(to);
    }
};

/// Distinct states of one level, numbered in the order of their adding.
class States {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    void clear();
    /// The state's number, and whether it is new. The budget pays for its memory.
    std::pair<std::uint32_t, bool> add(const State& state, Budget& budget);
    /// `state` must be one of the same level already.
    void load(std::uint32_t number, State& state) const;

private:
    std::uint32_t& slot_for(const std::uint32_t* words, std::size_t length);

    std::vector<std::uint32_t> words_;
    std::vector<std::uint32_t> slots_; ///< open addressing; at most half are used
    std::uint32_t count_ = 0;
};

} // namespace karst::play
