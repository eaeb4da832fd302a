#pragma once

#include "engine/steps/automaton.hpp"

namespace karst {

/// Digs the caves in the leaves of `bsp`: the largest region of smoothed noise.
class CaveDigger {
public:
    /// Both dig the same caves. `quickest` holds a small one in a patch.
    enum class Method : std::uint8_t { quickest, grids };

    explicit CaveDigger(const Walkable& like, Method method = Method::quickest) : cave_(like), method_(method) {}

    /// Returns a random cell of the cave; nothing if no try filled a quarter of the ground.
    std::optional<Point> dig(Rect ground, Grid& floor, Random& random);

private:
    /// Valid until the next call.
    const std::uint32_t* draw_for(std::size_t half_words, Random& random);
    std::optional<Point> try_on_grid(Rect ground, Grid& floor, Random& random);
    std::optional<Point> try_on_patch(Rect ground, Grid& floor, Random& random);

    OwnWalkable cave_;
    Method method_;
    Buffer<std::uint32_t> draws_;
    Automaton automaton_;
    AutomatonStep smoothing_{rule_from_limits(4, 4), 3, true};
};

} // namespace karst
