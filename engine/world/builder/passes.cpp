#include "engine/world/builder/passes.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/play/legend_tables.hpp"

#include <algorithm>

namespace karst {
namespace {

/// Steps that look farther are spread over several passes, as far as their rounds allow.
constexpr int max_halo = 256;
/// Up to this size, a halo in which small regions are seen whole costs less than a pass of their own.
constexpr int max_area_by_halo = 32;

class Planner {
public:
    Planner(const Recipe& recipe, Tiling tiling, int link_side)
        : recipe_(recipe), tiling_(tiling), link_side_(link_side), passes_{{tiling}} {}

    std::vector<Pass> plan() {
        for (; number_ < recipe_.steps.size(); ++number_)
            std::visit([&](const auto& step) { add(step); }, recipe_.steps[number_].role);
        if (!refusals_.empty())
            throw Error(refusals_ + "; it can use noise, field, surface, automaton, border, invert, paint, pour, "
                                    "fill_small, keep_largest, link, stamp, entrance, and items with a density");
        use_tiles(tiling_.side);
        // Pruning has counted the regions that it leaves, and linking leaves one.
        const auto& last_steps = passes_.back().steps;
        const auto last_change = std::find_if_not(last_steps.rbegin(), last_steps.rend(),
                                                  [](const NearbyStep& part) { return only_adds_things(*part.step); });
        if (last_change != last_steps.rend())
            passes_.back().leaves_one_region = in_worlds::as_nearby(last_change->step->role).value().joins_all;
        if (last_change != last_steps.rend() ? !passes_.back().leaves_one_region : !follows_decision())
            passes_.back().survey.kind = Survey::Kind::count;
        const bool only_carries_out = follows_decision() && last_steps.empty();
        passes_.back().is_last_to_dig = true;
        if (Pass& before = passes_[passes_.size() - (only_carries_out ? 2 : 1)];
            before.survey.kind == Survey::Kind::prune)
            before.is_last_to_dig = true;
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

    void refuse(std::string_view what) {
        refusals_ += concat(refusals_.empty() ? "" : "; ", recipe_.steps[number_].title(), ": ", what);
    }

    void add(const in_worlds::Refused& step) { refuse(concat("a world cannot stream ", step.what)); }

    void add(const in_worlds::Nearby& step) {
        const int radius = step.radius;
        if (radius > in_worlds::max_reach)
            return refuse(concat("a world looks no farther than ", in_worlds::max_reach, " cells"));
        if (follows_decision() && (radius > 0 || step.choose_sites || step.protects)) passes_.push_back({tiling_});
        for (int left = step.times; left > 0;) {
            const int halo = passes_.back().halo;
            if (radius > 0 && !has_protected_ && halo > 0 && halo + radius > max_halo) passes_.push_back({tiling_});
            Pass& pass = passes_.back();
            const int times =
                radius > 0 && !has_protected_ ? std::clamp((max_halo - pass.halo) / radius, 1, left) : left;
            left -= times;
            if (has_protected_ && pass.halo + std::int64_t{times} * radius > in_worlds::max_reach)
                return refuse(concat("from a protected stamp on, a world looks no farther than ", in_worlds::max_reach,
                                     " cells in all"));
            pass.steps.push_back({&recipe_.steps[number_], times, left == 0, times * radius});
            pass.halo += times * radius;
        }
        has_protected_ = has_protected_ || step.protects;
    }

    /// The last step to change regions does not, as its survey also counts them.
    [[nodiscard]] bool suits_halo(const in_worlds::Prunes& step) const {
        return step.least_area && *step.least_area <= max_area_by_halo && passes_.size() == 1 &&
               !std::ranges::all_of(std::span(recipe_.steps).subspan(number_ + 1), only_adds_things);
    }

    void add(const in_worlds::Prunes& step) {
        if (!has_protected_ && !suits_halo(step)) return end_pass({Survey::Kind::prune, step.least_area});
        if (!step.least_area) return refuse("in a world it cannot follow a protected stamp; put it before that");
        add(*in_worlds::as_nearby(step));
    }

    void add(const in_worlds::Links& step) {
        if (has_protected_) refuse("to go round a protected stamp in a world it needs within, such as within = 64");
        use_tiles(link_side_);
        end_pass({Survey::Kind::link, {}, {step.width, tiling_.bounds().grown(-step.border)}});
    }

    const Recipe& recipe_;
    Tiling tiling_;
    int link_side_;
    std::vector<Pass> passes_;
    std::uint32_t number_ = 0;
    std::string refusals_;
    /// Then all further steps share a pass, since the work folder does not say which cells.
    bool has_protected_ = false;
};

} // namespace

bool only_adds_things(const Step& step) {
    const auto* nearby = std::get_if<in_worlds::Nearby>(&step.role);
    return nearby != nullptr && nearby->only_adds_things;
}

std::vector<Pass> plan_passes(const Recipe& recipe, int tile_side, int link_side) {
    const Tiling tiling{recipe.width, recipe.height, tile_side};
    tiling.require_sound();
    require_world_recipe(recipe);
    std::vector<Pass> passes = Planner(recipe, tiling, link_side).plan();
    for (int kind = 0; const ItemKind& item : recipe.legend->items)
        if (!is_plain_name(item.name) || recipe.legend->named(item.name) != Mark::item(kind++))
            throw Error(concat("items.name: a world cannot store ", in_quotes(item.name),
                               "; use small letters, digits, _ or -, and not the name of a tile"));
    return passes;
}

} // namespace karst
