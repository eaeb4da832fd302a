#pragma once
// The job of Table::drifting_noise: noise whose threshold is gradient noise, taken once for each block of 4x4 cells.
// docs/internals/determinism.md has the definition.

#include "kernels/kernels.hpp"

namespace karst::kernels {

inline constexpr int drift_fraction_bits = 12;
inline constexpr int drift_block_side = 4;
inline constexpr int drift_gradient_use = 3; ///< the third word of a gradient's counter
/// The arrays of a job go on to a multiple of so many blocks.
inline constexpr int drift_block_unit = 2 * margin_words;

/// Where each block lies along one axis of a lattice.
struct DriftAxis {
    const std::int32_t* squares; ///< each is the one before, or the next
    const std::int32_t* offsets; ///< within the square
    const std::int32_t* weights; ///< of the square's far side
};

/// One layer of gradient noise.
struct DriftOctave {
    DriftAxis across, down;
};

struct DriftJob {
    NoiseJob noise;             ///< its threshold is not used. The first row of blocks is the one that holds its top
    const DriftOctave* octaves; ///< each counts half as much as the one before
    int octave_count;
    const std::int32_t* means; ///< by row of blocks: the threshold without drift
    int strength;
};

} // namespace karst::kernels
