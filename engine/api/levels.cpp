#include "engine/api/handles.hpp"
#include "engine/api/reasons.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/level/rows.hpp"

static_assert(KARST_MAX_CELLS == karst::max_grid_cells);

namespace karst::api {
namespace {

Makers& makers_for(karst_context& context, const karst_recipe* handle) {
    require_pointer(handle, "recipe");
    if (context.recipe != handle->recipe) {
        context.makers.reset();
        context.recipe = handle->recipe;
    }
    Makers& makers = context.makers ? *context.makers : context.makers.emplace(*context.recipe);
    makers.last = Makers::Last::nothing;
    makers.floor = 0;
    return makers;
}

Generator& generator_for(karst_context& context, const karst_recipe* handle, int floor) {
    Generator& generator = makers_for(context, handle).generator;
    if (context.recipe->steps.empty()) throw Error("the recipe has no [[step]], so it can only check levels");
    if (context.recipe->floors > 1) context.makers->floor = floor;
    return generator.on_floor(floor);
}

void require_within(std::string_view name, std::int64_t value, std::int64_t least, std::int64_t most) {
    if (value < least || value > most) throw Error(concat(name, ": expected ", least, " to ", most, ", not ", value));
}

std::vector<std::string> rows_of_cells(const char* cells, int width, int height) {
    require_pointer(cells, "cells");
    require_within("width", width, 1, max_grid_side);
    require_within("height", height, 1, max_grid_side);
    require_within("width * height", std::int64_t{width} * height, 1, max_grid_cells);
    std::vector<std::string> rows;
    rows.reserve(height);
    for (int y = 0; y < height; ++y) rows.emplace_back(cells + y * width, width);
    return rows;
}

const karst_level* check_rows(karst_context& context, const karst_recipe* recipe,
                              const std::vector<std::string>& rows) {
    Makers& makers = makers_for(context, recipe);
    makers.checked = level_from_rows(rows, context.recipe->legend);
    Outcome outcome;
    outcome.floor = 0;
    outcome.verdict = makers.inspector.judge(makers.checked);
    makers.last = Makers::Last::checked;
    return context.view.show(makers.checked, outcome, context.recipe->for_inspection());
}

/// results[i] becomes convert(reasons), for the sorted reasons of all floors of seed first_seed + i.
template <class Result, class Convert>
void sweep(karst_context& context, const karst_recipe* recipe, std::uint64_t first_seed, std::size_t count,
           Result* results, Convert convert) {
    Generator& generator = generator_for(context, recipe, 1);
    if (count == 0) return;
    require_pointer(static_cast<const void*>(results), "reasons");
    const std::uint64_t last_seed = first_seed + (count - 1);
    if (last_seed < first_seed) throw Error(concat("the seeds run past the last one, ", UINT64_MAX));
    require_seed(context.recipe->rng, last_seed);
    Verdict of_run;
    for (std::size_t i = 0; i < count; ++i) {
        of_run.reasons.clear();
        for (int floor = 1; floor <= context.recipe->floors; ++floor)
            for (const Reason reason : generator.on_floor(floor).generate(first_seed + i).verdict.reasons)
                of_run.add(reason);
        results[i] = convert(of_run.reasons);
    }
}

const karst_reasons* kept_by(karst_context& context, const std::vector<Reason>& reasons) {
    if (reasons.empty()) return nullptr;
    const auto [entry, is_new] = context.swept.try_emplace(reasons);
    if (is_new) entry->second.show(reasons, *context.recipe);
    return &entry->second.view();
}

} // namespace

const Outcome& generate_floor(karst_context& context, const karst_recipe* recipe, std::uint64_t seed, int floor) {
    const Outcome& outcome = generator_for(context, recipe, floor).generate(seed);
    context.makers->last = Makers::Last::generated;
    return outcome;
}

} // namespace karst::api

using namespace karst;
using namespace karst::api;

karst_status karst_generate(karst_context* context, const karst_recipe* recipe, uint64_t seed,
                            const karst_level** level) {
    return karst_generate_floor(context, recipe, seed, 1, level);
}

karst_status karst_generate_floor(karst_context* context, const karst_recipe* recipe, uint64_t seed, int32_t floor,
                                  const karst_level** level) {
    return guarded(context, level, [&] {
        const Outcome& outcome = generate_floor(*context, recipe, seed, floor);
        return context->view.show(outcome.level, outcome, *context->recipe);
    });
}

karst_status karst_generate_stage(karst_context* context, const karst_recipe* recipe, uint64_t seed, int32_t attempt,
                                  int32_t steps, const karst_level** level) {
    return karst_generate_floor_stage(context, recipe, seed, 1, attempt, steps, level);
}

karst_status karst_generate_floor_stage(karst_context* context, const karst_recipe* recipe, uint64_t seed,
                                        int32_t floor, int32_t attempt, int32_t steps, const karst_level** level) {
    return guarded(context, level, [&] {
        Generator& generator = generator_for(*context, recipe, floor);
        require_within("attempt", attempt, 0, max_attempts - 1);
        require_within("steps", steps, 0, recipe->info.step_count);
        Level& kept = context->makers->stage;
        // A fault skips the later stages, which are then the last one seen.
        const StageObserver keep = [&](std::size_t stage, const Level& seen) {
            if (stage <= static_cast<std::size_t>(steps)) kept = seen;
        };
        const Outcome& outcome = generator.generate_attempt(seed, attempt, &keep);
        context->makers->last = Makers::Last::generated;
        return context->view.show(kept, outcome, *context->recipe);
    });
}

karst_status karst_check(karst_context* context, const karst_recipe* recipe, const char* cells, int32_t width,
                         int32_t height, const karst_level** level) {
    return guarded(context, level, [&] { return check_rows(*context, recipe, rows_of_cells(cells, width, height)); });
}

karst_status karst_check_rows(karst_context* context, const karst_recipe* recipe, const char* rows,
                              const karst_level** level) {
    return guarded(context, level, [&] {
        require_pointer(rows, "rows");
        std::vector<std::string_view> lines = split_lines(rows);
        while (!lines.empty() && lines.back().empty()) lines.pop_back();
        return check_rows(*context, recipe, {lines.begin(), lines.end()});
    });
}

karst_status karst_explain(karst_context* context, const karst_explanation** explanation) {
    return guarded(context, explanation, [&] {
        std::optional<Makers>& makers = context->makers;
        if (!makers || makers->last == Makers::Last::nothing)
            throw Error("there is no level to explain: generate or check one first");
        return context->explanation.show(makers->last == Makers::Last::generated
                                             ? makers->generator.explain(true)
                                             : makers->inspector.explain(makers->checked, true),
                                         *context->recipe, makers->floor);
    });
}

karst_status karst_sweep(karst_context* context, const karst_recipe* recipe, uint64_t first_seed, size_t count,
                         uint32_t* reasons) {
    return guarded(context, [&] { sweep(*context, recipe, first_seed, count, reasons, reason_bits); });
}

karst_status karst_sweep_reasons(karst_context* context, const karst_recipe* recipe, uint64_t first_seed, size_t count,
                                 const karst_reasons** reasons) {
    return guarded(context, [&] {
        context->swept.clear();
        sweep(*context, recipe, first_seed, count, reasons,
              [&](const std::vector<Reason>& found) { return kept_by(*context, found); });
    });
}
