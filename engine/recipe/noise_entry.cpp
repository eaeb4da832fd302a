#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

StepOptions read_noise(Fields& fields, StepReading& reading) {
    NoiseStep step;
    step.threshold = noise_threshold(reading.recipe.rng, fields.share("walls", 0.45));
    step.by_columns = fields.choice("order", {"rows", "columns"}) == 1;
    return step;
}

} // namespace

StepEntry noise_entry() {
    return {
        "noise",
        "Make every cell wall or floor at random",
        {{"walls", "the chance of wall (0.45)"}, {"order", R"("rows" or "columns": how another game's rng is drawn)"}},
        read_noise};
}

} // namespace karst
