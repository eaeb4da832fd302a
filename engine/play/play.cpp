#include "engine/play/play.hpp"
#include "engine/core/shifts.hpp"
#include "engine/play/side_flood.hpp"
#include "engine/play/zone_play.hpp"

#include <algorithm>
#include <array>

namespace karst {
Play::Play(const Walkable& like, std::int64_t budget, Terms terms)
    : budget_(budget), terms_(std::move(terms)), has_own_terms_(!terms_.are_default()),
      unblocked_(like.cells(), like.movement(), like.backend()) {}

Play::~Play() = default;

void Play::look_at(const Level& level, Walkable& floor, std::span<const play::Game::Flight> passages) {
    const bool is_run = !level.has_floor_below && level.floors_above != nullptr && !level.floors_above->empty();
    if (!is_run) floors_.clear();
    is_too_large_ = is_run && !floors_.stack(level);
    level_ = floors_.floors() > 1 ? &floors_.level() : &level;
    given_ = &level;
    floor_ = &floor;
    reached_from_.reset();
    knows_unreachable_ = knows_zones_ = is_winnable_ = false;
    only_walking_.side = terms_of(level).side;
    game_.compile(*level_, floor.movement(), level.has_floor_below ? only_walking_ : terms_of(level), floors_,
                  level.has_floor_below, passages);
    if (is_plain() && game_.has_own_cells()) unblocked_.look_at(game_.passable());
    if (!only_jumps()) return;
    if (!side_flood_) side_flood_ = std::make_unique<play::SideFlood>();
    side_flood_->look_at(game_, floor.backend());
}

play::ZonePlay& Play::zones() {
    if (!zones_) zones_ = std::make_unique<play::ZonePlay>();
    if (!std::exchange(knows_zones_, true)) zones_->look_at(game_, floor_->backend(), budget_);
    return *zones_;
}

/// Without locks and ways a player reaches whole regions.
const Grid& Play::plainly_reached(std::span<const Point> from) {
    const Grid& cells = game_.passable();
    if (from.size() == 1 && cells.at(from[0])) {
        if (reached_from_ != from[0]) reached_ = passable().region_of(from[0]);
        reached_from_ = from[0];
        return reached_;
    }
    const Regions& regions = passable().regions();
    std::vector<bool> is_reached(regions.count());
    for (const Point cell : from)
        if (cells.at(cell)) is_reached[regions.at(cells, cell)] = true;
    reached_from_.reset();
    reached_ = cells;
    regions.keep_only(reached_, [&](std::uint32_t region) { return is_reached[region]; });
    return reached_;
}

Play::Result Play::judge_plain() {
    const Level& level = *level_;
    at_fault_ = 0;
    if (game_.has_own_cells() && level.entrances.size() == 1) { // the same flood will serve for the items
        const Grid& reached = plainly_reached(level.entrances);
        is_winnable_ =
            std::any_of(level.exits.begin(), level.exits.end(), [&](Point exit) { return reached.at(exit); });
    } else if (level.entrances.size() == 1 && level.exits.size() == 1) {
        is_winnable_ = passable().distance(level.entrances[0], level.exits[0]).has_value();
    } else {
        const std::vector<int>& steps = passable().distances_to_nearest(level.entrances, level.exits);
        at_fault_ = static_cast<std::size_t>(std::find(steps.begin(), steps.end(), -1) - steps.begin());
        is_winnable_ = at_fault_ == steps.size();
    }
    return is_winnable_ ? Result::safe : Result::cannot_win;
}

Play::Result Play::judge_jumps(bool allow_soft_locks) {
    is_winnable_ = !side_flood_->hopeless_start();
    if (!is_winnable_) return Result::cannot_win;
    return !allow_soft_locks && has_any(side_flood_->traps()) ? Result::soft_lock : Result::safe;
}

Play::Result Play::judge(bool allow_soft_locks) {
    if (is_too_large_) return Result::undecided;
    if (is_plain()) return judge_plain();
    if (only_jumps()) return judge_jumps(allow_soft_locks);
    const play::ZonePlay::Judgement judgement = zones().judge(allow_soft_locks);
    is_winnable_ = judgement.is_winnable;
    at_fault_ = judgement.start;
    return judgement.result;
}

std::pair<std::size_t, int> Play::farthest_entrance() {
    const std::vector<int>& steps = passable().distances_to_nearest(level_->entrances, level_->exits);
    const auto most = std::max_element(steps.begin(), steps.end());
    return {static_cast<std::size_t>(most - steps.begin()), *most};
}

std::optional<std::int64_t> Play::solution_length() {
    return is_plain() ? farthest_entrance().second : zones().solution_length();
}

std::optional<Walkthrough> Play::solution() {
    if (!is_plain()) return zones().solution();
    const Point start = level_->entrances[farthest_entrance().first];
    return Walkthrough{.cells = passable().path(start, level_->exits), .wins = true};
}

std::optional<std::int64_t> Play::jumps_of_solution() { return zones().jumps_of_solution(); }

// Who jumps higher can do all that a lower jump can.
std::optional<int> Play::lowest_jump() {
    if (!with_other_jump_) with_other_jump_ = std::make_unique<Play>(*floor_, budget_, game_.terms());
    Play& other = *with_other_jump_;
    other.terms_ = game_.terms();
    int fails = -1;
    int wins = is_winnable_ ? game_.side()->body().jump : Body::max_jump + 1;
    while (fails + 1 < wins) {
        const int jump = other.terms_.side.value().jump = (fails + wins) / 2;
        other.look_at(*given_, *floor_);
        if (other.judge(true) == Result::undecided) return std::nullopt;
        (other.is_winnable_ ? wins : fails) = jump;
    }
    return wins;
}

Play::Ledges Play::ledges() {
    Ledges ledges;
    if (is_too_large_ || !find_reached({})) return ledges;
    Grid cells = game_.side()->held();
    (cells -= reached_).for_each_cell([&](Point cell) { ledges.unreached.push_back(cell); });
    only_jumps() ? void(cells = side_flood_->traps()) : zones().find_cut_off(cells);
    (cells &= game_.side()->held()).for_each_cell([&](Point cell) { ledges.traps.push_back(cell); });
    keep_last_floor(ledges.unreached);
    keep_last_floor(ledges.traps);
    return ledges;
}

Walkthrough Play::fatal_play() {
    return only_jumps() ? zones().play_into(side_flood_->traps()) : zones().fatal_play(at_fault_);
}

/// Into reached_, from one start or else from all. Returns false if the budget ran out before all were found.
bool Play::find_reached(std::optional<std::size_t> start) {
    if (only_jumps()) {
        reached_ = start ? side_flood_->reached_from(start_at_fault()) : side_flood_->reached();
        return true;
    }
    if (is_plain()) {
        plainly_reached(start ? game_.entrances().subspan(*start, 1) : game_.entrances());
        return true;
    }
    const bool is_exact = zones().visit_all(start);
    zones().find_visited(reached_);
    return is_exact;
}

const Grid* Play::reached() { return find_reached({}) ? &reached_ : nullptr; }

void Play::keep_last_floor(std::vector<Point>& cells) const {
    const int top = floors_.top(floors_.floors() - 1);
    std::erase_if(cells, [top](Point cell) { return cell.y < top; });
    for (Point& cell : cells) cell.y -= top;
}

Point Play::start_at_fault() {
    if (only_jumps()) return side_flood_->hopeless_start().value();
    return has_zones() ? zones().cell_of(at_fault_) : game_.entrances()[at_fault_];
}

Obstacles Play::obstacles() {
    const Point start = start_at_fault();
    find_reached(at_fault_);
    Obstacles found = play::find_obstacles(*level_, game_, start, reached_, *floor_);
    keep_last_floor(found.cells);
    return found;
}

bool Play::is_key(int kind) const {
    return std::any_of(game_.keys().begin(), game_.keys().end(),
                       [kind](const auto& key) { return key.item == kind && key.is_needed; });
}

bool Play::visit_items() {
    if (!has_zones()) return find_reached({});
    std::vector<play::ZonePlay::WishedCell> wishes;
    wishes.reserve(level_->items.size());
    for (std::uint32_t number = 0; number < level_->items.size(); ++number)
        play::for_each_cell_to_get(level_->items[number], *level_, floor_->movement(), [&](Point cell) {
            if (game_.passable().has(cell)) wishes.push_back({cell, number});
        });
    return zones().visit(wishes);
}

const Play::Unreachable* Play::unreachable_items() {
    if (knows_unreachable_) return &unreachable_;
    if (is_too_large_) return nullptr;
    const bool is_all_reached =
        !level_->items.empty() && game_.method() == play::Game::Method::keys && zones().plainly_visits_all();
    if (!is_all_reached && !level_->items.empty() && !visit_items()) return nullptr;
    unreachable_.cells.clear();
    unreachable_.names.clear();
    for (const Item& item : level_->items) {
        bool is_got = false;
        play::for_each_cell_to_get(item, *level_, floor_->movement(), [&](Point cell) {
            is_got = is_got || (is_all_reached ? game_.passable().has(cell)
                                : has_zones()  ? zones_->has_visited(cell)
                                               : reached_.has(cell));
        });
        if (is_got) continue;
        unreachable_.cells.push_back(item.at);
        unreachable_.names.emplace_back(level_->legend().items[item.kind].name);
    }
    keep_last_floor(unreachable_.cells);
    knows_unreachable_ = true;
    return &unreachable_;
}

} // namespace karst
