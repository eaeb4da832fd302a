#include "engine/steps/walk.hpp"

#include <algorithm>

namespace karst {
namespace {

struct Walker {
    Point at;
    int heading = 0;
};

/// Moves without finding new floor after which a walk gives up. A fair walk finds even the last cell of a square in
/// about ten moves a cell, and crosses a corridor in the square of its length.
std::int64_t patience(const Grid& floor) {
    const std::int64_t side = std::max(floor.width(), floor.height());
    return std::min(64 * floor.bounds().area() + 8 * side * side, std::int64_t{1} << 32);
}

template <class Stream> class Walk {
public:
    Walk(const WalkStep& step, Grid& floor, Stream& stream) : step_(step), floor_(floor), stream_(stream) {}

    void by_steps(std::vector<Walker>& walkers) {
        if (walkers.size() == 1) {
            Walker alone = walkers[0]; // stays in registers
            for (std::int64_t i = 0; i < step_.steps; ++i) move(alone);
            walkers[0] = alone;
            return;
        }
        for (std::int64_t i = 0; i < step_.steps; ++i)
            for (Walker& walker : walkers) move(walker);
    }

    bool to_coverage(std::vector<Walker>& walkers, std::int64_t open) {
        const std::int64_t most_idle = patience(floor_);
        std::int64_t idle = 0;
        for (std::size_t turn = 0; open < step_.open_cells && idle < most_idle;
             turn = turn + 1 < walkers.size() ? turn + 1 : 0) {
            const std::int64_t dug = move(walkers[turn]);
            open += dug;
            idle = (idle + 1) & (dug - 1);
        }
        return open >= step_.open_cells;
    }

private:
    int next_heading(int heading) {
        if (!step_.turns) return stream_.direction();
        const std::uint64_t draw = stream_.bits();
        const auto& sums = (*step_.turns)[heading];
        return int{draw >= sums[0]} + int{draw >= sums[1]} + int{draw >= sums[2]};
    }

    /// 1 if the cell was wall.
    std::int64_t move(Walker& walker) {
        walker.heading = next_heading(walker.heading);
        const Point next = walker.at + directions[walker.heading];
        walker.at = {std::min(std::max(next.x, 1), right_), std::min(std::max(next.y, 1), bottom_)};
        const bool was_wall = !floor_.at(walker.at);
        floor_.set(walker.at);
        return static_cast<std::int64_t>(was_wall);
    }

    const WalkStep& step_;
    Grid& floor_;
    Stream& stream_;
    int right_ = floor_.width() - 2;
    int bottom_ = floor_.height() - 2;
};

} // namespace

Fault apply(const WalkStep& step, StepContext& context) {
    Level& level = context.level;
    Random& random = context.random;
    Grid& floor = level.edit_floor();
    auto& walkers = context.scratch.get<std::vector<Walker>>();
    walkers.resize(step.walkers);
    for (std::size_t i = 0; i < walkers.size(); ++i) {
        walkers[i].at = step.starts.empty()
                            ? Point{random.between(1, floor.width() - 2), random.between(1, floor.height() - 2)}
                            : step.starts[i % step.starts.size()];
        walkers[i].heading = step.turns ? random.between(0, 3) : 0;
        floor.set(walkers[i].at);
    }
    level.walk_start = walkers[0].at;
    const bool arrived = random.visit([&](auto& stream) {
        Walk walk(step, floor, stream);
        if (step.open_cells > 0) return walk.to_coverage(walkers, context.surveyor.backend().count(floor));
        walk.by_steps(walkers);
        return true;
    });
    level.walk_end = walkers[0].at;
    return arrived ? Fault::none : Fault::coverage_not_reached;
}

} // namespace karst
