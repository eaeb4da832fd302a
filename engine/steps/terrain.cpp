#include "engine/steps/terrain.hpp"

namespace karst {

Fault apply(const MapStep& step, StepContext& context) {
    Level& level = context.level;
    level.reset(level.width(), level.height());
    level.edit_floor() = step.map.floor();
    level.rubble = step.map.rubble;
    level.set_stairs(step.map.entrance(), step.map.exit());
    return Fault::none;
}

void wall_off_edge(Grid& floor, Rect area, int width) {
    floor.fill({area.x, area.y, area.width, width}, false);
    floor.fill({area.x, area.bottom() - width, area.width, width}, false);
    floor.fill({area.x, area.y, width, area.height}, false);
    floor.fill({area.right() - width, area.y, width, area.height}, false);
}

Fault apply(const BorderStep& step, StepContext& context) {
    Grid& floor = context.level.edit_floor();
    wall_off_edge(floor, floor.bounds(), step.width);
    std::erase_if(context.level.rubble,
                  [inner = floor.bounds().grown(-step.width)](Point cell) { return !inner.contains(cell); });
    return Fault::none;
}

Fault apply(const InvertStep& /*step*/, StepContext& context) {
    context.level.edit_floor().invert();
    context.level.rubble.clear();
    return Fault::none;
}

} // namespace karst
