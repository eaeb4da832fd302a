#pragma once

#include "engine/play/walkthrough.hpp"
#include "engine/search/walkable.hpp"

#include <memory>

namespace karst {

inline constexpr std::int64_t default_search_budget = 20'000'000;

namespace play {
class KeySearch;
} // namespace play

/// Answers what a player can do in a level with stairs; docs/play.md has the rules. It keeps its working memory from
/// level to level, so it belongs to one thread.
class Play {
public:
    /// From best to worst.
    enum class Result : std::uint8_t { safe, undecided, soft_lock, cannot_win };

    /// Each question below may do this much work, beyond a few passes over the level.
    Play(const Walkable& like, std::int64_t budget);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    ~Play();

    /// `floor` views the level's floor. Neither may change until the next call.
    void look_at(const Level& level, Walkable& floor);

    /// Whether anything but walls can stop a player.
    [[nodiscard]] bool has_obstacles() const { return game_.has_rules() || game_.has_blockers(); }
    /// Whether some rule of the level needs items of this kind.
    [[nodiscard]] bool is_key(int kind) const;
    /// The cells that some play reaches; null if the budget ran out. Valid until the next question.
    const Grid* reached();
    /// The cells of the items that no play reaches; null if the budget ran out.
    const std::vector<Point>* unreachable_items();

    /// The worst over the entrances. The questions below may be asked after this.
    Result judge(bool allow_soft_locks);

    /// Whether every entrance is known to lead to a win.
    [[nodiscard]] bool is_winnable() const { return is_winnable_; }
    /// The fewest steps of a win, from the entrance that needs most; nothing if the budget ran out. It must be
    /// winnable.
    std::optional<std::int64_t> solution_length();
    /// That play or, if the budget ran out, a longer one. It must be winnable.
    std::optional<Walkthrough> solution();
    /// After Result::soft_lock.
    Walkthrough fatal_play();
    /// After Result::cannot_win: the entrance, the exits, and the locks, ways and blocking items that stop the player.
    std::vector<Point> obstacles();

private:
    Walkable& passable() { return game_.has_blockers() ? unblocked_ : *floor_; }
    const Grid& plainly_reached(std::span<const Point> from);
    Result judge_plain();
    std::pair<std::size_t, int> farthest_entrance();

    std::int64_t budget_;
    play::Game game_;
    const Level* level_ = nullptr;
    Walkable* floor_ = nullptr;
    Walkable unblocked_;
    std::unique_ptr<play::KeySearch> keys_; ///< made for the first level with locks or ways
    bool is_winnable_ = false;
    std::size_t at_fault_ = 0; ///< an entrance
    Grid reached_;
    std::optional<Point> reached_from_; ///< if reached_ is what this one cell reaches
    Grid wanted_;
    std::vector<Point> unreachable_;
    bool knows_unreachable_ = false;
};

} // namespace karst
