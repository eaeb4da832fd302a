#include "engine/world/builder/tile_worker.hpp"

#include "engine/core/error.hpp"

namespace karst {

Outline PassOutput::outline(int tile) const {
    std::string buffer;
    return Outline::read(outlines.read(tile, buffer));
}

void TileWorker::load(int tile, Grid& cells) {
    const Tiling& tiling = job_.input->pass.tiling;
    if (!decoder_.decode(job_.input->cells.read(tile, buffer_), tiling.area(tile), cells))
        throw Error("the work folder's " + tiling.describe(tile) + " is damaged");
}

void TileWorker::carry_out_decision(int tile) {
    load(tile, cells_);
    const Outline outline = job_.input->outline(tile);
    if (job_.pruning) job_.pruning->apply(tile, outline, cells_);
    if (job_.linking) job_.linking->apply(tile, outline, cells_, job_.input->pass.survey.brush);
}

void TileWorker::shape_with_halo(Rect area) {
    Rect window = overlap(area.grown(job_.pass.halo), job_.pass.tiling.bounds());
    window = {window.x - window.x % 64, window.y, window.width + window.x % 64, window.height};
    window_.reset(window.width, window.height);
    if (job_.input != nullptr) {
        const Tiling& stored = job_.input->pass.tiling;
        stored.for_each_tile(window, [&](int tile) {
            if (std::exchange(neighbour_tile_, tile) != tile) load(tile, neighbour_);
            add_cells(neighbour_, {stored.area(tile).x, stored.area(tile).y}, window_, {window.x, window.y});
        });
    }
    if (!job_.halted) shaper_.run(job_.pass, window_, {window.x, window.y});
    cells_.reset(area.width, area.height);
    add_cells(window_, {window.x, window.y}, cells_, {area.x, area.y});
}

Outline& TileWorker::survey(Rect area) {
    const Survey& survey = job_.pass.survey;
    if (survey.kind == Survey::Kind::none) {
        unsurveyed_.open_cells = job_.backend.count(cells_);
        return unsurveyed_;
    }
    outliner_.begin(cells_, job_.join_corners, job_.backend);
    if (survey.kind == Survey::Kind::count) return outliner_.finish();
    // No inner region is the largest of its tile, so keep_largest spares none.
    if (survey.kind == Survey::Kind::prune) return outliner_.prune_inner(cells_, survey.least_area.value_or(INT64_MAX));
    outliner_.add_ports();
    Outline& outline = outliner_.finish();
    const Rect room = overlap(survey.brush.within, area);
    linker_.link(cells_, outliner_, outline,
                 {survey.brush.width, {room.x - area.x, room.y - area.y, room.width, room.height}});
    return outline;
}

void TileWorker::make(int tile, TileRecords& records) {
    const Rect area = job_.pass.tiling.area(tile);
    if (job_.pruning || job_.linking) {
        carry_out_decision(tile);
        if (!job_.halted) shaper_.run(job_.pass, cells_, {area.x, area.y});
    } else {
        shape_with_halo(area);
    }
    Outline& outline = survey(area);
    outline.halted = job_.halted;
    outline.write(records.outline);
    encoder_.encode(cells_, records.cells);
}

} // namespace karst
