#include "engine/metrics/metric_kind.hpp"

#include "engine/search/search.hpp"

#include <algorithm>

namespace karst {
namespace {

// After Takes and Kosters, "Determining the Diameter of Small World Networks" (2011). A search from one cell bounds
// how far each other cell can be from anything. Searches go on, from the most outlying and the most central cell by
// turns, until no cell could beat the longest path found. All regions are searched at once.
class Diameter {
public:
    Measured measure(Subject& subject) {
        const Grid& floor = subject.level.floor();
        const Regions& regions = subject.floor.regions();
        cells_.clear();
        for (int y = 0; y < floor.height(); ++y)
            regions.for_each_run(floor, y, [&](int begin, int end, std::uint32_t region) {
                for (int x = begin; x < end; ++x)
                    cells_.push_back({{x, y}, region, 0, static_cast<int>(regions.area(region)) - 1});
            });
        longest_ = 0;
        for (bool central = false; choose_origins(regions.count(), central); central = !central) {
            subject.floor.backend().heed_stop();
            field_.measure(floor, origins_, subject.floor.movement());
            narrow_bounds(regions.count());
        }
        if (longest_ > 0) subject.point_at(far_end_);
        return longest_;
    }

private:
    /// The greatest distance from the cell to any other lies between `least` and `most`.
    struct Cell {
        Point at;
        std::uint32_t region;
        int least;
        int most;
    };

    bool choose_origins(std::uint32_t regions, bool central) {
        chosen_.assign(regions, nullptr);
        for (const Cell& cell : cells_)
            if (const Cell*& best = chosen_[cell.region]; cell.most > (best != nullptr ? best->most : longest_))
                best = &cell;
        for (const Cell& cell : cells_)
            if (const Cell*& best = chosen_[cell.region];
                central && best != nullptr && cell.least < cell.most && cell.least < best->least)
                best = &cell;
        origins_.clear();
        for (const Cell* cell : chosen_)
            if (cell != nullptr) origins_.push_back(cell->at);
        return !origins_.empty();
    }

    void narrow_bounds(std::uint32_t regions) {
        radius_.assign(regions, 0);
        for (const Cell& cell : cells_) {
            const int steps = field_.at(cell.at);
            radius_[cell.region] = std::max(radius_[cell.region], steps);
            if (steps > longest_) far_end_ = cell.at;
            longest_ = std::max(longest_, steps);
        }
        for (Cell& cell : cells_) {
            const int steps = field_.at(cell.at);
            if (steps < 0) continue;
            cell.least = std::max({cell.least, steps, radius_[cell.region] - steps});
            cell.most = std::min(cell.most, radius_[cell.region] + steps);
        }
    }

    std::vector<Cell> cells_;
    std::vector<const Cell*> chosen_; ///< by region
    std::vector<int> radius_;         ///< by region: the greatest distance from its origin
    std::vector<Point> origins_;
    DistanceField field_;
    int longest_ = 0;
    Point far_end_;
};

// For small maps, after Crescenzi and others, "On computing the diameter of real-world undirected graphs" (2013). Of
// the ends of a longer path than the longest found, one is more than half of that from the region's middle. So only
// such cells are searched from, the farthest first.
class RingDiameter {
public:
    /// Nothing if the map does not suit rings.
    std::optional<int> measure(Subject& subject) {
        const Grid& floor = subject.level.floor();
        const Regions& regions = subject.floor.regions();
        subject_ = &subject;
        board_.forget();
        starts_.assign(regions.count(), {});
        for (int y = 0; y < floor.height(); ++y)
            regions.for_each_run(floor, y, [&](int begin, int /*end*/, std::uint32_t region) {
                starts_[region] = {static_cast<int>(regions.area(region)), {begin, y}};
            });
        std::sort(starts_.begin(), starts_.end(), [](const Start& a, const Start& b) { return a.area > b.area; });
        longest_ = 0;
        for (const Start& start : starts_)
            if (start.area - 1 > longest_ && !measure_region(start.cell)) return std::nullopt;
        return longest_;
    }

private:
    struct Start {
        int area = 0;
        Point cell;
    };

    bool measure_region(Point start) {
        std::optional<Farthest> end = search(outer_, start, &region_);
        untried_ = region_;
        if (end) end = search(outer_, end->cell);
        if (!end || !search(middle_, halfway_back(*end))) return false;
        for (std::optional<Farthest> next;
             (next = middle_.farthest_among(untried_)) && 2 * next->distance > longest_;) {
            end = search(outer_, next->cell);
            if (!end) return false;
            rule_out(next->cell, longest_ - end->distance);
        }
        return true;
    }

    std::optional<Farthest> search(RingField& field, Point origin, Grid* region = nullptr) {
        const Walkable& floor = subject_->floor;
        floor.backend().heed_stop();
        if (!field.measure({subject_->level.floor(), &board_}, origin, floor.movement(), floor.backend(), region))
            return std::nullopt;
        const std::optional<Farthest> end = field.farthest_among(region_);
        if (end) longest_ = std::max(longest_, end->distance);
        return end;
    }

    /// Follows the last search back towards its origin.
    [[nodiscard]] Point halfway_back(Farthest end) const {
        constexpr std::array<Point, 8> moves{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
        Point cell = end.cell;
        for (int steps = end.distance; 2 * steps > end.distance + 1; --steps)
            cell = cell + *std::find_if(moves.begin(), moves.end(), [&](Point move) {
                       return region_.has(cell + move) && outer_.at(cell + move) == steps - 1;
                   });
        return cell;
    }

    /// No cell within `slack` steps of the last search's origin has a longer path than the longest.
    void rule_out(Point origin, int slack) {
        const Rect near = Rect{origin.x, origin.y, 1, 1}.grown(slack);
        for (int y = std::max(near.y, 0); y < std::min(near.bottom(), untried_.height()); ++y)
            for (int x = std::max(near.x, 0); x < std::min(near.right(), untried_.width()); ++x)
                if (untried_.at({x, y}) && outer_.at({x, y}) <= slack) untried_.set({x, y}, false);
    }

    Subject* subject_ = nullptr;
    Board board_;
    RingField outer_;
    RingField middle_;
    Grid region_;
    Grid untried_;
    std::vector<Start> starts_;
    int longest_ = 0;
};

Measured measure_diameter(Subject& subject) {
    if (subject.cells == nullptr) // the two would point at different ends
        if (const std::optional<int> steps = subject.scratch.get<RingDiameter>().measure(subject)) return steps;
    return subject.scratch.get<Diameter>().measure(subject);
}

} // namespace

MetricKind diameter_metric() {
    return {.name = "diameter", .help = "the longest shortest path in any region", .measure = measure_diameter};
}

} // namespace karst
