#pragma once

#include "engine/play/solve/keys/shortest_play.hpp"
#include "engine/play/solve/keys/soft_lock_search.hpp"
#include "engine/play/solve/solver.hpp"

namespace karst::play {

/// For a game in which things are only taken and opened, and any exit wins.
class KeySearch final : public Solver {
public:
    void look_at(const Zones& zones, Budget& budget) override;
    bool can_win(std::size_t start) override;
    bool can_get_stuck(std::size_t start) override;
    Path fatal_play(std::size_t start) override;
    Path shortest_win(std::size_t start) override;
    Path some_win(std::size_t start) override;
    void visit(std::size_t start, std::span<const Wish> wishes, std::vector<bool>& visited) override;

private:
    void start_at(std::size_t start);
    void visit_greedily(std::vector<bool>& visited);
    [[nodiscard]] Path walk_by(std::size_t start, const std::vector<Node>& stops, bool wins) const;
    void cut_after_fatal_step(Path& path);

    const Zones* zones_ = nullptr;
    Budget* budget_ = nullptr;
    std::vector<bool> exits_; ///< by zone
    std::vector<bool> goals_; ///< likewise
    Chokepoints chokepoints_;
    State start_;
    std::optional<std::size_t> drawn_from_; ///< the start of those two
    std::size_t work_of_drawing_ = 0;
    bool is_proved_ = false; ///< that nobody gets stuck from there
    bool has_prepared_shortest_ = false;
    Safety safety_;
    WinSearch wins_;
    SoftLockSearch soft_locks_;
    ShortestPlay shortest_;
    Reach greedy_;
    State greedy_state_;
    std::vector<Node> fatal_stops_;
};

} // namespace karst::play
