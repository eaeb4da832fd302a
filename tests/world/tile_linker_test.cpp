#include "engine/world/builder/tile_linker.hpp"
#include "tests/support/reference.hpp"

#include <gtest/gtest.h>

namespace karst::test {
namespace {

/// The steps of the tunnels of a minimum spanning tree of the regions, each in rising order.
struct TreeSteps {
    std::vector<int> between_nodes; ///< those that join two parts which both hold a node
    std::vector<int> others;
};

/// Kruskal's algorithm on all pairs of floor cells.
TreeSteps reference_tree(const Grid& floor, const Outline& outline) {
    const ReferenceRegions regions = reference_regions(floor);
    std::vector<Point> cells;
    floor.for_each_cell([&](Point cell) { cells.push_back(cell); });
    std::vector<std::vector<std::pair<int, int>>> pairs_by_steps(floor.width() + floor.height());
    for (const Point a : cells)
        for (const Point b : cells)
            if (regions.region[a] < regions.region[b])
                pairs_by_steps[Tunnel{a, b}.steps()].emplace_back(regions.region[a], regions.region[b]);
    std::vector<int> part(regions.areas.size());
    std::iota(part.begin(), part.end(), 0);
    std::vector<bool> has_node(part.size());
    for (const Outline::Node& node : outline.nodes) has_node[regions.region[node.first.in({})]] = true;
    TreeSteps tree;
    for (int steps = 0; steps < std::ssize(pairs_by_steps); ++steps)
        for (const auto& [a, b] : pairs_by_steps[steps]) {
            const int kept = part[a];
            const int gone = part[b];
            if (kept == gone) continue;
            (has_node[kept] && has_node[gone] ? tree.between_nodes : tree.others).push_back(steps);
            has_node[kept] = has_node[kept] || has_node[gone];
            std::replace(part.begin(), part.end(), gone, kept);
        }
    return tree;
}

TEST(TileLinker, PlansAMinimumSpanningTree) {
    TileLinker linker;
    Outliner outliner;
    unsigned seed = 0;
    for (const Point size : {Point{64, 14}, Point{65, 12}, Point{200, 5}, Point{9, 90}, Point{128, 8}})
        for (const int percent : {1, 4, 15, 45, 62}) {
            SCOPED_TRACE(::testing::Message() << size.x << 'x' << size.y << ", " << percent << "% floor");
            Grid floor = random_grid(size.x, size.y, percent, ++seed);
            const Brush brush{1, floor.bounds()};
            outliner.begin(floor, false, {});
            Outline& outline = outliner.finish();
            const TreeSteps tree = reference_tree(floor, outline);
            std::int64_t most_open = Backend().count(floor);
            for (const int steps : tree.others) most_open += steps - 1; // tunnels may overlap

            linker.link(floor, outliner, outline, brush);
            EXPECT_LE(Backend().count(floor), most_open);
            std::vector<int> offered;
            for (const Outline::Offer& offer : outline.offers) {
                const Tunnel tunnel{offer.from.cell.in({}), offer.to.cell.in({})};
                offered.push_back(tunnel.steps());
                dig(floor, {}, tunnel, brush);
            }
            EXPECT_EQ(offered, tree.between_nodes);
            EXPECT_EQ(reference_regions(floor).areas.size(), 1U);
        }
}

} // namespace
} // namespace karst::test
