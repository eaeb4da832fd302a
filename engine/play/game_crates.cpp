// The part of compiling a game that finds where a player may ever stand, which depends on where crates can go.

#include "engine/play/game.hpp"

#include "engine/play/mechanic.hpp"

#include "engine/search/cut_finder.hpp"
#include <algorithm>

namespace karst::play {
namespace {

/// Tells which sides of a crate a player cannot get round to. Without that, a crate in the door of a vault would count
/// as one that can be pushed out, and all over the level.
class Pockets {
public:
    /// `ways_in` are the cells that a player may get to without a walk. Both grids must outlive this.
    Pockets(const Grid& stood_on, const Grid& ways_in, Movement movement)
        : unseen_(stood_on), ways_in_(ways_in), steps_(joins_corners(movement) ? 8 : 4) {}

    /// Whether `side` lies in a small pocket that a crate shuts, with no way in and without the player.
    bool is_shut(Point side, Point crate, std::optional<Point> player) {
        constexpr std::size_t most_cells = 64;
        if (side == player || has_bypass(unseen_, crate)) return false;
        seen_ = {crate, side};
        for (const Point cell : seen_) unseen_.set(cell, false);
        bool is_shut = true;
        for (std::size_t next = 1; next < seen_.size() && is_shut; ++next) {
            is_shut = seen_.size() <= most_cells && seen_[next] != player && !ways_in_.at(seen_[next]);
            for (std::size_t i = 0; i < steps_; ++i) {
                const Point cell = seen_[next] + (i < 4 ? directions[i] : diagonals[i - 4]);
                if (!unseen_.has(cell)) continue;
                unseen_.set(cell, false);
                seen_.push_back(cell);
            }
        }
        for (const Point cell : seen_) unseen_.set(cell);
        return is_shut;
    }

private:
    Grid unseen_;
    const Grid& ways_in_;
    std::size_t steps_;
    std::vector<Point> seen_;
};

} // namespace

void Game::find_passable_cells(const Level& level, Movement movement, bool is_lenient) {
    crate_kinds_.clear();
    crates_.clear();
    has_own_cells_ = level.has_blockers() || limits_room(level, terms_->tall());
    if (has_own_cells_) list_crates(level);
    for (RuledCells& rule : std::span(rules_).first(rule_count_)) {
        rule.filler = none;
        for (int kind = 0; !rule.filled_by.empty() && kind < std::ssize(crate_kinds_); ++kind)
            if (crate_kinds_[kind].item == level.legend().item_named(rule.filled_by)) rule.filler = kind;
    }
    if (!crates_.empty()) spread_crates(level, movement);
    if (!is_lenient) return;
    crates_.clear();
    for (RuledCells& rule : std::span(rules_).first(rule_count_)) rule.filled_by = {};
}

// A crate that shares its cell with another blocking item can never be moved.
void Game::list_crates(const Level& level) {
    find_room(level, *floors_, terms_->tall(), own_cells_, spare_);
    spare_.reset(level.width(), level.height());
    std::vector<Item> pushed;
    for (const Item& item : level.items) {
        if (!level.blocks(item)) continue;
        const bool is_pushed = !terms_->side && rule_of(level.legend().items[item.kind]).is_pushed;
        if (is_pushed) pushed.push_back(item);
        if (!is_pushed || spare_.at(item.at)) own_cells_.set(item.at, false);
        spare_.set(item.at);
    }
    std::stable_sort(pushed.begin(), pushed.end(), [](const Item& a, const Item& b) { return a.kind < b.kind; });
    for (const Item& item : pushed) {
        if (!own_cells_.at(item.at)) continue;
        const ItemKind& kind = level.legend().items[item.kind];
        if (crate_kinds_.empty() || crate_kinds_.back().item != item.kind)
            crate_kinds_.push_back({rule_of(kind), item.kind, kind.name});
        crates_.push_back({item.at, static_cast<int>(crate_kinds_.size()) - 1});
    }
}

/// The stairs, and the cells that pads lead to or that play may start on.
Grid Game::find_ways_in(const Level& level) {
    Grid cells(level.width(), level.height());
    const auto add = [&](std::string_view name) {
        if (const std::optional<Mark> mark = name.empty() ? std::nullopt : level.legend().named(name)) {
            level.cells_of(*mark, spare_);
            cells |= spare_;
        }
    };
    for (const auto* stairs : {&level.entrances, &level.exits})
        for (const Point stair : *stairs) cells.set(stair);
    for (const RuledCells& rule : rules()) add(rule.leads_to);
    for (const std::string& tile : terms_->starts_on) add(tile);
    return cells;
}

// Follows every push that the walls leave room for, as if no other crate were in the way.
void Game::spread_crates(const Level& level, Movement movement) {
    const Grid ways_in = find_ways_in(level);
    Grid& takes_crates = spare_;
    Grid stood_on = own_cells_;
    for (const RuledCells& rule : rules())
        if (rule.filler != none) stood_on |= rule.cells;
    takes_crates = stood_on;
    for (const RuledCells& rule : rules())
        if (!rule.is_plain()) takes_crates -= rule.cells;
    for (const Item& item : level.items)
        if (!level.floor().at(item.at) || !rule_of(level.legend().items[item.kind]).is_pushed)
            takes_crates.set(item.at, false);
    pushed_onto_.reset(level.width(), level.height());
    // A player who is to cover cells has the whole board to push on anyway.
    const bool heeds_pockets = terms_->cover.empty();
    Pockets pockets(stood_on, ways_in, movement);
    std::array<Grid, 4> pushed_by; // by direction
    for (Grid& cells : pushed_by) cells = pushed_onto_;
    std::vector<std::pair<Point, std::optional<Point>>> open; // a crate, and the player who has pushed it there
    open.reserve(crates_.size());
    std::vector<int> crates_on_floor(floors_->floors()); // it takes a second one to cross a pit
    for (const Thing& crate : crates_) {
        open.emplace_back(crate.at, std::nullopt);
        ++crates_on_floor[floors_->floor_of(crate.at)];
    }
    while (!open.empty()) {
        const auto [cell, player] = open.back();
        open.pop_back();
        for (std::size_t way = 0; way < directions.size(); ++way) {
            const Point step = directions[way];
            if (!stood_on.has(cell - step) || !takes_crates.has(cell + step) ||
                (heeds_pockets ? pushed_by[way] : pushed_onto_).at(cell + step) ||
                (heeds_pockets && pockets.is_shut(cell - step, cell, player)))
                continue;
            pushed_by[way].set(cell + step);
            pushed_onto_.set(cell + step);
            if (level.floor().at(cell + step) || crates_on_floor[floors_->floor_of(cell)] > 1)
                open.emplace_back(cell + step, cell);
        }
    }
    own_cells_ |= pushed_onto_;
}

} // namespace karst::play
