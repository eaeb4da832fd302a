#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/steps/placement.hpp"
#include "engine/steps/smooth_noise.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace karst {
namespace {

struct SurfaceStep {
    NoisePlan plan;
    int highest = 0; ///< the rows in which the ground may begin
    int lowest = 0;
    int crust = 0;
    Tile tile = Tile::floor;
    std::int64_t reach = 3 * std::int64_t{plan.deviation()}; ///< the value of the noise at either of those rows

    /// The noise is eased into both ends, so that peaks and valleys are not cut flat.
    [[nodiscard]] int first_ground_row(std::int64_t value) const {
        constexpr int bits = 30;
        const std::int64_t t = ((std::clamp(value, -reach, reach) + reach) << bits) / (2 * reach);
        const std::int64_t eased = (t * t >> bits) * ((std::int64_t{3} << bits) - 2 * t) >> bits;
        return lowest - static_cast<int>(((lowest - highest) * eased + (1 << (bits - 1))) >> bits);
    }
};

class SurfaceLayer {
public:
    Fault lay(const SurfaceStep& step, StepContext& context) {
        if (context.corner.y > step.lowest + step.crust) return Fault::none;
        Level& level = context.level;
        trace(step, context);
        if (step.crust > 0) lay_crust(step.crust, level);
        draw_above(cells_, level, [&](int x) { return ground_[x + 1]; });
        if (const TileKind& kind = level.legend()[step.tile]; !kind.walk || kind.has_rule())
            remove_occupied(level, cells_);
        if (has_any(cells_)) level.set_tile(cells_, step.tile);
        return Fault::none;
    }

    void draw_sky(const SurfaceStep& step, StepContext& context, Grid& cells) {
        if (context.corner.y >= step.lowest) return;
        trace(step, context);
        draw_above(cells, context.level, [&](int x) { return ground_[x + 1]; });
    }

private:
    void trace(const SurfaceStep& step, StepContext& context) {
        noise_.begin(step.plan, context.random.own_stream(), 0, context.floor.backend());
        noise_.trace(context.corner.x, context.level.width() + 2, ground_);
        for (std::int32_t& row : ground_) row = step.first_ground_row(row) - context.corner.y;
    }

    /// The crust reaches down past the ground of the columns beside it, so that it is one piece on any slope.
    void lay_crust(int thickness, Level& level) {
        draw_above(cells_, level,
                   [&](int x) { return std::max({ground_[x], ground_[x + 1], ground_[x + 2]}) + thickness; });
        remove_occupied(level, cells_);
        level.edit_floor() -= cells_;
    }

    /// Replaces `cells` by those above row end_of(x) in each column x.
    template <class EndOf> static void draw_above(Grid& cells, const Level& level, EndOf end_of) {
        cells.reset(level.width(), level.height());
        for (int x = 0; x < cells.width(); ++x)
            if (const int end = std::min(end_of(x), cells.height()); end > 0) cells.set({x, end - 1});
        Word* const words = cells.words();
        for (std::size_t i = cells.word_count(), stride = cells.stride(); i-- > stride;) words[i - stride] |= words[i];
    }

    SmoothNoise noise_;
    std::vector<std::int32_t>
        ground_; ///< its first row in each column of the level, from the one before to the one after
    Grid cells_;
};

/// The rows of ground under the lowest valley and under the highest peak, and the range between them. That is
/// rounded by itself, so that lines with equal ranges get the same scale and can run in parallel.
std::array<int, 3> read_heights(Fields& fields, int map_height) {
    const std::string form = concat("[least, most]: shares of the map's height, or whole cells up to ", map_height);
    std::vector<double> ends{0.6, 0.85};
    if (fields.has("height")) ends = fields.numbers("height", *fields.find("height"), 2, form);
    const bool is_in_cells = ends[1] > 1;
    const auto is_whole = [](double number) { return number == std::floor(number); };
    if (ends[0] < 0 || ends[0] > ends[1] || ends[1] > map_height ||
        (is_in_cells && !(is_whole(ends[0]) && is_whole(ends[1]))))
        fields.refuse("height", "expected " + form);
    fields.resolve_list("height", ends);
    const auto rows = [&](double end) { return static_cast<int>(std::lround(is_in_cells ? end : end * map_height)); };
    constexpr double places = 1e9;
    return {rows(ends[0]), rows(ends[1]), rows(std::round((ends[1] - ends[0]) * places) / places)};
}

// The defaults give hills of the same steepness and roughness at any size.
Step read_surface(Fields& fields, StepReading& reading) {
    reading.require_own_rng(fields, "use", "so it cannot make hills");
    const auto [least, most, range] = read_heights(fields, reading.height);
    const int scale = fields.has("scale") ? fields.integer("scale", min_noise_scale, max_noise_scale)
                                          : std::clamp(2 * range, min_noise_scale, max_noise_scale);
    const int octaves = fields.has("octaves") ? fields.integer("octaves", 1, max_noise_octaves)
                                              : std::clamp<int>(std::bit_width(scale / 8U), 1, max_noise_octaves);
    const SurfaceStep step{{{scale, scale}, octaves},
                           reading.height - most,
                           reading.height - least,
                           fields.integer("crust", 0, max_grid_side),
                           read_tile(fields, "tile", *reading.legend)};
    const auto lay = [step](StepContext& context) { return context.scratch.get<SurfaceLayer>().lay(step, context); };
    const auto draw_sky = [step](StepContext& context, Grid& cells) {
        context.scratch.get<SurfaceLayer>().draw_sky(step, context, cells);
    };
    return {.apply = lay, .role = in_worlds::Nearby{}, .shape = draw_sky};
}

} // namespace

StepKind surface_step() {
    return {"surface",
            "Lay a tile everywhere above a line of hills",
            {{"height", {}, "[least, most] of the ground, from the bottom: shares of the map, or cells ([0.6, 0.85])"},
             {"scale", {}, "about the width of a hill, in cells (twice the range of heights)"},
             {"octaves", {}, "layers of detail, each half as wide and half as strong (down to 8 cells)"},
             {"tile", "floor", "the name of the tile to lay"},
             {"crust", 2, "rows under the line in which caves are walled up, so that no rock is cut loose"}},
            read_surface};
}

} // namespace karst
