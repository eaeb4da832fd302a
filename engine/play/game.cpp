#include "engine/play/game.hpp"

#include "engine/core/shifts.hpp"
#include "engine/play/mechanic.hpp"

#include "engine/core/text.hpp"
#include <algorithm>

namespace karst::play {

void Game::compile(const Level& level, Movement movement, const Terms& terms, const FloorStack& floors, bool is_lenient,
                   std::span<const Flight> passages) {
    terms_ = &terms;
    floors_ = &floors;
    has_pads_ = has_buried_task_ = false;
    keys_.clear();
    pickups_.clear();
    switches_.clear();
    if (level.further_tiles().empty() && level.items.empty() && floors.floors() == 1 && passages.empty() &&
        terms.are_default())
        return compile_bare(level, movement);
    list_rules(level, is_lenient);
    find_passable_cells(level, movement, is_lenient);
    moves_.begin(has_own_cells_ ? own_cells_ : level.floor(), movement);
    for (RuledCells& rule : std::span(rules_).first(rule_count_)) {
        number_names(rule, level);
        if (!rule.is_plain()) moves_.add_rule(rule.cells, rule);
        if (!rule.leads_to.empty()) find_arrivals(rule, level);
    }
    if (terms.side) side_.begin(level, floors, moves_, *terms.side);
    if (!keys_.empty() || !terms.collect.empty()) list_pickups(level);
    list_stairs(level, passages);
    list_cells_of_terms(level);
    choose_method();
    if (terms.side) list_cells_asked_about(level);
}

/// Most levels of a sweep have only floor, walls and stairs.
void Game::compile_bare(const Level& level, Movement movement) {
    method_ = Method::flood;
    has_own_cells_ = false;
    rule_count_ = 0;
    crate_kinds_.clear();
    crates_.clear();
    flights_.clear();
    to_cover_.clear();
    entrances_ = level.entrances;
    exits_ = level.exits;
    moves_.begin(level.floor(), movement);
}

void Game::list_rules(const Level& level, bool is_lenient) {
    rule_count_ = 0;
    for (const Tile tile : level.further_tiles()) {
        if (!level.legend()[tile].has_rule()) continue;
        if (rule_count_ == rules_.size()) rules_.emplace_back();
        RuledCells& rule = rules_[rule_count_];
        level.cells_of(Mark::of(tile), rule.cells);
        if (!has_any(rule.cells)) continue;
        static_cast<Rule&>(rule) = rule_of(level.legend()[tile]);
        if (is_lenient) rule.needs = rule.asks = rule.flips = rule.holds = {};
        ++rule_count_;
    }
}

void Game::number_names(RuledCells& rule, const Level& level) {
    rule.key = rule.needs.empty() ? none : key_named(rule.needs, level.legend());
    if (rule.key != none) {
        keys_[rule.key].is_needed = true;
        keys_[rule.key].on_taking = rule.on_taking;
    }
    rule.asked_switch = switch_named(rule.asks);
    rule.flipped_switch = switch_named(rule.flips);
    rule.held_switch = switch_named(rule.holds);
}

int Game::key_named(std::string_view name, const Legend& legend) {
    const std::optional<int> item = legend.item_named(name);
    for (std::size_t key = 0; key < keys_.size(); ++key)
        if (item ? keys_[key].item == item : keys_[key].name == name) return static_cast<int>(key);
    KeyKind& key = keys_.emplace_back(KeyKind{item, item ? legend.items[*item].name : name, "take"});
    for (const auto& [held, count] : terms_->has)
        if (held == lower_case(key.name)) key.in_hand = count;
    return static_cast<int>(keys_.size()) - 1;
}

int Game::switch_named(std::string_view name) {
    if (name.empty()) return none;
    const auto number = static_cast<int>(std::find(switches_.begin(), switches_.end(), name) - switches_.begin());
    if (number == std::ssize(switches_)) switches_.push_back(name);
    return number;
}

void Game::find_arrivals(RuledCells& rule, const Level& level) {
    has_pads_ = true;
    const std::optional<Mark> mark = level.legend().named(rule.leads_to);
    if (!mark) return rule.arrivals.reset(level.width(), level.height());
    level.cells_of(*mark, rule.arrivals);
    rule.arrivals &= passable();
    for (const RuledCells& other : rules())
        if (!other.takes_arrivals()) rule.arrivals -= other.cells;
}

void Game::list_pickups(const Level& level) {
    for (const std::string& name : terms_->collect) keys_[key_named(name, level.legend())].is_collected = true;
    for (const Item& item : level.items)
        for (std::size_t key = 0; key < keys_.size(); ++key) {
            if (keys_[key].item != item.kind) continue;
            if (passable().at(item.at))
                pickups_.push_back({item.at, static_cast<int>(key)});
            else
                has_buried_task_ = has_buried_task_ || keys_[key].is_collected;
        }
}

void Game::list_stairs(const Level& level, std::span<const Flight> passages) {
    const auto on_floor = [this](const std::vector<Point>& stairs, int floor) {
        const auto first_of = [&](int which) {
            const Point* first = stairs.data();
            return std::lower_bound(first, first + stairs.size(), Point{0, floors_->top(which)}, reads_before);
        };
        return std::span<const Point>(first_of(floor), first_of(floor + 1));
    };
    const auto join = [&](std::span<const Point> from, std::span<const Point> to, int rows_down) {
        for (const Point stair : from) {
            const auto [first, end] = std::equal_range(to.begin(), to.end(), stair + Point{0, rows_down}, reads_before);
            for (const Point other : first != end ? std::span(first, end) : to)
                if (passable().at(stair) && passable().at(other)) flights_.push_back({stair, other});
        }
    };
    flights_.assign(passages.begin(), passages.end());
    entrances_ = level.entrances;
    exits_ = level.exits;
    if (floors_->floors() > 1) {
        entrances_ = on_floor(level.entrances, 0);
        exits_ = on_floor(level.exits, floors_->floors() - 1);
    }
    for (int floor = 1; floor < floors_->floors(); ++floor) {
        const int rows = floors_->top(floor) - floors_->top(floor - 1);
        join(on_floor(level.exits, floor - 1), on_floor(level.entrances, floor), rows);
        if (terms_->travels == Terms::Travels::both)
            join(on_floor(level.entrances, floor), on_floor(level.exits, floor - 1), -rows);
    }
    std::stable_sort(flights_.begin(), flights_.end(), [](Flight a, Flight b) { return reads_before(a.from, b.from); });
}

void Game::list_cells_of_terms(const Level& level) {
    const auto find_cells = [&](const std::vector<std::string>& tiles, Grid& cells) {
        cells.reset(level.width(), level.height());
        for (const std::string& name : tiles)
            if (const std::optional<Mark> mark = level.legend().named(name)) {
                level.cells_of(*mark, spare_);
                cells |= spare_;
            }
    };
    to_cover_.clear();
    if (!terms_->cover.empty()) {
        Grid cells;
        find_cells(terms_->cover, cells);
        cells.for_each_cell([&](Point cell) { to_cover_.push_back(cell); });
    }
    if (terms_->starts_on.empty()) return;
    find_cells(terms_->starts_on, further_starts_);
    further_starts_ &= terms_->side ? side_.held() : passable();
    further_starts_.fill({0, floors_->top(1), level.width(), level.height()}, false);
    for (const Thing& crate : crates_) further_starts_.set(crate.at, false);
}

void Game::choose_method() {
    const auto has_bars = [](const RuledCells& rule) { return rule.asked_switch != none; };
    if (terms_->has_tasks() || !crates_.empty() || std::any_of(rules().begin(), rules().end(), has_bars))
        method_ = Method::states;
    else if (terms_->side)
        method_ =
            keys_.empty() && !has_pads_ && floors_->floors() == 1 && !terms_->at_once ? Method::jumps : Method::states;
    else if (moves_.has_rules() || floors_->floors() > 1 || !flights_.empty() || terms_->at_once ||
             further_starts() != nullptr)
        method_ = Method::keys;
    else
        method_ = Method::flood;
    if (method_ != Method::flood) moves_.expect_questions();
}

void Game::list_cells_asked_about(const Level& level) {
    asked_about_.clear();
    if (method_ == Method::jumps) return;
    for (const auto* stairs : {&level.entrances, &level.exits})
        asked_about_.insert(asked_about_.end(), stairs->begin(), stairs->end());
    for (const Item& item : level.items)
        for_each_cell_to_get(item, level, Movement::four_way, [&](Point cell) { asked_about_.push_back(cell); });
    std::erase_if(asked_about_, [this](Point cell) { return !passable().has(cell); });
}

const Game::RuledCells* Game::rule_at(Point cell) const {
    for (const RuledCells& rule : rules())
        if (rule.cells.at(cell)) return &rule;
    return nullptr;
}

void find_passable(const Level& level, Grid& cells) {
    Grid scratch;
    find_room(level, FloorStack::alone(), 1, cells, scratch);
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
