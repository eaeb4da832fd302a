#include "engine/recipe/inspector.hpp"
#include "engine/steps/missing_stairs.hpp"

namespace karst {

const Verdict& Inspector::judge(Level& level, int floor) {
    floor_.look_at(level.floor());
    const Terms& terms = judge_.play().terms_of(level);
    const bool has_one_stair = terms.needs_exit && level.entrances.empty() != level.exits.empty();
    const bool places_stairs = !level.has_stairs() && !rules_.require_stairs && !terms.has_tasks() &&
                               !terms.joins_floors() && (!has_one_stair || rules_.completes_stairs);
    judge_.judge(level, places_stairs ? add_missing_stairs(level, floor_, judge_.play()) : Fault::none, verdict_,
                 floor);
    if (has_one_stair && !places_stairs)
        verdict_.add(Reason(level.exits.empty() ? Fault::missing_exit : Fault::missing_entrance));
    verdict_.placed_stairs = places_stairs && level.has_stairs();
    return verdict_;
}

const Verdict& Inspector::require_below(const Level& level, const std::vector<Point>& exits_above) {
    const auto in_order = [](std::vector<Point> cells) {
        std::sort(cells.begin(), cells.end(), reads_before);
        return cells;
    };
    if (rules_.aligns_stairs && in_order(level.entrances) != in_order(exits_above))
        verdict_.add(Reason(Fault::stairs_misaligned));
    return verdict_;
}

} // namespace karst
