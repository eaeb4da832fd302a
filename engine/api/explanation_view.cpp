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
                                                  ? floors_.emplace_back(play->cells.size(), floor)
                                                  : floors_.emplace_back(play->floors.begin(), play->floors.end());
    plays_.push_back({keep(play->in_words()), count_of(play->cells), count_of(events), keep(play->cells), events.data(),
                      floors.data(), keep(to)});
    return &plays_.back();
}

const karst_explanation* ExplanationView::show(const Explanation& explanation, const Rules& rules, int floor) {
    *this = {};
    for (const auto& [reason, cells, play, why] : explanation.evidence) {
        evidence_.push_back({keep(rules.name_of(reason)), count_of(cells), keep(cells), keep(play, floor)});
        why_.push_back(keep(why));
    }
    view_ = {count_of(evidence_), evidence_.data(), keep(explanation.solution, floor), why_.data()};
    return &view_;
}

} // namespace karst::api
