#include "engine/steps/bsp.hpp"

#include "engine/core/text.hpp"
#include "engine/steps/leaf_cave.hpp"

#include <algorithm>

namespace karst {
namespace {

struct BspScratch {
    explicit BspScratch(const Walkable& like) : caves(like) {}

    std::vector<BspNode> tree;
    CaveDigger caves;
};

/// The split range gives way to min_leaf.
int split_point(const BspStep& step, int length, Random& random) {
    const auto at = [&](Chance share) {
        const auto cells = static_cast<int>((length * share.units + Chance::one / 2) >> 32);
        return std::clamp(cells, step.min_leaf, length - step.min_leaf);
    };
    return random.between(at(step.least_split), at(step.most_split));
}

/// Digs one connected cave on the plot and returns a square of it, as wide as the corridors; nothing if that fails.
std::optional<Rect> dig_cave(Rect plot, int width, StepContext& context, CaveDigger& digger) {
    const Rect ground = building_ground(plot, context.level, width);
    Grid& floor = context.level.edit_floor();
    const std::optional<Point> cell = digger.dig(ground, floor, context.random);
    if (!cell) return std::nullopt;
    const Rect mouth{std::min(cell->x, ground.right() - width), std::min(cell->y, ground.bottom() - width), width,
                     width};
    floor.fill(mouth, true);
    return mouth;
}

const Site& leaf_at(const std::vector<BspNode>& tree, int node, Point cell) {
    while (const int first = tree[node].children) { // the side is a toss-up, so it takes no branch
        const Rect second = tree[first + 1].site.plot;
        node = first + static_cast<int>(std::min(cell.x - second.x, cell.y - second.y) >= 0);
    }
    return tree[node].site;
}

void join_leaves(const BspStep& step, const Site& first, const Site& second, StepContext& context) {
    const bool straight = step.corridors == BspStep::Corridors::mixed ? context.random.below(2) == 0
                                                                      : step.corridors == BspStep::Corridors::straight;
    dig_corridor(context.level, first, second, step.corridor_width, straight, context.random);
}

/// Gives a chance to each pair of leaves that meet on the line between a node's children, but for the `joined` one.
void add_loops(const BspStep& step, const std::vector<BspNode>& tree, int first, std::array<std::uint32_t, 2> joined,
               StepContext& context) {
    const Rect second = tree[first + 1].site.plot;
    const bool side_by_side = tree[first].site.plot.x != second.x;
    if (tree[first].children == 0 && tree[first + 1].children == 0) return;
    for (Point cell{second.x, second.y}; second.contains(cell);) {
        const Site& near = leaf_at(tree, first, cell + (side_by_side ? Point{-1, 0} : Point{0, -1}));
        const Site& far = leaf_at(tree, first + 1, cell);
        if (joined != std::array{near.part, far.part} && context.random.happens(step.loops)) {
            join_leaves(step, near, far, context);
            context.level.links.back().loop = true;
        }
        if (side_by_side)
            cell.y = std::min(near.plot.bottom(), far.plot.bottom());
        else
            cell.x = std::min(near.plot.right(), far.plot.right());
    }
}

/// Joins the two leaves that meet at a random place on the line between a node's children.
void join_children(const BspStep& step, const std::vector<BspNode>& tree, int first, StepContext& context) {
    Random& random = context.random;
    const Rect second = tree[first + 1].site.plot;
    const bool side_by_side = tree[first].site.plot.x != second.x;
    const Point cell = side_by_side ? Point{second.x, random.between(second.y, second.bottom() - 1)}
                                    : Point{random.between(second.x, second.right() - 1), second.y};
    const Point across = cell + (side_by_side ? Point{-1, 0} : Point{0, -1});
    join_leaves(step, leaf_at(tree, first, across), leaf_at(tree, first + 1, cell), context);
}

} // namespace

void partition(const BspStep& step, Rect area, Random& random, std::vector<BspNode>& tree) {
    tree.assign(1, {{area, {}}});
    for (std::size_t node = 0; node < tree.size(); ++node) {
        Rect first = tree[node].site.plot;
        Rect second = first;
        if (std::max(first.width, first.height) < 2 * step.min_leaf) continue;
        if (first.width >= first.height) {
            first.width = split_point(step, first.width, random);
            second = {first.right(), second.y, second.width - first.width, second.height};
        } else {
            first.height = split_point(step, first.height, random);
            second = {second.x, first.bottom(), second.width, second.height - first.height};
        }
        tree[node].children = static_cast<int>(tree.size());
        tree.push_back({{first, {}}});
        tree.push_back({{second, {}}});
    }
}

namespace {

Fault dig_bsp(const BspStep& step, StepContext& context) {
    auto& scratch = context.scratch.get<BspScratch>(context.floor);
    std::vector<BspNode>& tree = scratch.tree;
    partition(step, context.level.floor().bounds(), context.random, tree);
    std::uint32_t part = context.level.next_part();
    for (BspNode& node : tree) {
        if (node.children != 0) continue;
        node.site.part = part++;
        const std::optional<Rect> cave = context.random.happens(step.caves)
                                             ? dig_cave(node.site.plot, step.corridor_width, context, scratch.caves)
                                             : std::nullopt;
        node.site.room = cave ? *cave : dig_room(context.level, node.site.plot, step.corridor_width, context.random);
    }
    std::size_t link = context.level.links.size();
    for (auto node = tree.rbegin(); node != tree.rend(); ++node)
        if (node->children != 0) join_children(step, tree, node->children, context);
    for (auto node = tree.rbegin(); step.loops.units > 0 && node != tree.rend(); ++node)
        if (node->children != 0) add_loops(step, tree, node->children, context.level.links[link++].parts, context);
    context.notes.dug_corridor(step.corridor_width);
    return Fault::none;
}

std::vector<double> read_split(Fields& fields) {
    constexpr std::string_view form = "[least, most] between 0 and 1, such as [0.45, 0.55]";
    std::vector<double> range{0.3, 0.7};
    if (const Setting* split = fields.find("split"))
        range = split->as<Setting::List>() != nullptr ? fields.numbers("split", *split, 2, form)
                                                      : std::vector(2, fields.share("split"));
    if (range[0] < 0 || range[0] > range[1] || range[1] > 1) fields.refuse("split", "expected " + std::string(form));
    fields.resolve_list("split", range);
    return range;
}

Step read_bsp(Fields& fields, StepReading& reading) {
    const int min_leaf = fields.integer("min_leaf", min_plot_side, max_grid_side);
    reading.require_size(fields, "min_leaf", min_leaf, min_leaf);
    const std::vector<double> split = read_split(fields);
    const BspStep step{.min_leaf = min_leaf,
                       .least_split = Chance::of(split[0]),
                       .most_split = Chance::of(split[1]),
                       .corridors = static_cast<BspStep::Corridors>(fields.choice("corridors")),
                       .caves = Chance::of(fields.share("caves")),
                       .loops = Chance::of(fields.share("loops")),
                       .corridor_width = fields.integer("corridor_width", 1, max_corridor_width)};
    if (const int least = min_plot_side_for(step.corridor_width); min_leaf < least)
        fields.refuse("corridor_width", concat("needs a min_leaf of at least ", least, ", not ", min_leaf));
    return {[step](StepContext& context) { return dig_bsp(step, context); }, in_worlds::never()};
}

} // namespace

StepKind bsp_step() {
    return {"bsp",
            "Cut the map in two again and again, with a room in each leaf",
            {{"min_leaf", 10, "no leaf is narrower or lower"},
             {"split", {}, "where a part is cut: [0.45, 0.55] for even parts, [0.1, 0.9] for varied ([0.3, 0.7])"},
             {"corridors", Choices{"mixed", "straight", "z"}, "straight only where rooms face each other"},
             {"caves", 0.0, "the chance that a leaf holds a cave instead of a room"},
             {"loops", 0.0, "the chance of each corridor beyond those needed", Key::added},
             {"corridor_width", 1, "in cells", Key::added}},
            read_bsp};
}

} // namespace karst
