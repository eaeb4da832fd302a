#pragma once

#include "engine/steps/keyed_bits.hpp"

#include <vector>

namespace karst {

/// Draws the line of a tunnel by displacing midpoints. It depends on the step's key and the tunnel's ends alone.
class Winder {
public:
    struct Cell {
        Point at;
        int swell; ///< how much wider than its least the tunnel is here
    };

    /// With a `wander` of 0 lines are straight and even.
    Winder(const KeyedBits& keyed, Chance wander) : keyed_(keyed), wander_(static_cast<int>(wander.units >> 24)) {}

    /// Adds straight steps from one end to the other, with both ends. Bends stay within `room`.
    void wind(Point from, Point to, Rect room, std::vector<Cell>& line) const;

private:
    /// In 256ths of a cell.
    struct Knot {
        int x;
        int y;
        int swell;
    };

    void bend(Knot from, Knot to, int length, Rect room, std::uint64_t bits, std::vector<Cell>& line) const;

    KeyedBits keyed_;
    int wander_; ///< in 256ths
};

} // namespace karst
