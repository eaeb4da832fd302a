// Gradient noise after Perlin, "An image synthesizer" (1985), in fixed point. It is sampled once for each block of 4x4
// cells, which is finer than an automaton can show and makes it about as cheap as the random bits.

#include "engine/steps/varying_noise.hpp"

#include "engine/steps/keyed_bits.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr int block_side = 4;
constexpr int batch_rows = 8 * block_side; ///< drawn in one call, where the share drifts
constexpr int fraction_bits = kernels::drift_fraction_bits;
constexpr int one = 1 << fraction_bits;

/// A quarter of the 16 directions. Their length is the root of 2, so that the noise spans -1 to 1.
constexpr std::array<Point, 4> quarter_turn{{{5793, 0}, {5352, 2217}, {4096, 4096}, {2217, 5352}}};

Point gradient_of(std::uint32_t bits) {
    Point gradient = quarter_turn[bits % 4];
    for (std::uint32_t turns = bits / 4 % 4; turns > 0; --turns) gradient = {-gradient.y, gradient.x};
    return gradient;
}

int times(int a, int b) { return (a * b) >> fraction_bits; }
int blend(int near, int far, int weight) { return near + times(far - near, weight); }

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

VaryingNoise::Place VaryingNoise::place_of(int cell, int scale) {
    const int centre = cell - cell % block_side + block_side / 2;
    const auto offset = static_cast<int>(std::int64_t{centre % scale} * one / scale);
    return {centre / scale, offset, times(times(offset, offset), 3 * one - 2 * offset)};
}

void VaryingNoise::load_gradients(Octave& octave, const CounterStream& stream, int square_row) {
    const KeyedBits bits(stream);
    for (int side = 0; side < 2; ++side) {
        octave.gradients[side].clear();
        for (int column = 0; column < std::ssize(octave.ramps); ++column)
            octave.gradients[side].push_back(gradient_of(
                bits.at({octave.first_square + column, square_row + side}, KeyedBits::gradients, octave.number)[0]));
    }
}

void VaryingNoise::lay_out(const NoiseStep& step, int left, int groups) {
    const int blocks = groups * kernels::blocks_per_group;
    const int padded = blocks + kernels::drift_group_unit * kernels::blocks_per_group;
    octaves_.resize(step.strength != 0 ? step.octaves : 0);
    views_.clear();
    for (std::uint32_t number = 0; number < octaves_.size(); ++number) {
        Octave& octave = octaves_[number];
        octave.number = number;
        octave.scale = step.scale >> number;
        octave.first_square = place_of(left, octave.scale).square;
        octave.loaded_row = -1;
        for (auto* by_block : {&octave.squares, &octave.offsets, &octave.weights}) by_block->resize(padded);
        for (int i = 0; i < blocks; ++i) {
            const Place place = place_of(left + block_side * i, octave.scale);
            octave.squares[i] = place.square - octave.first_square;
            octave.offsets[i] = place.offset;
            octave.weights[i] = place.weight;
        }
        std::fill(octave.squares.begin() + blocks, octave.squares.end(), octave.squares[blocks - 1]);
        octave.ramps.resize(octave.squares.back() + 2);
        views_.push_back({octave.squares.data(), octave.offsets.data(), octave.weights.data(), octave.ramps.data()});
    }
}

void VaryingNoise::move_to_row(Octave& octave, const CounterStream& stream, int y) {
    const Place row = place_of(y, octave.scale);
    if (std::exchange(octave.loaded_row, row.square) != row.square) load_gradients(octave, stream, row.square);
    for (std::size_t i = 0; i < octave.ramps.size(); ++i) {
        const Point above = octave.gradients[0][i];
        const Point below = octave.gradients[1][i];
        octave.ramps[i] = {blend(times(above.y, row.offset), times(below.y, row.offset - one), row.weight),
                           blend(above.x, below.x, row.weight)};
    }
}

void VaryingNoise::fill(Grid& floor, const NoiseStep& step, const CounterStream& stream, Point origin,
                        const Backend& backend) {
    const int groups = (floor.width() + 31) / 32;
    lay_out(step, origin.x, groups);
    const std::size_t pitch = groups * batch_rows + kernels::drift_group_unit;
    digits_.resize(pitch * kernels::noise_digits);

    const auto& key = stream.key();
    for (int y = 0, rows = 0; y < floor.height(); y += rows) {
        rows = std::min(block_side - (origin.y + y) % block_side, floor.height() - y);
        const int mean = mean_at(step, origin.y + y);
        if (octaves_.empty() && mean % (1 << kernels::noise_bits) == 0) {
            floor.fill({0, y, floor.width(), rows}, mean == 0);
            continue;
        }
        if (!octaves_.empty()) {
            rows = std::min(batch_rows - (origin.y + y) % block_side, floor.height() - y);
            for (int row = 0, end = 0; row < rows; row = end) {
                end = std::min(row + block_side - (origin.y + y + row) % block_side, rows);
                for (Octave& octave : octaves_) move_to_row(octave, stream, origin.y + y + row);
                std::uint32_t* const first = digits_.data() + std::ptrdiff_t{row} * groups;
                backend.kernels->drift_thresholds({views_.data(), static_cast<int>(views_.size()),
                                                   mean_at(step, origin.y + y + row), step.strength, groups, first,
                                                   pitch});
                for (std::size_t plane = 0; plane < digits_.size(); plane += pitch)
                    for (std::ptrdiff_t copy = 1; copy < end - row; ++copy)
                        std::copy_n(first + plane, groups, first + plane + copy * groups);
            }
        }
        backend.kernels->noise({.key = {key[0], key[1], key[2], key[3]},
                                .threshold = static_cast<std::uint32_t>(mean),
                                .left = static_cast<std::uint32_t>(origin.x),
                                .top = static_cast<std::uint32_t>(origin.y + y),
                                .width = floor.width(),
                                .height = rows,
                                .out = floor.row(y),
                                .digits = octaves_.empty() ? nullptr : digits_.data(),
                                .digit_pitch = pitch});
    }
}

} // namespace karst
