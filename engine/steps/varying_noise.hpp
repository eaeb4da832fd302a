#pragma once

#include "engine/steps/noise.hpp"
#include "kernels/drift.hpp"

namespace karst {

/// Noise whose wall share drifts with position; docs/internals/determinism.md has the definition. Owns the scratch
/// memory for it.
class VaryingNoise {
public:
    /// As fill_noise(), for a step that varies.
    void fill(Grid& floor, const NoiseStep& step, const CounterStream& stream, Point origin, const Backend& backend);

private:
    /// Where a block lies along one axis of the lattice.
    struct Place {
        int square = 0;
        int offset = 0; ///< within the square
        int weight = 0; ///< of the square's far side
    };

    /// One layer of gradient noise, which owns the arrays of a kernels::DriftOctave.
    struct Octave {
        std::uint32_t number = 0;
        int scale = 0;
        int first_square = 0; ///< from which `squares` are counted
        int loaded_row = -1;  ///< of the lattice
        std::vector<std::int32_t> squares, offsets, weights;
        std::array<std::vector<Point>, 2> gradients; ///< of the lattice rows above and below
        std::vector<kernels::Ramp> ramps;
    };

    static Place place_of(int cell, int scale);
    static void load_gradients(Octave& octave, const CounterStream& stream, int square_row);
    static void move_to_row(Octave& octave, const CounterStream& stream, int y);
    void lay_out(const NoiseStep& step, int left, int groups);

    std::vector<Octave> octaves_;
    std::vector<kernels::DriftOctave> views_; ///< of octaves_
    std::vector<std::uint32_t> digits_;       ///< see kernels::NoiseJob
};

} // namespace karst
