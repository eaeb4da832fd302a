// Liquid at a cell would spread to all open cells that it can reach without rising above that row. Those are a body,
// and it holds if it is small enough. Going up the map, bodies only grow and merge, so one pass finds them all.

#include "engine/core/run_edges.hpp"
#include "engine/core/shifts.hpp"
#include "engine/steps/keyed_bits.hpp"
#include "engine/steps/placement.hpp"

#include <algorithm>

namespace karst {
namespace {

struct PourStep {
    Tile tile = Tile::floor;
    Chance share{};
    int width = 0;
    Placement placement;
};

class Pourer {
public:
    Fault pour(const PourStep& step, StepContext& context) {
        if (step.placement.rows_allowed(context).height == 0) return Fault::none;
        Level& level = context.level;
        allowed_ = level.floor();
        step.placement.narrow(context, allowed_);
        if (!has_any(allowed_)) return Fault::none;
        find_drains(step, context);
        find_bodies(level.floor(), step.width, context.floor.backend());
        choose_bodies(step, context);
        liquid_.reset(level.width(), level.height());
        for (const auto& [y, run] : holding_)
            if (bodies_[run.body].is_filled) liquid_.fill_run(y, run.begin, run.end, true);
        if (has_any(liquid_)) level.set_tile(liquid_, step.tile);
        return Fault::none;
    }

private:
    static constexpr int never = INT32_MAX;
    static constexpr int drained = -2 * max_grid_side; ///< as a body's left, it makes that too wide

    /// Open cells side by side.
    struct Run {
        int begin, end;
        std::uint32_t body;
    };

    /// Bodies are numbered from the bottom row up. Of two that merge, the first goes on, so its deepest cell stays.
    struct Body {
        Point deepest;         ///< the leftmost of its lowest cells
        int left, right;       ///< like a run's begin and end
        std::uint32_t part_of; ///< itself, or the body that has taken it in
        int merged_in = never; ///< that row
        int top = never;       ///< the highest row up to which it holds
        bool is_filled = false;
    };

    /// The cells that must stay as they are, so that no body round them can be filled.
    void find_drains(const PourStep& step, StepContext& context) {
        const Level& level = context.level;
        play::find_ruled(level, drains_, liquid_);
        if (context.notes.has_protected()) drains_ |= context.notes.protected_cells();
        if (const TileKind& kind = level.legend()[step.tile]; !kind.walk || kind.has_rule()) {
            drains_.invert();
            remove_occupied(level, drains_);
            drains_.invert();
        }
        has_drains_ = has_any(drains_);
    }

    std::uint32_t whole_of(std::uint32_t body) {
        while (bodies_[body].part_of != body) body = bodies_[body].part_of = bodies_[bodies_[body].part_of].part_of;
        return body;
    }

    std::uint32_t merge(std::uint32_t one, std::uint32_t other, int y) {
        const std::uint32_t whole = std::min(one, other);
        const std::uint32_t part = std::max(one, other);
        if (whole == part) return whole;
        bodies_[part].part_of = whole;
        bodies_[part].merged_in = y;
        widen(bodies_[whole], bodies_[part].left, bodies_[part].right);
        return whole;
    }

    static void widen(Body& body, int left, int right) {
        body.left = std::min(body.left, left);
        body.right = std::max(body.right, right);
    }

    /// Gives each run of a row the body of those below it, or a new one.
    void add_row(const Grid& open, int y) {
        below_.swap(runs_);
        below_.push_back({INT32_MAX, INT32_MAX, 0});
        const int* const end = list_edges(open, y, edges_.data());
        runs_.resize(static_cast<std::size_t>(end - edges_.data()) / 2);
        const int* edge = edges_.data();
        const Run* below = below_.data();
        for (Run& run : runs_) {
            run.begin = *edge++;
            run.end = *edge++;
            while (below->end <= run.begin) ++below;
            if (below->begin < run.end) {
                run.body = whole_of(below->body);
                while (below[1].begin < run.end) run.body = merge(run.body, whole_of((++below)->body), y);
                below += below->end <= run.end ? 1 : 0;
            } else {
                run.body = static_cast<std::uint32_t>(bodies_.size());
                bodies_.push_back({{run.begin, y}, run.begin, run.end, run.body});
            }
            const bool drains = run.begin == 0 || run.end == open.width() || y == open.height() - 1 ||
                                (has_drains_ && has_any(drains_, {run.begin, y, run.end - run.begin, 1}));
            widen(bodies_[run.body], drains ? drained : run.begin, run.end);
        }
    }

    /// Notes the runs of the row whose bodies hold.
    void settle_row(int y, int width) {
        std::size_t count = holding_.size();
        holding_.resize(count + runs_.size());
        for (Run& run : runs_) {
            run.body = whole_of(run.body);
            Body& body = bodies_[run.body];
            const int holds = std::max(body.right - body.left, body.deepest.y + 1 - y) <= width ? 1 : 0;
            body.top -= (body.top - y) * holds; // without a branch
            holding_[count] = {y, {run.begin, run.end, run.body}};
            count += holds;
        }
        holding_.resize(count);
    }

    void find_bodies(const Grid& open, int width, const Backend& backend) {
        runs_.clear();
        bodies_.clear();
        holding_.clear();
        edges_.resize(room_for_edges(open.stride()));
        for (int y = open.height() - 1; y >= 0; --y) {
            backend.heed_stop();
            add_row(open, y);
            settle_row(y, width);
        }
    }

    /// A body shares the fate of the one that takes it in, if that still holds in the row where they merge.
    void choose_bodies(const PourStep& step, StepContext& context) {
        const KeyedBits keyed = KeyedBits::of(context.random);
        for (Body& body : bodies_) {
            if (const Body& next = bodies_[body.part_of]; next.merged_in == body.merged_in) body.part_of = next.part_of;
            if (const Body& whole = bodies_[body.part_of]; &whole != &body && whole.top <= body.merged_in)
                body.is_filled = whole.is_filled;
            else
                body.is_filled = body.top != never && allowed_.at(body.deepest) &&
                                 keyed.at(body.deepest + context.corner, KeyedBits::basins)[0] < step.share.units;
        }
    }

    std::vector<int> edges_;
    std::vector<Run> runs_;  ///< of one row
    std::vector<Run> below_; ///< of the row before, and one beyond all
    std::vector<Body> bodies_;
    std::vector<std::pair<int, Run>> holding_; ///< with their rows
    Grid drains_;
    bool has_drains_ = false;
    Grid allowed_;
    Grid liquid_;
};

Step read_pour(Fields& fields, StepReading& reading) {
    reading.require_own_rng(fields, "use", "so it cannot choose basins by position");
    const PourStep step{read_tile(fields, "tile", *reading.legend), Chance::of(fields.share("share")),
                        fields.integer("width", 1, max_grid_side), read_placement(fields, reading)};
    require_walkable(fields, step.placement, *reading.legend);
    const auto pour = [step](StepContext& context) { return context.scratch.get<Pourer>().pour(step, context); };
    in_worlds::Role role = step.placement.role(step.width);
    const TileKind& liquid = (*reading.legend)[step.tile];
    if (auto* nearby = std::get_if<in_worlds::Nearby>(&role))
        nearby->only_sees_ways =
            liquid.walk && !liquid.has_rule() && step.placement.on.empty() && nearby->radius == step.width;
    return {.apply = pour, .role = role, .spares_protected = true};
}

} // namespace

StepKind pour_step() {
    return {"pour", "Fill basins with a liquid, as seen from the side",
            with_placement_keys({{"tile", {}, "the name of the liquid's tile"},
                                 {"share", 0.5, "of the basins to fill"},
                                 {"width", 32, "no lake is wider or deeper than this, in cells"}},
                                "the tile or tiles that a basin's deepest cell may have (any)"),
            read_pour};
}

} // namespace karst
