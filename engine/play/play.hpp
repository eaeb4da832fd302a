#pragma once

#include "engine/play/obstacles.hpp"
#include "engine/play/walkthrough.hpp"

#include <memory>

namespace karst {

inline constexpr std::int64_t default_search_budget = 20'000'000;

namespace play {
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

    [[nodiscard]] bool can_play(const Level& level) const { return terms_.can_play(level); }
    /// `floor` views the level's floor. Neither may change until the next call. The level must have an entrance.
    void look_at(const Level& level, Walkable& floor);

    /// Whether anything but walls can stop a player.
    [[nodiscard]] bool has_obstacles() const { return has_zones() || game_.has_own_cells(); }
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

    /// The worst over the starts. The questions below may be asked after this.
    Result judge(bool allow_soft_locks);

    /// Whether every start is known to lead to a win.
    [[nodiscard]] bool is_winnable() const { return is_winnable_; }
    /// The fewest steps of a win, from the start that needs most; nothing if the budget ran out. It must be
    /// winnable.
    std::optional<std::int64_t> solution_length();
    /// That play or, if the budget ran out, a longer one. It must be winnable.
    std::optional<Walkthrough> solution();
    /// After Result::soft_lock.
    Walkthrough fatal_play();
    /// After Result::cannot_win.
    Obstacles obstacles();

private:
    [[nodiscard]] bool has_zones() const { return game_.method() != play::Game::Method::flood; }
    Walkable& passable() { return game_.has_own_cells() ? unblocked_ : *floor_; }
    const Grid& plainly_reached(std::span<const Point> from);
    bool find_reached(std::optional<std::size_t> start);
    bool visit_items();
    Result judge_plain();
    std::pair<std::size_t, int> farthest_entrance();
    void keep_last_floor(std::vector<Point>& cells) const;

    std::int64_t budget_;
    Terms terms_;
    play::FloorStack floors_;
    bool is_too_large_ = false; ///< to stack
    play::Game game_;
    const Level* level_ = nullptr;
    Walkable* floor_ = nullptr;
    Walkable unblocked_;
    std::unique_ptr<play::ZonePlay> zones_; ///< made for the first level that needs it
    bool is_winnable_ = false;
    std::size_t at_fault_ = 0; ///< a start
    Grid reached_;
    std::optional<Point> reached_from_; ///< if reached_ is what this one cell reaches
    Unreachable unreachable_;
    bool knows_unreachable_ = false;
};

} // namespace karst
