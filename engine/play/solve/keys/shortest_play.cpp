#include "engine/play/solve/keys/shortest_play.hpp"

#include <cassert>
#include <tuple>

namespace karst::play {
namespace {

/// Orders a heap by estimate, and then prefers the play that has got farther.
constexpr auto is_less_promising = [](const auto& a, const auto& b) {
    return std::tie(a.estimate, b.steps, a.state) > std::tie(b.estimate, a.steps, b.state);
};

} // namespace

void ShortestPlay::prepare(const Game& game, const Zones& zones) {
    game_ = &game;
    zones_ = &zones;
    exits_.reset(game.passable().width(), game.passable().height());
    for (const Point exit : game.exits()) exits_.set(exit);
    to_exit_.measure(game.passable(), game.exits(), game.moves().movement());
    hops_.assign(entrance_mark() + 1, std::nullopt);
}

const std::vector<ShortestPlay::Hop>& ShortestPlay::hops_from(std::uint32_t mark, Budget& budget) {
    if (std::optional<std::vector<Hop>>& known = hops_[mark]; known) return *known;
    std::vector<Hop> hops;
    if (exits_.at(cell_of(mark))) hops.push_back({exit_mark(), 0});
    cell_search_.run(game_->moves(), cell_of(mark), [&](Point cell, int steps) {
        const bool is_marked = zones_->marked().at(cell);
        if (!is_marked && !exits_.at(cell)) return CellSearch::Answer::go_on;
        hops.push_back({is_marked ? zones_->mark_at(cell) : exit_mark(), steps});
        return CellSearch::Answer::stop_here;
    });
    budget.spend(cell_search_.work() + 2 * hops.size());
    return hops_[mark].emplace(std::move(hops));
}

// A useless gate may still be a short cut between two parts of one zone, but not if only one step leads into it.
void ShortestPlay::shun_useless_dead_ends(const Chokepoints& chokepoints, const std::vector<bool>& exits) {
    gates_.weigh(chokepoints, exits);
    std::vector<int> mouths(zones_->size());
    zones_->marked().for_each_cell([&](Point cell) {
        if (!game_->passable().at(cell) || !chokepoints.has(zones_->at(cell))) return;
        const Node node = zones_->at(cell);
        for (const Point step : directions)
            if (game_->passable().has(cell + step) &&
                !(chokepoints.has(zones_->at(cell + step)) && chokepoints.dominates(node, zones_->at(cell + step))))
                ++mouths[node];
    });
    is_shunned_.assign(zones_->size(), false);
    for (const Node node : chokepoints.order())
        is_shunned_[node] = is_shunned_[chokepoints.above(node)] ||
                            ((*zones_)[node].is_gate() && gates_.is_useless(node) && mouths[node] == 1);
}

// With keys enough for every lock ahead, it no longer matters which were taken.
void ShortestPlay::forget_spare_keys(const Chokepoints& chokepoints) {
    chokepoints.budget().spend(2 * chokepoints.order().size());
    wanted_.assign(zones_->key_kinds(), 0);
    for (const Node node : chokepoints.order())
        if (const Zone& zone = (*zones_)[node]; zone.is_lock() && !zone.is_gate()) wanted_[zone.needs] = 1;
    for (const Node node : chokepoints.order())
        if (next_.is_closed_gate((*zones_)[node]) && !is_shunned_[node]) ++wanted_[(*zones_)[node].needs];
    const auto is_spare = [this](int key) { return next_.held(key) >= wanted_[key]; };
    for (const Node node : chokepoints.order())
        if (const std::span<const int> keys = zones_->keys_in(node);
            !keys.empty() && std::all_of(keys.begin(), keys.end(), is_spare))
            next_.set((*zones_)[node].taken);
    for (int key = 0; key < zones_->key_kinds(); ++key) next_.set_held(key, std::min(next_.held(key), wanted_[key]));
}

void ShortestPlay::offer(std::int64_t steps, std::uint32_t from, Budget& budget) {
    const auto [number, is_new] = states_.add(next_, budget);
    if (is_new) known_.emplace_back();
    if (!is_new && known_[number].steps <= steps) return;
    known_[number] = {steps, from};
    heap_.push_back({steps + (next_.place() == exit_mark() ? 0 : to_exit_.at(cell_of(next_.place()))), steps, number});
    std::push_heap(heap_.begin(), heap_.end(), is_less_promising);
}

std::int64_t ShortestPlay::search(const Chokepoints& chokepoints, Point entrance, const std::vector<bool>& exits) {
    entrance_ = entrance;
    hops_[entrance_mark()].reset();
    shun_useless_dead_ends(chokepoints, exits);
    states_.clear();
    known_.clear();
    heap_.clear();
    next_.begin(*zones_, chokepoints.start());
    next_.set_place(entrance_mark());
    state_ = next_;
    for (offer(0, States::none, chokepoints.budget());;) {
        assert(!heap_.empty());
        std::pop_heap(heap_.begin(), heap_.end(), is_less_promising);
        const Candidate best = heap_.back();
        heap_.pop_back();
        if (best.steps != known_[best.state].steps) continue;
        states_.load(won_ = best.state, state_);
        if (state_.place() == exit_mark()) return best.steps;
        for (const Hop hop : hops_from(state_.place(), chokepoints.budget())) {
            next_ = state_;
            next_.set_place(hop.to);
            if (hop.to != exit_mark()) {
                const Node node = zones_->at(cell_of(hop.to));
                if (is_shunned_[node] || !state_.may_enter((*zones_)[node])) continue;
                next_.visit(*zones_, node);
                if (state_.has_keys_left((*zones_)[node])) forget_spare_keys(chokepoints);
            }
            offer(best.steps + hop.steps, best.state, chokepoints.budget());
        }
    }
}

std::vector<Point> ShortestPlay::cells() {
    std::vector<std::uint32_t> marks;
    for (std::uint32_t number = won_; known_[number].from != States::none; number = known_[number].from) {
        states_.load(number, state_);
        marks.push_back(state_.place());
    }
    std::vector<Point> cells{entrance_};
    for (auto mark = marks.rbegin(); mark != marks.rend() && !exits_.at(cells.back()); ++mark) {
        cell_search_.run(game_->moves(), cells.back(), [&](Point cell, int /*steps*/) {
            const bool is_marked = zones_->marked().at(cell);
            if (!is_marked && !exits_.at(cell)) return CellSearch::Answer::go_on;
            return (is_marked ? zones_->mark_at(cell) : exit_mark()) == *mark ? CellSearch::Answer::found
                                                                              : CellSearch::Answer::stop_here;
        });
        cell_search_.append_way(cells);
    }
    return cells;
}

} // namespace karst::play
