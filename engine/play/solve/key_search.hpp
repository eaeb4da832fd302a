#pragma once

#include "engine/play/play.hpp"
#include "engine/play/solve/shortest_play.hpp"
#include "engine/play/solve/soft_lock_search.hpp"

namespace karst::play {

/// Play's answers for a game in which things are only taken and opened. See there for the meanings, and
/// docs/reference/solver.md for why each shortcut is sound.
class KeySearch {
public:
    struct Judgement {
        Play::Result result = Play::Result::safe;
        std::size_t entrance = 0; ///< at fault
        bool is_winnable = true;
    };

    /// The game must outlive the use of this.
    void look_at(const Game& game, const Backend& backend, std::int64_t budget);

    Judgement judge(bool allow_soft_locks);
    /// The entrance that needs most steps, and those; nothing if the budget ran out.
    std::optional<std::pair<std::size_t, std::int64_t>> longest_solution();
    std::optional<Walkthrough> solution();
    Walkthrough fatal_play(std::size_t entrance);
    /// Sets `reached` to cells that plays from the entrances `first` to `end` reach. It is exact for those of `wanted`,
    /// unless the budget ran out, which returns false.
    bool find_reached(std::size_t first, std::size_t end, const Grid& wanted, Grid& reached);

private:
    void refill_budget(std::size_t passes_over_cells = 0);
    void start_at(std::size_t entrance);
    Play::Result judge_from(std::size_t entrance, bool looks_for_soft_locks, std::size_t& winnable);
    void visit_greedily(std::vector<bool>& visited);
    [[nodiscard]] Walkthrough told(std::vector<Point> cells, bool wins) const;

    const Game* game_ = nullptr;
    std::int64_t allowance_ = 0;
    Budget budget_;
    Zones zones_;
    std::vector<bool> exits_; ///< by zone
    Chokepoints chokepoints_;
    State start_;
    Safety safety_;
    WinSearch wins_;
    SoftLockSearch soft_locks_;
    ShortestPlay shortest_;
    Reach greedy_;
    State greedy_state_;
    NodeSet judged_;
    std::vector<Node> fatal_stops_;
};

} // namespace karst::play
