#pragma once

#include "engine/steps/noise.hpp"

namespace karst {

/// Noise whose wall share drifts with position; docs/worlds.md has the definition. Owns the scratch memory for it.
class VaryingNoise {
public:
    /// As fill_noise(), for any strength.
    void fill(Grid& floor, const NoiseStep& step, const CounterStream& stream, Point origin, const Backend& backend);

private:
    /// Where a block lies along one axis of the lattice.
    struct Place {
        int square = 0;
        int offset = 0; ///< within the square
        int weight = 0; ///< of the square's far side
    };
    /// The noise that one column of the lattice contributes to a row: height + slope * (distance from the column).
    struct Ramp {
        int height = 0;
        int slope = 0;
    };

    static Place place_of(int cell, int scale);
    void load_gradients(const CounterStream& stream, int square_row);
    void lay_ramps(Place row);
    void write_digits(const NoiseStep& step, std::size_t pitch, int rows);

    std::vector<Place> blocks_;                   ///< of a row, with squares counted from first_square_
    std::array<std::vector<Point>, 2> gradients_; ///< of the lattice rows above and below
    std::vector<Ramp> ramps_;
    std::vector<std::uint32_t> digits_; ///< see kernels::NoiseJob
    int first_square_ = 0;
};

} // namespace karst
