#include "engine/steps/items.hpp"

#include <algorithm>

namespace karst {
namespace {

class Placer {
public:
    Fault place(const ItemsStep& step, StepContext& context, Point entrance, Point exit) {
        Level& level = context.level;
        passable_ = level.floor();
        blockers_.reset(level.width(), level.height());
        for (const Item& item : level.items)
            if (level.item_kinds[item.kind].blocks) block(item.at, true);
        if (!passable_.at(entrance)) return Fault::exit_unreachable;
        list_candidates(context, entrance, exit);

        const bool blocks = level.item_kinds[step.kind].blocks;
        floods_left_ = max_floods;
        int placed = 0;
        while (placed < step.count && !candidates_.empty()) {
            std::swap(candidates_[context.random.below(candidates_.size())], candidates_.back());
            const Point cell = candidates_.back();
            candidates_.pop_back();
            if (step.min_detour > 0 && context.surveyor.detour(level, cell) < step.min_detour) continue;
            if (blocks && !try_to_block(cell, entrance, context.surveyor)) continue;
            level.items.push_back({step.kind, cell});
            ++placed;
        }
        return placed == step.count ? Fault::none : Fault::no_room_for_items;
    }

private:
    /// Keeps the step linear in the cells when nearly every candidate is a corridor.
    static constexpr int max_floods = 256;

    void block(Point cell, bool blocked) {
        passable_.set(cell, !blocked);
        blockers_.set(cell, blocked);
    }

    void list_candidates(StepContext& context, Point entrance, Point exit) {
        Level& level = context.level;
        context.surveyor.flood(passable_, entrance, &reached_);
        reached_cells_ = context.surveyor.backend().count(reached_);
        for (const Point stair : {entrance, exit}) reached_.set(stair, false);
        for (const Item& item : level.items) reached_.set(item.at, false);

        candidates_.resize(static_cast<std::size_t>(reached_cells_));
        Point* end = candidates_.data();
        reached_.for_each_cell([&](Point cell) { *end++ = cell; });
        candidates_.resize(static_cast<std::size_t>(end - candidates_.data()));
    }

    /// Whether the passable cells round `cell` form one unbroken arc, so that any way through it can go round it.
    [[nodiscard]] bool has_bypass(Point cell) const {
        constexpr std::array<Point, 9> ring{
            {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}};
        int arcs = 0;
        for (std::size_t i = 1; i < ring.size(); ++i)
            arcs += passable_.has(cell + ring[i]) && !passable_.has(cell + ring[i - 1]) ? 1 : 0;
        return arcs <= 1;
    }

    /// Whether the blocking items on and beside `cell` each have a free cell beside them.
    [[nodiscard]] bool blockers_stay_in_reach(Point cell) const {
        const auto in_reach = [&](Point item) {
            return !blockers_.has(item) || std::any_of(directions.begin(), directions.end(),
                                                       [&](Point step) { return passable_.has(item + step); });
        };
        return in_reach(cell) &&
               std::all_of(directions.begin(), directions.end(), [&](Point step) { return in_reach(cell + step); });
    }

    bool all_stays_reachable(Point entrance, Surveyor& surveyor) {
        if (floods_left_ == 0) return false;
        --floods_left_;
        surveyor.flood(passable_, entrance, &reached_);
        return surveyor.backend().count(reached_) == reached_cells_ - 1;
    }

    bool try_to_block(Point cell, Point entrance, Surveyor& surveyor) {
        block(cell, true);
        const bool harmless =
            blockers_stay_in_reach(cell) && (has_bypass(cell) || all_stays_reachable(entrance, surveyor));
        block(cell, harmless);
        reached_cells_ -= harmless ? 1 : 0;
        return harmless;
    }

    Grid passable_;
    Grid blockers_;
    Grid reached_;
    std::int64_t reached_cells_ = 0;
    int floods_left_ = 0;
    std::vector<Point> candidates_;
};

} // namespace

Fault apply(const ItemsStep& step, StepContext& context) {
    const auto& entrance = context.level.entrance();
    const auto& exit = context.level.exit();
    if (!entrance || !exit) return Fault::no_room_for_stairs;
    return context.scratch.get<Placer>().place(step, context, *entrance, *exit);
}

} // namespace karst
