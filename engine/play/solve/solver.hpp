#pragma once

#include "engine/play/solve/player.hpp"

namespace karst::play {

/// One of several zones of which some play is to reach any.
struct Wish {
    Node zone;
    std::uint32_t group;
};

/// A method of searching zones. Starts are numbered as in Zones::starts(), and someone can stand on each that is asked
/// about. Every question may throw OutOfBudget. docs/internals/solver.md says why each shortcut is sound.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// Both must outlive the use of this.
    virtual void look_at(const Zones& zones, Budget& budget) = 0;

    virtual bool can_win(std::size_t start) = 0;
    /// Right after can_win() has held for the same start.
    virtual bool can_get_stuck(std::size_t start) = 0;
    /// For the start for which can_get_stuck() last held. It does not run out of budget, which only makes it longer.
    virtual Path fatal_play(std::size_t start) = 0;

    /// There must be a win.
    virtual Path shortest_win(std::size_t start) = 0;
    virtual Path some_win(std::size_t start) = 0;

    /// Marks zones that plays reach, until each group of wishes has one, or no play can get to any of its zones.
    virtual void visit(std::size_t start, std::span<const Wish> wishes, std::vector<bool>& visited) = 0;
};

} // namespace karst::play
