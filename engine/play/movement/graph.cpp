#include "engine/play/movement/graph.hpp"

#include <algorithm>
#include <numeric>

namespace karst::play {

template <Node (*End)(std::uint64_t)> void Graph::sort_by(std::size_t nodes, std::vector<std::uint32_t>& first) {
    first.assign(nodes + 2, 0); // shifted by one, so that filling moves each entry to its place
    for (const std::uint64_t pair : pairs_) ++first[End(pair) + 2];
    std::partial_sum(first.begin(), first.end(), first.begin());
    sorted_.resize(pairs_.size());
    for (const std::uint64_t pair : pairs_) sorted_[first[End(pair) + 1]++] = pair;
    pairs_.swap(sorted_);
}

void Graph::finish(std::size_t nodes) {
    sort_by<tail>(nodes, first_);
    sort_by<head>(nodes, first_tail_);
    const std::size_t with_repeats = pairs_.size();
    pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
    if (pairs_.size() < with_repeats) sort_by<head>(nodes, first_tail_);
    tails_.resize(pairs_.size());
    std::transform(pairs_.begin(), pairs_.end(), tails_.begin(), tail);
    sort_by<tail>(nodes, first_);

    // An edge is two-way if its head has just been marked as having an edge to its tail.
    std::vector<std::uint64_t>& leads_to = sorted_;
    leads_to.assign(nodes, no_node);
    edges_.resize(pairs_.size());
    for (Node node = 0; node < nodes; ++node) {
        for (const Node before : into(node)) leads_to[before] = node;
        for (std::uint32_t edge = first_[node]; edge < first_[node + 1]; ++edge)
            edges_[edge] = {head(pairs_[edge]), leads_to[head(pairs_[edge])] == node};
    }
}

} // namespace karst::play
