// Every tile with floor but the first gets a way to an earlier one, however much solid rock lies between, and a tile's
// offers join all its nodes. So the graph is connected, and its spanning tree leaves one region.

#include "engine/world/builder/linking.hpp"

namespace karst {

Linking::Linking(const Tiling& tiling, bool join_corners, const OutlineSource& outlines)
    : tiling_(tiling), crossings_(tiling.rows()), shores_(tiling.columns()), new_shores_(tiling.columns()) {
    Stitcher stitcher(tiling, join_corners);
    for (int tile = 0; tile < tiling.count(); ++tile) {
        const Outline outline = outlines(tile);
        add_tile(tile, outline, stitcher.add(tile, outline));
        if (stitcher.band_is_full()) close_band(stitcher, tile + 1 == tiling.count());
    }
}

void Linking::add_tile(int tile, const Outline& outline, std::uint32_t first_node) {
    first_offer_.push_back(static_cast<std::int64_t>(chosen_.size()));
    if (outline.nodes.empty()) return;
    found_floor_ = true;
    const Rect area = tiling_.area(tile);
    for (const auto& [from, to] : outline.offers) {
        undecided_.push_back({first_node + from.node,
                              first_node + to.node,
                              {from.cell.in(area), to.cell.in(area)},
                              static_cast<std::int64_t>(chosen_.size())});
        chosen_.push_back(false);
    }
    const auto ports = [&](Side side) {
        std::vector<Port> list;
        list.reserve(outline.ports[side].size());
        for (const Outline::Port& port : outline.ports[side])
            list.push_back({port.cell.in(area), first_node + port.node});
        return list;
    };
    const int column = tile % tiling_.columns();
    const int band = tile / tiling_.columns();
    add_crossings(ports(left_side), left_ports_);
    if (const Shore* shore = nearest_shore(column, band)) add_crossings(ports(top_side), shore->ports);
    left_ports_ = ports(right_side);
    new_shores_[column] = {band, ports(bottom_side)};
}

const Linking::Shore* Linking::nearest_shore(int column, int band) const {
    const Shore* nearest = nullptr;
    int least = INT32_MAX;
    for (int aside = 0; aside < std::min(least, tiling_.columns()); ++aside) {
        for (const int other : {column - aside, column + aside}) {
            if (other < 0 || other >= tiling_.columns() || shores_[other].ports.empty()) continue;
            if (const int distance = aside + band - shores_[other].band; distance < least) {
                least = distance;
                nearest = &shores_[other];
            }
        }
    }
    return nearest;
}

void Linking::add_crossings(const std::vector<Port>& near, const std::vector<Port>& far) {
    if (far.empty()) return;
    for (const Port& from : near) {
        const Port& to = *std::min_element(far.begin(), far.end(), [&](const Port& a, const Port& b) {
            return Tunnel{from.cell, a.cell}.steps() < Tunnel{from.cell, b.cell}.steps();
        });
        undecided_.push_back({from.node, to.node, {from.cell, to.cell}, -1});
    }
}

void Linking::close_band(Stitcher& stitcher, bool is_last) {
    left_ports_.clear();
    std::vector<std::uint32_t> held;
    for (std::size_t column = 0; column < shores_.size(); ++column) {
        if (!new_shores_[column].ports.empty()) shores_[column] = std::exchange(new_shores_[column], {});
        if (is_last) shores_[column] = {};
        for (const Port& port : shores_[column].ports) held.push_back(port.node);
    }
    const Stitcher::Band& band = stitcher.close_band(held);
    for (Shore& shore : shores_)
        for (Port& port : shore.ports) port.node = band.part_of[port.node];
    for (Edge& edge : undecided_) edge = {band.part_of[edge.a], band.part_of[edge.b], edge.tunnel, edge.offer};
    std::erase_if(undecided_, [](const Edge& edge) { return edge.a == edge.b; });
    choose_sure_edges(undecided_, band.parts, band.open, [&](const Edge& edge) { choose(edge); });
}

void Linking::choose(const Edge& edge) {
    if (edge.offer >= 0) {
        chosen_[edge.offer] = true;
        return;
    }
    const auto [top, bottom] = std::minmax(edge.tunnel.from.y, edge.tunnel.to.y);
    for (int band = top / tiling_.side; band <= bottom / tiling_.side; ++band) crossings_[band].push_back(edge.tunnel);
}

void Linking::apply(int tile, const Outline& outline, Grid& cells, Brush brush) const {
    const Rect area = tiling_.area(tile);
    const auto dig_here = [&](Tunnel tunnel, Rect room) {
        dig(cells, {area.x, area.y}, tunnel, {brush.width, overlap(brush.within, room)});
    };
    for (std::size_t i = 0; i < outline.offers.size(); ++i)
        if (chosen_[first_offer_[tile] + i])
            dig_here({outline.offers[i].from.cell.in(area), outline.offers[i].to.cell.in(area)}, area);
    // A wide tunnel keeps to the bands of its centre line, which are the ones that know of it.
    for (const Tunnel& tunnel : crossings_[tile / tiling_.columns()]) {
        const auto [top, bottom] = std::minmax(tunnel.from.y, tunnel.to.y);
        const auto [left, right] = std::minmax(tunnel.from.x, tunnel.to.x);
        if (right < area.x - brush.width || left >= area.right() + brush.width) continue;
        const int first_row = top - top % tiling_.side;
        dig_here(tunnel, {0, first_row, tiling_.width, bottom - bottom % tiling_.side + tiling_.side - first_row});
    }
}

} // namespace karst
