// Rock has no obstacles, so the number of walls to dig is the Manhattan distance. That separates: first along each
// row, between its runs, then down and up the columns. All three passes vectorise.

#include "engine/analysis/territories.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace karst {
namespace {

/// Rows are filled in blocks of this many cells, and each stretch overwrites the spill of the one before.
constexpr int block = 8;

template <class Key, class KeyOf> void fill_blocks(Key* row, int begin, int end, KeyOf key_of) {
    for (int x = begin; x < end; x += block)
        for (int i = 0; i < block; ++i) row[x + i] = key_of(x + i);
}

template <class Key> void relax(Key* __restrict row, const Key* __restrict neighbour, std::ptrdiff_t count, Key unit) {
    for (std::ptrdiff_t x = 0; x < count; ++x) row[x] = std::min<Key>(row[x], neighbour[x] + unit);
}

} // namespace

void Territories::divide(const Grid& floor, const Regions& caves) {
    bounds_ = floor.bounds();
    pitch_ = floor.width() + block;
    cave_bits_ = static_cast<int>(std::bit_width(caves.count()));
    const auto size = static_cast<std::size_t>(pitch_ * floor.height());
    const std::int64_t beyond_any_key = std::int64_t{3} * (pitch_ + floor.height()) << cave_bits_;
    is_wide_ = beyond_any_key > std::numeric_limits<std::int32_t>::max();
    const auto run = [&](auto* keys) {
        spread(floor, caves, keys);
        find_gaps(keys, caves.count());
    };
    is_wide_ ? run(wide_keys_.reserve(size)) : run(narrow_keys_.reserve(size));
}

template <class Key> void Territories::spread(const Grid& floor, const Regions& caves, Key* keys) const {
    const int bits = cave_bits_;
    const Key unit = Key{1} << bits;
    const int width = floor.width();
    const Key nothing_near = (width + floor.height()) * unit;
    for (int y = 0; y < floor.height(); ++y) {
        Key* row = keys + y * pitch_;
        int done = 0;
        Key from_left = nothing_near; // the key that the last run would give column 0
        caves.for_each_run(floor, y, [&](int begin, int end, std::uint32_t cave) {
            const Key from_right = begin * unit + static_cast<Key>(cave);
            fill_blocks(row, done, end, [&](int x) {
                const Key away = Key{x} << bits;
                return std::min<Key>(from_left + away, std::max<Key>(from_right - away, static_cast<Key>(cave)));
            });
            from_left = static_cast<Key>(cave) - (end - 1) * unit;
            done = end;
        });
        fill_blocks(row, done, width, [&](int x) { return from_left + (Key{x} << bits); });
        if (y > 0) relax(row, row - pitch_, width, unit);
    }
    for (int y = floor.height() - 2; y >= 0; --y) relax(keys + y * pitch_, keys + (y + 1) * pitch_, width, unit);
}

// Of equally short ways the first found stays.
void Territories::offer(const Gap& gap) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = ((std::uint64_t{gap.first} << 32 | gap.second) * 0x9e3779b97f4a7c15) >> 32 & mask;
    for (; slots_[slot] != 0; slot = (slot + 1) & mask) {
        Gap& known = gaps_[slots_[slot] - 1];
        if (known.first != gap.first || known.second != gap.second) continue;
        if (gap.length < known.length) known = gap;
        return;
    }
    gaps_.push_back(gap);
    slots_[slot] = static_cast<std::uint32_t>(gaps_.size());
}

template <class Key> void Territories::find_gaps(const Key* keys, std::uint32_t cave_count) {
    gaps_.clear();
    slots_.assign(std::bit_ceil(std::size_t{4} * cave_count), 0); // a planar graph has under three edges a node
    const Key cave_mask = (Key{1} << cave_bits_) - 1;
    std::int32_t* frontier = frontier_.reserve(bounds_.width + 1);
    const auto scan = [&](int y, Point step) {
        const Key* row = keys + y * pitch_;
        const Key* other = row + step.y * pitch_ + step.x;
        std::int32_t* end = frontier;
        for (int x = 0, count = bounds_.width - step.x; x < count; ++x) {
            *end = x;
            end += ((row[x] ^ other[x]) & cave_mask) != 0;
        }
        for (const std::int32_t* x = frontier; x != end; ++x) {
            const auto a = static_cast<std::uint32_t>(row[*x] & cave_mask);
            const auto b = static_cast<std::uint32_t>(other[*x] & cave_mask);
            const auto length = static_cast<std::int32_t>((row[*x] >> cave_bits_) + (other[*x] >> cave_bits_));
            offer({length, std::min(a, b), std::max(a, b), {*x, y}, Point{*x, y} + step});
        }
    };
    for (int y = 0; y < bounds_.height; ++y) {
        scan(y, {1, 0});
        if (y + 1 < bounds_.height) scan(y, {0, 1});
    }
    std::sort(gaps_.begin(), gaps_.end(), [](const Gap& a, const Gap& b) {
        return std::tie(a.length, a.first, a.second) < std::tie(b.length, b.first, b.second);
    });
}

std::int64_t Territories::key_at(Point cell) const {
    const std::ptrdiff_t index = cell.y * pitch_ + cell.x;
    return is_wide_ ? wide_keys_.data()[index] : narrow_keys_.data()[index];
}

// Alternating the preferred axis makes a slanting tunnel a staircase, not an L.
void Territories::descend(Point cell, std::vector<Point>& way) const {
    const std::int64_t unit = std::int64_t{1} << cave_bits_;
    way.push_back(cell);
    for (std::int64_t key = key_at(cell) - unit; key >= 0; key -= unit) {
        std::size_t direction = way.size() & 2;
        while (!bounds_.contains(cell + directions[direction]) || key_at(cell + directions[direction]) != key)
            direction = (direction + 1) % 4;
        cell = cell + directions[direction];
        way.push_back(cell);
    }
}

void Territories::trace(const Gap& gap, std::vector<Point>& way) const {
    way.clear();
    descend(gap.near, way);
    std::reverse(way.begin(), way.end());
    descend(gap.far, way);
}

} // namespace karst
