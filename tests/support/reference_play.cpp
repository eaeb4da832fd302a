#include "tests/support/reference_play.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace karst::test {

std::size_t ReferencePlay::Hash::operator()(const State& state) const {
    return static_cast<std::size_t>(((state.taken * 1000003 + state.opened) * 1009 + state.y) * 1009 + state.x);
}

ReferencePlay::ReferencePlay(const Level& level, Movement movement) : level_(level), movement_(movement) {
    read_cells();
    search();
}

void ReferencePlay::spread_lock(Point at, int lock) {
    cell(at).lock = lock;
    for (const Point step : directions)
        if (const Point next = at + step;
            level_.floor().has(next) && cell(next).tile == cell(at).tile && cell(next).lock < 0)
            spread_lock(next, lock);
}

void ReferencePlay::read_cells() {
    const Legend& legend = level_.legend();
    for (int y = 0; y < level_.height(); ++y)
        for (int x = 0; x < level_.width(); ++x)
            cells_.push_back({&legend[level_.tile_at({x, y})], level_.floor().at({x, y})});
    int locks = 0;
    for (int y = 0; y < level_.height(); ++y)
        for (int x = 0; x < level_.width(); ++x) {
            const TileKind& tile = *cell({x, y}).tile;
            if (tile.text("needs").empty()) continue;
            keys_named_[std::string(tile.text("needs"))];
            locks_spending_[std::string(tile.text("needs"))];
            if (!tile.flag("spends") || cell({x, y}).lock >= 0) continue;
            locks_spending_[std::string(tile.text("needs"))] |= std::uint64_t{1} << locks;
            spread_lock({x, y}, locks++);
        }
    int keys = 0;
    for (const Item& item : level_.items) {
        if (level_.blocks(item)) cell(item.at).is_passable = false;
        const auto named = keys_named_.find(legend.items[item.kind].name);
        if (named == keys_named_.end()) continue;
        named->second |= std::uint64_t{1} << keys;
        cell(item.at).keys |= std::uint64_t{1} << keys++;
    }
    for (const Point exit : level_.exits) cell(exit).is_exit = true;
}

/// Whether a step may start on, end on or, if diagonal, brush past this cell.
bool ReferencePlay::suits(Point at, Point step) const {
    if (!level_.floor().has(at) || !cell(at).is_passable) return false;
    const TileKind& tile = *cell(at).tile;
    if (step.x != 0 && step.y != 0) return tile.text("needs").empty() && tile.text("way").empty();
    const std::string_view way = step.x < 0 ? "left" : step.x > 0 ? "right" : step.y < 0 ? "up" : "down";
    return tile.text("way").empty() || tile.text("way") == way;
}

std::optional<ReferencePlay::State> ReferencePlay::after(State state, Point step) const {
    const Point from{state.x, state.y};
    const Point to = from + step;
    if (step == Point{} || std::abs(step.x) > 1 || std::abs(step.y) > 1) return std::nullopt;
    if (step.x != 0 && step.y != 0) {
        if (movement_ == Movement::four_way) return std::nullopt;
        if (movement_ == Movement::eight_way_no_cutting &&
            !(suits({to.x, from.y}, step) && suits({from.x, to.y}, step)))
            return std::nullopt;
    }
    if (!suits(from, step) || !suits(to, step)) return std::nullopt;
    const Cell& there = cell(to);
    if (const std::string& needs = std::string(there.tile->text("needs"));
        !needs.empty() && !(there.lock >= 0 && ((state.opened >> there.lock) & 1) != 0)) {
        if (std::popcount(state.taken & keys_named_.at(needs)) ==
            std::popcount(state.opened & locks_spending_.at(needs)))
            return std::nullopt;
        if (there.lock >= 0) state.opened |= std::uint64_t{1} << there.lock;
    }
    return State{to.x, to.y, state.taken | there.keys, state.opened};
}

void ReferencePlay::search() {
    std::vector<std::vector<int>> comes_from;
    const auto number_of = [&](const State& state) {
        const auto [entry, is_new] = numbers_.try_emplace(state, static_cast<int>(states_.size()));
        if (is_new) {
            states_.push_back(state);
            comes_from.emplace_back();
        }
        return entry->second;
    };
    for (const Point entrance : level_.entrances)
        if (cell(entrance).is_passable) number_of(start(entrance));
    std::vector<Point> steps(directions.begin(), directions.end());
    if (movement_ != Movement::four_way) steps.insert(steps.end(), diagonals.begin(), diagonals.end());
    for (int number = 0; number < std::ssize(states_); ++number)
        for (const Point step : steps)
            if (const std::optional<State> next = after(states_[number], step)) {
                const int to = number_of(*next);
                comes_from[to].push_back(number);
            }

    steps_to_win_.assign(states_.size(), -1);
    std::vector<int> queue;
    for (int number = 0; number < std::ssize(states_); ++number)
        if (cell({states_[number].x, states_[number].y}).is_exit) {
            steps_to_win_[number] = 0;
            queue.push_back(number);
        }
    for (std::size_t next = 0; next < queue.size(); ++next)
        for (const int before : comes_from[queue[next]])
            if (steps_to_win_[before] < 0) {
                steps_to_win_[before] = steps_to_win_[queue[next]] + 1;
                queue.push_back(before);
            }
}

bool ReferencePlay::has_dead_state() const {
    return std::find(steps_to_win_.begin(), steps_to_win_.end(), -1) != steps_to_win_.end();
}

std::optional<int> ReferencePlay::solution_length() const {
    int most = 0;
    for (const Point entrance : level_.entrances) {
        if (!cell(entrance).is_passable || !can_win(start(entrance))) return std::nullopt;
        most = std::max(most, steps_to_win_[numbers_.at(start(entrance))]);
    }
    return most;
}

int ReferencePlay::unreachable_items() const {
    const auto is_reached = [&](const Item& item) {
        return level_.floor().at(item.at) && std::any_of(states_.begin(), states_.end(), [&](const State& state) {
                   const Point away{std::abs(state.x - item.at.x), std::abs(state.y - item.at.y)};
                   if (!level_.blocks(item)) return away == Point{};
                   return movement_ == Movement::eight_way ? std::max(away.x, away.y) == 1 : away.x + away.y == 1;
               });
    };
    return static_cast<int>(std::ssize(level_.items) -
                            std::count_if(level_.items.begin(), level_.items.end(), is_reached));
}

std::optional<std::vector<ReferencePlay::State>> ReferencePlay::replay(const std::vector<Point>& cells) const {
    if (cells.empty() ||
        std::find(level_.entrances.begin(), level_.entrances.end(), cells[0]) == level_.entrances.end())
        return std::nullopt;
    std::vector<State> states{start(cells[0])};
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const std::optional<State> next = after(states.back(), cells[i] - cells[i - 1]);
        if (!next) return std::nullopt;
        states.push_back(*next);
    }
    return states;
}

} // namespace karst::test
