#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/steps/placement.hpp"
#include "engine/steps/smooth_noise.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

enum class FieldKind : std::uint8_t { hills, ridges, cells };

struct ValueRange {
    std::int32_t least = 0;
    std::int32_t end = 0;

    [[nodiscard]] bool is_empty() const { return least >= end; }
};

struct FieldStep {
    NoisePlan plan;
    bool has_ridges = false;
    /// Ridges are the middle values of two layers of hills: those within `band` of either, but not within `crests`.
    ValueRange band{};
    ValueRange crests{};
    Placement placement{};
};

class FieldDigger {
public:
    Fault dig(const FieldStep& step, StepContext& context) {
        if (step.placement.rows_allowed(context).height == 0) return Fault::none;
        if (step.placement.is_free() && step.crests.is_empty()) {
            draw(step, context, context.level.edit_floor(), nullptr);
            return Fault::none;
        }
        allow_all(context);
        step.placement.narrow(context, allowed_);
        if (!has_any(allowed_)) return Fault::none;
        cells_.reset(allowed_.width(), allowed_.height());
        draw(step, context, cells_, &allowed_);
        context.level.edit_floor() |= cells_ &= allowed_;
        return Fault::none;
    }

    void draw_shape(const FieldStep& step, StepContext& context, Grid& cells) {
        if (step.placement.rows_allowed(context).height == 0) return;
        allow_all(context);
        step.placement.narrow_by_position(context, allowed_);
        draw(step, context, cells, &allowed_);
        cells &= allowed_;
    }

private:
    void allow_all(const StepContext& context) {
        allowed_.reset(context.level.width(), context.level.height());
        allowed_.invert();
    }

    /// Adds to `cells`, which must be blank if there are crests.
    void draw(const FieldStep& step, StepContext& context, Grid& cells, const Grid* wanted) {
        const auto cut = [&](ValueRange range, Grid& grid) {
            for (std::uint32_t layer = 0; layer < (step.has_ridges ? 2 : 1); ++layer) {
                noise_.begin(step.plan, context.random.own_stream(), layer, context.floor.backend());
                noise_.cut(grid, context.corner, range.least, range.end, wanted);
            }
        };
        cut(step.band, cells);
        if (step.crests.is_empty()) return;
        crests_.reset(cells.width(), cells.height());
        cut(step.crests, crests_);
        cells -= crests_;
    }

    SmoothNoise noise_;
    Grid allowed_;
    Grid cells_;
    Grid crests_;
};

Point read_field_scale(Fields& fields) {
    if (!fields.has("scale") || fields.find("scale")->as<Setting::List>() == nullptr) {
        const int scale = fields.integer("scale", min_noise_scale, max_noise_scale);
        return {scale, scale};
    }
    constexpr int count = max_noise_scale - min_noise_scale + 1;
    const Point scale = fields.point("scale", *fields.find("scale"), {min_noise_scale, min_noise_scale, count, count});
    if (std::max(scale.x, scale.y) > max_noise_stretch * std::min(scale.x, scale.y))
        fields.refuse("scale", concat("one may be at most ", max_noise_stretch, " times the other"));
    fields.resolve("scale", Fields::pair_of(scale));
    return scale;
}

int in_65536ths(double share) { return static_cast<int>(std::lround(share * 65536)); }

/// A cell is off the ridges of two unrelated layers with the square of the chance for one.
ValueRange ridges_above(const NoisePlan& plan, double share) {
    const int off_one = in_65536ths(std::sqrt(share)); // a root is rounded alike on every platform
    return {plan.quantile(off_one / 2), plan.quantile(65536 - off_one / 2)};
}

Step read_field(Fields& fields, StepReading& reading) {
    reading.require_own_rng(fields, "use", "so it cannot make a field");
    const auto kind = static_cast<FieldKind>(fields.choice("kind"));
    const Point scale = read_field_scale(fields);
    const int octaves = fields.integer("octaves", 1, max_noise_octaves);
    const int warp = (in_65536ths(fields.share("warp")) + 255) / 256;
    FieldStep step{{scale, octaves, kind == FieldKind::cells, warp}, kind == FieldKind::ridges};
    std::array<double, 2> band{0, 0.5};
    if (fields.has("band")) band = read_share_range(fields, "band", "as shares of all cells from 0 to 1");
    fields.resolve_list<double>("band", {band[0], band[1]});
    if (step.has_ridges) {
        step.band = ridges_above(step.plan, band[0]);
        step.crests = ridges_above(step.plan, band[1]);
    } else {
        step.band = {step.plan.quantile(in_65536ths(band[0])), step.plan.quantile(in_65536ths(band[1]))};
    }
    step.placement = read_placement(fields, reading);
    const auto dig = [step](StepContext& context) { return context.scratch.get<FieldDigger>().dig(step, context); };
    const auto draw = [step](StepContext& context, Grid& cells) {
        context.scratch.get<FieldDigger>().draw_shape(step, context, cells);
    };
    return {.apply = dig, .role = step.placement.role(), .shape = draw};
}

} // namespace

StepKind field_step() {
    return {"field", "Dig where smooth noise lies in a band: caverns, tunnels or biomes",
            with_placement_keys(
                {{"kind", Choices{"hills", "ridges", "cells"}, "the look of the noise"},
                 {"scale", 32, "about the width of a cavern, in cells; or [x, y]"},
                 {"octaves", 3, "layers of detail, each half as wide and half as strong"},
                 {"warp", 0.0, "how much the shapes are bent and swirled, from 0 to 1"},
                 {"band", {}, "[from, to]: the values to dig, as shares of all cells from the lowest up ([0, 0.5])"}},
                "the tile or tiles that it digs (any)"),
            read_field};
}

} // namespace karst
