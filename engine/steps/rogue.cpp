#include "engine/steps/rogue.hpp"

#include "engine/analysis/disjoint_sets.hpp"
#include "engine/steps/rooms.hpp"

#include <numeric>

namespace karst {
namespace {

struct RogueScratch {
    std::vector<Site> sites;
    std::vector<int> order;
    std::vector<std::pair<int, int>> neighbours;
    std::vector<int> parent;
};

template <class T> void shuffle(std::vector<T>& values, Random& random) {
    for (std::size_t left = values.size(); left > 1; --left) std::swap(values[left - 1], values[random.below(left)]);
}

void lay_out_plots(const RogueStep& step, const Level& level, RogueScratch& scratch) {
    const auto cut = [](int length, int part, int parts) {
        return static_cast<int>(std::int64_t{length} * part / parts);
    };
    scratch.sites.clear();
    scratch.neighbours.clear();
    for (int row = 0; row < step.rows; ++row) {
        for (int column = 0; column < step.columns; ++column) {
            const int x = cut(level.width(), column, step.columns);
            const int y = cut(level.height(), row, step.rows);
            const int site = row * step.columns + column;
            scratch.sites.push_back(
                {{x, y, cut(level.width(), column + 1, step.columns) - x, cut(level.height(), row + 1, step.rows) - y},
                 {}});
            if (column > 0) scratch.neighbours.emplace_back(site - 1, site);
            if (row > 0) scratch.neighbours.emplace_back(site - step.columns, site);
        }
    }
}

Rect dig_junction(Level& level, Rect plot, Random& random) {
    const Rect ground = building_ground(plot, level);
    const Rect cell{random.between(ground.x, ground.right() - 1), random.between(ground.y, ground.bottom() - 1), 1, 1};
    level.edit_floor().fill(cell, true);
    return cell;
}

} // namespace

Fault apply(const RogueStep& step, StepContext& context) {
    Level& level = context.level;
    Random& random = context.random;
    auto& scratch = context.scratch.get<RogueScratch>();
    lay_out_plots(step, level, scratch);

    scratch.parent.resize(scratch.sites.size());
    std::iota(scratch.parent.begin(), scratch.parent.end(), 0);
    scratch.order = scratch.parent;
    shuffle(scratch.order, random);
    for (std::size_t i = 0; i < scratch.order.size(); ++i) {
        Site& site = scratch.sites[scratch.order[i]];
        site.room = i >= 2 && random.happens(step.missing) ? dig_junction(level, site.plot, random)
                                                           : dig_room(level, site.plot, random);
    }

    shuffle(scratch.neighbours, random);
    for (const auto& [first, second] : scratch.neighbours) {
        const bool is_loop = !unite(scratch.parent.data(), first, second);
        if (is_loop && !random.happens(step.loops)) continue;
        dig_corridor(level, scratch.sites[first], scratch.sites[second], false, random);
        level.links.back().loop = is_loop;
    }
    return Fault::none;
}

} // namespace karst
