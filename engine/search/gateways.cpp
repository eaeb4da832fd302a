#include "engine/search/gateways.hpp"

#include "engine/core/shifts.hpp"

#include <algorithm>

namespace karst {

const Grid& GatewayFinder::pitched(Rect map, Point through, int inner_pitch) {
    Grid& cells = pitched_[through.x];
    if (std::exchange(pitches_[through.x], inner_pitch) == inner_pitch && cells.bounds() == map) return cells;
    cells.reset(map.width, map.height);
    if (through.x == 0)
        cells.fill_run(0, 0, map.width, true);
    else
        for (int x = 0; x < map.width; x += inner_pitch) cells.set({x, 0});
    Word* const words = cells.words();
    const std::size_t period = static_cast<std::size_t>(cells.stride()) * (through.x == 0 ? inner_pitch : 1);
    for (std::size_t done = period, count = cells.word_count(); done < count; done *= 2)
        std::copy_n(words, std::min(done, count - done), words + done);
    return cells;
}

std::span<LikeGateways> GatewayFinder::find(const Grid& floor, const Grid& open, const Grid& free, int widest,
                                            int inner_pitch) {
    const auto outer_kinds = 2 * static_cast<std::size_t>(widest);
    if (kinds_.size() < 2 * outer_kinds) kinds_.resize(2 * outer_kinds);
    LikeGateways* ends = kinds_.data();
    for (const Point through : {Point{1, 0}, Point{0, 1}}) {
        const Point along{through.y, through.x};
        combine_beside(Combine::keep, crossable_, free, open, through);
        // The first cells of lines that are sound so far.
        combine(Combine::drop, begun_, crossable_, floor, Point{} - along);
        for (int width = 1; width <= widest; ++width, ++ends) {
            const Point end{along.x * width, along.y * width};
            LikeGateways& inner = ends[outer_kinds];
            inner.through = ends->through = through;
            inner.width = ends->width = width;
            combine(Combine::drop, ends->firsts, begun_, floor, end);
            combine_beside(Combine::keep, inner.firsts, ends->firsts, ends->firsts, through);
            ends->firsts -= inner.firsts;
            if (inner_pitch > 0) inner.firsts &= pitched(floor.bounds(), through, inner_pitch);
            if (width < widest) keep_where(begun_, crossable_, end);
        }
    }
    return {kinds_.data(), inner_pitch > 0 ? 2 * outer_kinds : outer_kinds};
}

} // namespace karst
