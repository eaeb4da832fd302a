#include "engine/play/walkthrough.hpp"
#include "engine/core/text.hpp"
#include "engine/play/movement/cell_search.hpp"
#include "engine/play/solve/state.hpp"

#include <cassert>

namespace karst {

std::string Walkthrough::in_words() const {
    std::string words;
    for (const Event& event : events)
        words += concat(event.verb, ' ', event.name, " at ", event.at.x, ',', event.at.y, "; ");
    return words + (wins ? concat("leave at ", cells.back().x, ',', cells.back().y) : "stuck");
}

namespace play {

std::vector<Point> walk_by(const Game& game, const Zones& zones, std::size_t entrance, const std::vector<Node>& stops,
                           bool wins) {
    using enum CellSearch::Answer;
    std::vector<Point> cells{game.starts()[entrance]};
    State state;
    state.begin(zones, zones.start(entrance));
    CellSearch search;
    const auto walk_to = [&](auto is_goal) {
        for (const bool takes_keys : {false, true}) {
            const auto meet = [&](Point cell, int /*steps*/) {
                const Zone& zone = zones[zones.at(cell)];
                if (!state.may_enter(zone)) return stop_here;
                if (is_goal(cell)) return found;
                return state.is_closed_gate(zone) || (state.has_keys_left(zone) && !takes_keys) ? stop_here : go_on;
            };
            if (!search.run(game.moves(), cells.back(), meet)) continue;
            const std::size_t before = cells.size();
            search.append_way(cells);
            for (const Point cell : std::span(cells).subspan(before)) state.visit(zones, zones.at(cell));
            return;
        }
        assert(false);
    };
    for (const Node stop : stops) {
        const bool is_there = cells.size() == 1 ? zones.start(entrance) == stop : zones.at(cells.back()) == stop;
        if (!is_there) walk_to([&](Point cell) { return zones.at(cell) == stop; });
    }
    const auto is_exit = [&](Point cell) {
        return std::binary_search(game.goals().begin(), game.goals().end(), cell, reads_before);
    };
    if (wins && !is_exit(cells.back())) walk_to(is_exit);
    return cells;
}

std::vector<Walkthrough::Event> events_along(const Game& game, const Zones& zones, const std::vector<Point>& cells) {
    std::vector<bool> is_open(zones.size() + zones.flag_count()); // doors by zone, then gates by flag
    std::vector<bool> is_emptied(zones.size());
    std::vector<Walkthrough::Event> events;
    for (std::size_t step = 0; step < cells.size(); ++step) {
        const auto tell = [&](std::string_view verb, std::string_view name) {
            if (!verb.empty()) events.push_back({verb, std::string(name), cells[step], step});
        };
        const Node node = zones.at(cells[step]);
        const std::size_t lock = zones[node].is_gate() ? zones.size() + zones[node].opened : node;
        if (const Rule* rule = game.rule_at(cells[step]); rule != nullptr && step > 0) {
            if (zones[node].is_lock() && !is_open[lock])
                tell(rule->on_opening, rule->name);
            else if (rule != game.rule_at(cells[step - 1]) || step + 1 == cells.size())
                tell(rule->on_entering, rule->name);
            is_open[lock] = true;
        }
        if (is_emptied[node]) continue;
        is_emptied[node] = true;
        for (const int key : zones.keys_in(node)) tell(game.keys()[key].on_taking, game.keys()[key].name);
    }
    return events;
}

} // namespace play

} // namespace karst
