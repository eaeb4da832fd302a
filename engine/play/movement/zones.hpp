#pragma once

#include "engine/play/game.hpp"
#include "engine/play/movement/graph.hpp"
#include "engine/search/regions.hpp"

namespace karst::play {

/// Cells that are all the same to play: a region of plain cells, a lock, a cell with another rule, or a cell with keys.
struct Zone {
    static constexpr int no_flag = -1;

    int needs = Game::no_key;
    int opened = no_flag; ///< if it spends its key: the flag of a State that tells whether it is open
    int taken = no_flag;  ///< if keys lie here: the flag that tells whether they are gone
    std::uint32_t first_key = 0;
    std::uint32_t end_key = 0;
    bool is_whole_lock = true; ///< no other zone opens with it, or has its keys
    bool is_exit = false;

    [[nodiscard]] bool is_lock() const { return needs != Game::no_key; }
    /// A gate spends its key. Any other lock is a door.
    [[nodiscard]] bool is_gate() const { return opened != no_flag; }
};

/// The small graph that play is searched on: zones, and the steps between them for a player with every key.
class Zones {
public:
    /// The game must have rules, and outlive the use of this.
    void build(const Game& game, const Backend& backend);

    [[nodiscard]] std::size_t size() const { return zones_.size(); }
    [[nodiscard]] const Zone& operator[](Node node) const { return zones_[node]; }
    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] int key_kinds() const { return static_cast<int>(game_->keys().size()); }
    [[nodiscard]] int flag_count() const { return flag_count_; }
    /// The kinds of the keys in a zone.
    [[nodiscard]] std::span<const int> keys_in(Node node) const {
        return {keys_.data() + zones_[node].first_key, keys_.data() + zones_[node].end_key};
    }
    [[nodiscard]] bool is_spent(int key) const { return uses_[key].by_gate; }
    /// Whether it is a door that can fall shut, because a gate spends the same kind of key.
    [[nodiscard]] bool can_shut(Node node) const {
        return zones_[node].is_lock() && !zones_[node].is_gate() && is_spent(zones_[node].needs);
    }
    [[nodiscard]] bool any_can_shut() const;

    /// The cell must be passable.
    [[nodiscard]] Node at(Point cell) const {
        return marked_.at(cell) ? marks_[mark_at(cell)].node : regions_.at(plain_, cell);
    }
    /// Where play begins from a start of the game; no_node if that is not passable.
    [[nodiscard]] Node start(std::size_t number) const { return starts_[number]; }

    /// Cells with a rule or a key are marked, and numbered in reading order.
    [[nodiscard]] const Grid& marked() const { return marked_; }
    [[nodiscard]] std::uint32_t mark_count() const { return static_cast<std::uint32_t>(marks_.size()); }
    [[nodiscard]] std::uint32_t mark_at(Point cell) const;
    [[nodiscard]] Point cell_of(std::uint32_t mark) const { return marks_[mark].cell; }

private:
    struct MarkedCell {
        Point cell;
        const Game::RuledCells* rule; ///< null if only keys lie there
        std::uint32_t keys = 0;
        Node node = no_node;

        [[nodiscard]] int needs() const { return rule != nullptr ? rule->key : Game::no_key; }
    };
    struct KeyUse {
        bool by_door = false;
        bool by_gate = false;
    };

    void mark_cells();
    void join_locks();
    void add_marked_zones();
    void add_lock(std::uint32_t mark, Zone& zone);
    void list_keys();
    void add_steps(const MarkedCell& mark);
    void add_starts_and_goals();
    bool chain_loose_keys();

    const Game* game_ = nullptr;
    Grid marked_;
    Grid plain_;
    Regions regions_;
    std::vector<std::uint32_t> marks_before_; ///< by word of marked_
    std::vector<MarkedCell> marks_;
    std::vector<std::uint32_t> lock_of_; ///< by mark: disjoint sets of the cells that open together
    std::vector<std::uint32_t> zone_of_; ///< by mark: those that are one zone
    std::vector<Node> first_of_lock_;    ///< by a root of lock_of_
    std::vector<Zone> zones_;
    std::vector<int> keys_;
    std::vector<KeyUse> uses_;
    std::vector<Node> starts_;
    int flag_count_ = 0;
    Graph graph_;
};

} // namespace karst::play
