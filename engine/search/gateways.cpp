#include "engine/search/gateways.hpp"

#include "engine/core/shifts.hpp"

#include <algorithm>

namespace karst {

void GatewayFinder::draw_pitch(Rect map, Point through, int inner_pitch) {
    pitched_.reset(map.width, map.height);
    if (through.x == 0)
        pitched_.fill_run(0, 0, map.width, true);
    else
        for (int x = 0; x < map.width; x += inner_pitch) pitched_.set({x, 0});
    Word* const words = pitched_.words();
    const std::size_t period = static_cast<std::size_t>(pitched_.stride()) * (through.x == 0 ? inner_pitch : 1);
    for (std::size_t done = period, count = pitched_.word_count(); done < count; done *= 2)
        std::copy_n(words, std::min(done, count - done), words + done);
}

void GatewayFinder::list(Point through, int width, int inner_pitch, const Grid* wanted) {
    const auto at = [&](Point cell) {
        return Gateway{{cell.x, cell.y, through.x == 0 ? width : 1, through.x == 0 ? 1 : width}, through};
    };
    combine(Combine::keep, inner_, starts_, starts_, through);
    keep_where(inner_, starts_, Point{} - through);
    starts_ -= inner_;
    if (wanted != nullptr) starts_ &= *wanted;
    for (const Point cell : list_.of(starts_)) gateways_.push_back(at(cell));
    if (inner_pitch == 0) return;
    inner_ &= pitched_;
    for (const Point cell : list_.of(inner_)) inner_gateways_.push_back(at(cell));
}

const std::vector<Gateway>& GatewayFinder::find(const Grid& floor, const Grid& open, const Grid& free, int widest,
                                                int inner_pitch, const Grid* wanted) {
    gateways_.clear();
    inner_gateways_.clear();
    for (const Point through : {Point{1, 0}, Point{0, 1}}) {
        const Point along{through.y, through.x};
        if (inner_pitch > 0) draw_pitch(floor.bounds(), through, inner_pitch);
        combine(Combine::keep, crossable_, free, open, through);
        keep_where(crossable_, open, Point{} - through);
        // The first cells of lines that are sound so far.
        combine(Combine::drop, begun_, crossable_, floor, Point{} - along);
        for (int width = 1; width <= widest; ++width) {
            const Point end{along.x * width, along.y * width};
            combine(Combine::drop, starts_, begun_, floor, end);
            list(through, width, inner_pitch, wanted);
            if (width < widest) keep_where(begun_, crossable_, end);
        }
    }
    gateways_.insert(gateways_.end(), inner_gateways_.begin(), inner_gateways_.end());
    return gateways_;
}

} // namespace karst
