// The gradient noise is sampled once for each block of 4x4 cells, which is finer than an automaton can show and makes
// it cheaper than the random bits.

#include "engine/steps/varying_noise.hpp"

#include "engine/steps/keyed_bits.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr int block_side = kernels::drift_block_side;
static_assert(KeyedBits::gradients == kernels::drift_gradient_use);

int blocks_for(int cells) {
    constexpr int unit = kernels::drift_block_unit;
    return (cells + unit * block_side - 1) / (unit * block_side) * unit;
}

/// The threshold, before any gradient noise, of the blocks that hold row y.
int mean_at(const NoiseStep& step, int y) {
    if (step.depths.empty()) return static_cast<int>(step.threshold);
    const int centre = y - y % block_side + block_side / 2;
    const auto below = std::partition_point(step.depths.begin(), step.depths.end(),
                                            [&](const auto& depth) { return depth.first <= centre; });
    if (below == step.depths.begin()) return below->second;
    const auto [row, threshold] = below[-1];
    if (below == step.depths.end()) return threshold;
    return threshold +
           static_cast<int>(std::int64_t{below->second - threshold} * (centre - row) / (below->first - row));
}

} // namespace

kernels::DriftAxis VaryingNoise::lay_out(int first, int blocks, int scale, std::int32_t*& memory) {
    constexpr int bits = kernels::drift_fraction_bits;
    std::int32_t* const squares = std::exchange(memory, memory + blocks);
    std::int32_t* const offsets = std::exchange(memory, memory + blocks);
    std::int32_t* const weights = std::exchange(memory, memory + blocks);
    for (int i = 0, centre = first - first % block_side + block_side / 2; i < blocks; ++i, centre += block_side) {
        const auto offset = static_cast<int>((static_cast<std::uint32_t>(centre % scale) << bits) / scale);
        squares[i] = centre / scale;
        offsets[i] = offset;
        weights[i] = (offset * offset >> bits) * ((3 << bits) - 2 * offset) >> bits;
    }
    return {squares, offsets, weights};
}

void VaryingNoise::drift(const kernels::NoiseJob& job, const NoiseStep& step, const Backend& backend) {
    const Point origin{static_cast<int>(job.left), static_cast<int>(job.top)};
    const int columns = blocks_for(job.width);
    const int rows = blocks_for(origin.y % block_side + job.height);
    std::int32_t* const means = by_block_.reserve(rows + std::size_t{3} * step.octaves * (columns + rows));
    for (int row = 0; row < rows; ++row) means[row] = mean_at(step, origin.y + block_side * row);
    std::int32_t* memory = means + rows;
    octaves_.clear();
    for (int number = 0; number < step.octaves; ++number)
        octaves_.push_back({lay_out(origin.x, columns, step.scale >> number, memory),
                            lay_out(origin.y, rows, step.scale >> number, memory)});
    backend.kernels->drifting_noise({job, octaves_.data(), step.octaves, means, step.strength});
}

void VaryingNoise::fill(Grid& floor, const NoiseStep& step, const CounterStream& stream, Point origin,
                        const Backend& backend) {
    const auto job = [&, &key = stream.key()](int y, int rows, int threshold) {
        return kernels::NoiseJob{.key = {key[0], key[1], key[2], key[3]},
                                 .threshold = static_cast<std::uint32_t>(threshold),
                                 .left = static_cast<std::uint32_t>(origin.x),
                                 .top = static_cast<std::uint32_t>(origin.y + y),
                                 .width = floor.width(),
                                 .height = rows,
                                 .out = floor.row(y)};
    };
    if (step.strength != 0) return drift(job(0, floor.height(), 0), step, backend);
    for (int y = 0, rows = 0; y < floor.height(); y += rows) {
        rows = std::min(block_side - (origin.y + y) % block_side, floor.height() - y);
        if (const int mean = mean_at(step, origin.y + y); mean % (1 << kernels::noise_bits) == 0)
            floor.fill({0, y, floor.width(), rows}, mean == 0);
        else
            backend.kernels->noise(job(y, rows, mean));
    }
}

} // namespace karst
