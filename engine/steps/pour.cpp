// Liquid at a cell would spread to all open cells that it can reach without rising above that row. Those are a body,
// and it holds if it is small enough. Going up the map, bodies only grow and merge, so one pass finds them all.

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
        find_drains(step, context);
        find_bodies(level.floor(), step.width, context.floor.backend());
        allowed_ = level.floor();
        step.placement.narrow(context, allowed_);
        const KeyedBits keyed = KeyedBits::of(context.random);
        liquid_.reset(level.width(), level.height());
        for (std::size_t number = runs_.size(); number-- > 0;) {
            Run& run = runs_[number];
            if (!run.holds) continue;
            if (run.part_of != none && runs_[run.part_of].holds)
                run.is_filled = runs_[run.part_of].is_filled;
            else
                run.is_filled = allowed_.at(run.deepest) &&
                                keyed.at(run.deepest + context.corner, KeyedBits::basins)[0] < step.share.units;
            if (run.is_filled) liquid_.fill_run(run.y, run.begin, run.end, true);
        }
        if (has_any(liquid_)) level.set_tile(liquid_, step.tile);
        return Fault::none;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// Open cells side by side. The last run of a body's top row stands for the body.
    struct Run {
        int y, begin, end;
        int left, right;              ///< of the body, like begin and end
        Point deepest;                ///< the leftmost of the body's lowest cells
        std::uint32_t part_of = none; ///< a later run: of its body, or of the body in the row above that takes it in
        bool holds = true;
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

    /// The run that stands for the body of this one, among those before `end`.
    std::uint32_t body_of(std::uint32_t run, std::uint32_t end) {
        std::uint32_t body = run;
        while (runs_[body].part_of < end) body = runs_[body].part_of;
        while (run != body) run = std::exchange(runs_[run].part_of, body);
        return body;
    }

    static void take_in(Run& body, const Run& part) {
        body.left = std::min(body.left, part.left);
        body.right = std::max(body.right, part.right);
        body.holds = body.holds && part.holds;
        if (std::pair(-part.deepest.y, part.deepest.x) < std::pair(-body.deepest.y, body.deepest.x))
            body.deepest = part.deepest;
    }

    /// Joins a new run, the last, to the body of one in the row below. That row ends at `row_start`.
    void join(std::uint32_t below, std::uint32_t row_start) {
        const auto last = static_cast<std::uint32_t>(runs_.size() - 1);
        std::uint32_t part = body_of(below, row_start);
        if (runs_[part].part_of != none) part = body_of(runs_[part].part_of, none);
        if (part == last) return;
        runs_[part].part_of = last;
        take_in(runs_[last], runs_[part]);
    }

    void find_bodies(const Grid& open, int width, const Backend& backend) {
        runs_.clear();
        std::uint32_t below = 0;
        for (int y = open.height() - 1; y >= 0; --y) {
            backend.heed_stop();
            const auto row_start = static_cast<std::uint32_t>(runs_.size());
            open.for_each_run(y, [&](int begin, int end) {
                const bool drains = begin == 0 || end == open.width() || y == open.height() - 1 ||
                                    (has_drains_ && has_any(drains_, {begin, y, end - begin, 1}));
                runs_.push_back({y, begin, end, begin, end, {begin, y}, none, !drains});
                while (below < row_start && runs_[below].end <= begin) ++below;
                for (std::uint32_t other = below; other < row_start && runs_[other].begin < end; ++other)
                    join(other, row_start);
            });
            for (std::size_t number = runs_.size(); number-- > row_start;) {
                Run& run = runs_[number];
                run.holds = run.part_of != none
                                ? runs_[run.part_of].holds
                                : run.holds && run.right - run.left <= width && run.deepest.y - y < width;
            }
            below = row_start;
        }
    }

    std::vector<Run> runs_; ///< from the bottom row up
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
