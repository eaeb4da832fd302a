#include "engine/world/proof/world_zones.hpp"

#include "engine/sweep/pipeline.hpp"
#include "engine/world/builder/stitcher.hpp"

#include <numeric>
#include <tuple>

namespace karst {
namespace {

using Zone = WorldZones::Zone;
constexpr std::uint32_t no_zone = UINT32_MAX;

int tile_of(Point cell, const Tiling& tiling) { return cell.y / tiling.side * tiling.columns() + cell.x / tiling.side; }

auto by_tiles(const Tiling& tiling) {
    return [&tiling](Point a, Point b) {
        return std::tuple(tile_of(a, tiling), a.y, a.x) < std::tuple(tile_of(b, tiling), b.y, b.x);
    };
}

struct TileZones {
    Outline outline;
    std::vector<Zone> nodes;
    std::vector<std::uint32_t> node_of_cell;
};

class ZoneLabeller {
public:
    ZoneLabeller(const WorldSource& world, const Rules& rules, WorldZones::Of of, const Backend& backend)
        : read_(world.new_reader()), sorter_(rules), rules_(rules), of_(of), backend_(backend) {}

    void label(int tile, Rect area, std::span<const Point> asked, TileZones& found) {
        backend_.heed_stop();
        const Level& level = read_(tile, area).cells;
        sorter_.sort(level);
        const Grid& cells = of_ == WorldZones::Of::floor ? level.floor() : sorter_.plain();
        outliner_.begin(cells, joins_corners(rules_.movement), backend_);
        found.node_of_cell.clear();
        for (const Point cell : asked)
            found.node_of_cell.push_back(cells.at(cell - area.corner()) ? outliner_.add_node(cell - area.corner())
                                                                        : no_zone);
        add_largest_inner();
        found.outline = outliner_.finish();
        found.nodes.clear();
        for (const Outline::Node& node : found.outline.nodes) found.nodes.push_back({node.area, node.first.in(area)});
        of_ == WorldZones::Of::floor ? leave_out_obstacles(level, found.nodes) : count_items(level, found.nodes);
    }

private:
    /// So that what is cut off within a tile can be shown.
    void add_largest_inner() {
        const TileRegions& regions = outliner_.regions();
        std::optional<std::uint32_t> largest;
        for (std::uint32_t region = 0; region < regions.count(); ++region)
            if (outliner_.node_of(region) == Outliner::no_node &&
                (!largest || regions.area(region) > regions.area(*largest)))
                largest = region;
        if (largest) outliner_.add_node(regions.first_cell(*largest));
    }

    [[nodiscard]] std::uint32_t node_at(Point cell) const { return outliner_.node_of(outliner_.regions().at(cell)); }

    void leave_out_obstacles(const Level& level, std::vector<Zone>& nodes) {
        obstacles_ = level.floor();
        (obstacles_ -= sorter_.passable()).for_each_cell([&](Point cell) {
            if (const std::uint32_t node = node_at(cell); node != Outliner::no_node) --nodes[node].passable_cells;
        });
    }

    void count_items(const Level& level, std::vector<Zone>& nodes) const {
        for (const Item& item : level.items) {
            const std::optional<Point> cell = sorter_.plain_cell_to_get(item, level);
            const std::uint32_t node = cell ? node_at(*cell) : Outliner::no_node;
            if (node == Outliner::no_node) continue;
            nodes[node].items.resize(level.legend().items.size());
            ++nodes[node].items[item.kind];
        }
    }

    WorldSource::Reader read_;
    CellSorter sorter_;
    const Rules& rules_;
    WorldZones::Of of_;
    const Backend& backend_;
    Outliner outliner_;
    Grid obstacles_;
};

/// Takes the tiles in order. It holds the zones that were asked about open to the end.
class ZoneStitcher {
public:
    ZoneStitcher(const Tiling& tiling, bool join_corners) : stitcher_(tiling, join_corners) {}

    void add(int tile, TileZones& found) {
        const std::uint32_t base = stitcher_.add(tile, found.outline);
        std::move(found.nodes.begin(), found.nodes.end(), std::back_inserter(nodes));
        for (const std::uint32_t node : found.node_of_cell)
            node_of_cell.push_back(node == no_zone ? node : base + node);
        if (stitcher_.band_is_full()) close_band();
    }

    std::vector<Zone> nodes; ///< in the end, the zones that were asked about
    std::vector<std::uint32_t> node_of_cell;
    std::vector<Zone> largest_others;

private:
    void close_band() {
        constexpr std::size_t most_others = 16;
        std::vector<std::uint32_t> held;
        std::copy_if(node_of_cell.begin(), node_of_cell.end(), std::back_inserter(held),
                     [](std::uint32_t node) { return node != no_zone; });
        const Stitcher::Band& band = stitcher_.close_band(held);
        for (std::uint32_t& node : node_of_cell) node = node == no_zone ? node : band.part_of[node];
        std::vector<Zone> parts(band.parts);
        for (std::size_t node = 0; node < nodes.size(); ++node) parts[band.part_of[node]].add(nodes[node]);
        std::move(parts.begin() + band.open, parts.end(), std::back_inserter(largest_others));
        std::sort(largest_others.begin(), largest_others.end(),
                  [](const Zone& a, const Zone& b) { return a.beats(b); });
        largest_others.resize(std::min(largest_others.size(), most_others));
        parts.resize(band.open);
        nodes.swap(parts);
    }

    Stitcher stitcher_;
};

} // namespace

void WorldZones::Zone::add(const Zone& part) {
    passable_cells += part.passable_cells;
    first = std::min(first, part.first, reads_before);
    items.resize(std::max(items.size(), part.items.size()));
    for (std::size_t kind = 0; kind < part.items.size(); ++kind) items[kind] += part.items[kind];
}

bool WorldZones::Zone::beats(const Zone& other) const {
    return passable_cells != other.passable_cells ? passable_cells > other.passable_cells
                                                  : reads_before(first, other.first);
}

WorldZones::WorldZones(const WorldSource& world, const Rules& rules, Of of, std::vector<Point> cells, int threads,
                       const Backend& backend)
    : tiling_(world.head.tiling), cells_(std::move(cells)) {
    std::erase_if(cells_, [&](Point cell) { return !tiling_.bounds().contains(cell); });
    std::sort(cells_.begin(), cells_.end(), by_tiles(tiling_));
    cells_.erase(std::unique(cells_.begin(), cells_.end()), cells_.end());
    const auto first_in = [&](int tile) {
        return std::partition_point(cells_.data(), cells_.data() + cells_.size(),
                                    [&](Point cell) { return tile_of(cell, tiling_) < tile; });
    };
    ZoneStitcher stitcher(tiling_, joins_corners(rules.movement));
    run_in_order<TileZones>(
        0, tiling_.count(), threads, [&] { return std::make_unique<ZoneLabeller>(world, rules, of, backend); },
        [&](ZoneLabeller& labeller, int tile, TileZones& found) {
            labeller.label(tile, tiling_.area(tile), {first_in(tile), first_in(tile + 1)}, found);
        },
        [&](int tile, TileZones& found) { stitcher.add(tile, found); });

    std::vector<Zone>& found = stitcher.nodes;
    found.insert(found.end(), stitcher.largest_others.begin(), stitcher.largest_others.end());
    std::vector<std::uint32_t> order(found.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return found[a].beats(found[b]); });
    std::vector<std::uint32_t> rank(found.size());
    for (const std::uint32_t node : order) {
        rank[node] = static_cast<std::uint32_t>(zones_.size());
        zones_.push_back(std::move(found[node]));
    }
    zone_of_ = std::move(stitcher.node_of_cell);
    for (std::uint32_t& zone : zone_of_) zone = zone == no_zone ? zone : rank[zone];
}

std::optional<std::size_t> WorldZones::at(Point cell) const {
    if (!tiling_.bounds().contains(cell)) return std::nullopt;
    const auto found = std::lower_bound(cells_.begin(), cells_.end(), cell, by_tiles(tiling_));
    assert(found != cells_.end() && *found == cell);
    const std::uint32_t zone = zone_of_[found - cells_.begin()];
    return zone != no_zone ? std::optional<std::size_t>(zone) : std::nullopt;
}

} // namespace karst
