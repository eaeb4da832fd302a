#include "engine/steps/stamp.hpp"

#include <algorithm>

namespace karst {
namespace {

struct StampScratch {
    Grid taken;
    Grid rubble;
};

/// Off the map's edge where the fragment is small enough.
int random_offset(int size, int map_size, Random& random) {
    const int margin = size + 2 <= map_size ? 1 : 0;
    return random.between(margin, map_size - size - margin);
}

bool overlaps(const Grid& taken, Rect area) {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            if (taken.at({x, y})) return true;
    return false;
}

void press(const Fragment& fragment, Rect area, Level& level, Grid& rubble) {
    Grid& floor = level.edit_floor();
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            const char mark = fragment[y][x];
            const Point cell{area.x + x, area.y + y};
            if (mark == '?') continue;
            floor.set(cell, mark != '#' && mark != '%');
            rubble.set(cell, mark == '%');
            if (mark == '<') level.set_stairs(cell, level.exit());
            if (mark == '>') level.set_stairs(level.entrance(), cell);
        }
    }
}

bool place_one(const StampStep& step, StepContext& context, StampScratch& scratch) {
    constexpr int tries = 64;
    Level& level = context.level;
    for (int i = 0; i < tries; ++i) {
        const Fragment& fragment = step.choices[context.random.below(step.choices.size())];
        Rect area{0, 0, static_cast<int>(fragment[0].size()), static_cast<int>(fragment.size())};
        area.x = step.at ? step.at->x : random_offset(area.width, level.width(), context.random);
        area.y = step.at ? step.at->y : random_offset(area.height, level.height(), context.random);
        if (overlaps(scratch.taken, area)) continue;
        scratch.taken.fill(area, true);
        press(fragment, area, level, scratch.rubble);
        return true;
    }
    return false;
}

} // namespace

Fragment turned(const Fragment& fragment) {
    Fragment result(fragment[0].size());
    for (std::size_t x = 0; x < result.size(); ++x)
        for (auto row = fragment.rbegin(); row != fragment.rend(); ++row) result[x] += (*row)[x];
    return result;
}

Fragment mirrored(Fragment fragment) {
    for (std::string& row : fragment) std::reverse(row.begin(), row.end());
    return fragment;
}

Fault apply(const StampStep& step, StepContext& context) {
    Level& level = context.level;
    auto& scratch = context.scratch.get<StampScratch>();
    scratch.taken.reset(level.width(), level.height());
    scratch.rubble.reset(level.width(), level.height());
    for (const Point cell : level.rubble) scratch.rubble.set(cell);

    int placed = 0;
    while (placed < step.count && place_one(step, context, scratch)) ++placed;

    level.rubble.clear();
    scratch.rubble.for_each_cell([&](Point cell) { level.rubble.push_back(cell); });
    return placed == step.count ? Fault::none : Fault::no_room_for_stamp;
}

} // namespace karst
