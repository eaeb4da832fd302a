#include "engine/steps/prune.hpp"

namespace karst {

Fault apply(const KeepLargestStep& /*step*/, StepContext& context) {
    Level& level = context.level;
    if (context.surveyor.open_cells(level) == 0) return Fault::no_floor;
    Surveyor::Largest& largest = context.surveyor.largest_region(level);
    const std::optional<Farthest> from_probe = level.found.from_probe;
    level.keep_regions(largest.cells);
    level.found.open_cells = largest.area;
    level.found.regions = 1;
    level.found.from_probe = from_probe;
    return Fault::none;
}

Fault apply(const FillSmallStep& step, StepContext& context) {
    Grid& floor = context.level.edit_floor();
    const Regions& regions = context.surveyor.label(floor);
    const auto stays = [&](std::uint32_t region) { return regions.area(region) >= step.below; };
    std::int64_t staying = 0;
    for (std::uint32_t region = 0; region < regions.count(); ++region) staying += stays(region) ? 1 : 0;
    if (staying < regions.count()) regions.keep_only(floor, stays);
    context.level.found.regions = staying;
    return Fault::none;
}

} // namespace karst
