#pragma once

#include "engine/level/level.hpp"
#include "engine/play/movement/from_above.hpp"

namespace karst::play {

/// A level compiled for play: where one can stand and step, the rules of cells, what there is to take, the starts and
/// the goals. The solver sees only this. The level must not change while it is in use.
class Game {
public:
    static constexpr int no_key = -1;

    /// A rule, and where it holds.
    struct RuledCells : Rule {
        int key = no_key; ///< the number of what it needs
        Grid cells{};
    };
    /// An item on a passable cell that some rule needs.
    struct Pickup {
        Point at;
        int key;
    };
    /// A kind of item that some rule needs.
    struct KeyKind {
        std::optional<int> item; ///< index into Legend::items; a map file may lack the kind altogether
        std::string_view name;
        std::string_view on_taking;
    };

    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    void compile(const Level& level, Movement movement);

    [[nodiscard]] const FromAbove& moves() const { return moves_; }
    /// The walkable cells without a blocking item.
    [[nodiscard]] const Grid& passable() const { return moves_.passable(); }
    [[nodiscard]] bool has_blockers() const { return has_blockers_; }
    [[nodiscard]] bool has_rules() const { return moves_.has_rules(); }

    [[nodiscard]] std::span<const RuledCells> rules() const { return {rules_.data(), rule_count_}; }
    /// Null for a cell without one.
    [[nodiscard]] const RuledCells* rule_at(Point cell) const;
    /// By the numbers of keys.
    [[nodiscard]] const std::vector<KeyKind>& keys() const { return keys_; }
    [[nodiscard]] const std::vector<Pickup>& pickups() const { return pickups_; }

    /// Both are in reading order. Each start must lead to some goal.
    [[nodiscard]] std::span<const Point> starts() const { return starts_; }
    [[nodiscard]] std::span<const Point> goals() const { return goals_; }

private:
    void add_rule(const Level& level, Tile tile);
    int key_for(const Rule& rule, const Legend& legend);
    void list_pickups(const Level& level);

    FromAbove moves_;
    bool has_blockers_ = false;
    Grid unblocked_;
    std::vector<RuledCells> rules_; ///< those past rule_count_ only keep their memory
    std::size_t rule_count_ = 0;
    std::vector<KeyKind> keys_;
    std::vector<Pickup> pickups_;
    std::span<const Point> starts_;
    std::span<const Point> goals_;
};

// For steps, which ask about a level that they are changing. Each replaces `cells`.

/// The walkable cells without a blocking item.
void find_passable(const Level& level, Grid& cells);
/// The cells with a rule, such as locks and ledges.
void find_ruled(const Level& level, Grid& cells, Grid& scratch);
/// The passable cells without a rule. Within a region of these a player can always go everywhere, and back.
void find_plain(const Level& level, Grid& cells, Grid& scratch);

} // namespace karst::play
