#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/metrics/metric_kind.hpp"
#include "engine/play/actor.hpp"

#include <algorithm>

namespace karst {
namespace {

class RouteFinder {
public:
    explicit RouteFinder(const Walkable& like) : actor_(like) {}

    Measured measure(const Route& route, Subject& subject) {
        const Mark from = list_cells(subject.level, route.from, from_);
        if (from_.empty()) return std::nullopt;
        const Mark to = list_cells(subject.level, route.to, to_);
        actor_.look_at(subject.level, subject.floor, route.size, std::array{from, to},
                       cells_to_avoid(route, subject.level));
        goals_.clear();
        for (const Point cell : to_) add_places_over(cell, route.size, actor_.places(), goals_);
        starts_.clear();
        start_ends_.clear();
        for (const Point cell : from_) {
            add_places_over(cell, route.size, actor_.places(), starts_);
            start_ends_.push_back(starts_.size());
        }
        return fewest(actor_.distances_to_nearest(starts_, goals_), subject);
    }

private:
    /// Returns what the name stands for, or wall if the level's legend lacks it.
    Mark list_cells(const Level& level, std::string_view name, std::vector<Point>& cells) {
        cells.clear();
        const std::optional<Mark> mark = level.legend().named(name);
        if (!mark) return Mark::of(Tile::wall);
        const auto is_meant = [&](const Item& item) { return item.kind == mark->number; };
        if (mark->kind == Mark::Kind::item && std::none_of(level.items.begin(), level.items.end(), is_meant))
            return *mark;
        level.cells_of(*mark, marked_);
        if (has_any(marked_)) marked_.for_each_cell([&](Point cell) { cells.push_back(cell); });
        return *mark;
    }

    const Grid* cells_to_avoid(const Route& route, const Level& level) {
        if (route.avoid.empty()) return nullptr;
        avoided_.reset(level.width(), level.height());
        for (const std::string& name : route.avoid)
            if (const std::optional<Mark> mark = level.legend().named(name)) {
                level.cells_of(*mark, marked_);
                avoided_ |= marked_;
            }
        return &avoided_;
    }

    static void add_places_over(Point cell, int size, const Grid& places, std::vector<Point>& list) {
        for (int y = cell.y - size + 1; y <= cell.y; ++y)
            for (int x = cell.x - size + 1; x <= cell.x; ++x)
                if (places.has({x, y})) list.push_back({x, y});
    }

    Measured fewest(const std::vector<int>& steps, Subject& subject) const {
        int fewest_of_all = INT32_MAX;
        for (std::size_t from = 0, start = 0; from < from_.size(); ++from) {
            int own = INT32_MAX;
            for (; start < start_ends_[from]; ++start) own = steps[start] < 0 ? own : std::min(own, steps[start]);
            fewest_of_all = std::min(fewest_of_all, own);
            if (own < INT32_MAX) continue;
            subject.failure = Subject::Failure::unreachable;
            subject.point_at(from_[from]);
        }
        return subject.failure == Subject::Failure::none ? fewest_of_all : Measured();
    }

    Actor actor_;
    Grid marked_;
    Grid avoided_;
    std::vector<Point> from_;
    std::vector<Point> to_;
    std::vector<Point> goals_;
    std::vector<Point> starts_;
    std::vector<std::size_t> start_ends_; ///< for each of from_, where its places end in starts_
};

} // namespace

MetricKind route_metric(const std::string& name, const Route& route) {
    std::string help = concat("way from ", route.from, " to ", route.to);
    if (route.size > 1) help += concat(" at size ", route.size);
    if (!route.avoid.empty()) help += " without passing " + one_of({route.avoid.begin(), route.avoid.end()});
    return {name, help, [route](Subject& subject) {
                return subject.scratch.get<RouteFinder>(subject.floor).measure(route, subject);
            }};
}

} // namespace karst
