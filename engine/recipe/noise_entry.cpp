#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

constexpr int min_scale = 8;
constexpr int max_scale = 1 << 20;

void read_variation(Fields& fields, Rng rng, NoiseStep& step) {
    if (!fields.has("strength")) fields.refuse("scale", "has no effect without strength");
    if (rng != Rng::threefry) fields.refuse("strength", "another game's rng draws even noise only");
    step.strength = static_cast<int>(noise_threshold(rng, fields.share("strength", 0)));
    step.scale = fields.integer("scale", min_scale, max_scale, step.scale);
}

StepOptions read_noise(Fields& fields, StepReading& reading) {
    NoiseStep step;
    step.threshold = noise_threshold(reading.recipe.rng, fields.share("walls", 0.45));
    step.by_columns = fields.choice("order", {"rows", "columns"}) == 1;
    if (fields.has("strength") || fields.has("scale")) read_variation(fields, reading.recipe.rng, step);
    return step;
}

} // namespace

StepEntry noise_entry() {
    return {"noise",
            "Make every cell wall or floor at random",
            {{"walls", "the chance of wall (0.45)"},
             {"order", R"("rows" or "columns": how another game's rng is drawn)"},
             {"strength", "how far the chance of wall strays from place to place, at most (0)"},
             {"scale", "with strength: about the width of a hall or a warren, in cells (64)"}},
            read_noise};
}

} // namespace karst
