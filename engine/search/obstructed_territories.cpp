#include "engine/search/obstructed_territories.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/shifts.hpp"

#include <numeric>
#include <tuple>

namespace karst {

void ObstructedTerritories::lay_out(const Grid& floor, const Regions& caves, const Grid& obstacles, Rect area) {
    rock_.reset(floor.width(), floor.height());
    rock_.fill(area, true);
    rock_ -= floor;
    rock_ -= obstacles;
    shore_.reset(floor.width(), floor.height());
    for (const Point step : directions) add_where(shore_, rock_, step);
    shore_ &= floor;

    pitch_ = floor.width() + 2;
    const std::size_t size = static_cast<std::size_t>(pitch_) * (floor.height() + 2);
    std::int32_t* owners = caves_.reserve(size);
    std::fill_n(owners, size, barred);
    std::fill_n(steps_.reserve(size), size, 0);
    queue_.reserve(size);
    for (int y = 0; y < floor.height(); ++y) {
        std::int32_t* row = owners + index({0, y});
        rock_.for_each_run(y, [&](int begin, int end) { std::fill(row + begin, row + end, free); });
        caves.for_each_run(floor, y, [&](int begin, int end, std::uint32_t cave) {
            std::fill(row + begin, row + end, static_cast<std::int32_t>(cave));
        });
    }
}

// Two territories meet along a line. Remembering each cave's last gap spares most of its cells a place in the list.
void ObstructedTerritories::meet(std::int32_t near, std::int32_t far) {
    const auto own = static_cast<std::uint32_t>(caves_.data()[near]);
    const auto other = static_cast<std::uint32_t>(caves_.data()[far]);
    Gap gap{0, steps_.data()[near] + steps_.data()[far], std::min(own, other), std::max(own, other)};
    for (const std::size_t last : {last_gap_[own], last_gap_[other]})
        if (last < gaps_.size() && gaps_[last].first == gap.first && gaps_[last].second == gap.second &&
            gaps_[last].length <= gap.length)
            return;
    gap.place = static_cast<std::uint32_t>(crossings_.size());
    crossings_.push_back({near, far});
    last_gap_[own] = last_gap_[other] = gaps_.size();
    gaps_.push_back(gap);
    parts_ -= unite(joined_.data(), own, other) ? 1 : 0;
}

// Once the cells at n steps have looked round, all gaps of up to 2n + 1 are known, and no longer one is.
void ObstructedTerritories::divide(const Grid& floor, const Regions& caves, const Grid& obstacles, Rect area,
                                   bool tree_only) {
    lay_out(floor, caves, obstacles, area);
    parts_ = caves.count();
    joined_.resize(parts_);
    std::iota(joined_.begin(), joined_.end(), 0U);
    last_gap_.assign(parts_, SIZE_MAX);
    gaps_.clear();
    crossings_.clear();

    std::int32_t* const owners = caves_.data();
    std::int32_t* const steps = steps_.data();
    const std::int32_t pitch = pitch_;
    std::int32_t* tail = queue_.data();
    shore_.for_each_cell([&](Point cell) { *tail++ = index(cell); });
    std::int32_t depth = 0;
    for (const std::int32_t* head = queue_.data(); head != tail && (parts_ > 1 || !tree_only);) {
        const std::int32_t* const ring_end = tail;
        Crossing* const meetings = meetings_.reserve(4 * static_cast<std::size_t>(tail - head) + 1);
        Crossing* met = meetings;
        for (; head != ring_end; ++head) {
            const std::int32_t at = *head;
            const std::int32_t cave = owners[at];
            // Both lists grow without a branch, which would mispredict.
            for (const std::int32_t next : {at - pitch, at + pitch, at - 1, at + 1}) {
                const std::int32_t owner = owners[next];
                const std::int32_t is_new = owner == free ? -1 : 0;
                owners[next] = owner + ((cave - free) & is_new);
                *tail = next;
                tail -= is_new;
                *met = {at, next};
                met += static_cast<int>(owner >= 0) & static_cast<int>(owner != cave);
            }
        }
        ++depth;
        for (const std::int32_t* cell = ring_end; cell != tail; ++cell) steps[*cell] = depth;
        for (const Crossing* meeting = meetings; meeting != met; ++meeting) meet(meeting->near, meeting->far);
    }

    const auto pair = [](const Gap& gap) { return std::tie(gap.first, gap.second); };
    std::sort(gaps_.begin(), gaps_.end(), [&](const Gap& a, const Gap& b) {
        return pair(a) != pair(b) ? pair(a) < pair(b)
                                  : std::tie(a.length, crossings_[a.place]) < std::tie(b.length, crossings_[b.place]);
    });
    gaps_.erase(std::unique(gaps_.begin(), gaps_.end(), [&](const Gap& a, const Gap& b) { return pair(a) == pair(b); }),
                gaps_.end());
    std::sort(gaps_.begin(), gaps_.end(), [&](const Gap& a, const Gap& b) {
        return a.length != b.length ? a.length < b.length : pair(a) < pair(b);
    });
}

// A way keeps its direction while it can.
void ObstructedTerritories::descend(Point cell, std::vector<Point>& way) const {
    const std::int32_t cave = caves_.data()[index(cell)];
    const auto is_at = [&](Point next, std::int32_t steps) {
        return caves_.data()[index(next)] == cave && steps_.data()[index(next)] == steps;
    };
    way.push_back(cell);
    std::size_t direction = 0;
    for (std::int32_t steps = steps_.data()[index(cell)] - 1; steps >= 0; --steps) {
        while (!is_at(cell + directions[direction], steps)) direction = (direction + 1) % 4;
        cell = cell + directions[direction];
        way.push_back(cell);
    }
}

void ObstructedTerritories::trace(const Gap& gap, std::vector<Point>& way) const {
    way.clear();
    const auto [near, far] = crossings_[gap.place];
    descend(cell_at(near), way);
    std::reverse(way.begin(), way.end());
    descend(cell_at(far), way);
}

} // namespace karst
