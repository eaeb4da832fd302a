#include "engine/check/inspector.hpp"

#include "engine/steps/stairs.hpp"

namespace karst {

Fault Inspector::complete_stairs(Level& level) {
    const std::optional<Point> entrance = level.entrance();
    const std::optional<Point> exit = level.exit();
    if (entrance && exit) return Fault::none;
    if (!entrance && !exit) return place_farthest_stairs(level, surveyor_);
    const Point own = entrance ? *entrance : *exit;
    const Point other = level.floor().at(own) ? surveyor_.flood(level, own).cell : own;
    level.set_stairs(entrance.value_or(other), exit.value_or(other));
    return Fault::none;
}

Verdict Inspector::judge(Level& level) {
    if (level.floor().bounds() != size_) {
        size_ = level.floor().bounds();
        bounds_ = Bounds(recipe_.checks, size_.width, size_.height);
    }
    const Fault fault = complete_stairs(level);
    return judge_.judge(level, bounds_, wanted_, surveyor_, fault);
}

} // namespace karst
