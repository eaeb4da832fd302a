#pragma once

#include "engine/play/obstacles.hpp"
#include "engine/play/walkthrough.hpp"

#include <memory>

namespace karst {

inline constexpr std::int64_t default_search_budget = 20'000'000;

namespace play {
class SideFlood;
class ZonePlay;
} // namespace play

/// Answers what a player can do in a level; docs/play.md has the rules. It keeps its working memory from level to
/// level, so it belongs to one thread.
///
/// The last floor of a run is played from the first of its Level::floors_above. Cells in answers are then those of
/// the last floor, but for walkthroughs, which say their floors. On a floor with one below it, keys and levers may lie
/// elsewhere. So all that can open counts as open there, and it cannot be judged.
class Play {
public:
    /// From best to worst.
    enum class Result : std::uint8_t { safe, undecided, soft_lock, cannot_win };

    /// Each question below may do this much work, beyond a few passes over the level.
    Play(const Walkable& like, std::int64_t budget, Terms terms = {});
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    ~Play();

    /// Those given or, if they are the default, those that the level carries.
    [[nodiscard]] const Terms& terms_of(const Level& level) const {
        return has_own_terms_ ? terms_ : level.legend().terms;
    }
    [[nodiscard]] bool can_play(const Level& level) const { return terms_of(level).can_play(level); }
    /// `floor` views the level's floor. Neither may change until the next call. The level must have an entrance.
    /// `passages` are further steps between its cells, for a level that is seen from above and stands for a larger one.
    void look_at(const Level& level, Walkable& floor, std::span<const play::Game::Flight> passages = {});

    /// Whether anything but walls can stop a player.
    [[nodiscard]] bool has_obstacles() const { return !is_plain() || game_.has_own_cells(); }
    /// Whether some rule of the level needs items of this kind.
    [[nodiscard]] bool is_key(int kind) const;
    /// The cells that some play reaches; null if the budget ran out. Valid until the next question. Not for a run.
    const Grid* reached();
    struct Unreachable {
        std::vector<Point> cells;
        std::vector<std::string_view> names; ///< of each one, with those on the floors above
    };
    /// The items that no play reaches; null if the budget ran out.
    const Unreachable* unreachable_items();

    /// Cells where a player is held.
    struct Ledges {
        std::vector<Point> unreached;
        std::vector<Point> traps; ///< reached, but no exit is from there, even with every lock open
    };

    /// The worst over the starts. The questions below may be asked after this.
    Result judge(bool allow_soft_locks);

    /// Whether every start is known to lead to a win.
    [[nodiscard]] bool is_winnable() const { return is_winnable_; }
    /// The fewest steps of a win, from the start that needs most; nothing if the budget ran out. It must be
    /// winnable.
    std::optional<std::int64_t> solution_length();
    /// That play or, if the budget ran out, a longer one. It must be winnable.
    std::optional<Walkthrough> solution();
    /// From the side, like solution_length(): the jumps of that play.
    std::optional<std::int64_t> jumps_of_solution();
    /// From the side: the least `jump` with which every start leads to a win, or Body::max_jump + 1 if none does.
    /// Nothing if the budget ran out.
    std::optional<int> lowest_jump();
    /// From the side. Both are empty if the budget ran out.
    Ledges ledges();
    /// After Result::soft_lock.
    Walkthrough fatal_play();
    /// After Result::cannot_win.
    Obstacles obstacles();

private:
    [[nodiscard]] bool is_plain() const { return game_.method() == play::Game::Method::flood; }
    [[nodiscard]] bool only_jumps() const { return game_.method() == play::Game::Method::jumps; }
    [[nodiscard]] bool has_zones() const { return !is_plain() && !only_jumps(); }
    play::ZonePlay& zones();
    Result judge_jumps(bool allow_soft_locks);
    Walkable& passable() { return game_.has_own_cells() ? unblocked_ : *floor_; }
    const Grid& plainly_reached(std::span<const Point> from);
    bool find_reached(std::optional<std::size_t> start);
    bool visit_items();
    Result judge_plain();
    Point start_at_fault();
    std::pair<std::size_t, int> farthest_entrance();
    void keep_last_floor(std::vector<Point>& cells) const;

    std::int64_t budget_;
    Terms terms_;
    bool has_own_terms_;
    Terms only_walking_; ///< for a floor that is part of a game
    play::FloorStack floors_;
    bool is_too_large_ = false; ///< to stack
    play::Game game_;
    const Level* given_ = nullptr;
    const Level* level_ = nullptr; ///< that one, or its stack
    Walkable* floor_ = nullptr;
    Walkable unblocked_;
    // These are made for the first level that needs them.
    std::unique_ptr<play::ZonePlay> zones_;
    std::unique_ptr<play::SideFlood> side_flood_;
    std::unique_ptr<Play> with_other_jump_;
    bool knows_zones_ = false;
    bool is_winnable_ = false;
    std::size_t at_fault_ = 0; ///< a start
    Grid reached_;
    std::optional<Point> reached_from_; ///< if reached_ is what this one cell reaches
    Unreachable unreachable_;
    bool knows_unreachable_ = false;
};

} // namespace karst
