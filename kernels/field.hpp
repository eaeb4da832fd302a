#pragma once
// The jobs behind smooth noise: a cubic B-spline over a lattice of integers, which is refined level by level.
// docs/internals/determinism.md has the definition.

#include "kernels/kernels.hpp"

namespace karst::kernels {

/// Spare values that a kernel may read and write past a row of a lattice.
inline constexpr int lattice_slack = 4 * margin_words + 4;
/// A random value is this many times the sum of four bytes, less their mean.
inline constexpr int lattice_noise_unit = 8;

/// A window of one level's endless lattice.
struct Lattice {
    std::int32_t* values;
    std::ptrdiff_t pitch; ///< at least width + lattice_slack
    int left;
    int top;
    int width;
    int height;
};

/// What a level's random values come from.
struct LatticeKey {
    std::uint32_t row;
    std::uint32_t column;
};

/// Makes the lattice of half the spacing whose spline is that of `coarse`, doubled, and may add random values to it.
/// Point 2i of `fine` lies on point i of `coarse`, and needs the points on both sides of that.
struct RefineJob {
    Lattice coarse; ///< no values stand for all zero
    Lattice fine;   ///< its left is even, unless there are no coarse values
    bool adds_noise;
    LatticeKey key;
};

/// Positions in a CellsJob have this many bits for the place within a square.
inline constexpr int square_bits = 12;

/// Worley's noise: each square has a site, and a point's value is the distance to the nearest site less that to the
/// second nearest, in 2^-14 squares. So it is 0 on the borders between sites, and negative elsewhere.
struct CellsJob {
    Lattice points;
    int point_bits;              ///< points are 2^this apart
    const std::int32_t* shift_x; ///< added to their positions; laid out like the points
    const std::int32_t* shift_y;
    LatticeKey key;
};

inline constexpr int position_bits = 24;
inline constexpr int weight_bits = 12;

/// Where cells lie along one axis of a lattice, in units of 2^-position_bits points.
struct Axis {
    std::uint32_t first; ///< of the first cell, past the lattice's second point; less than a point
    std::uint32_t step;  ///< a point at most
};

/// Adds each cell where the spline is at least `least` and less than `end`. Both lie within +-2^30.
struct BandJob {
    Lattice lattice; ///< with two points before and after each cell
    Axis across;
    Axis down;
    std::int32_t least;
    std::int32_t end;
    int width;
    int height;
    Word* out;
    std::ptrdiff_t stride; ///< words a row
    std::int32_t* scratch; ///< 4 * (height + lattice_slack) + 2 * (width + lattice_slack) values
};

/// The weights of the four points round a position, for single numbers or vectors. The second point has the rest.
template <class Ints> struct SplineWeights {
    Ints first, third, fourth;

    /// `t` is the position past the second point, of weight_bits bits.
    [[gnu::always_inline]] static SplineWeights at(Ints t) {
        constexpr int one = 1 << weight_bits;
        const Ints rest = one - t;
        const Ints square = (t * t) >> weight_bits;
        const Ints cube = (square * t) >> weight_bits;
        constexpr int sixth = 10923; // of 2^16
        return {((((rest * rest) >> weight_bits) * rest >> weight_bits) * sixth) >> 16,
                ((one + 3 * (t + square - cube)) * sixth) >> 16, (cube * sixth) >> 16};
    }

    [[gnu::always_inline]] Ints blend(Ints a, Ints b, Ints c, Ints d) const {
        return b + (((a - b) * first + (c - b) * third + (d - b) * fourth) >> weight_bits);
    }
};

} // namespace karst::kernels
