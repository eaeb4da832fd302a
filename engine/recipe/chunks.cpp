#include "engine/recipe/chunks.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {

RecipeOptions world_recipe_options() {
    return {.max_side = max_world_side, .max_cells = std::int64_t{max_world_side} * max_world_side, .is_world = true};
}

void require_world_recipe(const Recipe& recipe) {
    if (recipe.rng != Rng::threefry)
        throw Error(concat("rng \"", rng_table[static_cast<std::size_t>(recipe.rng)].name,
                           "\": a world cannot stream it, because its draws come in one sequence"));
    if (recipe.terms.has_tasks()) throw Error("win: a world is not played, so it cannot be held to this");
    if (recipe.floors > 1) throw Error("floors: a world has only one");
}

Rect window_for(std::span<const NearbyStep> steps, Rect area, Rect world) {
    int shared = 0; // how far the area has just grown for steps that only see ways
    for (auto part = steps.rbegin(); part != steps.rend(); ++part) {
        const auto* nearby = std::get_if<in_worlds::Nearby>(&part->step->role);
        const int side = nearby != nullptr ? nearby->square : 0;
        const int sight = side > 0 ? (part->reach - side) / 2 : part->reach;
        const bool shares = nearby != nullptr && nearby->only_sees_ways;
        area = overlap(area.grown(shares ? std::max(sight - shared, 0) : sight), world);
        shared = shares ? std::max(shared, sight) : 0;
        if (side == 0) continue;
        const Point first{area.x - area.x % side, area.y - area.y % side};
        const Point last{area.right() - 1, area.bottom() - 1};
        const Rect squares{first.x, first.y, last.x - last.x % side + side - first.x,
                           last.y - last.y % side + side - first.y};
        area = overlap(squares.grown(sight + 1), world); // a square also asks what lies beside the cells that it sees
    }
    return with_halo(area, 0, world);
}

Shaper::Shaper(const Recipe& recipe, Backend backend, std::uint64_t seed, int attempt)
    : world_{0, 0, recipe.width, recipe.height}, legend_(recipe.legend), attempt_{.number = attempt},
      floor_(no_cells_, recipe.movement, std::move(backend)) {
    random_.start(Rng::threefry, seed, *floor_.backend().kernels);
}

void Shaper::run_first(std::span<const NearbyStep> steps, StepContext& context) {
    floor_.look_at(context.level.floor());
    notes_.clear();
    for (const NearbyStep& part : steps) {
        const auto* nearby = std::get_if<in_worlds::Nearby>(&part.step->role);
        context.sites = &part.sites;
        if (nearby == nullptr || part.times == nearby->times) {
            run_step(*part.step, context);
        } else {
            nearby->run_rounds(context, part.times);
            if (part.is_last) context.level.drop_buried_tiles();
        }
    }
}

void Shaper::run(const std::vector<NearbyStep>& steps, Level& level, Point corner) {
    StepContext context{level, random_, floor_, scratch_, notes_, attempt_, corner, world_};
    run_first(steps, context);
}

Fault Shaper::choose_sites(std::vector<NearbyStep>& steps, const Input& input) {
    Level level;
    level.set_legend(legend_);
    StepContext context{level, random_, floor_, scratch_, notes_, attempt_, {}, world_};
    Fault fault = Fault::none;
    for (std::size_t number = 0; number < steps.size(); ++number) {
        const Step& step = *steps[number].step;
        const auto* nearby = std::get_if<in_worlds::Nearby>(&step.role);
        if (nearby == nullptr || !nearby->choose_sites) continue;
        Random random = random_;
        random.begin_step(attempt_.key(), step.stream);
        steps[number].sites = nearby->choose_sites(random, [&](Rect area) -> StepContext& {
            floor_.backend().heed_stop();
            const Rect window = window_for(std::span(steps).first(number), area, world_);
            level.reset(window.width, window.height);
            context.corner = window.corner();
            if (input) input(level, context.corner);
            run_first(std::span(steps).first(number), context);
            return context;
        });
        if (fault == Fault::none) fault = steps[number].sites.fault;
    }
    floor_.look_at(no_cells_);
    return fault;
}

ChunkMaker::ChunkMaker(const Recipe& recipe, std::uint64_t seed, Backend backend, std::optional<int> attempt)
    : world_{0, 0, recipe.width, recipe.height}, shaper_(recipe, std::move(backend), seed, attempt.value_or(0)) {
    require_world_recipe(recipe);
    const in_worlds::Role role = joint_role(recipe.steps);
    if (const auto* refused = std::get_if<in_worlds::Refused>(&role))
        throw Error(refused->what + ": a chunk can be made alone only by steps that look nearby");
    if (!attempt && recipe.attempts > 1)
        throw Error("attempts: a chunk cannot tell which attempt the whole world takes; set attempts to 1");
    for (const Step& step : recipe.steps) {
        const in_worlds::Nearby nearby = *in_worlds::as_nearby(step.role);
        steps_.push_back({&step, nearby.times, true, nearby.times * nearby.radius});
    }
    if (const Fault fault = shaper_.choose_sites(steps_); fault != Fault::none)
        throw Error(concat("seed ", seed, " is rejected: ", recipe.name_of(Reason(fault)), ": ",
                           recipe.help_of(Reason(fault))));
    canvas_.set_legend(recipe.legend);
    chunk_.set_legend(recipe.legend);
}

std::optional<std::vector<Rect>> ChunkMaker::areas_of(Mark thing) const {
    std::vector<Rect> areas;
    for (const NearbyStep& part : steps_) {
        const auto* nearby = std::get_if<in_worlds::Nearby>(&part.step->role);
        if (nearby == nullptr || std::count(nearby->things.begin(), nearby->things.end(), thing) == 0) continue;
        if (!nearby->fixed_area && !nearby->choose_sites) return std::nullopt;
        if (nearby->fixed_area) areas.push_back(overlap(*nearby->fixed_area, world_));
        for (const Sites::Site& site : part.sites.all) areas.push_back(site.area);
    }
    return areas;
}

const Level& ChunkMaker::make(Rect window) {
    require_inside(window, world_);
    require_level_size(window);
    const Rect area = window_for(steps_, window, world_);
    canvas_.reset(area.width, area.height);
    shaper_.run(steps_, canvas_, area.corner());
    copy_cells(canvas_, area.corner(), chunk_, window);
    chunk_.drop_buried_items();
    sort_items(chunk_);
    return chunk_;
}

} // namespace karst
