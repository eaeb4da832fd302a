#pragma once

#include "engine/core/backend.hpp"
#include "engine/play/movement/from_side.hpp"
#include "kernels/jumps.hpp"

namespace karst::play {

/// All that steps from the side lead to, or from, with every lock open and no pad at work. It is found by the kernel.
class Jumps {
public:
    using Aim = kernels::JumpJob::Aim;

    /// Finds nothing yet. Going backwards it keeps to `within`, if given. All must outlive the use of this.
    void begin(const FromSide& side, const Backend& backend, Aim aim, const Grid* within = nullptr);

    /// Cells that the next spread() starts from, or ends on. Those that are not passable are left out.
    void add_seed(Point cell);
    void add_seeds(std::span<const Point> cells);
    void add_seeds(const Grid& cells);
    /// Forwards, the cells that some play passes. Backwards, those where one that begins there gets to a seed.
    const Grid& spread();
    [[nodiscard]] const Grid& found() const { return found_; }

    /// With Aim::once. Calls meet(cells, as the kernel gives them) for all that one step, jump or fall enters from a
    /// run of cells, up to the first of the `stops`.
    template <class Meet> void jump_once(Spot first, int length, const Grid& stops, Meet meet) {
        job_.stops = stops.words();
        job_.listener = &meet;
        job_.meet = [](void* listener, kernels::JumpCells cells) { (*static_cast<Meet*>(listener))(cells); };
        add_run(first, length);
        spread();
    }

private:
    void find_ways_in();
    void add_run(Spot first, int length);

    const FromSide* side_ = nullptr;
    const Backend* backend_ = nullptr;
    const Grid* within_ = nullptr;
    kernels::JumpJob job_{};
    std::array<Grid, 4> enters_; ///< by direction, where those are fewer than the passable cells
    std::vector<kernels::JumpCells> seeds_;
    Grid found_;
    std::vector<Word> scratch_;
    Buffer<std::uint32_t> queue_;
};

} // namespace karst::play
