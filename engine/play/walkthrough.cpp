#include "engine/play/walkthrough.hpp"

#include "engine/core/text.hpp"

#include <set>

namespace karst {
namespace {

/// A point of a curve. Only one in the air may move.
struct Knot {
    Point at;
    bool is_loose;
};

Point between(Point a, Point b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2}; }

/// Each loose knot moves halfway to the middle of its neighbours.
std::vector<Knot> relaxed(const std::vector<Knot>& knots) {
    std::vector<Knot> result = knots;
    for (std::size_t i = 1; i + 1 < knots.size(); ++i)
        if (knots[i].is_loose) result[i].at = between(knots[i].at, between(knots[i - 1].at, knots[i + 1].at));
    return result;
}

std::vector<Knot> halved(const std::vector<Knot>& knots) {
    std::vector<Knot> result;
    for (std::size_t i = 0; i < knots.size(); ++i) {
        if (i > 0 && (knots[i - 1].is_loose || knots[i].is_loose))
            result.push_back({between(knots[i - 1].at, knots[i].at), true});
        result.push_back(knots[i]);
    }
    return result;
}

} // namespace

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

std::vector<std::vector<Point>> Walkthrough::curves_on(int floor) const {
    constexpr int halvings = 2;
    std::set<Point, decltype(&reads_before)> air(reads_before);
    for (std::size_t step = 0; step < in_air.size(); ++step)
        if (in_air[step] && (floors.empty() || floors[step] == floor)) air.insert(cells[step]);
    std::vector<std::vector<Point>> curves = lines_on(floor);
    for (std::vector<Point>& line : curves) {
        std::vector<Knot> knots;
        knots.reserve(line.size());
        for (const Point cell : line)
            knots.push_back({{cell.x * parts_of_cell, cell.y * parts_of_cell}, air.contains(cell)});
        for (int round = 0; round <= halvings; ++round) knots = relaxed(round > 0 ? halved(knots) : knots);
        line.clear();
        for (const Knot& knot : knots) line.push_back(knot.at);
    }
    return curves;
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
