#include "engine/play/solve/keys/reach.hpp"

namespace karst::play {

void Reach::fill(const Chokepoints& chokepoints, State& state, Keys keys) {
    chokepoints_ = &chokepoints;
    state_ = &state;
    policy_ = keys;
    for (NodeSet* set : {&inside_, &met_, &drops_}) set->reset(chokepoints.zones().size());
    for (std::vector<Node>* list : {&gates_, &doors_, &keys_}) list->clear();
    is_two_way_.resize(chokepoints.zones().size());
    spread_ = 0;
    is_two_way_[state.place()] = 1;
    met_.add(state.place());
    inside_.add(state.place());
    spread();
}

void Reach::open(Node gate) {
    enter(gate);
    spread();
}

void Reach::enter(Node node) {
    state_->visit(chokepoints_->zones(), node);
    inside_.add(node);
}

void Reach::meet(Node node) {
    const Zone& zone = chokepoints_->zones()[node];
    if (state_->is_closed_gate(zone)) return gates_.push_back(node);
    if (!state_->may_enter(zone)) return doors_.push_back(node);
    if (policy_ == Keys::leave && state_->has_keys_left(zone)) return keys_.push_back(node);
    enter(node);
}

void Reach::spread() {
    while (spread_ < zones().size()) {
        for (; spread_ < zones().size(); ++spread_) {
            const Node node = zones()[spread_];
            const std::span<const Graph::Edge> edges = chokepoints_->zones().graph().from(node);
            chokepoints_->budget().spend(1 + edges.size());
            for (const Graph::Edge& edge : edges) {
                if (!chokepoints_->is_returnable(edge)) {
                    drops_.add(edge.to);
                } else if (met_.add(edge.to)) {
                    is_two_way_[edge.to] = edge.two_way ? is_two_way_[node] : 0;
                    meet(edge.to);
                }
            }
        }
        chokepoints_->budget().spend(doors_.size());
        std::erase_if(doors_, [this](Node door) {
            const bool opens = state_->may_enter(chokepoints_->zones()[door]);
            if (opens) enter(door);
            return opens;
        });
    }
}

} // namespace karst::play
