#pragma once

#include "engine/play/play.hpp"
#include "engine/play/solve/keys/key_search.hpp"
#include "engine/play/solve/states/state_search.hpp"

namespace karst::play {

/// Play's answers for a game that takes more than a flood. See there for the meanings. It holds the budget, goes
/// through the starts, and leaves the rest to the solver that suits the game.
class ZonePlay {
public:
    struct Judgement {
        Play::Result result = Play::Result::safe;
        std::size_t start = 0; ///< at fault
        bool is_winnable = true;
    };
    /// A cell of which it is asked whether some play gets there, or to another of its group. Groups rise from 0.
    struct WishedCell {
        Point cell;
        std::uint32_t group;
    };

    /// The game must outlive the use of this.
    void look_at(const Game& game, const Backend& backend, std::int64_t budget);

    Judgement judge(bool allow_soft_locks);
    std::optional<std::int64_t> solution_length();
    std::optional<std::int64_t> jumps_of_solution();
    std::optional<Walkthrough> solution();
    /// A shortest play to one of these cells, which there must be.
    Walkthrough play_into(const Grid& traps);
    Walkthrough fatal_play(std::size_t start);
    [[nodiscard]] Point cell_of(std::size_t start) const { return zones_.starts()[start].cell; }

    /// Looks for plays to passable cells, from all starts. Returns false if the budget ran out.
    bool visit(std::span<const WishedCell> wishes);
    /// The same for all passable cells, from one start or else from all.
    bool visit_all(std::optional<std::size_t> start);
    /// After either.
    [[nodiscard]] bool has_visited(Point cell) const;
    /// Whether the plays that the solver makes unasked get to every zone, as they do in most levels.
    bool plainly_visits_all();
    /// After visit_all(): replaces `cells` by all that are visited, or by those of them from which not even open locks
    /// would lead to an exit.
    void find_visited(Grid& cells);
    void find_cut_off(Grid& cells);

private:
    void refill_budget(std::size_t passes_over_cells = 0);
    using Solution = std::optional<std::pair<Zones::Start, Path>>;
    const Solution& longest_solution();
    Solution find_longest_solution();
    bool visit_wished(std::optional<std::size_t> start);

    std::int64_t allowance_ = 0;
    Budget budget_;
    Zones zones_;
    bool has_zones_ = false; ///< or else they were too many to list
    KeySearch keys_;
    StateSearch states_;
    Solver* solver_ = nullptr;
    std::optional<Solution> longest_;
    NodeSet asked_;
    std::vector<Wish> wishes_;
    std::vector<bool> visited_;
};

} // namespace karst::play
