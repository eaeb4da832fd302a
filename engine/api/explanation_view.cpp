#include "engine/api/explanation_view.hpp"
#include "engine/api/level_view.hpp"

namespace karst::api {

const karst_point* ExplanationView::keep(const std::vector<Point>& cells) {
    copy_points(cells, cells_.emplace_back());
    return cells_.back().data();
}

const karst_play* ExplanationView::keep(const std::optional<Walkthrough>& play, int floor) {
    if (!play) return nullptr;
    std::vector<karst_event>& events = events_.emplace_back();
    std::vector<Point> to;
    for (const Walkthrough::Event& event : play->events) {
        events.push_back(
            {c_text(event.verb), keep(event.name), {event.at.x, event.at.y}, static_cast<std::int32_t>(event.step)});
        to.push_back(event.to.value_or(Point{-1, -1}));
    }
    const std::vector<std::int32_t>& floors = play->floors.empty()
                                                  ? numbers_.emplace_back(play->cells.size(), floor)
                                                  : numbers_.emplace_back(play->floors.begin(), play->floors.end());
    std::vector<std::int32_t>& in_air = numbers_.emplace_back(play->in_air.begin(), play->in_air.end());
    in_air.resize(play->cells.size());
    plays_.push_back({keep(play->in_words()), count_of(play->cells), count_of(events), keep(play->cells), events.data(),
                      floors.data(), keep(to), in_air.data()});
    return &plays_.back();
}

const karst_explanation* ExplanationView::show(const Explanation& explanation, const Rules& rules, int floor) {
    *this = {};
    for (const auto& [reason, cells, play, why] : explanation.evidence) {
        evidence_.push_back({keep(rules.name_of(reason)), count_of(cells), keep(cells), keep(play, floor)});
        why_.push_back(keep(why));
    }
    view_ = {count_of(evidence_),
             evidence_.data(),
             keep(explanation.solution, floor),
             why_.data(),
             count_of(explanation.ledges.unreached),
             count_of(explanation.ledges.traps),
             keep(explanation.ledges.unreached),
             keep(explanation.ledges.traps)};
    return &view_;
}

} // namespace karst::api
