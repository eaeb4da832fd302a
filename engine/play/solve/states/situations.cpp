#include "engine/play/solve/states/situations.hpp"

namespace karst::play {

void Situations::begin(const Board& board, Keys keys) {
    board_ = &board;
    zones_ = board.zones;
    keys_ = keys;
    words_ = (zones_->size() + 63) / 64;
    states_.clear();
    first_of_state_.clear();
    all_.clear();
    reaches_.clear();
    front_.assign(words_, 0);
}

void Situations::start_at(Node start) {
    state_.begin(*zones_, start);
    state_.set_place(0);
    place_ = start;
    pushed_to_ = no_node;
    if (keys_ != Keys::leave_but_spare_coins) return;
    for (const Node coin : board_->links.spare_coins()) state_.visit(*zones_, coin);
}

std::pair<std::uint32_t, bool> Situations::add_start(Node start) {
    start_at(start);
    return settle(none, {.at = start});
}

std::uint32_t Situations::add_state(const State& state, Node place) {
    state_ = state;
    place_ = place;
    pushed_to_ = no_node;
    return settle(none, {.at = place}).first;
}

std::uint32_t Situations::find_start(Node start) {
    start_at(start);
    return find();
}

std::pair<std::uint32_t, bool> Situations::add(std::uint32_t from, Deed deed) {
    carry_out(from, deed);
    return settle(from, deed);
}

void Situations::carry_out(std::uint32_t from, Deed deed) {
    const Zones& zones = *zones_;
    states_.load(all_[from].state, state_);
    place_ = deed.at;
    pushed_to_ = no_node;
    if (deed.kind == Deed::Kind::pull) return state_.flip(zones[deed.at].rule->flipped_switch);
    if (deed.kind == Deed::Kind::push) {
        const Node onto = board_->pushes.ways(deed.at)[deed.way].onto;
        if (board_->pushes.keeps_reach(state_, deed.at, onto)) pushed_to_ = onto;
        push(zones, state_, crate_on(state_, deed.at), onto);
        place_ = zones.entered(deed.at);
    }
    state_.visit(zones, place_);
    if (zones.game().terms().travels == Terms::Travels::down && deed.kind == Deed::Kind::walk &&
        zones[place_].is_marked)
        forget_floors_above(zones[place_].cell);
}

// There is no way back up. So what was done there is put into one form, unless it has a bearing further down.
void Situations::forget_floors_above(Point cell) {
    const Zones& zones = *zones_;
    const Game& game = zones.game();
    const int top = game.floors().top(game.floors().floor_of(cell));
    if (top == 0) return;
    board_->budget->spend(board_->links.guarded().size());
    std::vector<bool> is_asked(game.switches().size());
    std::vector<bool> is_needed(game.keys().size());
    const auto is_collected = [&](int key) { return game.keys()[key].is_collected; };
    for (const Node node : board_->links.guarded()) {
        const Zone& zone = zones[node];
        if (zone.cell.y >= top) {
            if (zone.is_bars()) is_asked[zone.rule->asked_switch] = true;
            if (zone.is_lock()) is_needed[zone.needs] = true;
            continue;
        }
        const bool must_be_taken = std::any_of(zones.keys_in(node).begin(), zones.keys_in(node).end(), is_collected);
        for (const int flag : {zone.opened, zone.filled, must_be_taken ? Zone::no_flag : zone.taken})
            if (flag != Zone::no_flag) state_.set(flag);
    }
    for (int which = 0; which < std::ssize(is_asked); ++which)
        if (!is_asked[which]) state_.set(which);
    for (int key = 0; key < std::ssize(is_needed); ++key)
        if (!is_needed[key]) state_.set_held(key, 0);
    for (std::size_t crate = state_.crates().size(); crate-- > 0;)
        if (const Node node = state_.crates()[crate];
            node != no_node && zones[node].cell.y < top && !zones[node].is_plate() && !zones[node].needs_crate)
            state_.move_crate(zones, crate, no_node);
}

/// The situation with this state whose reach has this place.
std::uint32_t Situations::find() {
    const auto [number, is_new] = states_.add(state_, *board_->budget);
    if (is_new) first_of_state_.push_back(none);
    state_number_ = number;
    std::uint32_t known = first_of_state_[number];
    for (; known != none && !has_bit(reach(known), place_); known = all_[known].next_of_state) board_->budget->spend(1);
    return known;
}

std::pair<std::uint32_t, bool> Situations::settle(std::uint32_t from, Deed deed) {
    if (const std::uint32_t known = find(); known != none) return {known, false};
    board_->budget->spend(2 * words_ + sizeof(Situation) / 4);
    is_perched_ = false;
    if (pushed_to_ != no_node) {
        reach_.assign(reach(from), reach(from) + words_);
        set_bit(reach_.data(), place_);
        clear_bit(reach_.data(), pushed_to_);
    } else {
        fill_reach();
        if (const std::uint32_t known = keys_ == Keys::take && !zones_->game().pickups().empty() ? find() : none;
            known != none)
            return {known, false};
    }
    const auto is_in_reach = [this](Node exit) { return has_bit(reach_.data(), exit); };
    const std::vector<Node>& exits = board_->links.exits();
    const bool is_won = (!zones_->game().terms().needs_exit || std::any_of(exits.begin(), exits.end(), is_in_reach)) &&
                        board_->tasks.are_done(state_);
    all_.push_back({state_number_, std::exchange(first_of_state_[state_number_], size()), from, deed, is_won});
    reaches_.insert(reaches_.end(), reach_.begin(), reach_.end());
    return {size() - 1, true};
}

void Situations::find_open_zones() {
    const Zones& zones = *zones_;
    open_.assign(words_, ~Word{0});
    board_->budget->spend(board_->links.guarded().size() + state_.crates().size());
    for (const Node crate : state_.crates())
        if (crate != no_node) clear_bit(open_.data(), crate);
    const bool exits_end_play = zones.game().terms().at_once && board_->tasks.are_done(state_);
    for (const Node node : board_->links.guarded()) {
        const Zone& zone = zones[node];
        if (state_.is_closed_gate(zone) || (keys_ != Keys::take && state_.has_keys_left(zone)) ||
            (zone.is_exit && exits_end_play) || !admits(zones, state_, node) || !is_clear(zones, state_, node))
            clear_bit(open_.data(), node);
    }
}

void Situations::flood(Node from) {
    std::size_t count = 0;
    Word* const open = open_.data();
    Word* const front = front_.data();
    clear_bit(open, from);
    set_bit(front, from);
    for (busy_words_.assign(1, from / 64); !busy_words_.empty();) {
        const std::uint32_t word = busy_words_.back();
        busy_words_.pop_back();
        Word bits = std::exchange(front[word], 0);
        Word open_here = open[word];
        Word reached = 0;
        for (; bits != 0; ++count) {
            const Node node = 64 * word + std::countr_zero(bits);
            reached |= bits;
            bits &= bits - 1;
            for (const auto& [neighbours, other] : board_->links.from(node)) {
                if (other == word) {
                    bits |= neighbours & open_here;
                    open_here &= ~neighbours;
                } else if (const Word fresh = neighbours & open[other]; fresh != 0) {
                    if (front[other] == 0) busy_words_.push_back(other);
                    front[other] |= fresh;
                    open[other] &= ~fresh;
                }
            }
        }
        open[word] = open_here;
        reach_[word] |= reached;
    }
    board_->budget->spend(count / 2);
}

/// Returns whether any were new.
bool Situations::take_keys(std::vector<Node>* order) {
    bool took = false;
    for (const Node node : board_->links.guarded()) {
        if (!has_bit(reach_.data(), node) || !state_.has_keys_left((*zones_)[node])) continue;
        state_.visit(*zones_, node);
        if (order != nullptr) order->push_back(node);
        took = true;
    }
    return took;
}

void Situations::fill_reach(std::vector<Node>* order) {
    reach_.assign(words_, 0);
    do {
        find_open_zones();
        is_perched_ = !has_bit(open_.data(), place_);
        if (is_perched_) return set_bit(reach_.data(), place_);
        flood(place_);
    } while (keys_ == Keys::take && take_keys(order));
}

std::vector<Node> Situations::return_to(std::uint32_t number) {
    const Situation situation = all_[number];
    situation.from == none ? start_at(situation.deed.at) : carry_out(situation.from, situation.deed);
    std::vector<Node> order;
    fill_reach(&order);
    return order;
}

/// A pad under a crate is entered by a push. A ride ends on its own pad only if crates cover all else.
bool Situations::may_walk(Node from, Node to) const {
    const Zones& zones = *zones_;
    if (has_bit(reach_.data(), to) || !admits(zones, state_, to) || !is_clear(zones, state_, to)) return false;
    const Zone& there = zones[to];
    if (there.is_ride && !is_clear(zones, state_, zones.at(there.cell))) return false;
    const std::span<const Graph::Edge> edges = zones.graph().from(from);
    return zones[from].fallback != to || std::none_of(edges.begin(), edges.end(), [&](const Graph::Edge& edge) {
               return edge.to != to && is_clear(zones, state_, edge.to);
           });
}

void Situations::list_deeds(std::vector<Deed>& deeds) {
    const Zones& zones = *zones_;
    const auto is_in_reach = [this](Node node) { return has_bit(reach_.data(), node); };
    // A start on a lock is a zone of its own.
    const auto stands_at = [&](Point cell) {
        return zones[place_].rule != nullptr && !zones[place_].is_ride && zones[place_].cell == cell;
    };
    deeds.clear();
    if (zones.game().terms().at_once && all_.back().is_won) return;
    const auto offer_walk = [&](Node from, Node to) {
        if ((deeds.empty() || deeds.back().at != to) && may_walk(from, to)) deeds.push_back({.at = to});
    };
    board_->budget->spend(board_->links.borders().size() / 2 + board_->links.levers().size());
    if (is_perched_) {
        for (const Graph::Edge& edge : zones.graph().from(place_)) offer_walk(place_, edge.to);
    } else {
        for (const auto [from, to] : board_->links.borders())
            if (is_in_reach(from)) offer_walk(from, to);
    }
    for (const Node lever : board_->links.levers())
        if (is_in_reach(lever)) deeds.push_back({Deed::Kind::pull, 0, lever});
    const std::span<const Node> crates = state_.crates();
    for (std::size_t crate = 0; crate < crates.size(); ++crate)
        for (std::uint8_t way = 0; way < 4 && crates[crate] != no_node; ++way) {
            const auto [behind, onto] = board_->pushes.ways(crates[crate])[way];
            if (onto != no_node && (is_in_reach(behind) || stands_at(zones[crates[crate]].cell - directions[way])) &&
                may_push(zones, state_, crate, onto) && admits(zones, state_, zones.entered(crates[crate])))
                deeds.push_back({Deed::Kind::push, way, crates[crate]});
        }
}

} // namespace karst::play
