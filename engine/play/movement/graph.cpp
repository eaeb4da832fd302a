#include "engine/play/movement/graph.hpp"

#include <algorithm>
#include <numeric>

namespace karst::play {

void Graph::finish(std::size_t nodes) {
    std::sort(pairs_.begin(), pairs_.end());
    pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
    first_.assign(nodes + 1, 0);
    first_tail_.assign(nodes + 2, 0); // shifted by one, so that filling moves each entry to its place
    for (const std::uint64_t pair : pairs_) {
        ++first_[tail(pair) + 1];
        ++first_tail_[head(pair) + 2];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    std::partial_sum(first_tail_.begin(), first_tail_.end(), first_tail_.begin());
    tails_.resize(pairs_.size());
    for (const std::uint64_t pair : pairs_) tails_[first_tail_[head(pair) + 1]++] = tail(pair);
    edges_.clear();
    for (const std::uint64_t pair : pairs_) {
        const std::span<const Node> back = into(tail(pair));
        edges_.push_back({head(pair), std::binary_search(back.begin(), back.end(), head(pair))});
    }
}

} // namespace karst::play
