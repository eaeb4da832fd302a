#include "engine/search/distance_field.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr std::int32_t wall = -2;
constexpr std::int32_t unreached = -1;

} // namespace

void DistanceField::measure(const Grid& floor, std::span<const Point> origins, Movement movement) {
    pitch_ = floor.width() + 2;
    movement_ = movement;
    const auto size = static_cast<std::size_t>(pitch_ * (floor.height() + 2));
    std::int32_t* steps = steps_.reserve(size);
    std::fill_n(steps, size, wall);
    for (int y = 0; y < floor.height(); ++y)
        floor.for_each_run(y,
                           [&](int begin, int end) { std::fill_n(steps + index({begin, y}), end - begin, unreached); });

    std::int32_t* queue = queue_.reserve(size);
    std::int32_t* tail = queue;
    for (const Point origin : origins) {
        if (!floor.has(origin) || at(origin) == 0) continue;
        *tail = static_cast<std::int32_t>(index(origin));
        steps[*tail++] = 0;
    }
    switch (movement) {
    case Movement::four_way: spread<Movement::four_way>(queue, tail); break;
    case Movement::eight_way: spread<Movement::eight_way>(queue, tail); break;
    case Movement::eight_way_no_cutting: spread<Movement::eight_way_no_cutting>(queue, tail); break;
    }
}

template <Movement Moves> void DistanceField::spread(std::int32_t* queue, std::int32_t* tail) {
    std::int32_t* steps = steps_.data();
    const auto pitch = static_cast<std::int32_t>(pitch_);
    for (const std::int32_t* head = queue; head != tail; ++head) {
        const std::int32_t cell = *head;
        const std::int32_t gain = steps[cell] + 1 - unreached;
        const auto reach = [&](std::int32_t next, bool allowed = true) { // without a branch, which would mispredict
            const std::int32_t old = steps[next];
            const auto is_new = static_cast<std::int32_t>(old == unreached) & static_cast<std::int32_t>(allowed);
            steps[next] = old + (gain & -is_new);
            *tail = next;
            tail += is_new;
        };
        reach(cell - pitch);
        reach(cell - 1);
        reach(cell + 1);
        reach(cell + pitch);
        if constexpr (Moves != Movement::four_way)
            for (const std::int32_t down : {-pitch, pitch})
                for (const std::int32_t across : {-1, 1})
                    reach(cell + down + across,
                          Moves == Movement::eight_way || std::min(steps[cell + down], steps[cell + across]) != wall);
    }
}

std::vector<Point> DistanceField::path_from(Point cell) const {
    constexpr std::array<Point, 8> moves{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    const auto leads_closer = [&](Point move) {
        const bool cuts = at(cell + Point{move.x, 0}) == wall || at(cell + Point{0, move.y}) == wall;
        return at(cell + move) == at(cell) - 1 && (joins_corners(movement_) || !cuts);
    };
    if (at(cell) < 0) return {};
    std::vector<Point> path{cell};
    while (at(cell) > 0) {
        cell = cell + *std::find_if(moves.begin(), moves.end(), leads_closer);
        path.push_back(cell);
    }
    return path;
}

} // namespace karst
