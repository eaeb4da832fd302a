#pragma once
// What switches and crates allow in a state, and how a player changes them. Both the search of zones and the walk from
// cell to cell go by these.

#include "engine/play/solve/state.hpp"

#include <algorithm>

namespace karst::play {

inline constexpr std::size_t no_crate = SIZE_MAX;

/// An index into State::crates(), or no_crate.
inline std::size_t crate_on(const State& state, Node node) {
    const std::span<const Node> crates = state.crates();
    const auto found = std::find(crates.begin(), crates.end(), node);
    return found != crates.end() ? static_cast<std::size_t>(found - crates.begin()) : no_crate;
}

inline bool is_open_pit(const Zone& zone, const State& state) {
    return zone.filled != Zone::no_flag && !state.has(zone.filled);
}

/// Whether neither a crate nor a pit is in the way.
inline bool is_clear(const Zones& zones, const State& state, Node node) {
    const Zone& zone = zones[node];
    if (zone.is_corner()) return is_clear(zones, state, zone.brushed[0]) && is_clear(zones, state, zone.brushed[1]);
    return !zone.may_hold_crate || (!is_open_pit(zone, state) && crate_on(state, node) == no_crate);
}

inline bool is_on(const Zones& zones, const State& state, int which) {
    const auto holds = [&](Node node) {
        return node != no_node && zones[node].is_plate() && zones[node].rule->held_switch == which;
    };
    return state.has(which) || std::any_of(state.crates().begin(), state.crates().end(), holds);
}

/// Whether the player has the key that a zone needs, and its switch is as it asks.
inline bool admits(const Zones& zones, const State& state, Node node) {
    const Zone& zone = zones[node];
    return state.may_enter(zone) &&
           (!zone.is_bars() || is_on(zones, state, zone.rule->asked_switch) == zone.rule->asks_for_on);
}

/// `onto` is a zone of Game::pushed_onto().
inline bool may_push(const Zones& zones, const State& state, std::size_t crate, Node onto) {
    if (is_open_pit(zones[onto], state)) return zones[onto].rule->filler == zones.game().crates()[crate].kind;
    return crate_on(state, onto) == no_crate;
}

inline void push(const Zones& zones, State& state, std::size_t crate, Node onto) {
    const bool fills = is_open_pit(zones[onto], state);
    if (fills) state.set(zones[onto].filled);
    state.move_crate(zones, crate, fills ? no_node : onto);
}

/// What a win asks for beside an exit.
class Tasks {
public:
    void list(const Zones& zones) {
        zones_ = &zones;
        to_collect_.clear();
        const auto is_collected = [&](int key) { return zones.game().keys()[key].is_collected; };
        for (Node node = 0; node < zones.size() && !zones.game().terms().collect.empty(); ++node)
            if (zones[node].is_marked &&
                std::any_of(zones.keys_in(node).begin(), zones.keys_in(node).end(), is_collected))
                to_collect_.push_back(node);
    }

    [[nodiscard]] const std::vector<Node>& to_collect() const { return to_collect_; }
    [[nodiscard]] bool are_done(const State& state) const {
        const auto covers = [this](Node node) { return node != no_node && (*zones_)[node].needs_crate; };
        return std::count_if(state.crates().begin(), state.crates().end(), covers) ==
                   std::ssize(zones_->game().to_cover()) &&
               !zones_->game().has_buried_task() &&
               std::none_of(to_collect_.begin(), to_collect_.end(),
                            [&](Node node) { return state.has_keys_left((*zones_)[node]); });
    }

private:
    const Zones* zones_ = nullptr;
    std::vector<Node> to_collect_;
};

} // namespace karst::play
