#include "engine/search/cuts.hpp"

#include "engine/core/shifts.hpp"

#include <algorithm>

namespace karst {

void Cuts::begin(const Grid& passable, const Grid& open) {
    open_ = &open;
    zoned_ = passable;
    lined_.reset(passable.width(), passable.height());
    lines_.clear();
}

void Cuts::offer(Rect line) {
    if (has_any(lined_, line.grown(1))) return;
    lined_.fill(line, true);
    lines_.push_back({line, {}});
}

void Cuts::offer(LikeGateways& gateways) {
    Grid& firsts = gateways.firsts;
    if (!has_any(firsts)) return;
    const Point through = gateways.through;
    const auto along = [through](int steps) { return Point{through.y * steps, through.x * steps}; };
    if (!lines_.empty()) {
        combine_beside(Combine::add, spare_, lined_, lined_, through);
        combine_beside(Combine::add, near_lines_, spare_, spare_, along(1));
        firsts -= near_lines_;
        for (int steps = 1; steps < gateways.width; ++steps) drop_where(firsts, near_lines_, along(steps));
    }
    combine(Combine::drop, spare_, firsts, firsts, Point{} - through);
    firsts.swap(spare_);
    lined_ |= firsts;
    for (int steps = 1; steps < gateways.width; ++steps) add_where(lined_, firsts, along(-steps));

    const std::span<const Point> cells = list_.of(firsts);
    const Rect shape = gateways.at({}).cells;
    lines_.resize(lines_.size() + cells.size());
    std::transform(cells.begin(), cells.end(), lines_.end() - std::ssize(cells), [=](Point first) {
        return Line{{first.x, first.y, shape.width, shape.height}, {first - through, first + through}, true};
    });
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
    if (can_cut) lines_[line].sides = {*touched[0].second, *touched[1].second};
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
        cuts_.push_back({line.cells, line.sides[back & 1], std::exchange(node.cut, number), number + 1, node.area});
    }
    for (auto cut = cuts_.rbegin(); cut != cuts_.rend(); ++cut)
        if (cut->above != Cut::none) cuts_[cut->above].end = std::max(cuts_[cut->above].end, cut->end);
}

void Cuts::find(std::span<const Point> entrances, const Walkable& like) {
    zoned_ -= lined_;
    zones_.label(zoned_, joins_corners(like.movement()), like.backend());
    nodes_.assign(zones_.count() + 1, {});
    ends_.clear();
    for (int line = 0; line < std::ssize(lines_); ++line) {
        if (const auto& sides = lines_[line].sides; lines_[line].is_gateway)
            join(zones_.at(zoned_, sides[0]), zones_.at(zoned_, sides[1]), line);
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
