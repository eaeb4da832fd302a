// A minimum spanning tree needs only pairs of floor cells whose bounding box holds no other floor, for any cell in the
// box is nearer to both. One sweep down the tile finds all such pairs, knowing only the lowest floor of each column:
// the lower cell of a pair looks straight up, or is the end of a run and looks up from each wall cell beside it.

#include "engine/world/builder/tile_linker.hpp"

namespace karst {
namespace {

constexpr int region_bits = 20;
constexpr std::uint32_t region_mask = (1U << region_bits) - 1;
static_assert(link_tile_side * link_tile_side / 2 <= region_mask && link_tile_side < 1 << (32 - region_bits));

constexpr int hash_bits = 12;

} // namespace

// Two regions face each other in many places. Most repeats are caught here, and the rest only cost time.
void TileLinker::offer(Edge edge) {
    if (edge.a > edge.b) std::swap(edge.a, edge.b);
    std::uint32_t& place = latest_[(edge.a * 0x9e3779b1U + edge.b) * 0x85ebca6bU >> (32 - hash_bits)];
    if (place >= edges_.size() || edges_[place].a != edge.a || edges_[place].b != edge.b) {
        place = static_cast<std::uint32_t>(edges_.size());
        edges_.push_back(edge);
    } else if (edge.tunnel.steps() < edges_[place].tunnel.steps()) {
        edges_[place] = edge;
    }
}

void TileLinker::offer_upwards(Point cell, std::uint32_t region, int column, Mark mark) {
    if (mark != 0) offer({region, mark & region_mask, {cell, {column, static_cast<int>(mark >> region_bits) - 1}}});
}

/// Looks up from the wall beside a bank, moving by `step` until column `end`, for floor lower than all before it.
void TileLinker::look_across(const Bank& bank, int step, int end) {
    const Mark just_above = static_cast<Mark>(bank.cell.y) << region_bits;
    Mark lowest = bank.above | region_mask;
    for (int x = bank.cell.x + step; lowest < just_above && x != end; x += step) {
        const Mark mark = marks_[x];
        if (mark > lowest && (mark & region_mask) != bank.region) offer_upwards(bank.cell, bank.region, x, mark);
        lowest = std::max(lowest, mark | region_mask);
    }
}

void TileLinker::scan_row(const Grid& cells, const Regions& regions, int y) {
    Mark* marks = marks_.data();
    Bank previous{{-1, y}, 0, 0};
    regions.for_each_run(cells, y, [&](int begin, int end, std::uint32_t region) {
        look_across({{begin, y}, region, marks[begin]}, -1, previous.cell.x);
        if (previous.cell.x >= 0) {
            look_across(previous, 1, begin);
            if (previous.region != region) offer({previous.region, region, {previous.cell, {begin, y}}});
        }
        previous = {{end - 1, y}, region, marks[end - 1]};
        const Mark mine = static_cast<Mark>(y + 1) << region_bits | region;
        for (int x = begin; x < end; ++x) {
            const Mark mark = std::exchange(marks[x], mine);
            if ((mark & region_mask) != region) offer_upwards({x, y}, region, x, mark);
        }
    });
    if (previous.cell.x >= 0) look_across(previous, 1, cells.width());
}

void TileLinker::link(Grid& cells, const Outliner& outliner, Outline& outline, Brush brush) {
    assert(std::max(cells.width(), cells.height()) <= link_tile_side);
    const Regions& regions = outliner.regions();
    if (regions.count() < 2) return;
    marks_.assign(cells.width(), 0);
    latest_.assign(std::size_t{1} << hash_bits, UINT32_MAX);
    edges_.clear();
    for (int y = 0; y < cells.height(); ++y) scan_row(cells, regions, y);

    const auto nodes = static_cast<std::uint32_t>(outline.nodes.size());
    const auto nodes_first = [&](std::uint32_t region) { return std::min(outliner.node_of(region), nodes + region); };
    for (Edge& edge : edges_) edge = {nodes_first(edge.a), nodes_first(edge.b), edge.tunnel};
    choose_sure_edges(edges_, nodes + regions.count(), nodes,
                      [&](const Edge& edge) { dig(cells, {}, edge.tunnel, brush); });
    for (const Edge& edge : edges_)
        outline.offers.push_back({{Outline::Cell::of(edge.tunnel.from), static_cast<Outline::Number>(edge.a)},
                                  {Outline::Cell::of(edge.tunnel.to), static_cast<Outline::Number>(edge.b)}});
}

} // namespace karst
