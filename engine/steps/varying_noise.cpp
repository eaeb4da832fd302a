// Gradient noise after Perlin, "An image synthesizer" (1985), in fixed point. It is sampled once for each block of 4x4
// cells, which is finer than an automaton can show and makes it about as cheap as the random bits.

#include "engine/steps/varying_noise.hpp"

#include "kernels/threefry.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr int block_side = 4;
constexpr int blocks_per_group = 32 / block_side;
constexpr int fraction_bits = 12;
constexpr int one = 1 << fraction_bits;

/// A quarter of the 16 directions. Their length is the root of 2, so that the noise spans -1 to 1.
constexpr std::array<Point, 4> quarter_turn{{{5793, 0}, {5352, 2217}, {4096, 4096}, {2217, 5352}}};

struct SingleLane {
    using Value = std::uint32_t;
    template <int Bits> static Value rotate(Value value) { return std::rotl(value, Bits); }
};
using Cipher = kernels::Threefry<SingleLane>;

/// The cells' own bits take 0 to 2 as the counter's third word.
Point gradient_at(const Cipher& cipher, int x, int y) {
    Cipher::Block block{{static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y), 3, 0}};
    cipher.encrypt(block);
    Point gradient = quarter_turn[block.word[0] % 4];
    for (std::uint32_t turns = block.word[0] / 4 % 4; turns > 0; --turns) gradient = {-gradient.y, gradient.x};
    return gradient;
}

int times(int a, int b) { return (a * b) >> fraction_bits; }
int blend(int near, int far, int weight) { return near + times(far - near, weight); }

} // namespace

VaryingNoise::Place VaryingNoise::place_of(int cell, int scale) {
    const int centre = cell - cell % block_side + block_side / 2;
    const auto offset = static_cast<int>(std::int64_t{centre % scale} * one / scale);
    return {centre / scale, offset, times(times(offset, offset), 3 * one - 2 * offset)};
}

void VaryingNoise::load_gradients(const CounterStream& stream, int square_row) {
    const Cipher cipher(stream.key().data());
    for (int side = 0; side < 2; ++side) {
        gradients_[side].clear();
        for (int column = 0; column < blocks_.back().square + 2; ++column)
            gradients_[side].push_back(gradient_at(cipher, first_square_ + column, square_row + side));
    }
}

void VaryingNoise::lay_ramps(Place row) {
    ramps_.resize(gradients_[0].size());
    for (std::size_t i = 0; i < ramps_.size(); ++i) {
        const Point above = gradients_[0][i];
        const Point below = gradients_[1][i];
        ramps_[i] = {blend(times(above.y, row.offset), times(below.y, row.offset - one), row.weight),
                     blend(above.x, below.x, row.weight)};
    }
}

void VaryingNoise::write_digits(const NoiseStep& step, std::size_t pitch, int rows) {
    const std::size_t groups = blocks_.size() / blocks_per_group;
    const auto mean = static_cast<int>(step.threshold);
    for (std::size_t group = 0; group < groups; ++group) {
        std::array<std::uint32_t, kernels::noise_digits> digits{};
        for (int i = blocks_per_group - 1; i >= 0; --i) {
            const Place block = blocks_[group * blocks_per_group + i];
            const Ramp left = ramps_[block.square];
            const Ramp right = ramps_[block.square + 1];
            const int noise = blend(left.height + times(left.slope, block.offset),
                                    right.height + times(right.slope, block.offset - one), block.weight);
            const int threshold = std::clamp(mean + times(step.strength, noise), 0, 1 << kernels::noise_bits);
            for (int d = 0; d < kernels::noise_digits; ++d) digits[d] = digits[d] << 4 | ((threshold >> 4 * d) & 15);
        }
        for (int d = 0; d < kernels::noise_digits; ++d)
            for (int row = 0; row < rows; ++row) digits_[d * pitch + row * groups + group] = digits[d];
    }
}

void VaryingNoise::fill(Grid& floor, const NoiseStep& step, const CounterStream& stream, Point origin,
                        const Backend& backend) {
    const std::size_t groups = (floor.width() + 31) / 32;
    first_square_ = place_of(origin.x, step.scale).square;
    blocks_.resize(groups * blocks_per_group);
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
        blocks_[i] = place_of(origin.x + block_side * static_cast<int>(i), step.scale);
        blocks_[i].square -= first_square_;
    }
    const std::size_t pitch = groups * block_side + 2 * kernels::margin_words;
    digits_.resize(pitch * kernels::noise_digits);

    const auto& key = stream.key();
    for (int y = 0, rows = 0, loaded = -1; y < floor.height(); y += rows) {
        rows = std::min(block_side - (origin.y + y) % block_side, floor.height() - y);
        const Place row = place_of(origin.y + y, step.scale);
        if (std::exchange(loaded, row.square) != row.square) load_gradients(stream, row.square);
        lay_ramps(row);
        write_digits(step, pitch, rows);
        backend.kernels->noise({.key = {key[0], key[1], key[2], key[3]},
                                .threshold = 0,
                                .left = static_cast<std::uint32_t>(origin.x),
                                .top = static_cast<std::uint32_t>(origin.y + y),
                                .width = floor.width(),
                                .height = rows,
                                .out = floor.row(y),
                                .digits = digits_.data(),
                                .digit_pitch = pitch});
    }
}

} // namespace karst
