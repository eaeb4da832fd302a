#include "engine/search/territories.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace karst {
namespace {

/// A few gaps find their places by counting those before them, which takes vectors and no branch.
void sort_gaps(std::span<Gap> gaps) {
    constexpr std::size_t few = 64; // they join all caves, so those have numbers of 7 bits
    if (gaps.size() > few)
        return std::sort(gaps.begin(), gaps.end(), [](const Gap& a, const Gap& b) {
            return std::tie(a.length, a.first, a.second) < std::tie(b.length, b.first, b.second);
        });
    static_assert(2 * max_grid_side <= 1 << 17, "a length must fit beside two caves");
    std::array<Gap, few> unsorted;       // NOLINT(cppcoreguidelines-pro-type-member-init): filled before use
    std::array<std::int32_t, few> ranks; // NOLINT(cppcoreguidelines-pro-type-member-init): likewise
    ranks.fill(INT32_MAX);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        unsorted[i] = gaps[i];
        ranks[i] = gaps[i].length << 14 | static_cast<std::int32_t>(gaps[i].first << 7 | gaps[i].second);
    }
    const std::size_t compared = (gaps.size() + 7) / 8 * 8;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        int before = 0;
        for (std::size_t other = 0; other < compared; ++other) before += static_cast<int>(ranks[other] < ranks[i]);
        gaps[before] = unsorted[i];
    }
}

} // namespace

void* Territories::reserve_keys(std::size_t count) {
    const auto reserve = [&]<class Key>(Key /*type*/) -> void* {
        if (!std::holds_alternative<Buffer<Key>>(keys_)) keys_.emplace<Buffer<Key>>();
        return std::get<Buffer<Key>>(keys_).reserve(count);
    };
    return job_.key_bytes == 2   ? reserve(std::int16_t{})
           : job_.key_bytes == 4 ? reserve(std::int32_t{})
                                 : reserve(std::int64_t{});
}

void Territories::divide(const Grid& floor, const Regions& caves, const Backend& backend) {
    constexpr int least_distance_bits = 7;
    constexpr int unit = kernels::territory_pitch_unit;
    const kernels::Table& kernels = *backend.kernels;
    const auto cave_bits = static_cast<int>(std::bit_width(caves.count()));
    job_ = {floor.plane(), caves.by_run(), cave_bits, 2, std::ptrdiff_t{floor.width() / unit + 1} * unit, nullptr};
    for (;; job_.key_bytes *= 2) {
        if (cave_bits + least_distance_bits >= 8 * job_.key_bytes) continue;
        job_.keys = reserve_keys(static_cast<std::size_t>(job_.pitch * floor.height() + unit));
        if (kernels.spread_territories(job_)) break;
    }

    const std::size_t slots = std::size_t{4} * caves.count(); // a planar graph has under three edges a node
    Gap* gaps = gaps_.reserve(slots);
    gap_count_ = kernels.find_gaps(job_, gaps, slots);
    sort_gaps({gaps, gap_count_});
}

// From both sides of the crossing at once, whose distances differ by one at most, down to their caves. Alternating the
// preferred axis makes a slanting tunnel a staircase, not an L.
template <class Key> void Territories::trace_in(const Key* keys, const Gap& gap, Point* way) const {
    const Rect bounds{0, 0, job_.floor.width, job_.floor.height};
    const std::ptrdiff_t pitch = job_.pitch;
    const std::int64_t unit = std::int64_t{1} << job_.cave_bits;
    const auto nearer = [&](Point cell, unsigned traced) { // in a cave, any neighbour
        const Key* here = keys + cell.y * pitch + cell.x;
        const auto leads_on = [&](bool is_inside, std::ptrdiff_t step) {
            return unsigned{here[step & -std::ptrdiff_t{is_inside}] == *here - unit};
        };
        const unsigned ways_on = leads_on(cell.y > 0, -pitch) | leads_on(cell.y + 1 < bounds.height, pitch) << 1 |
                                 leads_on(cell.x > 0, -1) << 2 | leads_on(cell.x + 1 < bounds.width, 1) << 3;
        const unsigned preferred = traced & 2;
        return cell + directions[(preferred + std::countr_zero((ways_on | ways_on << 4 | 256) >> preferred)) % 4];
    };
    const std::uint32_t crossing = gap.place / 2;
    const auto row = static_cast<std::uint32_t>(pitch);
    Point near{static_cast<int>(crossing % row), static_cast<int>(crossing / row)};
    const auto downwards = static_cast<int>(gap.place % 2);
    Point far = near + Point{1 - downwards, downwards};
    const auto near_steps = static_cast<int>(keys[crossing] >> job_.cave_bits);
    Point* const middle = way + near_steps;
    middle[0] = near;
    middle[1] = far;
    Point spare;
    for (int step = 1; step <= (gap.length + 1) / 2; ++step) {
        near = nearer(near, step);
        far = nearer(far, near_steps + 1 + step);
        *(step <= near_steps ? middle - step : &spare) = near;
        *(step <= gap.length - near_steps ? middle + 1 + step : &spare) = far;
    }
}

void Territories::trace(const Gap& gap, std::vector<Point>& way) const {
    way.resize(static_cast<std::size_t>(gap.length) + 2);
    std::visit([&](const auto& keys) { trace_in(keys.data(), gap, way.data()); }, keys_);
}

} // namespace karst
