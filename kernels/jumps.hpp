#pragma once
// The job of Table::jump: where a player gets under gravity. docs/side-view.md has the rules.

#include "kernels/kernels.hpp"

namespace karst::kernels {

/// Some cells of one word of a plane. A player in the air there has these steps up and sideways left.
struct JumpCells {
    std::uint32_t word;
    Word cells;
    int ups = 0;
    int sides = 0;
};

/// All its planes have one size.
struct JumpJob {
    enum class Aim : std::uint8_t {
        forwards,  ///< `reached` gains all cells that a player passes who starts on a seed with no steps left
        backwards, ///< `reached` gains those on which such a player could start and get to a seed
        once       ///< `meet` gets all that one step, jump or fall from a seed enters, up to the first of the `stops`
    };

    Aim aim;
    int stride;
    int height;
    int jump;
    int drift;
    const Word* open;      ///< going backwards, the cells to keep to
    const Word* held;      ///< among the open ones
    const Word* takes_off; ///< the held cells from which a step may go up
    const Word* enters[4]; ///< the cells that a step up, down, left or right may enter

    const JumpCells* seeds;
    std::size_t seed_count;

    /// Both are clear at first. Another call may then add seeds, and costs only as much as it finds. `once` leaves
    /// them clear.
    Word* reached;
    Word* scratch;        ///< jump + 1 planes
    std::uint32_t* queue; ///< two entries for each word of a plane, and two more

    const Word* stops = nullptr; ///< they include the held cells
    void (*meet)(void* listener, JumpCells) = nullptr;
    void* listener = nullptr;
};

} // namespace karst::kernels
