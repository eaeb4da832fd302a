#include "engine/metrics/metric_kind.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {
namespace {

/// The first cell of each region but the largest.
void point_at_cut_off_regions(Subject& subject) {
    const Regions& regions = subject.floor.regions();
    if (regions.count() == 0) return;
    const std::uint32_t largest = regions.largest();
    std::uint32_t next = 0;
    for (int y = 0; y < subject.level.height(); ++y)
        regions.for_each_run(subject.level.floor(), y, [&](int begin, int /*end*/, std::uint32_t region) {
            if (region != next) return;
            ++next;
            if (region != largest) subject.point_at({begin, y});
        });
}

/// The cells with a fence on each side. Empty if the level has none.
std::vector<Grid> fences_of(const Level& level) {
    std::vector<Grid> sides;
    Grid cells;
    for (const Tile tile : level.further_tiles()) {
        const TileKind& kind = level.legend()[tile];
        const play::StepSet fences = kind.has_rule() ? rule_of(kind).fences : play::StepSet();
        if (fences.none()) continue;
        level.cells_of(Mark::of(tile), cells);
        sides.resize(fences.size(), Grid(level.width(), level.height()));
        for (std::size_t side = 0; side < fences.size(); ++side)
            if (fences[side]) sides[side] |= cells;
    }
    return sides;
}

/// A flood a cell at a time. As in play, no diagonal step starts or ends on a cell with a fence.
std::int64_t count_fenced_regions(Subject& subject, const std::vector<Grid>& fences) {
    const auto is_open = [&](Point cell, Point step) {
        if (step.x == 0 || step.y == 0) return !fences[number_of_direction(step)].at(cell);
        return joins_corners(subject.floor.movement()) &&
               std::none_of(fences.begin(), fences.end(), [cell](const Grid& side) { return side.at(cell); });
    };
    Grid left = subject.level.floor();
    std::vector<std::pair<std::int64_t, Point>> regions; // size and first cell
    std::vector<Point> reached;
    subject.level.floor().for_each_cell([&](Point first) {
        if (!left.at(first)) return;
        left.set(first, false);
        std::int64_t size = 0;
        for (reached = {first}; !reached.empty(); ++size) {
            const Point cell = reached.back();
            reached.pop_back();
            for (int around = 0; around < 9; ++around) {
                const Point step{around % 3 - 1, around / 3 - 1};
                if (!left.has(cell + step) || !is_open(cell, step) || !is_open(cell + step, Point{} - step)) continue;
                left.set(cell + step, false);
                reached.push_back(cell + step);
            }
        }
        regions.emplace_back(size, first);
    });
    const auto largest = std::max_element(regions.begin(), regions.end(),
                                          [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto region = regions.begin(); region != regions.end(); ++region)
        if (region != largest) subject.point_at(region->second);
    return std::ssize(regions);
}

Measured measure_regions(Subject& subject) {
    if (!subject.level.further_tiles().empty())
        if (const std::vector<Grid> fences = fences_of(subject.level); !fences.empty())
            return count_fenced_regions(subject, fences);
    if (subject.cells != nullptr) point_at_cut_off_regions(subject);
    return subject.floor.region_count();
}

} // namespace

MetricKind regions_metric() {
    return {.name = "regions", .help = "connected regions of floor", .measure = measure_regions};
}

} // namespace karst
