#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace karst::play {

using Node = std::uint32_t;
inline constexpr Node no_node = UINT32_MAX;

/// Directed edges between nodes that are numbered from 0.
class Graph {
public:
    struct Edge {
        Node to;
        bool two_way;
    };

    void clear() { pairs_.clear(); }
    /// Loops and repeats are dropped.
    void add(Node from, Node to) {
        if (from != to) pairs_.push_back(std::uint64_t{from} << 32 | to);
    }
    template <class Test> void remove_nodes_edges(Test is_removed) {
        std::erase_if(pairs_, [&](std::uint64_t pair) { return is_removed(tail(pair)) || is_removed(head(pair)); });
    }
    /// Makes the edges added so far readable.
    void finish(std::size_t nodes);

    [[nodiscard]] std::size_t added() const { return pairs_.size(); }
    [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
    [[nodiscard]] std::span<const Edge> from(Node node) const {
        return {edges_.data() + first_[node], edges_.data() + first_[node + 1]};
    }
    [[nodiscard]] std::span<const Node> into(Node node) const {
        return {tails_.data() + first_tail_[node], tails_.data() + first_tail_[node + 1]};
    }
    /// Of an edge that from() gave.
    [[nodiscard]] std::size_t number(const Edge& edge) const { return static_cast<std::size_t>(&edge - edges_.data()); }

private:
    static Node tail(std::uint64_t pair) { return static_cast<Node>(pair >> 32); }
    static Node head(std::uint64_t pair) { return static_cast<Node>(pair); }

    /// Stable, by one end of each pair. `first` receives where each node's pairs begin, and then their end.
    template <Node (*End)(std::uint64_t)> void sort_by(std::size_t nodes, std::vector<std::uint32_t>& first);

    std::vector<std::uint64_t> pairs_;
    std::vector<std::uint64_t> sorted_;
    std::vector<std::uint32_t> first_;
    std::vector<Edge> edges_;
    std::vector<std::uint32_t> first_tail_;
    std::vector<Node> tails_;
};

/// A set of nodes that lists them in the order of their adding. Clearing it takes no longer than filling it did.
class NodeSet {
public:
    void reset(std::size_t node_count) {
        for (const Node node : nodes_) has_[node] = 0;
        nodes_.clear();
        if (has_.size() < node_count) has_.resize(node_count);
    }
    /// Whether it is new.
    bool add(Node node) {
        if (has(node)) return false;
        has_[node] = 1;
        nodes_.push_back(node);
        return true;
    }
    [[nodiscard]] bool has(Node node) const { return has_[node] != 0; }
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    /// Calls visit(node) for each, and for those that it adds.
    template <class Visit> void spread(Visit visit) {
        for (std::size_t next = 0; next < nodes_.size();) visit(Node{nodes_[next++]});
    }

private:
    std::vector<std::uint8_t> has_;
    std::vector<Node> nodes_;
};

} // namespace karst::play
