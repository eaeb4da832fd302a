#include "engine/play/movement/zones.hpp"
#include "engine/core/disjoint_sets.hpp"
#include "kernels/dispatch.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace karst::play {

bool Zones::build(const Game& game, const Backend& backend) {
    game_ = &game;
    mark_cells();
    const FromSide* side = game.side();
    plain_ = side != nullptr ? side->held() : game.passable();
    plain_ -= marked_;
    regions_.label(plain_, joins_corners(game.moves().movement()), backend, Areas::spared);
    zones_.assign(regions_.count(), {});
    join_locks();
    add_marked_zones();
    air_ = side != nullptr ? add_zone({.is_airborne = true}) : no_node;
    for (const Game::Thing& pickup : game.pickups()) keys_[zones_[at(pickup.at)].end_key++] = pickup.kind;
    for (const Point exit : game.exits())
        if (game.passable().at(exit)) zones_[at(exit)].is_exit = true;
    for (const Point cell : game.to_cover())
        if (game.passable().at(cell)) zones_[at(cell)].needs_crate = true;
    graph_.clear();
    if ((game.has_far_steps() && !add_rides()) || (side != nullptr && !add_phases())) return false;
    for (const MarkedCell& mark : marks_)
        if (mark.node != no_node && side == nullptr) add_steps(mark);
    for (const Game::Flight& flight : game.flights())
        for (Phase phase = 0; phase < phases_of(at(flight.from)); ++phase)
            add_edge(at_spot({flight.from, phase}), at(flight.to));
    add_starts();
    if (side != nullptr && game.method() != Game::Method::jumps && !add_jumps(backend)) return false;
    graph_.finish(size());
    if (side != nullptr) drop_unreached_zones();
    if (side != nullptr || chain_loose_keys()) graph_.finish(size());
    return true;
}

bool Zones::any_can_shut() const {
    return std::any_of(uses_.begin(), uses_.end(), [](KeyUse use) { return use.by_door && use.gates > 0; });
}

std::uint32_t Zones::mark_at(Point cell) const {
    const std::size_t word = static_cast<std::size_t>(cell.y) * marked_.stride() + (cell.x >> 6);
    return marks_before_[word] + count_bits(marked_.words()[word] & ((Word{1} << (cell.x & 63)) - 1));
}

void Zones::mark_cells() {
    marked_ = game_->moves().ruled();
    for (const Game::RuledCells& rule : game_->rules())
        if (rule.is_plain() && !rule.is_scenery()) marked_ |= rule.cells;
    for (const Game::Thing& pickup : game_->pickups()) marked_.set(pickup.at);
    for (const Game::Thing& crate : game_->crates()) marked_.set(crate.at);
    if (!game_->crates().empty()) marked_ |= game_->pushed_onto();
    for (const Game::Flight& flight : game_->flights()) marked_.set(flight.to);
    if (game_->terms().at_once)
        for (const Point exit : game_->exits()) marked_.set(exit);
    if (game_->side() != nullptr) mark_cells_from_side();
    marks_before_.resize(marked_.word_count());
    kernels::best_table().count_cells_before(std::as_const(marked_).words(), marks_before_.size(),
                                             marks_before_.data());
    marks_.clear();
    marked_.for_each_cell([&](Point cell) { marks_.push_back({cell, game_->rule_at(cell)}); });
    for (const Game::Thing& pickup : game_->pickups()) ++marks_[mark_at(pickup.at)].keys;
    if (game_->crates().empty()) return;
    for (MarkedCell& mark : marks_) mark.may_hold_crate = game_->pushed_onto().at(mark.cell);
    for (const Game::Thing& crate : game_->crates()) marks_[mark_at(crate.at)].may_hold_crate = true;
}

// A lock opens as a whole, but whatever tells its cells apart cuts it into several zones.
void Zones::join_locks() {
    lock_of_.resize(marks_.size());
    std::iota(lock_of_.begin(), lock_of_.end(), 0U);
    zone_of_ = lock_of_;
    const auto is_bare = [this](const MarkedCell& mark) {
        return mark.keys == 0 && game_->passable().at(mark.cell) && !mark.may_hold_crate &&
               !mark.rule->limits_steps() && mark.rule->asks.empty() && mark.rule->leads_to.empty() &&
               mark.rule->flips.empty() && !game_->terms().at_once && game_->side() == nullptr;
    };
    for (std::uint32_t mark = 0; mark < marks_.size(); ++mark) {
        if (marks_[mark].needs() == Game::none || marks_[mark].rule->spends == Rule::Spends::each_cell) continue;
        for (const Point back : {Point{-1, 0}, Point{0, -1}}) {
            if (!marked_.has(marks_[mark].cell + back)) continue;
            const std::uint32_t other = mark_at(marks_[mark].cell + back);
            if (marks_[other].rule != marks_[mark].rule) continue;
            unite(lock_of_.data(), mark, other);
            if (is_bare(marks_[mark]) && is_bare(marks_[other])) unite(zone_of_.data(), mark, other);
        }
    }
}

void Zones::add_marked_zones() {
    flag_count_ = static_cast<int>(game_->switches().size());
    uses_.assign(key_kinds(), {});
    first_of_lock_.assign(marks_.size(), no_node);
    std::uint32_t keys = 0;
    for (std::uint32_t mark = 0; mark < marks_.size(); ++mark) {
        if (!game_->passable().at(marks_[mark].cell)) continue;
        Node& node = marks_[find_root(zone_of_.data(), mark)].node;
        if (node == no_node) {
            node = static_cast<Node>(size());
            Zone zone{.needs = marks_[mark].needs(),
                      .first_key = keys,
                      .end_key = keys,
                      .rule = marks_[mark].rule,
                      .cell = marks_[mark].cell,
                      .is_marked = true,
                      .may_hold_crate = marks_[mark].may_hold_crate};
            if (zone.rule != nullptr && !zone.rule->filled_by.empty()) zone.filled = flag_count_++;
            if (marks_[mark].keys > 0) zone.taken = flag_count_++;
            if (zone.is_lock()) add_lock(mark, zone);
            zones_.push_back(zone);
            keys += marks_[mark].keys;
        }
        marks_[mark].node = node;
    }
    keys_.resize(keys);
}

void Zones::add_lock(std::uint32_t mark, Zone& zone) {
    const bool spends = marks_[mark].rule->spends != Rule::Spends::never;
    if (!spends) uses_[zone.needs].by_door = true;
    Node& first = first_of_lock_[find_root(lock_of_.data(), mark)];
    if (first == no_node) {
        first = static_cast<Node>(size());
        if (spends) zone.opened = flag_count_++;
        if (spends) ++uses_[zone.needs].gates;
    } else {
        zone.opened = zones_[first].opened;
        zone.is_whole_lock = zones_[first].is_whole_lock = false;
    }
}

Node Zones::add_zone(const Zone& zone) {
    zones_.push_back(zone);
    return static_cast<Node>(size() - 1);
}

} // namespace karst::play
