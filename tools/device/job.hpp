#pragma once

#include "engine/sweep/seeded_source.hpp"
#include "tools/device/clock.hpp"

namespace karst::device {

/// What is measured: the calls that a game would make. A call gives one floor of one seed, on one thread and with all
/// its retries. Chunks and programs are sources like any other.
struct Job {
    const Recipe& recipe;
    SeedSet seeds; ///< one at least, and the recipe's rng has them all
    SourcePointer source = step_source();
    Backend backend{};
    /// Called now and then between timings, by one thread at a time. It may throw, to end the run.
    std::function<void()> pause = [] {};

    [[nodiscard]] int floors() const { return source->id().floors_of(recipe); }
    [[nodiscard]] bool runs_program() const { return source->id().kind == "command"; }
    [[nodiscard]] std::uint64_t first_seed() const { return seeds.ranges().front().first; }
    [[nodiscard]] std::unique_ptr<Maker> new_maker() const { return source->new_maker(recipe, backend, {}); }
    /// For about so many seconds of calls.
    [[nodiscard]] OwnClock new_clock(double seconds) const {
        return runs_program() ? OwnClock::for_programs(seconds / 4) : OwnClock();
    }

    /// Calls visit(level) for each call of a seed. They must come in this order, since a floor may need those above it.
    template <class Visit> void for_floors(std::uint64_t seed, Visit visit) const {
        for (int floor = 1, count = floors(); floor <= count; ++floor) visit(LevelId{seed, 0, count > 1 ? floor : 0});
    }

    /// Why a program gave no level; empty if there is one.
    [[nodiscard]] std::string incident_of(const Outcome& outcome) const {
        return outcome.has_level() ? "" : outcome.why_no_level(recipe);
    }
};

/// Calls visit(seed) for each seed in order, until that returns false.
template <class Visit> void for_seeds(const SeedSet& seeds, Visit visit) {
    for (const SeedRange range : seeds.ranges())
        for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset)
            if (!visit(range.first + offset)) return;
}

/// Each figure is taken this many times, at different moments, so that no passing disturbance decides it.
inline constexpr int rounds = 5;

/// A time, in seconds.
struct Figure {
    double seconds = 0; ///< the recipe's own
    double wall = 0;    ///< as it happened, with whatever else the device did
    /// Where `seconds` might lie in another run. Both are 0 in a file of karst 0.2.
    double low = 0;
    double high = 0;
};

} // namespace karst::device
