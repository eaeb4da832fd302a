#include "engine/play/game.hpp"

#include "engine/core/shifts.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst::play {

void Game::compile(const Level& level, Movement movement) {
    has_blockers_ = level.has_blockers();
    if (has_blockers_) find_passable(level, unblocked_);
    moves_.begin(has_blockers_ ? unblocked_ : level.floor(), movement);
    starts_ = level.entrances;
    goals_ = level.exits;
    rule_count_ = 0;
    keys_.clear();
    pickups_.clear();
    for (const Tile tile : level.further_tiles())
        if (level.legend()[tile].has_rule()) add_rule(level, tile);
    if (!keys_.empty()) list_pickups(level);
}

void Game::add_rule(const Level& level, Tile tile) {
    if (rule_count_ == rules_.size()) rules_.emplace_back();
    RuledCells& ruled = rules_[rule_count_];
    level.cells_of(Mark::of(tile), ruled.cells);
    if (!has_any(ruled.cells)) return;
    ++rule_count_;
    static_cast<Rule&>(ruled) = rule_of(level.legend()[tile]);
    ruled.key = ruled.needs.empty() ? no_key : key_for(ruled, level.legend());
    moves_.add_rule(ruled.cells, ruled);
}

int Game::key_for(const Rule& rule, const Legend& legend) {
    const std::optional<int> item = legend.item_named(rule.needs);
    for (std::size_t key = 0; key < keys_.size(); ++key)
        if (item && keys_[key].item == item) return static_cast<int>(key);
    keys_.push_back({item, item ? legend.items[*item].name : rule.needs, rule.on_taking});
    return static_cast<int>(keys_.size()) - 1;
}

void Game::list_pickups(const Level& level) {
    for (const Item& item : level.items)
        for (std::size_t key = 0; key < keys_.size(); ++key)
            if (keys_[key].item == item.kind && passable().at(item.at))
                pickups_.push_back({item.at, static_cast<int>(key)});
}

const Game::RuledCells* Game::rule_at(Point cell) const {
    for (const RuledCells& rule : rules())
        if (rule.cells.at(cell)) return &rule;
    return nullptr;
}

void find_passable(const Level& level, Grid& cells) {
    cells = level.floor();
    for (const Item& item : level.items)
        if (level.blocks(item)) cells.set(item.at, false);
}

void find_ruled(const Level& level, Grid& cells, Grid& scratch) {
    cells.reset(level.width(), level.height());
    for (const Tile tile : level.further_tiles()) {
        if (!level.legend()[tile].has_rule()) continue;
        level.cells_of(Mark::of(tile), scratch);
        cells |= scratch;
    }
}

void find_plain(const Level& level, Grid& cells, Grid& scratch) {
    find_passable(level, cells);
    for (const Tile tile : level.further_tiles()) {
        if (!level.legend()[tile].has_rule()) continue;
        level.cells_of(Mark::of(tile), scratch);
        cells -= scratch;
    }
}

} // namespace karst::play
