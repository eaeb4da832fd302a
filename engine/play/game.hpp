#pragma once

#include "engine/play/movement/from_side.hpp"
#include "engine/play/terms.hpp"

namespace karst::play {

/// A level compiled for play: where one can stand and step, the rules of cells, what there is to take and push, the
/// starts and the goals. The solver sees only this. The level must not change while it is in use.
class Game {
public:
    static constexpr int none = -1;

    /// The least that can decide the game.
    enum class Method : std::uint8_t {
        flood, ///< nothing changes, and every step can be taken back
        jumps, ///< nothing changes, from the side
        keys,  ///< things are only taken and opened, and any exit wins
        states
    };

    /// A rule, with numbers for its names, and where it holds.
    struct RuledCells : Rule {
        int key = none;
        int asked_switch = none;
        int flipped_switch = none;
        int held_switch = none;
        int filler = none; ///< a kind of crate
        Grid cells{};
        Grid arrivals{}; ///< if it leads elsewhere: where to, on any floor
    };
    /// A kind of item that some rule needs, or that a win must collect.
    struct KeyKind {
        std::optional<int> item; ///< index into Legend::items; a map file may lack the kind altogether
        std::string_view name;
        std::string_view on_taking;
        bool is_needed = false;
        bool is_collected = false;
        std::uint32_t in_hand = 0; ///< at the start
    };
    struct CrateKind : ItemRule {
        int item;
        std::string_view name;
    };
    /// A key on a passable cell, or a crate.
    struct Thing {
        Point at;
        int kind;
    };
    /// A step from a stair to one of the next floor, or through a passage.
    struct Flight {
        Point from;
        Point to;
    };

    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// `floors` says where those of a stacked level lie. It and the terms must outlive the use of this.
    /// With `is_lenient` every lock and all bars are open, and every crate is out of the way.
    /// `passages` are further steps between passable cells, wherever those lie.
    void compile(const Level& level, Movement movement, const Terms& terms, const FloorStack& floors, bool is_lenient,
                 std::span<const Flight> passages = {});

    [[nodiscard]] Method method() const { return method_; }
    [[nodiscard]] const Terms& terms() const { return *terms_; }
    [[nodiscard]] const FloorStack& floors() const { return *floors_; }

    [[nodiscard]] const FromAbove& moves() const { return moves_; }
    /// Null from above.
    [[nodiscard]] const FromSide* side() const { return terms_->side ? &side_ : nullptr; }
    [[nodiscard]] int phases() const { return terms_->side ? side_.phases() : 1; }
    /// The cells that a player may ever stand on, which include those of crates and of the pits that they can fill.
    [[nodiscard]] const Grid& passable() const { return moves_.passable(); }
    /// Whether those differ from the level's floor.
    [[nodiscard]] bool has_own_cells() const { return has_own_cells_; }

    [[nodiscard]] std::span<const RuledCells> rules() const { return {rules_.data(), rule_count_}; }
    /// Null for a cell without one.
    [[nodiscard]] const RuledCells* rule_at(Point cell) const;
    [[nodiscard]] const std::vector<KeyKind>& keys() const { return keys_; }
    [[nodiscard]] const std::vector<Thing>& pickups() const { return pickups_; }
    [[nodiscard]] const std::vector<std::string_view>& switches() const { return switches_; }

    [[nodiscard]] const std::vector<CrateKind>& crate_kinds() const { return crate_kinds_; }
    /// Sorted by kind.
    [[nodiscard]] const std::vector<Thing>& crates() const { return crates_; }
    /// If there are crates: the cells that one might be pushed onto.
    [[nodiscard]] const Grid& pushed_onto() const { return pushed_onto_; }

    /// In reading order of where they begin.
    [[nodiscard]] const std::vector<Flight>& flights() const { return flights_; }
    /// Whether some step leads farther than to a neighbour.
    [[nodiscard]] bool has_far_steps() const { return has_pads_ || !flights_.empty(); }

    /// Both are in reading order. Each start must lead to a win, and so must each of further_starts().
    [[nodiscard]] std::span<const Point> entrances() const { return entrances_; }
    [[nodiscard]] std::span<const Point> exits() const { return exits_; }
    /// Null if there are none.
    [[nodiscard]] const Grid* further_starts() const { return terms_->starts_on.empty() ? nullptr : &further_starts_; }
    /// From the side, if things change: the stairs, and the cells from which items are got.
    [[nodiscard]] const std::vector<Point>& cells_asked_about() const { return asked_about_; }
    /// The cells on which a win needs crates.
    [[nodiscard]] const std::vector<Point>& to_cover() const { return to_cover_; }
    /// Whether something that a win must collect lies where nobody can stand.
    [[nodiscard]] bool has_buried_task() const { return has_buried_task_; }

private:
    void compile_bare(const Level& level, Movement movement);
    void list_rules(const Level& level, bool is_lenient);
    void find_passable_cells(const Level& level, Movement movement, bool is_lenient);
    void list_crates(const Level& level);
    Grid find_ways_in(const Level& level);
    void spread_crates(const Level& level, Movement movement);
    void number_names(RuledCells& rule, const Level& level);
    int key_named(std::string_view name, const Legend& legend);
    int switch_named(std::string_view name);
    void find_arrivals(RuledCells& rule, const Level& level);
    void list_pickups(const Level& level);
    void list_stairs(const Level& level, std::span<const Flight> passages);
    void list_cells_of_terms(const Level& level);
    void choose_method();
    void list_cells_asked_about(const Level& level);

    const Terms* terms_ = nullptr;
    const FloorStack* floors_ = nullptr;
    Method method_ = Method::flood;
    FromAbove moves_;
    FromSide side_;
    bool has_own_cells_ = false;
    bool has_pads_ = false;
    bool has_buried_task_ = false;
    Grid own_cells_;
    std::vector<RuledCells> rules_; ///< those past rule_count_ only keep their memory
    std::size_t rule_count_ = 0;
    std::vector<KeyKind> keys_;
    std::vector<Thing> pickups_;
    std::vector<std::string_view> switches_;
    std::vector<CrateKind> crate_kinds_;
    std::vector<Thing> crates_;
    Grid pushed_onto_;
    std::vector<Flight> flights_;
    std::span<const Point> entrances_;
    std::span<const Point> exits_;
    Grid further_starts_;
    std::vector<Point> to_cover_;
    std::vector<Point> asked_about_;
    Grid spare_;
};

/// Calls visit(cell) for each cell from which an item is got. A blocking one is reached from beside it.
template <class Visit> void for_each_cell_to_get(const Item& item, const Level& level, Movement movement, Visit visit) {
    if (!level.blocks(item)) return visit(item.at);
    if (!level.floor().at(item.at)) return;
    for (const Point step : directions) visit(item.at + step);
    if (!joins_corners(movement)) return;
    for (const Point step : diagonals) visit(item.at + step);
}

// For steps, which ask about a level that they are changing. Each replaces `cells`.

/// The walkable cells that neither kill nor have a blocking item.
void find_passable(const Level& level, Grid& cells);
/// The cells with a rule, such as locks, ledges and levers.
void find_ruled(const Level& level, Grid& cells, Grid& scratch);
/// The passable cells without a rule. Within a region of these a player can always go everywhere, and back.
void find_plain(const Level& level, Grid& cells, Grid& scratch);

} // namespace karst::play
