#include "engine/search/obstructed_territories.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/shifts.hpp"

#include <numeric>
#include <tuple>

namespace karst {

// The search needs only the cells where two territories may meet, and all shortest ways from the floor to these: a
// cell's owner and its turn in the queue depend on those ways alone. Rings of whole grids find them for far less than
// the search would spend on the rest.
//
// Two caves differ in some bit of their numbers. So each bit parts the caves into two sides, and each side spreads from
// ring to ring. Territories can meet only where the two sides of a bit are a step apart.
bool ObstructedTerritories::spread_sides(const Grid& floor, std::size_t max_steps) {
    if (rings_.size() < max_steps) rings_.resize(max_steps);
    for (; depth_ < max_steps; ++depth_) {
        Grid& ring = rings_[depth_];
        find_steps(ring, depth_ == 0 ? floor : rings_[depth_ - 1], unseen_);
        const auto spread = [&](Grid& side) {
            const bool grows = add_steps(spare_, side, side, ring);
            side.swap(spare_);
            return grows;
        };
        bool any_lesser_grows = false;
        for (Sides& sides : std::span(sides_).first(bits_)) any_lesser_grows = spread(sides.set) || any_lesser_grows;
        if (!any_lesser_grows) return true;
        for (Sides& sides : std::span(sides_).first(bits_)) spread(sides.clear);
        unseen_ -= ring;
    }
    return false;
}

// No search looks round from the last ring, unless that is whole. So there only the cells count that both sides reach.
void ObstructedTerritories::keep_contested(const Grid& floor, bool is_whole) {
    rock_.reset(floor.width(), floor.height());
    for (const Sides& sides : std::span(sides_).first(bits_)) {
        add_steps(rock_, rock_, sides.set, sides.clear);
        add_steps(rock_, rock_, sides.clear, sides.set);
    }
    if (!is_whole) {
        rock_ -= rings_[depth_ - 1];
        for (const Sides& sides : std::span(sides_).first(bits_)) rock_ |= (spare_ = sides.set) &= sides.clear;
    }
    rock_ -= floor;
    for (std::size_t ring = depth_; ring > 1; --ring) {
        add_steps(spare_, rock_, rock_, rings_[ring - 2]);
        rock_.swap(spare_);
    }
}

// The bits of the largest cave are flipped in all numbers, so it is on no side that is `set`.
void ObstructedTerritories::draw_sides(const Grid& floor, const Regions& caves) {
    bits_ = static_cast<std::size_t>(32 - std::countl_zero(caves.count() - 1));
    if (sides_.size() < bits_) sides_.resize(bits_);
    const std::uint32_t largest = largest_ = caves.largest();
    for (std::size_t bit = 0; bit < bits_; ++bit) {
        Sides& sides = sides_[bit];
        caves.pick(floor, [=](std::uint32_t cave) { return ((cave ^ largest) >> bit & 1) != 0; }, sides.set);
        sides.clear = floor;
        sides.clear -= sides.set;
    }
    unseen_ = all_rock_;
    depth_ = 0;
}

std::int32_t* ObstructedTerritories::lay_out(const Grid& floor) {
    pitch_ = floor.width() + 2;
    const std::size_t size = static_cast<std::size_t>(pitch_) * (floor.height() + 2);
    std::int32_t* const owners = caves_.reserve(size);
    std::int32_t* const steps = steps_.reserve(size);
    std::int32_t* tail = queue_.reserve(size);
    std::fill_n(owners, size, barred);
    Grid& shore = spare_;
    find_steps(shore, rock_, floor);
    for (const Point cell : list_.of(rock_)) owners[index(cell)] = free;
    const std::span<const Point> cells = list_.of(shore);
    for (const Point cell : cells) {
        const std::int32_t at = *tail++ = index(cell);
        owners[at] = static_cast<std::int32_t>(largest_);
        steps[at] = 0;
    }
    for (std::size_t bit = 0; bit < bits_; ++bit) {
        const std::int32_t* at = queue_.data();
        for (const Point cell : cells) owners[*at++] ^= static_cast<std::int32_t>(sides_[bit].set.at(cell)) << bit;
    }
    return tail;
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

// Most gaps are short, so shallow searches come first. Past the last depth, rings cost more than they spare.
void ObstructedTerritories::divide(const Grid& floor, const Regions& caves, const Grid& obstacles, Rect area,
                                   bool tree_only) {
    all_rock_.reset(floor.width(), floor.height());
    all_rock_.fill(area, true);
    all_rock_ -= floor;
    all_rock_ -= obstacles;
    draw_sides(floor, caves);
    if (scope_ == Scope::contested)
        for (const std::int32_t max_steps : {2, 3, 5, 32}) {
            if (max_steps == 2 && caves.count() > 3) continue; // one of so many gaps is likely to be longer
            const bool is_whole = spread_sides(floor, max_steps);
            if (!is_whole && !tree_only) continue;
            keep_contested(floor, is_whole);
            search(floor, caves, is_whole ? INT32_MAX : max_steps, tree_only);
            if (is_whole || parts_ == 1) return sort_gaps();
        }
    rock_ = all_rock_;
    search(floor, caves, INT32_MAX, tree_only);
    sort_gaps();
}

// Once the cells at n steps have looked round, all gaps of up to 2n + 1 are known, and no longer one is.
void ObstructedTerritories::search(const Grid& floor, const Regions& caves, std::int32_t max_steps, bool tree_only) {
    std::int32_t* tail = lay_out(floor);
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
