#include "engine/play/solve/states/hope.hpp"

namespace karst::play {

bool Hope::can_pass(const Zones& zones, const State& state, Node node) const {
    const Zone& zone = zones[node];
    if (zone.is_lock() && !has_key_[zone.needs] && !state.may_enter(zone)) return false;
    return !zone.is_bars() || can_switch_[zone.rule->asked_switch] ||
           is_on(zones, state, zone.rule->asked_switch) == zone.rule->asks_for_on;
}

void Hope::spread(const Board& board, const State& state, Node place) {
    const Zones& zones = *board.zones;
    has_key_.assign(zones.key_kinds(), false);
    can_switch_.assign(zones.game().switches().size(), false);
    for (const Game::RuledCells& rule : zones.game().rules())
        if (rule.held_switch != Game::none && !state.crates().empty()) can_switch_[rule.held_switch] = true;
    met_.reset(zones.size());
    reached_.reset(zones.size());
    for (std::size_t crate = 0; crate < frozen_.size(); ++crate)
        if (frozen_[crate]) met_.add(state.crates()[crate]);
    met_.add(place);
    reached_.add(place);
    waiting_.clear();
    for (std::size_t next = 0; next < reached_.nodes().size();) {
        for (; next < reached_.nodes().size(); ++next) {
            const Node node = reached_.nodes()[next];
            board.budget->spend(2);
            if (zones[node].is_lever()) can_switch_[zones[node].rule->flipped_switch] = true;
            if (state.has_keys_left(zones[node]))
                for (const int key : zones.keys_in(node)) has_key_[key] = true;
            for (const Graph::Edge& edge : zones.graph().from(node))
                if (met_.add(edge.to) && !(can_pass(zones, state, edge.to) && reached_.add(edge.to)))
                    waiting_.push_back(edge.to);
        }
        board.budget->spend(waiting_.size());
        std::erase_if(waiting_, [&](Node node) { return can_pass(zones, state, node) && reached_.add(node); });
    }
}

// No crate counts as frozen here, since that is judged by what helps to win.
const NodeSet& Hope::reach(const Board& board, const State& state, Node place) {
    frozen_.clear();
    spread(board, state, place);
    return reached_;
}

bool Hope::remains(const Board& board, const State& state, Node place) {
    const Zones& zones = *board.zones;
    const Game& game = zones.game();
    board.budget->spend(state.crates().size() * state.crates().size());
    board.pushes.find_frozen(state, frozen_);
    std::size_t covering = 0;
    for (std::size_t crate = 0; crate < frozen_.size() && !game.to_cover().empty(); ++crate)
        if (const Node node = state.crates()[crate]; node != no_node)
            covering += (frozen_[crate] ? zones[node].needs_crate : board.pushes.leads_to_cover(node)) ? 1 : 0;
    if (covering < game.to_cover().size() || game.has_buried_task()) return false;
    const std::vector<Node>& coins = board.tasks.to_collect();
    if (!game.terms().needs_exit && coins.empty()) return true;
    spread(board, state, place);
    const auto is_reached = [this](Node node) { return reached_.has(node); };
    is_got_.assign(zones.flag_count(), false); // a coin in the air has several zones
    for (const Node coin : coins)
        if (is_reached(coin)) is_got_[zones[coin].taken] = true;
    return (!game.terms().needs_exit ||
            std::any_of(board.links.exits().begin(), board.links.exits().end(), is_reached)) &&
           std::all_of(coins.begin(), coins.end(),
                       [&](Node coin) { return is_got_[zones[coin].taken] || !state.has_keys_left(zones[coin]); });
}

} // namespace karst::play
