#pragma once
// The noise of `field` and `surface`. docs/internals/determinism.md has the definition.

#include "engine/core/backend.hpp"
#include "engine/core/streams.hpp"
#include "kernels/field.hpp"

#include <vector>

namespace karst {

inline constexpr int min_noise_scale = 4;
inline constexpr int max_noise_scale = 1 << 20;
inline constexpr int max_noise_stretch = 64; ///< how many times one axis's scale may be the other's
inline constexpr int max_noise_octaves = 16;

/// Level 0 of the lattice has its points half a scale apart, and each further level halves that.
struct NoisePlan {
    /// `warp` is in 256ths of the scale. Octaves whose points would be less than a cell apart are left out.
    NoisePlan(Point scale, int octaves, bool has_cells = false, int warp = 0);

    /// The value below which this share of all cells lies, in 65,536ths.
    [[nodiscard]] std::int32_t quantile(int share) const;
    /// Of the values of hills.
    [[nodiscard]] std::int32_t deviation() const;

    bool has_cells;
    int warp;
    int octaves;
    int bent_level = 0; ///< on which cells are laid out and the warp is applied; 0 with neither
    int last_level = 0;
    Point step; ///< from cell to cell on the last level, as in kernels::Axis
};

/// Works out windows of such noise. Owns the scratch memory for that.
class SmoothNoise {
public:
    /// Chooses the noise for the calls that follow. Each `layer` of a stream is unrelated to the others.
    void begin(const NoisePlan& plan, const CounterStream& stream, std::uint32_t layer, const Backend& backend);

    /// Adds to a grid, whose top left cell is at `corner`, the cells with a value in [least, end). It may leave out
    /// those that are not `wanted`.
    void cut(Grid& cells, Point corner, std::int32_t least, std::int32_t end, const Grid* wanted = nullptr);
    /// Replaces `values` by those along one row of the last lattice, for `count` cells from `left` on.
    void trace(int left, int count, std::vector<std::int32_t>& values);

private:
    enum Part : std::uint8_t { own_values, shift_x, shift_y, roughness_x, roughness_y };

    class Layer {
    public:
        kernels::Lattice lattice{};

        /// Takes the area. The values are then any.
        void lay_out(Rect area);
        [[nodiscard]] std::int32_t* at(Point point) const {
            return lattice.values + (point.y - lattice.top) * lattice.pitch + (point.x - lattice.left);
        }

    private:
        std::vector<std::int32_t> memory_;
    };

    [[nodiscard]] kernels::LatticeKey key_of(Part part, int level) const;
    void refine(Layer& layer, Rect area, Part part, int level, bool adds_noise);
    void sum_octaves(Layer& layer, Rect area, Part part, int level, int first_octave, int end_octave);
    void find_shifts(Rect area);
    void warp_hills(Rect area);
    void make_level(Rect area, int level);
    kernels::Lattice lattice_under(Rect cells, kernels::Axis& across, kernels::Axis& down);

    const NoisePlan* plan_ = nullptr;
    const Backend* backend_ = nullptr;
    std::array<std::uint32_t, 4> key_{};
    Layer values_, spare_, unwarped_;
    std::array<Layer, 2> shifts_;
    std::vector<std::int32_t> scratch_;
};

} // namespace karst
