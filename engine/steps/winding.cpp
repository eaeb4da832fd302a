#include "engine/steps/winding.hpp"

#include <algorithm>
#include <cstdlib>

namespace karst {
namespace {

constexpr int knot_unit = 256;

/// The bits of one half of a stretch, from those of the whole.
std::uint64_t bits_of_half(std::uint64_t bits, std::uint64_t half) {
    return (bits ^ bits >> 29 ^ half) * 0x9e3779b97f4a7c15;
}

void step_to(Winder::Cell goal, std::vector<Winder::Cell>& line) {
    for (Point at = line.back().at; at != goal.at; line.push_back({at, goal.swell})) {
        const Point left = goal.at - at;
        if (std::abs(left.x) >= std::abs(left.y))
            at.x += left.x > 0 ? 1 : -1;
        else
            at.y += left.y > 0 ? 1 : -1;
    }
}

} // namespace

// A bend is a share of its stretch, but less in a short one, so that a tunnel curves and does not fray.
void Winder::bend(Knot from, Knot to, int length, Rect room, std::uint64_t bits, std::vector<Cell>& line) const {
    if (length <= 2) return step_to({{to.x / knot_unit, to.y / knot_unit}, std::max(to.swell, 0) / knot_unit}, line);
    const auto share = [&](int shift) { return (static_cast<int>(bits >> shift & 255) - 128) * wander_ / 128; };
    const int aside = share(56) * std::min(length + 6, 24) / 32;
    const auto inside = [](int value, int begin, int end) {
        return std::clamp(value, begin * knot_unit, end * knot_unit - 1);
    };
    const Knot middle{
        inside((from.x + to.x) / 2 + (to.y - from.y) * aside / knot_unit, room.x, room.right()),
        inside((from.y + to.y) / 2 - (to.x - from.x) * aside / knot_unit, room.y, room.bottom()),
        std::min((from.swell + to.swell) / 2 + (length > 4 ? 3 * share(48) + wander_ : 0), 3 * knot_unit - 1)};
    bend(from, middle, (length + 1) / 2, room, bits_of_half(bits, 1), line);
    bend(middle, to, (length + 1) / 2, room, bits_of_half(bits, 2), line);
}

void Winder::wind(Point from, Point to, Rect room, std::vector<Cell>& line) const {
    const Point span = to - from;
    const auto words = keyed_.at(from, KeyedBits::tunnels, static_cast<std::uint32_t>(span.y * 65536 + span.x));
    const auto knot = [](Point cell) {
        return Knot{cell.x * knot_unit + knot_unit / 2, cell.y * knot_unit + knot_unit / 2, 0};
    };
    line.push_back({from, 0});
    bend(knot(from), knot(to), std::abs(span.x) + std::abs(span.y), room, std::uint64_t{words[0]} << 32 | words[1],
         line);
}

} // namespace karst
