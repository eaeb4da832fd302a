#include "engine/play/walkthrough.hpp"
#include "engine/core/text.hpp"
#include "engine/play/cell_search.hpp"
#include "engine/play/state.hpp"

#include <cassert>
#include <map>

namespace karst {

std::string_view Walkthrough::Event::verb() const {
    constexpr std::array<std::string_view, 3> verbs{"take", "open", "cross"};
    return verbs[static_cast<std::size_t>(deed)];
}

std::string Walkthrough::in_words() const {
    std::string words;
    for (const Event& event : events)
        words += concat(event.verb(), ' ', event.name, " at ", event.at.x, ',', event.at.y, "; ");
    return words + (wins ? concat("leave at ", cells.back().x, ',', cells.back().y) : "stuck");
}

namespace play {

std::vector<Point> walk_by(const Ground& ground, const Zones& zones, std::size_t entrance,
                           const std::vector<Node>& stops, bool wins) {
    using enum CellSearch::Answer;
    const Level& level = ground.level();
    std::vector<Point> cells{level.entrances[entrance]};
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
            if (!search.run(ground, cells.back(), meet)) continue;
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
        return std::binary_search(level.exits.begin(), level.exits.end(), cell, reads_before);
    };
    if (wins && !is_exit(cells.back())) walk_to(is_exit);
    return cells;
}

std::vector<Walkthrough::Event> events_along(const Ground& ground, const Zones& zones,
                                             const std::vector<Point>& cells) {
    using enum Walkthrough::Event::Deed;
    const Level& level = ground.level();
    std::multimap<Node, std::string_view> keys_left;
    for (const Item& item : level.items)
        if (ground.key_of(item) != Ground::no_key && ground.passable().at(item.at))
            keys_left.emplace(zones.at(item.at), level.legend().items[item.kind].name);
    std::vector<bool> is_open(zones.size() + zones.flag_count()); // doors by zone, then gates by flag
    std::vector<Walkthrough::Event> events;
    for (std::size_t step = 0; step < cells.size(); ++step) {
        const Point cell = cells[step];
        const Node node = zones.at(cell);
        const TileKind& tile = ground.tile_at(cell);
        const std::size_t lock = zones[node].is_gate() ? zones.size() + zones[node].opened : node;
        if (step > 0 && zones[node].is_lock() && !is_open[lock]) {
            is_open[lock] = true;
            events.push_back({open, tile.name, cell, step});
        } else if (step > 0 && tile.way && (&tile != &ground.tile_at(cells[step - 1]) || step + 1 == cells.size())) {
            events.push_back({cross, tile.name, cell, step});
        }
        const auto [first, end] = keys_left.equal_range(node);
        for (auto key = first; key != end; ++key) events.push_back({take, std::string(key->second), cell, step});
        keys_left.erase(first, end);
    }
    return events;
}

} // namespace play

} // namespace karst
