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
    /// Of the blocks from the one that holds cell `first` on.
    static kernels::DriftAxis lay_out(int first, int blocks, int scale, std::int32_t*& memory);
    void drift(const kernels::NoiseJob& job, const NoiseStep& step, const Backend& backend);

    std::vector<kernels::DriftOctave> octaves_;
    Buffer<std::int32_t> by_block_; ///< the arrays of a kernels::DriftJob
};

} // namespace karst
