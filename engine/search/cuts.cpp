#include "engine/search/cuts.hpp"

#include "engine/core/shifts.hpp"

#include <algorithm>

namespace karst {

void Cuts::begin(const Grid& passable, const Grid& open) {
    open_ = &open;
    zoned_ = passable;
    claimed_.reset(passable.width(), passable.height());
    lines_.clear();
}

bool Cuts::claim(Rect cells) {
    const Point last{cells.right() - 1, cells.bottom() - 1};
    if (claimed_.at(cells.corner()) || claimed_.at(last) || (cells.area() > 2 && has_any(claimed_, cells)))
        return false;
    claimed_.fill(cells.grown(1), true);
    if (cells.area() == 1)
        zoned_.set(last, false);
    else
        zoned_.fill(cells, false);
    return true;
}

void Cuts::offer(const Gateway& gateway) {
    if (claim(gateway.cells)) lines_.push_back({gateway.cells, {{gateway.before(), gateway.after()}}});
}

void Cuts::offer(Rect line) {
    if (claim(line)) lines_.push_back({line, std::nullopt});
}

void Cuts::join(std::uint32_t a, std::uint32_t b, int line) {
    for (const std::uint32_t node : {a, b})
        ends_.push_back({node, std::exchange(nodes_[node].first_end, static_cast<std::uint32_t>(ends_.size())), line});
}

// A line can be a cut if it touches just two zones, and a straight step leads onto it from each.
void Cuts::join_round(int line, Movement movement) {
    const Rect cells = lines_[line].cells;
    const Rect round = cells.grown(1);
    std::vector<std::pair<std::uint32_t, std::optional<Point>>> touched;
    for (int y = round.y; y < round.bottom(); ++y)
        for (int x = round.x; x < round.right(); ++x) {
            const bool is_corner = !cells.contains({x, cells.y}) && !cells.contains({cells.x, y});
            if (!zoned_.has({x, y}) || (is_corner && !joins_corners(movement))) continue;
            const std::uint32_t zone = zones_.at(zoned_, {x, y});
            auto known = std::find_if(touched.begin(), touched.end(), [&](auto& other) { return other.first == zone; });
            if (known == touched.end()) known = touched.insert(known, {zone, std::nullopt});
            if (!is_corner && open_->at({x, y})) known->second = Point{x, y};
        }
    const bool can_cut = touched.size() == 2 && touched[0].second && touched[1].second;
    if (can_cut) lines_[line].sides = {{*touched[0].second, *touched[1].second}};
    for (std::size_t i = 1; i < touched.size(); ++i) join(touched[0].first, touched[i].first, can_cut ? line : -1);
}

// Depth first, without a stack: a node knows its way back, and gives up its ends as they are tried.
void Cuts::search() {
    order_.assign(1, zones_.count());
    nodes_.back().rank = 0;
    for (Node* node = &nodes_.back();;) {
        if (const std::uint32_t end = node->first_end; end != no_end) {
            node->first_end = ends_[end].next;
            if (end == node->entered_by) continue;
            Node& next = nodes_[ends_[end ^ 1].node];
            if (next.rank >= 0) {
                node->lowest = std::min(node->lowest, next.rank);
                continue;
            }
            next.rank = next.lowest = static_cast<int>(order_.size());
            next.entered_by = end ^ 1;
            next.area = zones_.area(ends_[end ^ 1].node);
            order_.push_back(ends_[end ^ 1].node);
            node = &next;
        } else if (node->entered_by != no_end) {
            Node& parent = nodes_[ends_[node->entered_by ^ 1].node];
            parent.lowest = std::min(parent.lowest, node->lowest);
            parent.area += node->area;
            node = &parent;
        } else {
            return;
        }
    }
}

void Cuts::list_cuts() {
    cuts_.clear();
    nodes_.back().cut = Cut::none;
    for (const std::uint32_t zone : std::span(order_).subspan(1)) {
        Node& node = nodes_[zone];
        const std::uint32_t back = node.entered_by ^ 1;
        node.cut = nodes_[ends_[back].node].cut;
        if (ends_[back].line < 0 || node.lowest < node.rank) continue;
        const Line& line = lines_[ends_[back].line];
        const int number = static_cast<int>(cuts_.size());
        cuts_.push_back({line.cells, (*line.sides)[back & 1], std::exchange(node.cut, number), number + 1, node.area});
    }
    for (auto cut = cuts_.rbegin(); cut != cuts_.rend(); ++cut)
        if (cut->above != Cut::none) cuts_[cut->above].end = std::max(cuts_[cut->above].end, cut->end);
}

void Cuts::find(std::span<const Point> entrances, const Walkable& like) {
    zones_.label(zoned_, joins_corners(like.movement()), like.backend());
    nodes_.assign(zones_.count() + 1, {});
    ends_.clear();
    for (int line = 0; line < std::ssize(lines_); ++line) {
        if (const auto& sides = lines_[line].sides)
            join(zones_.at(zoned_, (*sides)[0]), zones_.at(zoned_, (*sides)[1]), line);
        else
            join_round(line, like.movement());
    }
    for (const Point entrance : entrances)
        if (zoned_.at(entrance)) join(zones_.count(), zones_.at(zoned_, entrance), -1);
    search();
    list_cuts();
}

int Cuts::common(int a, int b) const {
    if (a == out_of_reach || b == out_of_reach) return std::max(a, b);
    while (a != Cut::none && (b < a || b >= cuts_[a].end)) a = cuts_[a].above;
    return a;
}

} // namespace karst
