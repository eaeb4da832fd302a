#pragma once

#include "engine/analysis/surveyor.hpp"
#include "engine/analysis/verdict.hpp"

namespace karst {

/// Measures finished levels and holds them against bounds. Like its surveyor, it belongs to one thread.
class Judge {
public:
    /// `wanted` must cover the bounds. open, regions and, given stairs, the exit's two metrics are always measured.
    /// `fault` is what a step reported, if any.
    Verdict judge(Level& level, const Bounds& bounds, MetricSet wanted, Surveyor& surveyor, Fault fault = Fault::none);

private:
    std::int64_t entrance_exits(const Level& level, Point entrance, Surveyor& surveyor);
    std::int64_t unreachable_items(const Level& level, Point entrance, Surveyor& surveyor);

    Grid passable_;
    Grid reached_;
    std::vector<bool> is_way_;
};

} // namespace karst
