#include "engine/play/walkthrough.hpp"

#include "engine/core/text.hpp"

namespace karst {

std::vector<std::vector<Point>> Walkthrough::lines_on(int floor) const {
    const auto are_near = [](Point a, Point b) { return Rect{a.x, a.y, 1, 1}.grown(1).contains(b); };
    std::vector<std::vector<Point>> lines;
    bool is_broken = true;
    auto event = events.begin();
    for (std::size_t step = 0; step < cells.size(); ++step) {
        const bool is_here = floors.empty() || floors[step] == floor;
        for (; event != events.end() && event->step == step; ++event) {
            if (is_broken || event->to != cells[step] || event->at == cells[step]) continue;
            lines.back().push_back(event->at);
            is_broken = true;
        }
        if (is_here && (is_broken || !are_near(lines.back().back(), cells[step]))) lines.emplace_back();
        if (is_here) lines.back().push_back(cells[step]);
        is_broken = !is_here;
    }
    return lines;
}

std::string Walkthrough::in_words() const {
    std::string words;
    int told_floor = 0;
    const auto tell_floor = [&](std::size_t step) {
        if (!floors.empty() && floors[step] != told_floor) words += concat("floor ", told_floor = floors[step], ": ");
    };
    for (const Event& event : events) {
        tell_floor(event.step);
        words += concat(event.verb, ' ', event.name, " at ", event.at.x, ',', event.at.y);
        words += event.to ? concat(" to ", event.to->x, ',', event.to->y, "; ") : "; ";
    }
    tell_floor(cells.size() - 1);
    if (!wins) return words + "stuck";
    return words + (ends_at_exit ? concat("leave at ", cells.back().x, ',', cells.back().y) : "won");
}

} // namespace karst
