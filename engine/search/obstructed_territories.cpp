#include "engine/search/obstructed_territories.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/shifts.hpp"

#include <numeric>
#include <tuple>

namespace karst {

// Wherever two territories meet, one is that of a lesser cave. So the search needs only the cells to which such a cave
// is nearest, their neighbours, and all shortest ways from the floor to these. A cell's owner and its turn in the queue
// depend on those ways alone. Rings of whole grids find them for far less than the search would spend on the rest.
bool ObstructedTerritories::keep_contested(const Grid& floor, std::size_t max_steps) {
    if (rings_.size() < max_steps) rings_.resize(max_steps);
    unseen_ = all_rock_;
    contested_ = lesser_caves_;
    std::size_t depth = 0;
    for (; depth < max_steps; ++depth) {
        find_steps(rings_[depth], depth == 0 ? floor : rings_[depth - 1], unseen_);
        if (!find_steps(spare_, contested_, rings_[depth])) break;
        unseen_ -= rings_[depth];
        contested_ |= spare_;
    }
    rock_ = all_rock_;
    rock_ -= unseen_;
    find_steps(spare_, contested_, rock_);
    contested_ |= spare_;
    for (std::size_t ring = depth; ring > 1; --ring) {
        find_steps(spare_, contested_, rings_[ring - 2]);
        contested_ |= spare_;
    }
    rock_ &= contested_;
    return depth < max_steps;
}

std::int32_t* ObstructedTerritories::lay_out(const Grid& floor, const Regions& caves) {
    pitch_ = floor.width() + 2;
    const std::size_t size = static_cast<std::size_t>(pitch_) * (floor.height() + 2);
    std::int32_t* const owners = caves_.reserve(size);
    std::int32_t* const steps = steps_.reserve(size);
    std::int32_t* tail = queue_.reserve(size);
    std::fill_n(owners, size, barred);
    find_steps(shore_, rock_, floor);
    const std::uint32_t largest = caves.largest();
    for (int y = 0; y < floor.height(); ++y)
        for (int i = 0; i < floor.stride(); ++i) {
            const std::int32_t first = index({64 * i, y});
            for (Word word = std::as_const(rock_).row(y)[i]; word != 0; word &= word - 1)
                owners[first + std::countr_zero(word)] = free;
            for (Word word = std::as_const(shore_).row(y)[i]; word != 0; word &= word - 1) {
                const std::int32_t at = *tail++ = first + std::countr_zero(word);
                owners[at] = static_cast<std::int32_t>(largest);
                steps[at] = 0;
            }
        }
    for (const Run& run : lesser_runs_) std::fill_n(owners + index(run.first), run.length, run.cave);
    return tail;
}

void ObstructedTerritories::find_lesser_caves(const Grid& floor, const Regions& caves) {
    lesser_caves_.reset(floor.width(), floor.height());
    lesser_runs_.clear();
    caves.for_each_run_of(
        floor, [largest = caves.largest()](std::uint32_t cave) { return cave != largest; },
        [&](int y, int begin, int end, std::uint32_t cave) {
            lesser_caves_.fill_run(y, begin, end, true);
            lesser_runs_.push_back({{begin, y}, end - begin, static_cast<std::int32_t>(cave)});
        });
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

// Most gaps are short, so a shallow search comes first. Past the second depth, rings cost more than they spare.
void ObstructedTerritories::divide(const Grid& floor, const Regions& caves, const Grid& obstacles, Rect area,
                                   bool tree_only) {
    all_rock_.reset(floor.width(), floor.height());
    all_rock_.fill(area, true);
    all_rock_ -= floor;
    all_rock_ -= obstacles;
    find_lesser_caves(floor, caves);
    if (scope_ == Scope::contested)
        for (const std::int32_t max_steps : {4, 32}) {
            const bool is_whole = keep_contested(floor, max_steps);
            if (!is_whole && !tree_only) continue;
            search(floor, caves, is_whole ? INT32_MAX : max_steps, tree_only);
            if (is_whole || parts_ == 1) return sort_gaps();
        }
    rock_ = all_rock_;
    search(floor, caves, INT32_MAX, tree_only);
    sort_gaps();
}

// Once the cells at n steps have looked round, all gaps of up to 2n + 1 are known, and no longer one is.
void ObstructedTerritories::search(const Grid& floor, const Regions& caves, std::int32_t max_steps, bool tree_only) {
    std::int32_t* tail = lay_out(floor, caves);
    parts_ = caves.count();
    joined_.resize(parts_);
    std::iota(joined_.begin(), joined_.end(), 0U);
    last_gap_.assign(parts_, SIZE_MAX);
    gaps_.clear();
    crossings_.clear();

    std::int32_t* const owners = caves_.data();
    std::int32_t* const steps = steps_.data();
    const std::int32_t pitch = pitch_;
    std::int32_t depth = 0;
    for (const std::int32_t* head = queue_.data(); head != tail && depth < max_steps && (parts_ > 1 || !tree_only);) {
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
}

void ObstructedTerritories::sort_gaps() {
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
