#include "engine/play/solve/walker.hpp"

#include <cassert>

namespace karst::play {

Walker::Walker(const Zones& zones, std::size_t start, bool stops_at_win)
    : zones_(zones), player_(zones), stops_at_win_(stops_at_win), allows_([](Node) { return true; }),
      state_(player_.state_at_start(zones.starts()[start])),
      path_{{zones.starts()[start].cell, zones.starts()[start].cell}}, zone_(zones.starts()[start].node) {}

void Walker::take(Stride stride) {
    if (is_done()) return;
    if (std::exchange(ride_, no_node) != no_node) {
        state_.visit(zones_, zones_.at(stride.to));
        path_.back() = {stride.to, path_.back().entered};
    } else {
        player_.take(state_, here(), stride);
        path_.push_back(stride);
    }
    if (stride.to != path_[path_.size() - 2].to || stride.entered != stride.to) zone_ = zones_.at_spot(stride.spot());
}

// The state is held as it was at the last stop. So a key picked up on the way opens nothing before the next.
bool Walker::search(const Goal& is_goal, bool takes_keys) {
    seen_.reset(zones_.marked(), zones_.game().phases());
    met_.assign(1, {path_.back(), 0});
    player_.forget_arrivals();
    found_ride_ = no_node;
    bool found = false;
    std::uint32_t next = 0;
    const auto may_pass = [&](Node node) {
        const Zone& zone = zones_[node];
        return (node == zones_.air() || allows_(node)) && !state_.is_closed_gate(zone) &&
               (takes_keys || !state_.has_keys_left(zone));
    };
    const auto meet = [&](Stride stride) {
        if (found || !seen_.add(stride.spot())) return;
        const Node node = zones_.at_spot(stride.spot());
        found = is_goal(stride.to, node);
        if (found || (may_pass(node) && !player_.has_ended(state_, stride.to))) met_.push_back({stride, next});
    };
    const auto ride_on = [&](Node ride) {
        player_.for_each_arrival(state_, ride, 0,
                                 [&](Point arrival, const State&) { meet({arrival, zones_[ride].cell}); });
    };
    if (ride_ != no_node) {
        ride_on(ride_);
        ++next;
    } else if (zone_ == zones_.at_spot(path_.back().spot())) {
        seen_.add(path_.back().spot());
    }
    for (; next < met_.size() && !found; ++next) {
        const Spot from = met_[next].stride.spot();
        player_.for_each_move(state_, from, [&](Spot spot, const State* after, Node ride) {
            const Point to = spot.cell;
            if (found || to == from.cell || (after != nullptr && crate_on(state_, zones_.at(to)) != no_crate)) return;
            if (ride == no_node) return meet(Stride::into(spot));
            if (is_goal(to, ride)) {
                met_.push_back({{to, to}, next});
                found_ride_ = ride;
                found = true;
            } else if (may_pass(ride)) {
                ride_on(ride);
            }
        });
    }
    return found;
}

void Walker::walk(const Goal& is_goal) {
    if (is_done() || (ride_ == no_node ? is_goal(here(), zone_) : is_goal({-1, -1}, ride_))) return;
    if (!search(is_goal, false) && !search(is_goal, true)) return assert(false);
    Path way;
    for (std::size_t i = met_.size() - 1; i != 0; i = met_[i].from) way.push_back(met_[i].stride);
    for (; way.size() > (found_ride_ != no_node ? 1U : 0U); way.pop_back()) take(way.back());
    if (found_ride_ == no_node || is_done()) return;
    ride_ = player_.step(state_, here(), way[0].entered - here());
    path_.push_back(way[0]);
}

void Walker::walk_into(Node zone) {
    walk([zone](Point /*cell*/, Node node) { return node == zone; });
}

void Walker::push(Node crate, Point by) {
    const Point cell = zones_[crate].cell;
    walk([&](Point at, Node node) { return at == cell - by && !zones_[node].is_ride; });
    if (is_done()) return;
    zone_ = player_.step(state_, here(), by);
    if (zones_[zone_].is_ride) ride_ = zone_;
    path_.push_back({cell, cell});
}

void Walker::pull(Node lever) {
    walk_into(lever);
    take({here(), here()});
}

void Walker::walk_to_win() {
    walk([this](Point cell, Node node) { return !zones_[node].is_ride && player_.has_won(state_, cell); });
}

void Walker::land() {
    walk([this](Point /*cell*/, Node node) { return !zones_[node].is_airborne; });
}

Path Walker::finish() {
    if (ride_ != no_node) walk([this](Point /*cell*/, Node node) { return !zones_[node].is_ride; });
    return std::move(path_);
}

} // namespace karst::play
