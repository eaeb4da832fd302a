// Gradient noise after Perlin, "An image synthesizer" (1985), and the random cells that it sets the thresholds of.
//
// Each lane has a row of blocks. So all lanes cross a column of the lattice at once, and the thresholds of a group of
// 32 cells meet in one lane, where they serve four rows.

#include "kernels/drift.hpp"
#include "kernels/isa/draw.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/keys.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

using IntLanes = KeyLanes<std::int32_t, sizeof(Halves)>;
using Ints = IntLanes::Keys;

constexpr Index blocks_per_group = 32 / drift_block_side;
constexpr Index patch_groups = 32;
constexpr Index patch_height = drift_block_side * IntLanes::count;
constexpr Index batch_groups = TiedGroups::most / patch_height;

KARST_INLINE Halves halves_of(Ints values) { return load<Halves>(&values); }
KARST_INLINE Ints fixed_product(Ints a, Ints b) { return (a * b) >> drift_fraction_bits; }
KARST_INLINE Ints mix(Ints near, Ints far, Ints weight) { return near + fixed_product(far - near, weight); }

/// The root of 2 times the cosine of so many sixteenths of a turn. At that length the noise spans -1 to 1.
KARST_INLINE Ints gradient_across(Ints sixteenths) {
    const auto size = [](Ints value) { return IntLanes::greatest(value, -value); };
    const Ints from_upright = size((sixteenths & 15) - 8) - 4;
    const Ints steps = size(from_upright);
    const Ints length = ((steps > 0) & 2217) + ((steps > 1) & (4096 - 2217)) + ((steps > 2) & (5352 - 4096)) +
                        ((steps > 3) & (5793 - 5352));
    return from_upright < 0 ? -length : length;
}

/// The cells of a patch, which is a vector of blocks high.
class DriftPatch {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): draw() fills the arrays
    explicit DriftPatch(const DriftJob& job) : job_(job), cipher_(job.noise.key) {}

    /// Both are counted from the job's first.
    KARST_INLINE void draw(Index first_group, Index groups, Index block_row) {
        for (Index i = 0; i < groups * blocks_per_group; ++i) drifts_[i] = Ints{};
        for (int number = 0; number < job_.octave_count; ++number)
            add_octave(number, first_group * blocks_per_group, groups * blocks_per_group, block_row);
        const auto top = static_cast<std::int32_t>(job_.noise.top & -std::uint32_t{drift_block_side});
        const Ints rows = (IntLanes::numbers() + static_cast<std::int32_t>(block_row)) * drift_block_side + top;
        for (Index first = 0; first < groups; first += batch_groups) {
            const Index count = smaller(groups - first, batch_groups);
            DrawnBatch<true> batch(cipher_, tied_, count * patch_height, cells_ + first * patch_height);
            for (Index i = 0; i < count; ++i)
                draw_column(batch, i * patch_height, find_digits(first + i, IntLanes::at(job_.means + block_row)),
                            job_.noise.left / 32 + static_cast<std::uint32_t>(first_group + first + i),
                            halves_of(rows));
            batch.settle_ties();
        }
    }

    KARST_INLINE void copy_row(Index y, Index groups, unsigned char* out) const {
        const std::uint32_t* const cells = cells_ + y % drift_block_side * half_lanes + y / drift_block_side;
#pragma GCC unroll 4
        for (Index i = 0; i < groups; ++i) __builtin_memcpy(out + 4 * i, cells + i * patch_height, 4);
    }

private:
    /// What one column of the lattice contributes to a row: height + slope * (distance from the column).
    struct Ramp {
        Ints height, slope;
    };

    [[nodiscard]] KARST_INLINE Ramp ramp_of(int number, std::int32_t column, Index block_row) const {
        const DriftAxis down = job_.octaves[number].down;
        const Halves x(static_cast<std::uint32_t>(column));
        const Halves y = load<Halves>(down.squares + block_row);
        const Halves use(std::uint32_t{drift_gradient_use});
        const Halves layer(static_cast<std::uint32_t>(number));
        Cipher::Block blocks[2] = {{{x, y, use, layer}}, {{x, y + Halves(1U), use, layer}}};
        cipher_.encrypt(blocks[0], blocks[1]);
        Ints above;
        Ints below;
        put(&above, blocks[0].word[0] & Halves(15U));
        put(&below, blocks[1].word[0] & Halves(15U));
        const Ints offset = IntLanes::at(down.offsets + block_row);
        const Ints weight = IntLanes::at(down.weights + block_row);
        return {mix(fixed_product(gradient_across(above - 4), offset),
                    fixed_product(gradient_across(below - 4), offset - (1 << drift_fraction_bits)), weight),
                mix(gradient_across(above), gradient_across(below), weight)};
    }

    KARST_INLINE void add_octave(int number, Index first, Index count, Index block_row) {
        const DriftAxis across = job_.octaves[number].across;
        Ramp left{};
        for (Index column = across.squares[first], i = 0; i < count; ++column) {
            const Ramp right = ramp_of(number, static_cast<std::int32_t>(column), block_row);
            const Ints right_at_left = right.height - right.slope;
            for (; i < count && across.squares[first + i] < column; ++i) {
                const Ints offset = IntLanes::all(across.offsets[first + i]);
                drifts_[i] +=
                    mix(left.height + fixed_product(left.slope, offset),
                        right_at_left + fixed_product(right.slope, offset), IntLanes::all(across.weights[first + i])) >>
                    number;
            }
            left = right;
        }
    }

    /// Word d holds hexadecimal digit d of a group's eight thresholds, the leftmost lowest.
    struct Digits {
        Halves word[4];
    };

    [[nodiscard]] KARST_INLINE Digits find_digits(Index group, Ints means) const {
        const auto threshold = [&](Index block) {
            const Ints drift = fixed_product(IntLanes::all(job_.strength), drifts_[group * blocks_per_group + block]);
            return halves_of(
                IntLanes::least(IntLanes::greatest(means + drift, Ints{}), IntLanes::all(1 << noise_bits)));
        };
        const auto pair = [&](Index block) { return threshold(block) | threshold(block + 4) << 16; };
        Digits digits{{pair(0), pair(1), pair(2), pair(3)}};
        const auto swap = [word = digits.word](int low, int high, int width, std::uint32_t even_fields) {
            const Halves differs = (word[low] >> width ^ word[high]) & Halves(even_fields);
            word[low] = word[low] ^ differs << width;
            word[high] = word[high] ^ differs;
        };
        swap(0, 1, 4, 0x0f0f0f0f);
        swap(2, 3, 4, 0x0f0f0f0f);
        swap(0, 2, 8, 0x00ff00ff);
        swap(1, 3, 8, 0x00ff00ff);
        return digits;
    }

    /// Nothing is drawn if each threshold is 0 or 2^noise_bits.
    KARST_INLINE static void draw_column(DrawnBatch<true>& batch, Index first, const Digits& digits, std::uint32_t x,
                                         Halves rows) {
        Complements complements;
#pragma GCC unroll 13
        for (int bit = 4; bit <= noise_bits; ++bit)
            complements.plane[bit] = complement_in(digits.word[bit / 4], bit % 4);
        const bool leaves_to_chance = lanes_with_bits(digits.word[0] | digits.word[1] | digits.word[2]) != 0;
        for (std::uint32_t row = 0; row < drift_block_side; ++row, first += half_lanes) {
            if (leaves_to_chance)
                batch.draw(first, Halves(x), rows + Halves(row), complements, digits.word[0]);
            else
                batch.give(first, complements.plane[noise_bits]);
        }
    }

    const DriftJob& job_;
    Cipher cipher_;
    Ints drifts_[patch_groups * blocks_per_group];
    TiedGroups tied_;
    std::uint32_t cells_[patch_groups * patch_height]; ///< by group, by row of a block, and by lane
};

} // namespace

[[gnu::flatten]] void drifting_noise(const DriftJob& job) {
    const NoiseJob noise = job.noise;
    const Index stride = divide_up(noise.width, 64);
    const Index groups = divide_up(noise.width, 32);
    DriftPatch patch(job);
    for (Index top = -static_cast<Index>(noise.top % drift_block_side), block_row = 0; top < noise.height;
         top += patch_height, block_row += IntLanes::count) {
        for (Index first = 0; first < groups; first += patch_groups) {
            const Index count = smaller(groups - first, patch_groups);
            patch.draw(first, count, block_row);
            for (Index y = larger(top, 0); y < smaller(top + patch_height, noise.height); ++y) {
                Word* const row = noise.out + y * stride;
                patch.copy_row(y - top, count, reinterpret_cast<unsigned char*>(row) + 4 * first);
                if (first + count == groups) row[stride - 1] &= ~Word{0} >> (64 * stride - noise.width);
            }
        }
    }
}

} // namespace karst::kernels::KARST_ISA
