#include "engine/steps/scatter.hpp"

#include "engine/core/text.hpp"
#include "engine/steps/keyed_bits.hpp"

namespace karst {

void Scatter::for_each(StepContext& context, std::span<const Point> sizes,
                       const std::function<void(std::size_t, Rect)>& visit) const {
    const KeyedBits keyed = KeyedBits::of(context.random);
    const auto below = [](std::uint64_t bits, std::uint64_t count) { return static_cast<int>(bits * count >> 32); };
    const Rect window = context.window();
    for (int row = window.y / side; row * side < window.bottom(); ++row) {
        context.floor.backend().heed_stop();
        for (int column = window.x / side; column * side < window.right(); ++column) {
            const auto [is_there, which, across, down] = keyed.at({column, row}, KeyedBits::scatter);
            if (is_there >= chance.units) continue;
            const std::size_t number = below(which, sizes.size());
            const Point size = sizes[number];
            visit(number, {column * side + below(across, side - size.x + 1) - window.x,
                           row * side + below(down, side - size.y + 1) - window.y, size.x, size.y});
        }
    }
}

Key density_key() { return {"density", {}, "instead of count: tries per cell, such as 0.001; also for worlds"}; }

// About half of the squares stay empty, which hides the lattice.
Scatter read_scatter(Fields& fields, const StepReading& reading, int least_side) {
    fields.refuse_both("count", "density");
    if (reading.rng != Rng::threefry) fields.refuse("density", "another game's rng cannot scatter by position");
    const std::uint64_t units = Chance::of(fields.share("density")).units;
    const auto cells = [](std::uint64_t side) { return side * side; };
    if (units > Chance::one / cells(least_side))
        fields.refuse("density", concat("each needs ", least_side, 'x', least_side, " cells, so it is at most 1/",
                                        cells(least_side)));
    int side = least_side;
    while (side < max_grid_side && units * cells(side + 1) <= Chance::one / 2) ++side;
    return {side, {units * cells(side)}};
}

} // namespace karst
