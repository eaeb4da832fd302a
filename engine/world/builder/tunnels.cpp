#include "engine/world/builder/tunnels.hpp"

namespace karst {
namespace {

/// Widens the cells from `begin` up to `end` on one axis, within `low` up to `high`. The result still holds them.
std::pair<int, int> widened(int begin, int end, int width, int low, int high) {
    low = std::min(low, begin);
    high = std::max(high, end);
    return {std::max(std::min(begin - (width - 1) / 2, high - width), low),
            std::min(std::max(end + width / 2, low + width), high)};
}

void dig_straight(Grid& cells, Point corner, Point a, Point b, Brush brush) {
    const auto [left, right] =
        widened(std::min(a.x, b.x), std::max(a.x, b.x) + 1, brush.width, brush.within.x, brush.within.right());
    const auto [top, bottom] =
        widened(std::min(a.y, b.y), std::max(a.y, b.y) + 1, brush.width, brush.within.y, brush.within.bottom());
    cells.fill({left - corner.x, top - corner.y, right - left, bottom - top}, true);
}

} // namespace

void dig(Grid& cells, Point corner, Tunnel tunnel, Brush brush) {
    const Point bend{tunnel.to.x, tunnel.from.y};
    dig_straight(cells, corner, tunnel.from, bend, brush);
    dig_straight(cells, corner, bend, tunnel.to, brush);
}

} // namespace karst
