#include "engine/play/solve/player.hpp"

#include <cstdlib>

namespace karst::play {

Player::Player(const Zones& zones) : zones_(zones) { tasks_.list(zones); }

State Player::state_at_start(Zones::Start start) const {
    State state;
    state.begin(zones_, start.node);
    state.set_place(0);
    return state;
}

bool Player::has_won(const State& state, Point cell) const {
    const Game& game = zones_.game();
    return (!game.terms().needs_exit ||
            std::binary_search(game.exits().begin(), game.exits().end(), cell, reads_before)) &&
           tasks_.are_done(state);
}

bool Player::may_step(const State& state, Point from, Point by) const {
    const FromAbove& moves = zones_.game().moves();
    if (!moves.allows(from, by)) return false;
    if (by.x == 0 || by.y == 0 || state.crates().empty()) return true;
    const auto is_free = [&](Point cell) {
        return !zones_.marked().at(cell) || is_clear(zones_, state, zones_.at(cell));
    };
    return is_free(from + by) &&
           (joins_corners(moves.movement()) || (is_free(from + Point{by.x, 0}) && is_free(from + Point{0, by.y})));
}

Node Player::step(State& state, Point from, Point by) const {
    const Node there = zones_.at(from + by);
    const Node entered = zones_.entered(there);
    if (!admits(zones_, state, entered) || is_open_pit(zones_[there], state)) return no_node;
    if (const std::size_t crate = zones_[there].may_hold_crate ? crate_on(state, there) : no_crate; crate != no_crate) {
        const Point beyond = from + by + by;
        if (!zones_.game().pushed_onto().has(beyond) || !may_push(zones_, state, crate, zones_.at(beyond)))
            return no_node;
        push(zones_, state, crate, zones_.at(beyond));
    }
    state.visit(zones_, entered);
    return entered;
}

bool Player::pull(State& state, Point cell) const {
    const Zone& zone = zones_[zones_.at(cell)];
    if (zone.is_lever()) state.flip(zone.rule->flipped_switch);
    return zone.is_lever();
}

bool Player::arrive(State& state, Point cell) const {
    const Node node = zones_.at(cell);
    if (!is_clear(zones_, state, node) || !admits(zones_, state, node)) return false;
    state.visit(zones_, node);
    return true;
}

std::span<const Game::Flight> Player::flights_from(Point cell) const {
    const std::vector<Game::Flight>& flights = zones_.game().flights();
    const auto [first, end] =
        std::equal_range(flights.begin(), flights.end(), Game::Flight{cell, {}},
                         [](const auto& a, const auto& b) { return reads_before(a.from, b.from); });
    return {flights.data() + (first - flights.begin()), static_cast<std::size_t>(end - first)};
}

void Player::take(State& state, Point from, Stride stride) const {
    const Point by = stride.entered - from;
    if (by == Point{})
        pull(state, from);
    else if (std::abs(by.y) > 1 || zones_[step(state, from, by)].is_ride)
        state.visit(zones_, zones_.at(stride.to));
}

} // namespace karst::play
