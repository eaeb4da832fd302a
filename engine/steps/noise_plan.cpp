// The levels of smooth noise, and how its values are distributed.

#include "engine/steps/smooth_noise.hpp"

#include <algorithm>
#include <bit>

namespace karst {
namespace {

constexpr int all_shares = 1 << 16;
constexpr int max_warped_level = 3;
constexpr int max_cells_level = 4;
/// The last level's points are less than this many cells apart, along the axis of the smaller scale.
constexpr int max_spacing = 16;

/// The share of a normal distribution, in 65,536ths, that lies more than i / 8 deviations above the mean.
constexpr std::array<int, 36> normal_tail{
    32768, 29508, 26299, 23189, 20220, 17432, 14852, 12503, 10398, 8539, 6924, 5542, 4378, 3413, 2625, 1992, 1491, 1101,
    801,   575,   407,   284,   195,   132,   88,    58,    38,    24,   15,   9,    6,    3,    2,    1,    1,    0};

/// The spline blurs cells, the more the coarser the bent level is and the more shifts crowd them. These are measured:
/// by bent level, the negative of the value below which each share lies, in 1,024ths.
constexpr std::array<int, 19> cell_shares{0,   2,   16,  48,  96,  160,  256,  384,  512, 640,
                                          736, 832, 896, 944, 976, 1000, 1016, 1023, 1024};
using CellQuantiles = std::array<std::array<int, cell_shares.size()>, max_cells_level>;
constexpr CellQuantiles plain_cells{
    {{20000, 12941, 10690, 9077, 7806, 6697, 5553, 4504, 3819, 3324, 2972, 2588, 2291, 2007, 1755, 1477, 1135, 703, 0},
     {20000, 14726, 12134, 10350, 8907, 7620, 6198, 4758, 3598, 2678, 2173, 1816, 1581, 1361, 1167, 958, 713, 407, 0},
     {20000, 15319, 12678, 10758, 9233, 7892, 6437, 4942, 3714, 2645, 1930, 1324, 1044, 892, 764, 619, 448, 241, 0},
     {20000, 15459, 12805, 10860, 9319, 7972, 6508, 5009, 3768, 2692, 1954, 1264, 844, 589, 479, 393, 284, 153, 0}}};
/// With all octaves and a warp of 1.
constexpr CellQuantiles crowded_cells{
    {{20000, 10728, 8836, 7704, 6871, 6188, 5493, 4791, 4210, 3672, 3271, 2833, 2496, 2185, 1922, 1631, 1283, 857, 0},
     {20000, 13531, 11031, 9320, 7983, 6891, 5756, 4700, 3899, 3225, 2758, 2287, 1943, 1641, 1389, 1131, 847, 503, 0},
     {20000, 14868, 12223, 10391, 8916, 7618, 6204, 4777, 3659, 2778, 2232, 1742, 1418, 1153, 945, 744, 527, 293, 0},
     {20000, 15327, 12679, 10753, 9213, 7876, 6426, 4937, 3712, 2656, 1968, 1393, 1064, 825, 654, 496, 341, 182, 0}}};

/// In 2,048ths of a deviation.
int normal_quantile(int share) {
    if (share < all_shares / 2) return -normal_quantile(all_shares - share);
    const int tail = all_shares - share;
    int i = 0;
    while (normal_tail[i + 1] >= tail) ++i;
    return 256 * i + 256 * (normal_tail[i] - tail) / (normal_tail[i] - normal_tail[i + 1]);
}

std::int64_t whole_root(std::int64_t square) {
    std::int64_t root = 0;
    for (std::int64_t bit = std::int64_t{1} << 30; bit > 0; bit >>= 1)
        if ((root + bit) * (root + bit) <= square) root += bit;
    return root;
}

} // namespace

NoisePlan::NoisePlan(Point scale, int octaves_asked, bool cells, int warp_asked) : has_cells(cells), warp(warp_asked) {
    const int smaller = std::min(scale.x, scale.y);
    const int finest =
        static_cast<int>(std::bit_width(static_cast<unsigned>(smaller))) - 2; // points a cell apart or more
    octaves = std::min(octaves_asked, finest + 1);
    if (has_cells || warp > 0) bent_level = std::min(has_cells ? max_cells_level : max_warped_level, finest);
    last_level = std::max(octaves - 1, bent_level);
    while (smaller >> (last_level + 1) >= max_spacing) ++last_level;
    const std::int64_t points = std::int64_t{2} << last_level << kernels::position_bits;
    step = {static_cast<int>(points / scale.x), static_cast<int>(points / scale.y)};
}

// A sum of four bytes has a variance of 21,845, and the spline keeps (151/315)^2 of that on average. Warping blurs an
// octave further, by blending between points and by crowding them.
std::int32_t NoisePlan::deviation() const {
    constexpr int fraction_bits = 8;
    constexpr std::int64_t first = std::int64_t{5020} * kernels::lattice_noise_unit * kernels::lattice_noise_unit
                                   << 2 * fraction_bits;
    std::int64_t variance = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        const std::int64_t own = first >> 2 * octave;
        const bool is_warped = warp > 0 && octave <= bent_level;
        const int blur = is_warped ? (32768 + warp * warp * 2) >> 2 * (bent_level - octave) : 0;
        variance += own * 65536 / (65536 + blur);
    }
    return static_cast<std::int32_t>(whole_root(variance) << last_level >> fraction_bits);
}

std::int32_t NoisePlan::quantile(int share) const {
    constexpr std::int32_t beyond = (1 << 30) - 1;
    if (share <= 0 || share >= all_shares) return share <= 0 ? -beyond : beyond;
    if (!has_cells) return static_cast<std::int32_t>(std::int64_t{normal_quantile(share)} * deviation() >> 11);
    constexpr int unit = all_shares / cell_shares.back();
    const auto i = std::upper_bound(cell_shares.begin(), cell_shares.end(), share / unit) - cell_shares.begin() - 1;
    const auto value_in = [&](const CellQuantiles& table) {
        const auto& row = table[bent_level - 1];
        return row[i] +
               (row[i + 1] - row[i]) * (share - unit * cell_shares[i]) / (unit * (cell_shares[i + 1] - cell_shares[i]));
    };
    const auto crowding = [&](int bend, int count) {
        return static_cast<int>(whole_root(16384 + 2 * bend * bend + 24000 * std::min(count - 1, bent_level))) - 128;
    };
    const int plain = value_in(plain_cells);
    const int most = crowding(256, max_noise_octaves);
    const int value = plain + (value_in(crowded_cells) - plain) * crowding(warp, octaves) / most;
    return -value * (1 << (last_level - bent_level));
}

} // namespace karst
