// Home is where a player can get from the entrance, and come back from. Each ladder joins it to a ledge that is not.
//
// Upright ladders mostly suffice. Every cell of air lies above a ledge, and where two neighbours lie above different
// ledges, a ladder from the lower ends beside the higher. Only over spikes or a bottomless pit must one go sideways.

#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"
#include "engine/play/actor.hpp"
#include "engine/play/mechanic.hpp"
#include "engine/steps/placement.hpp"

#include <cstdlib>
#include <tuple>

namespace karst {
namespace {

class LadderBuilder {
public:
    explicit LadderBuilder(const Walkable& like) : actor_(like), room_(like) {}

    Fault build(Tile ladder, StepContext& context) {
        ladder_ = ladder;
        context_ = &context;
        actor_.look_at(context.level, context.floor);
        if (!find_cave()) return Fault::none;
        for (const auto* stairs : {&context.level.entrances, &context.level.exits})
            for (const Point stair : *stairs)
                if (cave_.at(stair)) prop_up(stair);
        // A ladder ends the jumps that cross it, so now and then it cuts off what was home.
        while (find_missing_ledges()) {
            list_uprights();
            if (raise_uprights() || lay_winding_way()) continue;
            context.notes.cell_at_fault = missing_.first_from({});
            return Fault::no_room_for_ladders;
        }
        return Fault::none;
    }

private:
    static constexpr Point down{0, 1};

    /// From the cell below `top` down to `foot`.
    struct Upright {
        Point ledge; ///< beside the top
        Point top;
        Point foot;
    };

    [[nodiscard]] bool is_held(Point cell) const { return actor_.side().held().at(cell); }
    [[nodiscard]] bool is_home(Point cell) const { return there_.found().at(cell) && back_.found().at(cell); }

    /// Without an entrance it is the largest. Returns false if it has no ledge to start from.
    bool find_cave() {
        const Level& level = context_->level;
        room_.cells = actor_.places();
        if (!has_any(room_.cells) || (level.entrance() && !room_.cells.at(level.entrances[0]))) return false;
        cave_ = level.entrance() ? room_.view.region_of(level.entrances[0]) : room_.view.largest_region().cells;
        play::find_ruled(level, missing_, free_);
        free_ = cave_;
        free_ -= missing_;
        context_->notes.remove_protected(free_);
        // Text has one symbol a cell. So a ladder ends above a stair or an item on the ground, if one can jump to it.
        missing_ = free_;
        missing_ -= actor_.side().held();
        if (actor_.side().body().jump > 0) remove_occupied(level, free_);
        free_ |= missing_;
        missing_ = cave_;
        const std::optional<Point> start =
            level.entrance() ? level.entrance() : (missing_ &= actor_.side().held()).first_from({});
        start_ = start.value_or(Point{});
        return start.has_value();
    }

    /// Returns whether it is new.
    bool lay(Point cell) {
        if (!free_.at(cell)) return false;
        free_.set(cell, false);
        context_->level.set_tile(cell, ladder_);
        actor_.add_ladder(cell);
        return true;
    }

    /// A stair in the air gets a ladder down to the ground.
    void prop_up(Point stair) {
        if (is_held(stair)) return;
        Point foot = stair;
        while (free_.has(foot + down) && !is_held(foot)) foot = foot + down;
        for (; foot.y >= stair.y; --foot.y) lay(foot);
    }

    bool find_missing_ledges() {
        const Backend& backend = context_->floor.backend();
        there_.begin(actor_.side(), backend, play::Jumps::Aim::forwards);
        back_.begin(actor_.side(), backend, play::Jumps::Aim::backwards);
        add_to_home({&start_, 1});
        missing_ = there_.found();
        missing_ &= back_.found();
        missing_.invert();
        missing_ &= cave_;
        return has_any(missing_ &= actor_.side().held());
    }

    void add_to_home(std::span<const Point> cells) {
        for (play::Jumps* jumps : {&there_, &back_}) {
            jumps->add_seeds(cells);
            jumps->spread();
        }
    }

    void list_uprights() {
        const play::FromAbove& steps = actor_.side().steps();
        uprights_.clear();
        actor_.side().held().for_each_cell([&](Point ledge) {
            for (const Point aside : {Point{-1, 0}, Point{1, 0}}) {
                const Point top = ledge + aside;
                if (!cave_.has(top) || is_held(top) || !steps.allows(ledge, aside) ||
                    !steps.allows(top, Point{} - aside))
                    continue;
                Point foot = top + down;
                while (free_.has(foot) && !is_held(foot)) foot = foot + down;
                if (cave_.has(foot) && is_held(foot) && !(is_home(ledge) && is_home(foot)))
                    uprights_.push_back({ledge, top, foot});
            }
        });
    }

    // Falling is free. So the deepest pit gets its ladder before those that drain into it, and the highest ledge before
    // those below. Near ones go before far ones, so that on a large map home grows outwards in few passes.
    /// Returns whether it has laid any cell.
    bool raise_uprights() {
        constexpr int ring_width = 128;
        const auto sorted_by = [&](auto height) {
            const auto rank = [&](const Upright& one) {
                const int away = std::abs(one.top.x - start_.x) + std::abs(one.top.y - start_.y);
                return std::tuple(away / ring_width, height(one), one.foot.y - one.top.y);
            };
            std::vector<Upright> list = uprights_;
            std::stable_sort(list.begin(), list.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
            return list;
        };
        std::vector<Upright> deepest = sorted_by([](const Upright& one) { return -one.foot.y; });
        std::vector<Upright> highest = sorted_by([](const Upright& one) { return one.top.y; });
        const auto leads_out = [&](const Upright& one) { return is_home(one.ledge) && !back_.found().at(one.foot); };
        const auto leads_up = [&](const Upright& one) { return is_home(one.foot) && !there_.found().at(one.ledge); };
        const auto touches_home = [&](const Upright& one) { return is_home(one.foot) || is_home(one.ledge); };
        const std::uint64_t revision = free_.revision();
        while (raise_all(deepest, leads_out) || raise_all(highest, leads_up) || raise_all(highest, touches_home)) {
        }
        return free_.revision() != revision;
    }

    /// Takes those that it raises off the list, and those that are no longer of use. Returns whether it raised any.
    template <class Test> bool raise_all(std::vector<Upright>& list, Test is_wanted) {
        bool has_raised = false;
        std::size_t kept = 0;
        for (const Upright& one : list) {
            if (is_home(one.ledge) && is_home(one.foot)) continue;
            if (!is_wanted(one)) {
                list[kept++] = one;
                continue;
            }
            cells_.assign(1, one.top);
            for (Point cell = one.top + down; cell.y <= one.foot.y; ++cell.y) lay(cells_.emplace_back(cell));
            add_to_home(cells_);
            has_raised = true;
        }
        list.resize(kept);
        return has_raised;
    }

    /// Whether ladders can make this a step that is taken both ways.
    [[nodiscard]] bool can_join(Point from, Point step) const {
        const play::FromSide& side = actor_.side();
        const Point to = from + step;
        if (!side.steps().allows(from, step) || !side.steps().allows(to, Point{} - step)) return false;
        if (step.y == 0) return free_.at(to) || is_held(to);
        const Point lower = step.y > 0 ? to : from;
        return free_.at(lower) || (side.takes_off().at(lower) && !side.platforms().at(lower) && is_held(lower - down));
    }

    /// Along a shortest way from home to a missing ledge. Returns whether it has laid any cell.
    bool lay_winding_way() {
        std::vector<std::size_t> comes_from;
        cells_.clear();
        Grid unseen = cave_;
        actor_.side().held().for_each_cell([&](Point cell) {
            if (is_home(cell)) cells_.push_back(cell);
        });
        for (const Point cell : cells_) unseen.set(cell, false);
        const std::size_t homes = cells_.size();
        comes_from.resize(homes);
        std::size_t end = 0;
        for (; end < cells_.size() && !missing_.at(cells_[end]); ++end)
            for (const Point step : directions) {
                if (!unseen.has(cells_[end] + step) || !can_join(cells_[end], step)) continue;
                unseen.set(cells_[end] + step, false);
                cells_.push_back(cells_[end] + step);
                comes_from.push_back(end);
            }
        bool has_laid = false;
        for (std::size_t at = end; at >= homes && at < cells_.size(); at = comes_from[at]) {
            const Point cell = cells_[at];
            const Point before = cells_[comes_from[at]];
            if (cell.y != before.y) has_laid = lay(cell.y > before.y ? cell : before) || has_laid;
            if (!is_held(cell)) has_laid = lay(cell) || has_laid;
        }
        return has_laid;
    }

    Tile ladder_ = Tile::floor;
    StepContext* context_ = nullptr;
    Actor actor_;
    OwnWalkable room_;
    Point start_;
    Grid cave_;
    Grid free_; ///< of the cave: the cells that may become a ladder
    Grid missing_;
    play::Jumps there_;
    play::Jumps back_;
    std::vector<Upright> uprights_;
    std::vector<Point> cells_;
};

Step read_ladders(Fields& fields, StepReading& reading) {
    if (!reading.legend->terms.side) fields.refuse("use", R"(ladders need movement = "side")");
    const Tile tile = read_tile(fields, "tile", *reading.legend);
    if (const play::Rule rule = rule_of((*reading.legend)[tile]);
        rule.footing != play::Rule::Footing::ladder || !rule.is_scenery())
        fields.refuse("tile", concat(R"(expected a tile whose only rule is footing = "ladder", not )", rule.name));
    const auto build = [tile](StepContext& context) {
        return context.scratch.get<LadderBuilder>(context.floor).build(tile, context);
    };
    return {.apply = build, .role = in_worlds::never(), .spares_protected = true};
}

} // namespace

StepKind ladders_step() {
    return {"ladders",
            "Add ladders until a player can get from the entrance to every ledge of its cave, and back",
            {{"tile", "ladder", R"(one with footing = "ladder")"}},
            read_ladders};
}

} // namespace karst
