#include "engine/level/dug_records.hpp"
#include "engine/core/disjoint_sets.hpp"
#include "engine/core/shifts.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace karst {
namespace {

/// `goes` gets a link's number and way. Returns whether any went.
template <class Test> bool drop_links(Level& level, Test goes) {
    std::size_t links = 0;
    std::uint32_t ways = 0;
    for (std::size_t number = 0, way_begin = 0; number < level.links.size(); ++number) {
        Link link = level.links[number];
        const std::span<const Rect> way(level.ways.data() + way_begin, link.way_end - way_begin);
        way_begin = link.way_end;
        if (goes(number, way)) continue;
        for (const Rect part : way) level.ways[ways++] = part;
        link.way_end = ways;
        level.links[links++] = link;
    }
    const bool any_went = links < level.links.size();
    level.links.resize(links);
    level.ways.resize(ways);
    return any_went;
}

} // namespace

void drop_first(Level& level, std::size_t rooms, std::size_t links) {
    level.rooms.erase(level.rooms.begin(), level.rooms.begin() + static_cast<std::ptrdiff_t>(rooms));
    if (links > 0) drop_links(level, [links](std::size_t number, std::span<const Rect>) { return number < links; });
}

void drop_filled_in(Level& level) {
    const Grid& floor = level.floor();
    std::erase_if(level.rooms, [&](Rect room) { return !floor.has(room.centre()) && !has_any(floor, room); });
    const auto is_cut = [&](std::size_t number, std::span<const Rect> way) {
        const Link& link = level.links[number];
        return !floor.at(link.from) || !floor.at(link.to) ||
               (!link.blocked && !std::all_of(way.begin(), way.end(), [&](Rect part) { return has_all(floor, part); }));
    };
    if (!drop_links(level, is_cut)) return;
    std::vector<std::uint32_t> joined(level.next_part());
    std::iota(joined.begin(), joined.end(), 0U);
    for (Link& link : level.links)
        if (!link.blocked) link.loop = !unite(joined.data(), link.parts[0], link.parts[1]);
}

} // namespace karst
