#pragma once

#include "engine/play/game.hpp"
#include "engine/play/movement/graph.hpp"
#include "engine/play/movement/jumps.hpp"
#include "engine/search/regions.hpp"

namespace karst::play {

/// Cells that are all the same to play: a region of plain cells, a lock, or one marked cell. Two kinds of zone have no
/// cell, and nobody stays in them: the ride on a pad, and a corner that a diagonal step cuts.
struct Zone {
    static constexpr int no_flag = -1;

    int needs = Game::none;
    int opened = no_flag; ///< if it spends its key: the flag of a State that tells whether it is open
    int taken = no_flag;  ///< if keys lie here: the flag that tells whether they are gone
    int filled = no_flag; ///< if it is a pit
    std::uint32_t first_key = 0;
    std::uint32_t end_key = 0;
    const Game::RuledCells* rule = nullptr;
    Point cell{};        ///< a marked cell of it, if it has any
    Node ride = no_node; ///< of a pad: where a step onto it leads
    Node fallback =
        no_node; ///< of a ride all of whose arrivals crates might cover: the pad, where the player then stays
    std::array<Node, 2> brushed{no_node, no_node}; ///< of a corner: the cells that must be clear
    Node second_phase = no_node; ///< of a marked cell in the air: the zones of its later phases begin here
    bool is_airborne = false;    ///< so nobody counts as stuck there
    bool is_marked = false;
    bool is_ride = false;
    bool is_whole_lock = true; ///< no other zone opens with it, or has its keys
    bool is_exit = false;
    bool may_hold_crate = false;
    bool needs_crate = false; ///< for a win

    [[nodiscard]] bool is_lock() const { return needs != Game::none; }
    /// A gate spends its key. Any other lock is a door.
    [[nodiscard]] bool is_gate() const { return opened != no_flag; }
    [[nodiscard]] bool is_corner() const { return brushed[0] != no_node; }
    [[nodiscard]] bool is_bars() const { return rule != nullptr && rule->asked_switch != Game::none; }
    [[nodiscard]] bool is_lever() const {
        return rule != nullptr && rule->flipped_switch != Game::none && !is_ride && !is_airborne;
    }
    [[nodiscard]] bool is_plate() const { return rule != nullptr && rule->held_switch != Game::none; }
};

/// The small graph that play is searched on: zones, and the steps between them for a player whom nothing stops.
class Zones {
public:
    /// Where play may begin. The node is no_node if nobody can stand there.
    struct Start {
        Point cell;
        Node node;
    };

    /// The game must outlive the use of this. Returns false if pads or jumps join too many zones to list.
    /// For Method::jumps there are no steps between the zones.
    bool build(const Game& game, const Backend& backend);

    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] std::size_t size() const { return zones_.size(); }
    [[nodiscard]] const Zone& operator[](Node node) const { return zones_[node]; }
    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] int key_kinds() const { return static_cast<int>(game_->keys().size()); }
    /// The first flags are the switches.
    [[nodiscard]] int flag_count() const { return flag_count_; }
    /// The kinds of the keys in a zone.
    [[nodiscard]] std::span<const int> keys_in(Node node) const {
        return {keys_.data() + zones_[node].first_key, keys_.data() + zones_[node].end_key};
    }
    [[nodiscard]] bool is_spent(int key) const { return uses_[key].gates > 0; }
    /// Whether spending this key on one lock can leave another shut.
    [[nodiscard]] bool is_contested(int key) const { return uses_[key].gates > (uses_[key].by_door ? 0 : 1); }
    /// Whether it is a door that can fall shut, because a gate spends the same kind of key.
    [[nodiscard]] bool can_shut(Node node) const {
        return zones_[node].is_lock() && !zones_[node].is_gate() && is_spent(zones_[node].needs);
    }
    [[nodiscard]] bool any_can_shut() const;

    /// The cell must be passable.
    [[nodiscard]] Node at(Point cell) const {
        if (marked_.at(cell)) return marks_[mark_at(cell)].node;
        return air_ == no_node || plain_.at(cell) ? regions_.at(plain_, cell) : air_;
    }
    [[nodiscard]] Node at_spot(Spot spot) const {
        const Node first = at(spot.cell);
        return spot.phase == 0 || zones_[first].second_phase == no_node ? first
                                                                        : zones_[first].second_phase + spot.phase - 1;
    }
    /// How many zones the cell of this one has.
    [[nodiscard]] Phase phases_of(Node node) const {
        return static_cast<Phase>(zones_[node].second_phase != no_node ? game_->phases() : 1);
    }
    /// From the side, the one zone of all plain cells in the air. The graph's steps lead through it, not to it.
    [[nodiscard]] Node air() const { return air_; }
    /// Adds the cells of that zone which jumps and falls from the visited ones pass.
    void add_air_round(const std::vector<bool>& visited, Grid& cells);
    /// Where a step into this zone leads.
    [[nodiscard]] Node entered(Node node) const { return zones_[node].ride != no_node ? zones_[node].ride : node; }
    /// The game's entrances, and then a cell of each other zone that play may start in.
    [[nodiscard]] const std::vector<Start>& starts() const { return starts_; }

    /// A cell is marked if it has a rule or a key, if a crate can get there, if stairs lead there, or if play may end
    /// there. They are numbered in reading order.
    [[nodiscard]] const Grid& marked() const { return marked_; }
    [[nodiscard]] std::uint32_t mark_count() const { return static_cast<std::uint32_t>(marks_.size()); }
    [[nodiscard]] std::uint32_t mark_at(Point cell) const;
    [[nodiscard]] Point cell_of(std::uint32_t mark) const { return marks_[mark].cell; }

private:
    static constexpr std::size_t most_edges = 8'000'000;

    struct MarkedCell {
        Point cell;
        const Game::RuledCells* rule;
        std::uint32_t keys = 0;
        bool may_hold_crate = false;
        Node node = no_node;

        [[nodiscard]] int needs() const { return rule != nullptr ? rule->key : Game::none; }
    };
    struct KeyUse {
        bool by_door = false;
        int gates = 0;
    };

    // In zones.cpp.
    void mark_cells();
    void join_locks();
    void add_marked_zones();
    void add_lock(std::uint32_t mark, Zone& zone);
    Node add_zone(const Zone& zone);

    // In zone_edges.cpp.
    void list_zones_of(const Grid& cells, int floor, std::vector<Start>& found);
    bool add_rides();
    void add_ride(Node pad, const std::vector<Start>& arrivals);
    [[nodiscard]] bool ends_play(Node node) const;
    void add_edge(Node from, Node to);
    void add_steps(const MarkedCell& mark);
    void add_diagonal(Point from, Point to);
    void add_starts();
    bool has_keys_together();
    bool chain_loose_keys();

    // In zone_jumps.cpp.
    void mark_cells_from_side();
    bool add_phases();
    template <class Jump> void for_each_take_off(Jump jump) const;
    bool add_jumps(const Backend& backend);
    void drop_unreached_zones();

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
    std::vector<Start> starts_;
    NodeSet listed_;
    int flag_count_ = 0;
    Graph graph_;
    Node air_ = no_node;
    Grid stops_; ///< of jumps: the held and the marked cells
    Jumps jumps_;
};

} // namespace karst::play
