// Rock has no obstacles, so the number of walls to dig is the Manhattan distance. That separates: first along each
// row, between its runs, then down and up the columns. All three passes vectorise.

#include "engine/analysis/territories.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace karst {
namespace {

/// Rows are filled in blocks of this many cells, and each stretch overwrites the spill of the one before.
constexpr int block = 16;

/// Gives each cell the lesser of a key that rises by `unit` a cell and one that falls by it to `least`.
template <class Key> void fill_stretch(Key* cells, int count, Key rising, Key falling, Key least, Key unit) {
    for (const Key* end = cells + count; cells < end; cells += block) {
        for (int i = 0; i < block; ++i) {
            const auto away = static_cast<Key>(static_cast<Key>(i) * unit);
            cells[i] = std::min<Key>(rising + away, std::max<Key>(falling - away, least));
        }
        rising += block * unit;
        falling -= block * unit;
    }
}

template <class Key> void relax(Key* __restrict row, const Key* __restrict neighbour, std::ptrdiff_t count, Key unit) {
    for (std::ptrdiff_t x = 0; x < count; ++x) row[x] = std::min<Key>(row[x], neighbour[x] + unit);
}

} // namespace

void Territories::divide(const Grid& floor, const Regions& caves) {
    bounds_ = floor.bounds();
    pitch_ = floor.width() + block;
    cave_bits_ = static_cast<int>(std::bit_width(caves.count()));
    const std::int64_t beyond_any_key = (2 * pitch_ + floor.height() + std::int64_t{block}) << cave_bits_;
    if (beyond_any_key <= INT16_MAX)
        divide_with<std::int16_t>(floor, caves);
    else if (beyond_any_key <= INT32_MAX)
        divide_with<std::int32_t>(floor, caves);
    else
        divide_with<std::int64_t>(floor, caves);
}

template <class Key> void Territories::divide_with(const Grid& floor, const Regions& caves) {
    if (!std::holds_alternative<Buffer<Key>>(keys_)) keys_.emplace<Buffer<Key>>();
    Key* keys = std::get<Buffer<Key>>(keys_).reserve(static_cast<std::size_t>(pitch_ * floor.height()));
    spread(floor, caves, keys);
    find_gaps(keys, caves.count());
}

template <class Key> void Territories::spread(const Grid& floor, const Regions& caves, Key* keys) const {
    const auto unit = static_cast<Key>(Key{1} << cave_bits_);
    const int width = floor.width();
    const auto nothing_near = static_cast<Key>((width + floor.height()) * unit);
    for (int y = 0; y < floor.height(); ++y) {
        Key* row = keys + y * pitch_;
        int done = 0;
        Key from_left = nothing_near;
        caves.for_each_run(floor, y, [&](int begin, int end, std::uint32_t region) {
            const auto cave = static_cast<Key>(region);
            fill_stretch<Key>(row + done, end - done, from_left, (begin - done) * unit + cave, cave, unit);
            from_left = cave + unit;
            done = end;
        });
        fill_stretch(row + done, width - done, from_left, nothing_near, nothing_near, unit);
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

template <class Key> void Territories::mark_meetings(const Key* keys, int y, std::uint8_t* __restrict meets) const {
    const auto cave_mask = static_cast<Key>((Key{1} << cave_bits_) - 1);
    const Key* row = keys + y * pitch_;
    const Key* below = y + 1 < bounds_.height ? row + pitch_ : row;
    const auto differs = [cave_mask](Key a, Key b) { return static_cast<Key>((a ^ b) & cave_mask) != 0; };
    const int last = bounds_.width - 1;
    for (int x = 0, end = (last / block + 1) * block; x < end; ++x) // whole blocks leave no scalar tail
        meets[x] = (differs(row[x], row[x + 1]) ? 1 : 0) | (differs(row[x], below[x]) ? 2 : 0);
    std::fill_n(meets + last + 1, block, 0);
    meets[last] = differs(row[last], below[last]) ? 2 : 0;
}

template <class Key> void Territories::find_gaps(const Key* keys, std::uint32_t cave_count) {
    gaps_.clear();
    slots_.assign(std::bit_ceil(std::size_t{4} * cave_count), 0); // a planar graph has under three edges a node
    const auto meet = [&, bits = cave_bits_](Point near, Point far) {
        const Key a = keys[near.y * pitch_ + near.x];
        const Key b = keys[far.y * pitch_ + far.x];
        const auto cave = [bits](Key key) { return static_cast<std::uint32_t>(key & ((Key{1} << bits) - 1)); };
        offer({static_cast<std::int32_t>((a >> bits) + (b >> bits)), std::min(cave(a), cave(b)),
               std::max(cave(a), cave(b)), near, far});
    };
    std::uint8_t* meets = meets_.reserve(bounds_.width + 32);
    std::fill_n(meets + bounds_.width, 32, 0);
    for (int y = 0; y < bounds_.height; ++y) {
        mark_meetings(keys, y, meets);
        for (int left = 0; left < bounds_.width; left += 32) {
            // Four words of marks fold into one: bits 2k and 2k + 1 of byte i are the marks of cell 8k + i.
            std::array<Word, 4> words{};
            std::memcpy(words.data(), meets + left, sizeof words);
            for (Word marks = words[0] | words[1] << 2 | words[2] << 4 | words[3] << 6; marks != 0;
                 marks &= marks - 1) {
                const int bit = std::countr_zero(marks);
                const Point cell{left + bit / 8 + 4 * (bit & 6), y};
                meet(cell, cell + Point{1 - (bit & 1), bit & 1});
            }
        }
    }
    std::sort(gaps_.begin(), gaps_.end(), [](const Gap& a, const Gap& b) {
        return std::tie(a.length, a.first, a.second) < std::tie(b.length, b.first, b.second);
    });
}

std::int64_t Territories::key_at(Point cell) const {
    const std::ptrdiff_t index = cell.y * pitch_ + cell.x;
    return std::visit([index](const auto& keys) { return std::int64_t{keys.data()[index]}; }, keys_);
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
