#include "engine/steps/smooth_noise.hpp"

#include "engine/steps/keyed_bits.hpp"

#include <algorithm>

namespace karst {
namespace {

/// A shift's unit, on the level that it bends.
constexpr int shift_bits = 8;

/// As in kernels::CellsJob. A square is a scale wide, so it has 2^(level + 1) points a side.
int point_bits(int level) { return kernels::square_bits - level - 1; }

/// The points of the level before that these need.
Rect coarser(Rect area) {
    const Point first{(area.x >> 1) - 1, (area.y - 1) >> 1};
    const Point last{((area.right() - 1) >> 1) + 1, ((area.bottom() - 1) >> 1) + 1};
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

Rect from_even_column(Rect area) { return {area.x & ~1, area.y, area.width + (area.x & 1), area.height}; }

/// Trims an area that begins with a word by the rows, and the columns of words, in which no cell is set.
Rect words_with_cells(const Grid& cells, Rect area) {
    Point first{area.right(), area.bottom()};
    Point end{};
    for (int x = area.x; x < area.right(); x += 64) {
        const auto is_clear = [&](int y) { return cells.row(y)[x / 64] == 0; };
        int top = area.y;
        int bottom = area.bottom();
        while (top < bottom && is_clear(top)) ++top;
        if (top == bottom) continue;
        while (is_clear(bottom - 1)) --bottom;
        first = {std::min(first.x, x), std::min(first.y, top)};
        end = {std::min(x + 64, area.right()), std::max(end.y, bottom)};
    }
    return end.y > 0 ? Rect{first.x, first.y, end.x - first.x, end.y - first.y} : Rect{};
}

} // namespace

void SmoothNoise::Layer::lay_out(Rect area) {
    const std::ptrdiff_t pitch = area.width + kernels::lattice_slack;
    if (const auto size = static_cast<std::size_t>(pitch * area.height); size > memory_.size()) memory_.resize(size);
    lattice = {memory_.data(), pitch, area.x, area.y, area.width, area.height};
}

void SmoothNoise::begin(const NoisePlan& plan, const CounterStream& stream, std::uint32_t layer,
                        const Backend& backend) {
    plan_ = &plan;
    backend_ = &backend;
    key_ = KeyedBits(stream).at({}, KeyedBits::field, layer);
}

kernels::LatticeKey SmoothNoise::key_of(Part part, int level) const {
    const auto number = static_cast<std::uint32_t>(32 * part + level);
    return {key_[0] + number * 0x632be5abU, key_[1] + number * 0x2545f491U};
}

/// Takes a layer from the level before to this one.
void SmoothNoise::refine(Layer& layer, Rect area, Part part, int level, bool adds_noise) {
    spare_.lay_out(area);
    backend_->kernels->refine_lattice({layer.lattice, spare_.lattice, adds_noise, key_of(part, level)});
    std::swap(layer, spare_);
}

void SmoothNoise::sum_octaves(Layer& layer, Rect area, Part part, int level, int first_octave, int end_octave) {
    area = from_even_column(area);
    if (level > first_octave)
        sum_octaves(layer, coarser(area), part, level - 1, first_octave, end_octave);
    else
        layer.lattice = {};
    refine(layer, area, part, level, level >= first_octave && level < end_octave);
}

/// A warp is two octaves of hills for each axis. Cells also get their finer octaves as shifts, so that those leave the
/// shares of all values as they are.
void SmoothNoise::find_shifts(Rect area) {
    const int level = plan_->bent_level;
    for (const Part part : {shift_x, shift_y}) {
        Layer& shifts = shifts_[part - shift_x];
        sum_octaves(shifts, area, part, level, plan_->warp > 0 ? 0 : level + 1, 2);
        if (plan_->has_cells)
            sum_octaves(unwarped_, area, part == shift_x ? roughness_x : roughness_y, level, 1, plan_->octaves);
        const int warp = plan_->warp;
        for (int y = area.y; y < area.bottom(); ++y) {
            std::int32_t* const row = shifts.at({area.x, y});
            for (int x = 0; x < area.width; ++x) row[x] = row[x] * warp >> 10;
            if (!plan_->has_cells) continue;
            const std::int32_t* const roughness = unwarped_.at({area.x, y});
            for (int x = 0; x < area.width; ++x)
                row[x] = (row[x] + (roughness[x] >> 3)) * (1 << point_bits(level)) >> shift_bits;
        }
    }
}

/// Each point takes the value, between the points of the unwarped lattice, to which its shifts lead.
void SmoothNoise::warp_hills(Rect area) {
    const auto whole = [](int shift) {
        return static_cast<std::int16_t>(shift >> shift_bits);
    }; // SSE2 has their minimum
    std::int16_t left = INT16_MAX;
    std::int16_t top = INT16_MAX;
    std::int16_t right = INT16_MIN;
    std::int16_t bottom = INT16_MIN;
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::int32_t* const across = shifts_[0].at({area.x, y});
        const std::int32_t* const down = shifts_[1].at({area.x, y});
        for (int x = 0; x < area.width; ++x) {
            left = std::min(left, whole(across[x]));
            right = std::max(right, whole(across[x]));
            top = std::min(top, whole(down[x]));
            bottom = std::max(bottom, whole(down[x]));
        }
    }
    const Rect source{area.x + left, area.y + top, area.width + right - left + 1, area.height + bottom - top + 1};
    sum_octaves(unwarped_, source, own_values, plan_->bent_level, 0, plan_->octaves);
    values_.lay_out(area);
    const std::ptrdiff_t pitch = unwarped_.lattice.pitch;
    const std::int32_t* const unwarped = unwarped_.lattice.values;
    const auto blend = [](int a, int b, int shift) {
        return a + ((b - a) * (shift & ((1 << shift_bits) - 1)) >> shift_bits);
    };
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::int32_t* const across = shifts_[0].at({area.x, y});
        const std::int32_t* const down = shifts_[1].at({area.x, y});
        std::int32_t* const out = values_.at({area.x, y});
        const std::ptrdiff_t own = (y - unwarped_.lattice.top) * pitch + (area.x - unwarped_.lattice.left);
        for (int x = 0; x < area.width; ++x) {
            const std::int32_t* const from =
                unwarped + (own + x + (across[x] >> shift_bits) + (down[x] >> shift_bits) * pitch);
            out[x] = blend(blend(from[0], from[1], across[x]), blend(from[pitch], from[pitch + 1], across[x]), down[x]);
        }
    }
}

/// Into values_.
void SmoothNoise::make_level(Rect area, int level) {
    area = from_even_column(area);
    if (level > plan_->bent_level) {
        make_level(coarser(area), level - 1);
        return refine(values_, area, own_values, level, level < plan_->octaves);
    }
    if (level == 0) return sum_octaves(values_, area, own_values, 0, 0, 1);
    find_shifts(area);
    if (!plan_->has_cells) return warp_hills(area);
    values_.lay_out(area);
    backend_->kernels->cells_lattice({values_.lattice, point_bits(level), shifts_[0].lattice.values,
                                      shifts_[1].lattice.values, key_of(own_values, 0)});
}

/// The map's corner lies at a random place in a square, so that no seed has a point there for certain.
kernels::Lattice SmoothNoise::lattice_under(Rect cells, kernels::Axis& across, kernels::Axis& down) {
    const auto span = [&](int first, int count, int step, std::uint32_t offset, kernels::Axis& axis) {
        const std::int64_t begin = std::int64_t{first} * step + (std::int64_t{offset >> 7} << plan_->last_level);
        axis = {static_cast<std::uint32_t>(begin % (1 << kernels::position_bits)), static_cast<std::uint32_t>(step)};
        return std::array{static_cast<int>(begin >> kernels::position_bits) - 1,
                          static_cast<int>((axis.first + std::int64_t{count - 1} * step) >> kernels::position_bits) +
                              4};
    };
    const auto [left, width] = span(cells.x, cells.width, plan_->step.x, key_[2], across);
    const auto [top, height] = span(cells.y, cells.height, plan_->step.y, key_[3], down);
    make_level({left, top, width, height}, plan_->last_level);
    return {values_.at({left, top}), values_.lattice.pitch, left, top, width, height};
}

// Pieces keep the lattices in the cache, and their memory small.
void SmoothNoise::cut(Grid& cells, Point corner, std::int32_t least, std::int32_t end, const Grid* wanted) {
    constexpr int side = 256;
    scratch_.resize(std::size_t{6} * (side + kernels::lattice_slack));
    for (int y = 0; y < cells.height(); y += side) {
        backend_->heed_stop();
        for (int x = 0; x < cells.width(); x += side) {
            Rect piece{x, y, std::min(side, cells.width() - x), std::min(side, cells.height() - y)};
            if (wanted != nullptr) piece = words_with_cells(*wanted, piece);
            if (piece.height == 0) continue;
            kernels::Axis across{};
            kernels::Axis down{};
            const kernels::Lattice lattice =
                lattice_under({corner.x + piece.x, corner.y + piece.y, piece.width, piece.height}, across, down);
            backend_->kernels->cut_band({lattice, across, down, least, end, piece.width, piece.height,
                                         cells.row(piece.y) + piece.x / 64, cells.stride(), scratch_.data()});
        }
    }
}

void SmoothNoise::trace(int left, int count, std::vector<std::int32_t>& values) {
    kernels::Axis across{};
    kernels::Axis down{};
    const kernels::Lattice lattice = lattice_under({left, 0, count, 1}, across, down);
    values.resize(count);
    std::int64_t position = across.first;
    for (std::int32_t& value : values) {
        const std::int32_t* const points = lattice.values + (position >> kernels::position_bits);
        const auto within = static_cast<int>(position % (1 << kernels::position_bits));
        value = kernels::SplineWeights<int>::at(within >> (kernels::position_bits - kernels::weight_bits))
                    .blend(points[0], points[1], points[2], points[3]);
        position += across.step;
    }
}

} // namespace karst
