#include "engine/play/solve/keys/safety.hpp"

#include <algorithm>

namespace karst::play {

void Safety::prepare(const Chokepoints& chokepoints) {
    constexpr int most_rounds = 64; // each clears the last of a series of drops
    chokepoints_ = &chokepoints;
    landings_.assign(chokepoints.zones().size(), Landing::untried);
    accounts_.resize(chokepoints.zones().size());
    find_zones_before_drops();
    if (!is_past_drops(chokepoints.start())) find_free_landings();
    for (int round = 0; round < most_rounds && !is_past_drops(chokepoints.start()) && try_landings(); ++round)
        find_zones_before_drops();
}

void Safety::find_zones_before_drops() {
    const Graph& graph = chokepoints_->zones().graph();
    before_drops_.reset(chokepoints_->zones().size());
    for (const Node node : chokepoints_->order())
        for (const Graph::Edge& edge : graph.from(node))
            if (!chokepoints_->is_returnable(edge) && !is_safe_landing(edge.to)) before_drops_.add(node);
    before_drops_.spread([&](Node node) {
        for (const Node before : graph.into(node)) before_drops_.add(before);
    });
    chokepoints_->budget().spend(chokepoints_->order().size());
}

// A player can always walk back to the last landing. So if none of those ahead needs a key to win, all is well, even
// where drops lead round in a circle.
void Safety::find_free_landings() {
    const Zones& zones = chokepoints_->zones();
    free_.reset(zones.size());
    for (const Node node : chokepoints_->order())
        if (zones[node].is_exit) free_.add(node);
    free_.spread([&](Node node) {
        if (zones[node].is_lock()) return;
        landings_[node] = Landing::safe;
        for (const Node before : zones.graph().into(node)) free_.add(before);
    });
    find_zones_before_drops(); // it spreads through landings too, so none that stays safe relies on one that does not
    for (const Node node : free_.nodes())
        if (!is_past_drops(node)) landings_[node] = Landing::untried;
}

// A zone past all unproved drops cannot lead back to a drop onto it. So all beyond is untouched when the player lands.
// They hold at least the keys that no gate spends and that every play has taken or shown on its way there.
bool Safety::try_landings() {
    const Zones& zones = chokepoints_->zones();
    const auto keep = [&](int key) {
        if (key != Game::none && !zones.is_spent(key)) landed_.set_held(key, 1);
    };
    bool found = false;
    for (const Node node : chokepoints_->order()) {
        for (const Graph::Edge& edge : zones.graph().from(node)) {
            if (chokepoints_->is_returnable(edge) || !is_past_drops(edge.to) || zones[edge.to].is_lock() ||
                landings_[edge.to] != Landing::untried)
                continue;
            landed_.begin_empty_handed(zones, edge.to);
            for (int key = 0; key < zones.key_kinds(); ++key)
                if (zones.game().keys()[key].in_hand > 0) keep(key);
            for (Node passed = edge.to; passed != chokepoints_->start(); chokepoints_->budget().spend(1)) {
                passed = chokepoints_->above(passed);
                keep(zones[passed].needs);
                for (const int key : zones.keys_in(passed)) keep(key);
            }
            landings_[edge.to] = proves(landed_) ? Landing::safe : Landing::unsafe;
            found = found || is_safe_landing(edge.to);
        }
    }
    return found;
}

bool Safety::leads_out(Node node) const {
    const std::span<const Graph::Edge> edges = chokepoints_->zones().graph().from(node);
    return chokepoints_->zones()[node].is_exit ||
           std::any_of(edges.begin(), edges.end(), [this](const Graph::Edge& edge) {
               return !chokepoints_->is_returnable(edge) && is_safe_landing(edge.to);
           });
}

bool Safety::proves(const State& state) {
    state_ = state;
    reach_.fill(*chokepoints_, state_);
    bool has_looked_ahead = false;
    for (std::size_t seen = 0, opened = 0;; ++opened) {
        for (; seen < reach_.zones().size(); ++seen)
            if (leads_out(reach_.zones()[seen])) return true;
        const bool has_choice = reach_.gates().size() > opened + 1; // or else no key can go elsewhere
        if (has_choice && !std::exchange(has_looked_ahead, true)) look_ahead();
        const auto gate = std::find_if(reach_.gates().rbegin(), reach_.gates().rend(), [&](Node node) {
            chokepoints_->budget().spend(1);
            return reach_.can_move_to(node) && (!has_choice || is_sure(node));
        });
        if (gate == reach_.gates().rend()) return false;
        reach_.open(*gate);
    }
}

void Safety::look_ahead() {
    ahead_.reset(chokepoints_->zones().size());
    ahead_.add(state_.place());
    ahead_.spread([this](Node node) {
        for (const Graph::Edge& edge : chokepoints_->zones().graph().from(node))
            if (chokepoints_->is_returnable(edge)) ahead_.add(edge.to);
    });
    for (const Node node : chokepoints_->order()) accounts_[node].wins = false;
    for (const Node node : ahead_.nodes())
        if (leads_out(node)) accounts_[chokepoints_->hub(node)].wins = true;
    for (const Node node : chokepoints_->order())
        accounts_[node].wins = accounts_[node].wins || accounts_[chokepoints_->above(node)].wins;
    chokepoints_->budget().spend(3 * chokepoints_->order().size());
}

/// The zone whose account is charged for a gate. As a rule that is the gate's own, which the keys behind it pay into.
/// But in a loop the room beyond a gate can also be entered another way, so its keys are not among those. Whoever
/// opens the gate still gets to them, so the gate is charged to that room.
Node Safety::payer_of(Node gate) const {
    Node payer = gate;
    for (const Graph::Edge& edge : chokepoints_->zones().graph().from(gate)) {
        const Node hub = chokepoints_->hub(edge.to);
        if (!chokepoints_->is_returnable(edge) || chokepoints_->zones()[edge.to].is_lock() ||
            chokepoints_->dominates(hub, gate))
            continue;
        if (payer == gate || accounts_[hub].wins) payer = hub;
    }
    return accounts_[gate].wins ? gate : payer;
}

// Counts how many keys a player can waste on other gates. Each gate costs one, and each key that its opener can fetch
// pays one back. A branch hands its debt up to the zone before it, but never a surplus, as the player need not go
// there. A branch with a way out hands up nothing. What arrives at the start must be paid from the keys in hand.
bool Safety::is_sure(Node gate) {
    const Zones& zones = chokepoints_->zones();
    const int key = zones[gate].needs;
    if (!state_.is_closed_gate(zones[gate])) return true;
    chokepoints_->budget().spend(2 * chokepoints_->order().size());
    for (const Node node : chokepoints_->order()) accounts_[node].debt = 0;
    for (const Node node : ahead_.nodes()) {
        if (chokepoints_->dominates(gate, node)) continue;
        if (state_.is_closed_gate(zones[node]) && zones[node].needs == key) ++accounts_[payer_of(node)].debt;
        if (!state_.has_keys_left(zones[node])) continue;
        const std::span<const int> keys = zones.keys_in(node);
        accounts_[chokepoints_->hub(node)].debt -= static_cast<int>(std::count(keys.begin(), keys.end(), key));
    }
    for (auto node = chokepoints_->order().rbegin(); *node != chokepoints_->start(); ++node)
        if (!accounts_[*node].wins) accounts_[chokepoints_->above(*node)].debt += std::max(accounts_[*node].debt, 0);
    return std::int64_t{state_.held(key)} > accounts_[chokepoints_->start()].debt;
}

} // namespace karst::play
