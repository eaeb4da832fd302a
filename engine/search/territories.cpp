#include "engine/search/territories.hpp"

#include <algorithm>
#include <tuple>

namespace karst {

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

    // A planar graph has under three edges a node. A few caves get a slot for every pair.
    const std::size_t slots = caves.count() * std::clamp<std::size_t>(caves.count(), 4, 4 + 512 / caves.count());
    Gap* gaps = gaps_.reserve(slots);
    gap_count_ = kernels.find_gaps(job_, gaps, slots);
    std::sort(gaps, gaps + gap_count_, [](const Gap& a, const Gap& b) {
        return std::tie(a.length, a.first, a.second) < std::tie(b.length, b.first, b.second);
    });
}

// Alternating the preferred axis makes a slanting tunnel a staircase, not an L.
template <class Key> void Territories::descend(Point cell, std::vector<Point>& way) const {
    const Rect bounds{0, 0, job_.floor.width, job_.floor.height};
    const std::ptrdiff_t pitch = job_.pitch;
    const std::int64_t unit = std::int64_t{1} << job_.cave_bits;
    const Key* here = static_cast<const Key*>(job_.keys) + cell.y * pitch + cell.x;
    way.push_back(cell);
    for (std::int64_t key = *here - unit; key >= 0; key -= unit) {
        const auto leads_on = [&](bool is_inside, std::ptrdiff_t step) {
            return unsigned{here[is_inside ? step : 0] == key};
        };
        const unsigned ways_on = leads_on(cell.y > 0, -pitch) | leads_on(cell.y + 1 < bounds.height, pitch) << 1 |
                                 leads_on(cell.x > 0, -1) << 2 | leads_on(cell.x + 1 < bounds.width, 1) << 3;
        const unsigned preferred = way.size() & 2;
        const Point step = directions[(preferred + std::countr_zero((ways_on | ways_on << 4) >> preferred)) % 4];
        cell = cell + step;
        here += step.y * pitch + step.x;
        way.push_back(cell);
    }
}

void Territories::trace(const Gap& gap, std::vector<Point>& way) const {
    const auto descend_from = job_.key_bytes == 2   ? &Territories::descend<std::int16_t>
                              : job_.key_bytes == 4 ? &Territories::descend<std::int32_t>
                                                    : &Territories::descend<std::int64_t>;
    const auto pitch = static_cast<std::uint32_t>(job_.pitch);
    const Point near{static_cast<int>(gap.place / 2 % pitch), static_cast<int>(gap.place / 2 / pitch)};
    const auto downwards = static_cast<int>(gap.place % 2);
    way.clear();
    (this->*descend_from)(near, way);
    std::reverse(way.begin(), way.end());
    (this->*descend_from)(near + Point{1 - downwards, downwards}, way);
}

} // namespace karst
