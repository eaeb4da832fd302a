#include "engine/world/builder/passes.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {
namespace {

/// Steps that look farther are spread over several passes.
constexpr int max_halo = 128;
static_assert(max_halo >= kernels::max_radius);

class Planner {
public:
    Planner(const Recipe& recipe, Tiling tiling, int link_side)
        : recipe_(recipe), tiling_(tiling), link_side_(link_side), passes_{{tiling}} {}

    std::vector<Pass> plan() {
        for (; number_ < recipe_.steps.size(); ++number_)
            std::visit([&](const auto& step) { add(step); }, recipe_.steps[number_].options);
        use_tiles(tiling_.side);
        // Pruning has counted the regions that it leaves.
        const bool is_counted = follows_decision() && passes_.back().steps.empty() &&
                                passes_[passes_.size() - 2].survey.kind == Survey::Kind::prune;
        if (!is_counted) passes_.back().survey.kind = Survey::Kind::count;
        return std::move(passes_);
    }

private:
    /// Such a pass takes over the tiles of the one before, one by one, so it has no halo.
    [[nodiscard]] bool follows_decision() const {
        return passes_.size() > 1 && passes_[passes_.size() - 2].survey.decides();
    }

    void use_tiles(int side) {
        if (passes_.back().tiling.side == side) return;
        if (follows_decision()) passes_.push_back({tiling_});
        passes_.back().tiling.side = side;
    }

    void end_pass(const Survey& survey) {
        passes_.back().survey = survey;
        passes_.push_back({passes_.back().tiling});
    }

    [[noreturn]] void refuse(std::string_view what) const {
        throw Error(concat("step ", number_ + 1, " (", recipe_.steps[number_].name, "): ", what));
    }

    template <class Other> void add(const Other& /*step*/) {
        refuse("a world cannot stream this step; it can use noise, automaton, border, invert, fill_small, "
               "keep_largest and link");
    }

    void add(const NoiseStep& step) { passes_.back().steps.push_back({step, number_}); }
    void add(const InvertStep& step) { passes_.back().steps.push_back({step, number_}); }
    void add(const BorderStep& step) { passes_.back().steps.push_back({step, number_}); }

    void add(const AutomatonStep& step) {
        const int radius = step.rule.radius();
        for (int left = step.times; left > 0;) {
            if (radius > 0 && (follows_decision() || passes_.back().halo + radius > max_halo))
                passes_.push_back({tiling_});
            Pass& pass = passes_.back();
            const int times = radius > 0 ? std::min(left, (max_halo - pass.halo) / radius) : left;
            pass.steps.push_back({AutomatonStep{step.rule, times, step.outside_is_wall}, number_});
            pass.halo += times * radius;
            left -= times;
        }
    }

    void add(const KeepLargestStep& /*step*/) { end_pass({Survey::Kind::prune}); }
    void add(const FillSmallStep& step) { end_pass({Survey::Kind::prune, step.below}); }

    void add(const LinkStep& step) {
        if (step.links_per_round != 1) refuse("a world cannot stream links_per_round above 1");
        use_tiles(link_side_);
        end_pass({Survey::Kind::link, {}, {step.width, tiling_.bounds().grown(-step.border)}});
    }

    const Recipe& recipe_;
    Tiling tiling_;
    int link_side_;
    std::vector<Pass> passes_;
    std::uint32_t number_ = 0;
};

} // namespace

std::vector<Pass> plan_passes(const Recipe& recipe, int tile_side, int link_side) {
    const Tiling tiling{recipe.width, recipe.height, tile_side};
    tiling.require_sound();
    if (recipe.rng != Rng::threefry)
        throw Error(concat("rng \"", rng_table[static_cast<std::size_t>(recipe.rng)].name,
                           "\": a world cannot stream it, because its draws come in one sequence"));
    std::vector<Pass> passes = Planner(recipe, tiling, link_side).plan();
    for (const Check& check : recipe.checks)
        if (check.metric != Metric::open && check.metric != Metric::regions)
            throw Error(concat("check.", info_of(check.metric).name,
                               ": a world cannot stream this check; it can check open and regions"));
    return passes;
}

void Shaper::run(const Pass& pass, Grid& cells, Point corner) {
    for (const auto& [options, number] : pass.steps) {
        if (const auto* noise = std::get_if<NoiseStep>(&options)) {
            const CounterStream stream(seed_, attempt_, number);
            if (noise->strength == 0)
                fill_noise(cells, *noise, stream, corner, backend_);
            else
                varying_noise_.fill(cells, *noise, stream, corner, backend_);
        } else if (const auto* automaton = std::get_if<AutomatonStep>(&options)) {
            automaton_.run(cells, *automaton, backend_);
        } else if (const auto* border = std::get_if<BorderStep>(&options)) {
            wall_off_edge(cells, {-corner.x, -corner.y, pass.tiling.width, pass.tiling.height}, border->width);
        } else {
            cells.invert();
        }
    }
}

} // namespace karst
