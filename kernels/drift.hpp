#pragma once
// The job of Table::drift_thresholds: gradient noise for one row of blocks of 4x4 cells, in fixed point.
// docs/internals/determinism.md has the definition.

#include "kernels/kernels.hpp"

namespace karst::kernels {

inline constexpr int drift_fraction_bits = 12;
inline constexpr int blocks_per_group = 8; ///< side by side in a NoiseJob's group of 32 cells
/// A row is worked on in whole vectors of groups.
inline constexpr int drift_group_unit = 2 * margin_words;

/// What one column of the lattice contributes to the row: height + slope * (distance from the column).
struct Ramp {
    std::int32_t height;
    std::int32_t slope;
};

/// One layer of gradient noise. The first three arrays are by block, and go on to a multiple of drift_group_unit
/// groups.
struct DriftOctave {
    const std::int32_t* squares; ///< of the lattice; each is the one before, or the next
    const std::int32_t* offsets; ///< within the square
    const std::int32_t* weights; ///< of the square's right side
    const Ramp* ramps;           ///< of each square's left side, and one more
};

struct DriftJob {
    const DriftOctave* octaves; ///< each counts half as much as the one before
    int octave_count;
    int mean;
    int strength;
    int groups;
    std::uint32_t* digits; ///< receives a row as in a NoiseJob, and up to a vector more in each plane
    std::size_t digit_pitch;
};

} // namespace karst::kernels
