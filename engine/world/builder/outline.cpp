#include "engine/world/builder/outline.hpp"

#include "engine/search/run_flood.hpp"
#include "engine/world/format.hpp"

namespace karst {
namespace {

using world_format::bytes_of;
using world_format::value_at;

template <class AnOutline, class Visit> void for_each_list(AnOutline& outline, Visit visit) {
    visit(outline.nodes);
    for (auto& spans : outline.spans) visit(spans);
    for (auto& ports : outline.ports) visit(ports);
    visit(outline.offers);
}

bool has_cells(Word word) { return word != 0; }

} // namespace

void erase_regions(Grid& cells, std::vector<Point> seeds, bool join_corners) {
    erase_runs(cells, seeds, join_corners, [](CellRun /*run*/) {});
}

void Outline::write(std::string& bytes) const {
    bytes = bytes_of(
        std::array<std::int64_t, 4>{open_cells, inner_regions, halted ? 1 : 0, static_cast<std::int64_t>(fault)});
    for_each_list(*this, [&](const auto& list) {
        bytes += bytes_of(static_cast<std::uint32_t>(list.size()));
        for (const auto& entry : list) bytes += bytes_of(entry);
    });
}

Outline Outline::read(std::string_view bytes) {
    const auto take = [&]<class T>(T& value) {
        value = value_at<T>(bytes);
        bytes.remove_prefix(sizeof value);
    };
    std::array<std::int64_t, 4> counts{};
    take(counts);
    Outline outline;
    outline.open_cells = counts[0];
    outline.inner_regions = counts[1];
    outline.halted = counts[2] != 0;
    outline.fault = static_cast<Fault>(counts[3]);
    for_each_list(outline, [&](auto& list) {
        std::uint32_t size = 0;
        take(size);
        list.resize(size);
        for (auto& entry : list) take(entry);
    });
    return outline;
}

Outline::Number Outliner::make_node(std::uint32_t region) {
    if (node_of_[region] == no_node) {
        node_of_[region] = static_cast<std::uint32_t>(outline_.nodes.size());
        outline_.nodes.push_back({regions_.area(region), Outline::Cell::of(regions_.first_cell(region))});
    }
    return static_cast<Outline::Number>(node_of_[region]);
}

void Outliner::extend_side(Side side, Point cell) {
    std::vector<Outline::Span>& spans = outline_.spans[side];
    const auto at = static_cast<Outline::Number>(cell.y);
    if (spans.empty() || spans.back().end != at) spans.push_back({at, at, make_node(regions_.at(cell))});
    ++spans.back().end;
}

void Outliner::begin(const Grid& cells, bool join_corners, const Backend& backend) {
    cells_ = &cells;
    join_corners_ = join_corners;
    regions_.label(cells, join_corners, backend);
    node_of_.assign(regions_.count(), no_node);
    for_each_list(outline_, [](auto& list) { list.clear(); });
    if (regions_.count() > 0) make_node(regions_.largest());
    for (const Side side : {top_side, bottom_side}) {
        const int y = side == top_side ? 0 : cells.height() - 1;
        cells.for_each_run(y, [&](int begin, int end) {
            outline_.spans[side].push_back({static_cast<Outline::Number>(begin), static_cast<Outline::Number>(end),
                                            make_node(regions_.at({begin, y}))});
        });
    }
    for (int y = 0; y < cells.height(); ++y) {
        if (const Point left{0, y}; cells.at(left)) extend_side(left_side, left);
        if (const Point right{cells.width() - 1, y}; cells.at(right)) extend_side(right_side, right);
    }
}

void Outliner::add_port(Side side, Point cell) {
    outline_.ports[side].push_back({Outline::Cell::of(cell), make_node(regions_.at(cell))});
}

void Outliner::add_row_ports(int word) {
    const auto cells_in = [&](int y) { return cells_->row(y)[word]; };
    int first = 0;
    int last = cells_->height() - 1;
    while (first <= last && cells_in(first) == 0) ++first;
    if (first > last) return;
    while (cells_in(last) == 0) --last;
    add_port(top_side, {64 * word + std::countr_zero(cells_in(first)), first});
    add_port(bottom_side, {64 * word + std::countr_zero(cells_in(last)), last});
}

void Outliner::add_column_ports(int first_row) {
    Point leftmost{cells_->width(), 0};
    Point rightmost{-1, 0};
    for (int y = first_row; y < std::min(first_row + 64, cells_->height()); ++y) {
        const std::span row(cells_->row(y), cells_->stride());
        const auto first = std::find_if(row.begin(), row.end(), has_cells);
        if (first == row.end()) continue;
        const auto last = std::find_if(row.rbegin(), row.rend(), has_cells);
        const int left = 64 * static_cast<int>(first - row.begin()) + std::countr_zero(*first);
        const int right = 64 * static_cast<int>(row.rend() - last) - 1 - std::countl_zero(*last);
        if (left < leftmost.x) leftmost = {left, y};
        if (right > rightmost.x) rightmost = {right, y};
    }
    if (rightmost.x < 0) return;
    add_port(left_side, leftmost);
    add_port(right_side, rightmost);
}

void Outliner::add_ports() {
    for (int word = 0; word < cells_->stride(); ++word) add_row_ports(word);
    for (int y = 0; y < cells_->height(); y += 64) add_column_ports(y);
}

Outline& Outliner::finish() {
    outline_.inner_regions = static_cast<std::int64_t>(regions_.count() - outline_.nodes.size());
    outline_.open_cells = 0;
    for (std::uint32_t region = 0; region < regions_.count(); ++region) outline_.open_cells += regions_.area(region);
    return outline_;
}

// The next tile may keep its part of such a region for now. That part is smaller still, so it goes in the end.
void Outliner::drop_nodes_below(std::int64_t least_area, const WholeArea& whole_area) {
    for (Outline::Node& node : outline_.nodes) {
        if (node.area >= least_area) continue;
        if (const std::optional<int> area = whole_area(node.first.in({})); area && *area < least_area) node.area = 0;
    }
    for (auto& spans : outline_.spans)
        std::erase_if(spans, [&](const Outline::Span& span) { return outline_.nodes[span.node].area == 0; });
}

// The tile's largest region is a node, so keep_largest spares no inner one.
Outline& Outliner::prune(Grid& cells, std::optional<std::int64_t> least_area, const WholeArea& whole_area) {
    assert(&cells == cells_);
    finish();
    if (whole_area && regions_.count() > 0)
        drop_nodes_below(least_area.value_or(regions_.area(regions_.largest())), whole_area);
    const auto is_inner = [&](std::uint32_t region) { return node_of_[region] == no_node; };
    const auto is_doomed = [&](std::uint32_t region) {
        return is_inner(region) ? regions_.area(region) < least_area.value_or(INT64_MAX)
                                : outline_.nodes[node_of_[region]].area == 0;
    };
    for (std::uint32_t region = 0; region < regions_.count(); ++region) {
        if (!is_doomed(region)) continue;
        outline_.open_cells -= regions_.area(region);
        outline_.inner_regions -= is_inner(region) ? 1 : 0;
        if (region == regions_.bulk()) erase_regions(cells, {regions_.first_cell(region)}, join_corners_);
    }
    for (const TileRegions::Run& run : regions_.runs())
        if (is_doomed(run.region)) cells.fill_run(run.y, run.begin, run.end, false);
    return outline_;
}

} // namespace karst
