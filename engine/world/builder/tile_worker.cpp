#include "engine/world/builder/tile_worker.hpp"

#include "engine/core/error.hpp"
#include "engine/world/builder/pockets.hpp"

namespace karst {

Outline PassOutput::outline(int tile) const {
    std::string buffer;
    return Outline::read(outlines.read(tile, buffer));
}

std::string_view PassOutput::load(int tile, TileDecoder& decoder, std::string& buffer, Level& level,
                                  TileDecoder::Planes planes) const {
    const std::string_view payload = cells.read(tile, buffer);
    if (!decoder.decode(payload, pass.tiling.area(tile), level, planes))
        throw Error("the work folder's " + pass.tiling.describe(tile) + " is damaged");
    return payload;
}

WorldSource logged_world(const PassOutput& output, const std::shared_ptr<const Legend>& legend) {
    const auto new_reader = [&output, legend]() -> WorldSource::Reader {
        Level level;
        level.set_legend(legend);
        return [&output, level, decoder = std::make_shared<TileDecoder>(),
                buffer = std::string()](int tile, Rect /*window*/) mutable {
            output.load(tile, *decoder, buffer, level);
            return WorldPart{level, output.pass.tiling.area(tile).corner()};
        };
    };
    return {.head = {output.pass.tiling, 0, 0, ""},
            .legend = legend,
            .new_reader = new_reader,
            .payload = [&output](int tile, std::string& buffer) { return output.cells.read(tile, buffer); }};
}

/// Whether this pass would leave a tile just as the one before has stored it.
bool TileWorker::is_finished(int tile, const Outline& outline) const {
    return job_.pruning && job_.pass.steps.empty() && job_.pass.survey.kind == Survey::Kind::none &&
           job_.pruning->doomed_nodes(tile, outline).empty();
}

void TileWorker::carry_out_decision(int tile, const Outline& outline) {
    if (job_.pruning) erase_regions(cells_.edit_floor(), job_.pruning->doomed_nodes(tile, outline), job_.join_corners);
    if (job_.linking) job_.linking->apply(tile, outline, cells_.edit_floor(), job_.input->pass.survey.brush);
    if (job_.pruning) cells_.drop_buried_tiles();
}

/// Whether this pass changes a tile only by tunnels, stairs and items, none of which asks what a rock is made of.
bool TileWorker::only_digs() const {
    return job_.linking && job_.pass.survey.kind == Survey::Kind::none &&
           std::ranges::all_of(job_.steps, [](const NearbyStep& part) { return only_adds_things(*part.step); });
}

/// How far past the tile the window's cells are right. A pass without a halo does not get one just for that.
int TileWorker::sight() const {
    return job_.pass.survey.kind == Survey::Kind::prune && job_.pass.halo > 0 ? pocket_sight : 0;
}

void TileWorker::add_input(Level& window, Point corner) {
    if (job_.input == nullptr) return;
    const Tiling& stored = job_.input->pass.tiling;
    stored.for_each_tile({corner.x, corner.y, window.width(), window.height()}, [&](int tile) {
        if (std::exchange(neighbour_tile_, tile) != tile) job_.input->load(tile, decoder_, buffer_, neighbour_);
        add_cells(neighbour_, stored.area(tile).corner(), window, corner);
    });
}

Fault TileWorker::choose_sites(std::vector<NearbyStep>& steps) {
    return shaper_.choose_sites(steps, [&](Level& window, Point corner) { add_input(window, corner); });
}

void TileWorker::shape_with_halo(Rect area) {
    const Rect window = window_for(job_.steps, area.grown(sight()), job_.pass.tiling.bounds());
    window_corner_ = window.corner();
    window_.reset(window.width, window.height);
    add_input(window_, window_corner_);
    if (!job_.halted) shaper_.run(job_.steps, window_, window_corner_);
}

// Most tiles are finished here, since what is cut off at their sides is seen to be a pocket.
Outline& TileWorker::prune(Rect area) {
    const Point offset = area.corner() - window_corner_;
    const Rect known =
        overlap(Rect{offset.x, offset.y, area.width, area.height}.grown(sight()), window_.floor().bounds());
    const Outliner::WholeArea in_window = [&](Point cell) {
        return pocket_area(window_.floor(), known, cell + offset, job_.join_corners);
    };
    Outline& outline =
        outliner_.prune(cells_.edit_floor(), job_.pass.survey.least_area, sight() > 0 ? in_window : nullptr);
    cells_.drop_buried_tiles();
    return outline;
}

Outline& TileWorker::survey(Rect area) {
    const Survey& survey = job_.pass.survey;
    if (survey.kind == Survey::Kind::none) {
        unsurveyed_.open_cells = job_.backend.count(cells_.floor());
        return unsurveyed_;
    }
    outliner_.begin(cells_.floor(), job_.join_corners, job_.backend);
    if (survey.kind == Survey::Kind::count) return outliner_.finish();
    if (survey.kind == Survey::Kind::prune) return prune(area);
    outliner_.add_ports();
    Outline& outline = outliner_.finish();
    const Rect room = overlap(survey.brush.within, area);
    linker_.link(cells_.edit_floor(), outliner_, outline,
                 {survey.brush.width, {room.x - area.x, room.y - area.y, room.width, room.height}});
    return outline;
}

void TileWorker::make(TileLot& lot) {
    const Rect first = job_.pass.tiling.area(lot.first);
    const Rect last = job_.pass.tiling.area(lot.first + static_cast<int>(lot.tiles.size()) - 1);
    if (!job_.pruning && !job_.linking) shape_with_halo({first.x, first.y, last.right() - first.x, first.height});
    for (int tile = lot.first; TileRecords & records : lot.tiles) make(tile++, records);
}

void TileWorker::make(int tile, TileRecords& records) {
    const Rect area = job_.pass.tiling.area(tile);
    std::optional<TileEncoder::Earlier> earlier;
    if (job_.pruning || job_.linking) {
        const Outline surveyed = job_.input->outline(tile);
        if (is_finished(tile, surveyed)) {
            unsurveyed_.open_cells = surveyed.open_cells;
            unsurveyed_.halted = job_.halted;
            unsurveyed_.fault = job_.fault;
            unsurveyed_.write(records.outline);
            records.cells = job_.input->cells.read(tile, buffer_);
            return;
        }
        const auto planes = only_digs() ? TileDecoder::Planes::all_but_rock : TileDecoder::Planes::all;
        earlier.emplace(TileEncoder::Earlier{as_loaded_, job_.input->load(tile, decoder_, buffer_, cells_, planes)});
        if (!only_digs() && !cells_.further_tiles().empty()) as_loaded_ = cells_;
        carry_out_decision(tile, surveyed);
        if (!job_.halted) shaper_.run(job_.steps, cells_, area.corner());
    } else {
        copy_cells(window_, window_corner_, cells_, area);
    }
    Outline& outline = survey(area);
    outline.halted = job_.halted;
    outline.fault = job_.fault;
    outline.write(records.outline);
    if (job_.pass.is_last_to_dig) cells_.drop_buried_items();
    if (earlier && only_digs()) return encoder_.encode_dug(cells_, earlier->payload, records.cells);
    encoder_.encode(cells_, records.cells, earlier ? &*earlier : nullptr);
}

} // namespace karst
