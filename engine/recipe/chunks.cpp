#include "engine/recipe/chunks.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {

RecipeOptions world_recipe_options() {
    return {.max_side = max_world_side, .max_cells = std::int64_t{max_world_side} * max_world_side};
}

void require_world_recipe(const Recipe& recipe) {
    if (recipe.rng != Rng::threefry)
        throw Error(concat("rng \"", rng_table[static_cast<std::size_t>(recipe.rng)].name,
                           "\": a world cannot stream it, because its draws come in one sequence"));
    if (recipe.terms.has_tasks()) throw Error("win: a world is not played, so it cannot be held to this");
    if (recipe.floors > 1) throw Error("floors: a world has only one");
}

Shaper::Shaper(const Recipe& recipe, Backend backend, std::uint64_t seed, int attempt)
    : world_{0, 0, recipe.width, recipe.height}, attempt_{.number = attempt},
      floor_(no_cells_, recipe.movement, std::move(backend)) {
    random_.start(Rng::threefry, seed, *floor_.backend().kernels);
}

void Shaper::run(const std::vector<NearbyStep>& steps, Level& level, Point corner) {
    floor_.look_at(level.floor());
    notes_.clear();
    StepContext context{level, random_, floor_, scratch_, notes_, attempt_, corner, world_};
    for (const auto& [step, times, is_last] : steps) {
        const auto& nearby = std::get<in_worlds::Nearby>(step->role);
        if (times == nearby.times) {
            run_step(*step, context);
        } else {
            nearby.run_rounds(context, times);
            if (is_last) level.drop_buried_tiles();
        }
    }
}

ChunkMaker::ChunkMaker(const Recipe& recipe, std::uint64_t seed, Backend backend, std::optional<int> attempt)
    : world_{0, 0, recipe.width, recipe.height}, shaper_(recipe, std::move(backend), seed, attempt.value_or(0)) {
    require_world_recipe(recipe);
    const in_worlds::Role role = joint_role(recipe.steps);
    if (const auto* refused = std::get_if<in_worlds::Refused>(&role))
        throw Error(refused->what + ": a chunk can be made alone only by steps that look nearby");
    if (!attempt && recipe.attempts > 1)
        throw Error("attempts: a chunk cannot tell which attempt the whole world takes; set attempts to 1");
    reach_ = std::get<in_worlds::Nearby>(role).radius;
    for (const Step& step : recipe.steps) steps_.push_back({&step, std::get<in_worlds::Nearby>(step.role).times, true});
    canvas_.set_legend(recipe.legend);
    chunk_.set_legend(recipe.legend);
}

const Level& ChunkMaker::make(Rect window) {
    require_inside(window, world_);
    require_level_size(window);
    const Rect area = with_halo(window, reach_, world_);
    canvas_.reset(area.width, area.height);
    shaper_.run(steps_, canvas_, area.corner());
    chunk_.reset(window.width, window.height);
    add_cells(canvas_, area.corner(), chunk_, window.corner());
    chunk_.drop_buried_items();
    sort_items(chunk_);
    return chunk_;
}

} // namespace karst
