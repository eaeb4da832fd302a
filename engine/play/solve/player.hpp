#pragma once

#include "engine/play/solve/changes.hpp"

#include <map>
#include <tuple>

namespace karst::play {

/// One step of a play. Pulling a lever leads from a cell to itself.
struct Stride {
    Point to;
    Point entered; ///< differs if that is a pad, which led on
    Phase phase = 0;

    static Stride into(Spot spot) { return {spot.cell, spot.cell, spot.phase}; }
    [[nodiscard]] Spot spot() const { return {to, phase}; }
};
/// The first is the start.
using Path = std::vector<Stride>;

/// The rules of play, a cell at a time. States here have no place: the caller keeps the cell.
class Player {
public:
    /// The zones must outlive this.
    explicit Player(const Zones& zones);

    [[nodiscard]] const Zones& zones() const { return zones_; }
    [[nodiscard]] State state_at_start(Zones::Start start) const;
    [[nodiscard]] bool has_won(const State& state, Point cell) const;
    [[nodiscard]] bool has_ended(const State& state, Point cell) const {
        return zones_.game().terms().at_once && has_won(state, cell);
    }

    /// Calls visit(spot, state after, ride) for each step, flight of stairs and pull. The state is null if it surely
    /// stays as it is. After a step onto a pad that leads on, `ride` is its zone, and the step is to be finished by
    /// for_each_arrival(); else it is no_node.
    template <class Visit> void for_each_move(const State& state, Spot spot, Visit visit) {
        const Point from = spot.cell;
        const FromSide* side = zones_.game().side();
        for (const Point by : zones_.game().moves().steps()) {
            if (!may_step(state, from, by)) continue;
            const std::optional<Phase> phase = side != nullptr ? side->after(spot, by) : Phase{0};
            if (!phase) continue;
            if (!zones_.marked().at(from + by))
                visit(Spot{from + by, *phase}, nullptr, no_node);
            else if (const Node node = step(copy(state, after_), from, by); node != no_node)
                visit(Spot{from + by, *phase}, &after_, zones_[node].is_ride ? node : no_node);
        }
        if (zones_.marked().at(from) && pull(copy(state, after_), from)) visit(spot, &after_, no_node);
        for (const Game::Flight& flight : flights_from(from))
            if (arrive(copy(state, after_), flight.to)) visit(Spot{flight.to}, &after_, no_node);
    }

    /// Calls visit(cell, state after) for each cell that a ride may end on. A trap may lead to a million, so this skips
    /// them once two like pads have listed them under the same `tag`.
    template <class Visit> void for_each_arrival(const State& state, Node ride, std::uint32_t tag, Visit visit) {
        const Zone& pad = zones_[ride];
        const FloorStack& floors = zones_.game().floors();
        const int floor = floors.floor_of(pad.cell);
        std::vector<Node>& listed_by = listings_[{tag, pad.rule, floor}];
        if (listed_by.size() == 2 || (listed_by.size() == 1 && listed_by[0] == ride)) return;
        std::size_t count = 0;
        for (int y = floors.top(floor); y < std::min(floors.top(floor + 1), pad.rule->arrivals.height()); ++y)
            pad.rule->arrivals.for_each_run(y, [&](int begin, int end) {
                for (Point cell{begin, y}; cell.x < end; ++cell.x) {
                    const bool is_marked = zones_.marked().at(cell);
                    if (cell == pad.cell || (is_marked && !arrive(copy(state, arrived_), cell))) continue;
                    ++count;
                    visit(cell, is_marked ? arrived_ : state);
                }
            });
        if (count >= 2) listed_by.push_back(ride);
        if (count == 0 && arrive(copy(state, arrived_), pad.cell)) visit(pad.cell, arrived_);
    }
    void forget_arrivals() { listings_.clear(); }

    /// Takes a stride that the rules allow.
    void take(State& state, Point from, Stride stride) const;
    /// The step of a stride, without the arrival that may follow. Returns the zone entered, or no_node if it is shut.
    Node step(State& state, Point from, Point by) const;

private:
    /// Returns `scratch`, set to `state`. Its memory is used again.
    static State& copy(const State& state, State& scratch) { return scratch = state; }
    /// As far as the walls and the corners go.
    [[nodiscard]] bool may_step(const State& state, Point from, Point by) const;
    bool pull(State& state, Point cell) const;
    bool arrive(State& state, Point cell) const;
    [[nodiscard]] std::span<const Game::Flight> flights_from(Point cell) const;

    const Zones& zones_;
    Tasks tasks_;
    State after_;
    State arrived_;
    std::map<std::tuple<std::uint32_t, const Game::RuledCells*, int>, std::vector<Node>> listings_;
};

} // namespace karst::play
