// Zones from the side. A region is made of held cells, the plain air between them is flown through, and a marked cell
// in the air is a zone for each phase.

#include "engine/core/shifts.hpp"
#include "engine/play/movement/zones.hpp"

namespace karst::play {

// Regions are joined by straight steps, each of which must be one that can be taken back.
void Zones::mark_cells_from_side() {
    const FromSide& side = *game_->side();
    plain_ = side.held();
    plain_ -= side.takes_off();
    plain_ |= side.platforms();
    plain_ &= side.held();
    keep_where(plain_, side.held(), {0, -1});
    marked_ |= plain_;

    plain_.reset(marked_.width(), marked_.height());
    for (const Point cell : game_->cells_asked_about()) plain_.set(cell);
    for (const Game::RuledCells& rule : game_->rules())
        if (!rule.leads_to.empty()) plain_ |= rule.arrivals;
    plain_ -= side.held();
    marked_ |= plain_;
}

bool Zones::add_phases() {
    const FromSide& side = *game_->side();
    for (const MarkedCell& mark : marks_) {
        if (mark.node == no_node || side.held().at(mark.cell)) continue;
        if (size() > most_edges / 4) return false;
        zones_[mark.node].is_airborne = true;
        zones_[mark.node].second_phase = static_cast<Node>(size());
        zones_.resize(size() + side.phases() - 1, Zone(zones_[mark.node]));
    }
    return true;
}

/// Calls jump(node, first spot, cells) for each run of a region, and each marked spot.
template <class Jump> void Zones::for_each_take_off(Jump jump) const {
    for (int y = 0; y < plain_.height(); ++y)
        regions_.for_each_run(plain_, y, [&](int begin, int end, Node node) { jump(node, {{begin, y}}, end - begin); });
    for (const MarkedCell& mark : marks_)
        for (Phase phase = 0; mark.node != no_node && phase < phases_of(mark.node); ++phase)
            jump(at_spot({mark.cell, phase}), {mark.cell, phase}, 1);
    for (const auto& [cell, node] : starts_)
        if (node != no_node && node != at(cell)) jump(node, {cell}, 1);
}

// On a huge open map every ledge may lead to all below it.
bool Zones::add_jumps(const Backend& backend) {
    const FromSide& side = *game_->side();
    stops_ = side.held();
    stops_ |= marked_;
    jumps_.begin(side, backend, Jumps::Aim::once);
    std::size_t work = 0;
    const std::size_t most_work = 8 * most_edges + 16 * stops_.bounds().area();
    for_each_take_off([&](Node from, Spot first, int length) {
        if (work > most_work || graph_.added() > most_edges) return;
        jumps_.jump_once(first, length, stops_, [&](kernels::JumpCells met) {
            ++work;
            const Point origin{64 * static_cast<int>(met.word % stops_.stride()),
                               static_cast<int>(met.word / stops_.stride())};
            const Word plain = plain_.words()[met.word];
            const Word stopped = met.cells & std::as_const(stops_).words()[met.word];
            for (Word cells = stopped & ~(plain & (plain & stopped) << 1); cells != 0; cells &= cells - 1)
                add_edge(from, entered(at_spot(
                                   {origin + Point{std::countr_zero(cells), 0}, side.phase_of(met.ups, met.sides)})));
        });
    });
    return work <= most_work && graph_.added() <= most_edges;
}

// Most phases of a cell never come about. Their steps would look like ways into the zones that do.
void Zones::drop_unreached_zones() {
    listed_.reset(size());
    for (const Start& start : starts_)
        if (start.node != no_node) listed_.add(start.node);
    listed_.spread([this](Node node) {
        for (const Graph::Edge& edge : graph_.from(node)) listed_.add(edge.to);
    });
    graph_.remove_nodes_edges([this](Node node) { return !listed_.has(node); });
}

void Zones::add_air_round(const std::vector<bool>& visited, Grid& cells) {
    for_each_take_off([&](Node from, Spot first, int length) {
        if (!visited[from] || ends_play(from)) return;
        jumps_.jump_once(first, length, stops_, [&](kernels::JumpCells met) {
            cells.words()[met.word] |= met.cells & ~std::as_const(stops_).words()[met.word];
        });
    });
}

} // namespace karst::play
