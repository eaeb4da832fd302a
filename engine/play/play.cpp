#include "engine/play/play.hpp"
#include "engine/play/solve/key_search.hpp"

#include <algorithm>

namespace karst {

Play::Play(const Walkable& like, std::int64_t budget)
    : budget_(budget), unblocked_(like.cells(), like.movement(), like.backend()) {}
Play::~Play() = default;

void Play::look_at(const Level& level, Walkable& floor) {
    level_ = &level;
    floor_ = &floor;
    reached_from_.reset();
    knows_unreachable_ = false;
    game_.compile(level, floor.movement());
    if (game_.has_blockers()) unblocked_.look_at(game_.passable());
    if (!game_.has_rules()) return;
    if (!keys_) keys_ = std::make_unique<play::KeySearch>();
    keys_->look_at(game_, floor.backend(), budget_);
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
    if (game_.has_blockers() && level.entrances.size() == 1) { // the same flood will serve for the items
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

Play::Result Play::judge(bool allow_soft_locks) {
    if (!game_.has_rules()) return judge_plain();
    const play::KeySearch::Judgement judgement = keys_->judge(allow_soft_locks);
    is_winnable_ = judgement.is_winnable;
    at_fault_ = judgement.entrance;
    return judgement.result;
}

std::pair<std::size_t, int> Play::farthest_entrance() {
    const std::vector<int>& steps = passable().distances_to_nearest(level_->entrances, level_->exits);
    const auto most = std::max_element(steps.begin(), steps.end());
    return {static_cast<std::size_t>(most - steps.begin()), *most};
}

std::optional<std::int64_t> Play::solution_length() {
    if (!game_.has_rules()) return farthest_entrance().second;
    const auto longest = keys_->longest_solution();
    return longest ? std::optional(longest->second) : std::nullopt;
}

std::optional<Walkthrough> Play::solution() {
    if (game_.has_rules()) return keys_->solution();
    const Level& level = *level_;
    DistanceField to_exit;
    to_exit.measure(game_.passable(), level.exits, floor_->movement());
    return Walkthrough{.cells = to_exit.path_from(level.entrances[farthest_entrance().first]), .wins = true};
}

Walkthrough Play::fatal_play() { return keys_->fatal_play(at_fault_); }

std::vector<Point> Play::obstacles() {
    const Level& level = *level_;
    if (game_.has_rules())
        keys_->find_reached(at_fault_, at_fault_ + 1, game_.passable(), reached_);
    else
        plainly_reached({&level.entrances[at_fault_], 1});
    std::vector<Point> cells{level.entrances[at_fault_]};
    cells.insert(cells.end(), level.exits.begin(), level.exits.end());
    wanted_ = level.floor();
    wanted_ -= game_.passable();
    if (game_.has_rules()) wanted_ |= game_.moves().ruled();
    wanted_ -= reached_;
    wanted_.for_each_cell([&](Point cell) {
        if (is_next_to(reached_, cell, floor_->movement())) cells.push_back(cell);
    });
    return cells;
}

bool Play::is_key(int kind) const {
    return std::any_of(game_.keys().begin(), game_.keys().end(), [kind](const auto& key) { return key.item == kind; });
}

const Grid* Play::reached() {
    if (!game_.has_rules()) return &plainly_reached(level_->entrances);
    return keys_->find_reached(0, level_->entrances.size(), game_.passable(), reached_) ? &reached_ : nullptr;
}

// A blocking item is reached from beside it.
const std::vector<Point>* Play::unreachable_items() {
    const Level& level = *level_;
    if (knows_unreachable_) return &unreachable_;
    unreachable_.clear();
    if (level.items.empty()) return &unreachable_;
    if (game_.has_rules()) {
        wanted_.reset(level.width(), level.height());
        for (const Item& item : level.items) {
            const int around = level.blocks(item) ? 1 : 0;
            wanted_.fill(Rect{item.at.x, item.at.y, 1, 1}.grown(around), true);
        }
        if (!keys_->find_reached(0, level.entrances.size(), wanted_, reached_)) return nullptr;
    } else {
        plainly_reached(level.entrances);
    }
    for (const Item& item : level.items)
        if (level.blocks(item) ? !level.floor().at(item.at) || !is_next_to(reached_, item.at, floor_->movement())
                               : !reached_.at(item.at))
            unreachable_.push_back(item.at);
    knows_unreachable_ = true;
    return &unreachable_;
}

} // namespace karst
