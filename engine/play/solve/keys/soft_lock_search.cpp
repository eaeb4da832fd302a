#include "engine/play/solve/keys/soft_lock_search.hpp"

#include <algorithm>

namespace karst::play {

// Past the last drop every key in reach stays in reach, so it makes no difference when it is taken.
void SoftLockSearch::fill_reach(std::uint32_t number) {
    states_.load(number, state_);
    const bool takes_all = order_ == Order::quickest && safety_->is_past_drops(state_.place());
    reach_.fill(*chokepoints_, state_, takes_all ? Reach::Keys::take : Reach::Keys::leave);
}

void SoftLockSearch::list_moves() {
    moves_.clear();
    for (const Node key : reach_.keys()) moves_.push_back({key, reach_.is_two_way(key)});
    safe_moves_ = moves_.size();
    for (const Node gate : reach_.gates())
        if (reach_.can_move_to(gate)) moves_.push_back({gate, reach_.is_two_way(gate)});
    for (const Node drop : reach_.drops())
        if (reach_.can_move_to(drop) && !safety_->is_safe_landing(drop)) moves_.push_back({drop, false});
}

/// Whether the same move was made, and so could win, before the state's last key was picked up.
bool SoftLockSearch::won_with_fewer_keys(const Origin& origin, Node to) const {
    if (!origin.takes_key) return false;
    const auto first = tried_.begin() + origins_[origin.from].first_tried;
    const auto end = tried_.begin() + origins_[origin.from].end_tried;
    chokepoints_->budget().spend(static_cast<std::size_t>(end - first) / 8);
    return std::find(first, end, to) != end;
}

std::optional<std::vector<Node>> SoftLockSearch::find(const Chokepoints& chokepoints, const State& start,
                                                      Safety& safety, WinSearch& wins, Order order) {
    chokepoints_ = &chokepoints;
    safety_ = &safety;
    order_ = order;
    state_ = start;
    states_.clear();
    states_.add(start, chokepoints.budget());
    origins_.assign(1, {});
    tried_.clear();
    for (open_.assign(1, 0); !open_.empty();) {
        const std::uint32_t number = order == Order::quickest ? open_.back() : open_.front();
        order == Order::quickest ? open_.pop_back() : open_.pop_front();
        fill_reach(number);
        if (safety.is_past_drops(state_.place()) && safety.proves(state_)) continue;
        list_moves();
        origins_[number].first_tried = static_cast<std::uint32_t>(tried_.size());
        for (const Move move : std::span(moves_).subspan(safe_moves_)) tried_.push_back(move.to);
        origins_[number].end_tried = static_cast<std::uint32_t>(tried_.size());
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            next_ = state_;
            moves_[i].make(chokepoints.zones(), next_);
            const auto [next, is_new] = states_.add(next_, chokepoints.budget());
            if (!is_new) continue;
            origins_.push_back({number, moves_[i], i < safe_moves_});
            const bool may_lose = i >= safe_moves_ && !won_with_fewer_keys(origins_[number], moves_[i].to);
            if (may_lose && !wins.succeeds(next_)) return stops_to(origins_.back());
            open_.push_back(next);
        }
    }
    return std::nullopt;
}

std::vector<Node> SoftLockSearch::stops_to(Origin last) {
    std::vector<Node> stops; // from the end
    for (Origin origin = last; origin.from != States::none; origin = origins_[origin.from]) {
        stops.push_back(origin.move.to);
        fill_reach(origin.from);
        states_.load(origin.from, next_);
        std::copy_if(reach_.zones().rbegin(), reach_.zones().rend(), std::back_inserter(stops),
                     [this](Node node) { return next_.has_keys_left(chokepoints_->zones()[node]); });
    }
    std::reverse(stops.begin(), stops.end());
    return stops;
}

} // namespace karst::play
