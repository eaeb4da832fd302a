#include "engine/steps/paint.hpp"

#include "engine/core/shifts.hpp"
#include "engine/level/windows.hpp"
#include "engine/search/cutting_patches.hpp"

namespace karst {
namespace {

class ShapePainter {
public:
    explicit ShapePainter(const Walkable& like) : view_(shape_.floor(), like.movement(), like.backend()) {}

    void copy_shape(const PaintStep& step, StepContext& context, Grid& cells) {
        if (step.placement.rows_allowed(context).height == 0 || draw_shape(step, context) != Fault::none) return;
        cells.swap(shape_.edit_floor());
        step.placement.narrow_by_position(context, cells);
    }

    Fault paint(const PaintStep& step, StepContext& context) {
        if (context.world && step.placement.rows_allowed(context).height == 0) return Fault::none;
        if (const Fault fault = draw_shape(step, context); fault != Fault::none) {
            context.notes.cell_at_fault = notes_.cell_at_fault;
            return fault == Fault::no_floor ? Fault::none : fault;
        }
        Level& level = context.level;
        Grid& cells = shape_.edit_floor();
        if (context.world && !has_any(cells)) return Fault::none;
        step.placement.narrow(context, cells);
        if (context.world && !has_any(cells)) return Fault::none; // spares the window a plane that it does not need
        context.notes.remove_protected(cells);
        const TileKind& kind = level.legend()[step.tile];
        if (!kind.walk || kind.has_rule()) {
            remove_occupied(level, cells);
            if (step.keeps_connected) leave_ways_open(cells, context);
        }
        level.set_tile(cells, step.tile);
        return Fault::none;
    }

private:
    /// In a window of a world the shape gets a halo of its own, so `paint` spoils no cell for it.
    Fault draw_shape(const PaintStep& step, StepContext& context) {
        const Rect window = context.window();
        const Rect rows = context.world ? step.placement.rows_allowed(context) : context.level.floor().bounds();
        const Rect area =
            with_halo({window.x, window.y + rows.y, window.width, rows.height}, step.shape_reach, context.whole());
        if (&shape_.legend() != &context.level.legend()) shape_.set_legend(context.level.shared_legend());
        if (context.world && step.shape.front().replaces_map) { // which spares clearing it
            shape_.reset(0, 0);
            shape_.edit_floor().reshape(area.width, area.height);
        } else {
            shape_.reset(area.width, area.height);
        }
        notes_.clear();
        StepContext own{shape_, context.random, view_, scratch_, notes_, context.attempt, area.corner(), context.world};
        for (const Step& part : step.shape)
            if (const Fault fault = run_step(part, own); fault != Fault::none) return fault;
        if (area == window) return Fault::none;
        copy_window(spare_, shape_.floor(), {window.x - area.x, window.y - area.y, window.width, window.height});
        shape_.edit_floor().swap(spare_);
        return Fault::none;
    }

    /// Locks, ledges and blocking items part the ground already. The cells round them stay as they are.
    void leave_ways_open(Grid& cells, StepContext& context) {
        const Level& level = context.level;
        play::find_ruled(level, obstacles_, ground_);
        for (const Item& item : level.items)
            if (level.blocks(item)) obstacles_.set(item.at);
        ground_ = level.floor();
        if (has_any(obstacles_)) {
            ground_ -= obstacles_;
            add_neighbours(obstacles_, spare_);
            obstacles_ &= level.floor();
            cells -= obstacles_;
        }
        cutting_.remove(cells, ground_, context.floor);
    }

    Level shape_;
    Walkable view_; ///< of shape_
    Scratch scratch_;
    Notes notes_;
    Grid obstacles_;
    Grid ground_;
    Grid spare_;
    CuttingPatches cutting_;
};

Step read_paint(Fields& fields, StepReading& reading) {
    PaintStep step;
    step.tile = read_tile(fields, "tile", *reading.legend);
    step.placement = read_placement(fields, reading, {Tile::floor});
    step.keeps_connected = fields.flag("keep_connected");
    step.shape = read_inner_steps(fields, "shape", reading);
    in_worlds::Role role = step.placement.role();
    const in_worlds::Role shape = joint_role(step.shape);
    if (const auto* nearby = std::get_if<in_worlds::Nearby>(&shape))
        step.shape_reach = nearby->radius;
    else
        role = in_worlds::Refused("its shape's " + std::get<in_worlds::Refused>(shape).what);
    if (step.keeps_connected) role = in_worlds::Refused("keep_connected");
    const auto paint = [step](StepContext& context) {
        return context.scratch.get<ShapePainter>(context.floor).paint(step, context);
    };
    const auto copy_shape = [step](StepContext& context, Grid& cells) {
        context.scratch.get<ShapePainter>(context.floor).copy_shape(step, context, cells);
    };
    return {.apply = paint, .role = role, .spares_protected = true, .shape = copy_shape};
}

} // namespace

StepKind paint_step() {
    return {"paint", "Lay a tile wherever a shape of other steps ends as floor",
            with_placement_keys({{"tile", {}, "the name of the tile to lay"},
                                 {"shape", {}, "[[step.shape]] tables: steps that run on a blank map of their own"},
                                 {"keep_connected", false, "leave out each patch that would cut a region in two"}},
                                R"(the tile or tiles that it covers ("floor"))"),
            read_paint};
}

} // namespace karst
