#include "tests/support/reference_play.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <set>

namespace karst::test {
namespace {

template <class List, class Value> bool lists(const List& list, const Value& value) {
    return std::find(list.begin(), list.end(), value) != list.end();
}

std::string_view word_for(Point step) {
    return step.x < 0 ? "left" : step.x > 0 ? "right" : step.y < 0 ? "up" : "down";
}

} // namespace

ReferencePlay::ReferencePlay(const Level& level, Movement movement, Terms terms)
    : movement_(movement), terms_(std::move(terms)) {
    if (level.floors_above)
        for (const Level& above : *level.floors_above) floors_.push_back(&above);
    floors_.push_back(&level);
    read_tiles();
    read_items();
    add_starts();
    search();
}

const ReferencePlay::Cell* ReferencePlay::cell(Place place) const {
    const Level& level = level_of(place);
    return level.floor().bounds().contains({place.x, place.y}) ? &cells_[place.floor][place.y * level.width() + place.x]
                                                               : nullptr;
}

template <class Visit> void ReferencePlay::for_each_place(Visit visit) const {
    for (int floor = 0; floor < std::ssize(floors_); ++floor)
        for (int y = 0; y < floors_[floor]->height(); ++y)
            for (int x = 0; x < floors_[floor]->width(); ++x) visit(Place{floor, x, y});
}

void ReferencePlay::spread_lock(Place place, std::uint64_t lock) {
    edit(place).lock = lock;
    for (const Point step : directions)
        if (const Cell* next = cell(place + step);
            next != nullptr && next->tile == cell(place)->tile && next->lock == 0 && next->tile->flag("spends"))
            spread_lock(place + step, lock);
}

void ReferencePlay::read_tiles() {
    cells_.resize(floors_.size());
    for_each_place([&](Place place) {
        const TileKind& tile = level_of(place).legend()[level_of(place).tile_at({place.x, place.y})];
        const auto has = [&](std::string_view key) { return tile.find(key) != nullptr; };
        cells_[place.floor].push_back(
            {&tile, tile.text("needs"), tile.text("way"),
             has("needs") || has("way") || has("fence") || has("open_if") || has("leads_to")});
    });
    int locks = 0;
    int pits = 0;
    for_each_place([&](Place place) {
        const Cell& here = *cell(place);
        things_named_.try_emplace(here.needs);
        locks_spending_.try_emplace(here.needs);
        if (here.lock == 0 && (here.tile->flag("spends") || here.tile->text("spends") == "cell")) {
            locks_spending_[here.needs] |= std::uint64_t{1} << locks;
            spread_lock(place, std::uint64_t{1} << locks++);
        }
        if (here.tile->find("filled_by") != nullptr) edit(place).pit = std::uint64_t{1} << pits++;
        if (const std::string_view name = here.tile->text("flips"); !name.empty())
            switches_.try_emplace(name, std::uint64_t{1} << switches_.size());
    });
}

void ReferencePlay::read_items() {
    for (const std::string& name : terms_.collect) things_named_[name];
    int things = 0;
    for (int floor = 0; floor < std::ssize(floors_); ++floor)
        for (const Item& item : floors_[floor]->items) {
            const ItemKind& kind = floors_[floor]->legend().items[item.kind];
            const Place place{floor, item.at.x, item.at.y};
            edit(place).blockers += kind.blocks ? 1 : 0;
            if (kind.flag("pushes") && cell(place)->tile->walk)
                first_.crates[place] = kind.name;
            else
                edit(place).holds_other_item = true;
            if (!things_named_.contains(kind.name)) continue;
            things_named_[kind.name] |= std::uint64_t{1} << things;
            edit(place).things |= std::uint64_t{1} << things++;
        }
    std::erase_if(first_.crates, [&](const auto& crate) { return cell(crate.first)->blockers > 1; });
    for (const auto& [place, name] : first_.crates) edit(place).blockers = 0;
}

bool ReferencePlay::has_stair(Place place, bool is_exit) const {
    return lists(is_exit ? level_of(place).exits : level_of(place).entrances, Point{place.x, place.y});
}

bool ReferencePlay::is_named(Place place, std::string_view name) const {
    const Level& level = level_of(place);
    return cell(place)->tile->name == name ||
           ((name == "entrance" || name == "exit") && has_stair(place, name == "exit")) ||
           std::any_of(level.items.begin(), level.items.end(), [&](const Item& item) {
               return item.at == Point{place.x, place.y} && level.legend().items[item.kind].name == name;
           });
}

bool ReferencePlay::can_stand(const State& state, Place place) const {
    const Cell* there = cell(place);
    return there != nullptr && (there->tile->walk || (state.filled & there->pit) != 0) && there->blockers == 0 &&
           !state.crates.contains(place) && has_room(place);
}

bool ReferencePlay::has_room(Place place) const {
    for (int up = 1; up < terms_.tall(); ++up)
        if (const Cell* above = cell(place + Point{0, -up});
            above != nullptr && (!above->tile->walk || above->tile->flag("kills")))
            return false;
    return !cell(place)->tile->flag("kills");
}

bool ReferencePlay::is_held(Place place) const {
    const TileKind& own = *cell(place)->tile;
    if (!terms_.side || own.text("footing") == "ladder" || own.text("footing") == "rope" ||
        own.text("fence").find("down") != std::string_view::npos)
        return true;
    const Cell* below = cell(place + Point{0, 1});
    if (below == nullptr) return false;
    const TileKind& tile = *below->tile;
    return below->blockers > 0 || (!tile.flag("kills") && (!tile.walk || tile.text("footing") == "ladder" ||
                                                           tile.text("footing") == "platform" ||
                                                           !below->needs.empty() || tile.find("open_if") != nullptr ||
                                                           tile.text("fence").find("up") != std::string_view::npos));
}

/// Returns whether the step may be taken, and notes what is left after it.
bool ReferencePlay::obey_gravity(State& state, Point step) const {
    if (!terms_.side) return true;
    const bool stands = is_held(state.at);
    if (step.y == 0) return stands || state.sides-- > 0;
    state.sides = terms_.side->drift;
    if (step.y > 0) {
        state.ups = 0;
        return cell(state.at + step)->tile->text("footing") != "platform";
    }
    if (!stands) return state.ups-- > 0;
    state.ups = std::max(terms_.side->jump - 1, 0);
    return terms_.side->jump > 0 || cell(state.at)->tile->text("footing") == "ladder";
}

bool ReferencePlay::is_plain(const State& state, Place place) const {
    return can_stand(state, place) && !cell(place)->is_special;
}

bool ReferencePlay::is_on(const State& state, std::string_view name) const {
    return (switches_.contains(name) && (state.pulled & switches_.at(name)) != 0) ||
           std::any_of(state.crates.begin(), state.crates.end(),
                       [&](const auto& crate) { return cell(crate.first)->tile->text("holds") == name; });
}

bool ReferencePlay::is_won(const State& state) const {
    bool wins = !terms_.needs_exit || (state.at.floor + 1 == std::ssize(floors_) && has_stair(state.at, true));
    for (const std::string& name : terms_.collect) wins = wins && (things_named_.at(name) & ~state.taken) == 0;
    if (wins && !terms_.cover.empty())
        for_each_place([&](Place place) {
            wins = wins && (!lists(terms_.cover, cell(place)->tile->name) || state.crates.contains(place));
        });
    return wins;
}

/// Returns whether the cell's lock and bars let the player in.
bool ReferencePlay::pay(State& state, Place place) const {
    const Cell& there = *cell(place);
    if (const std::string_view wish = there.tile->text("open_if");
        !wish.empty() && (wish.starts_with("not ") ? is_on(state, wish.substr(4)) : !is_on(state, wish)))
        return false;
    if (there.needs.empty() || (state.opened & there.lock) != 0) return true;
    int held = std::popcount(state.taken & things_named_.at(there.needs)) -
               std::popcount(state.opened & locks_spending_.at(there.needs));
    for (const auto& [name, count] : terms_.has) held += name == there.needs ? static_cast<int>(count) : 0;
    state.opened |= there.lock;
    return held > 0;
}

bool ReferencePlay::push(State& state, Place crate, Point step) const {
    const Cell* beyond = cell(crate + step);
    if (beyond == nullptr || beyond->holds_other_item) return false;
    const std::string_view name = state.crates.extract(crate).mapped();
    if (is_plain(state, crate + step)) return state.crates.emplace(crate + step, name).second;
    if (beyond->tile->text("filled_by") != name || (state.filled & beyond->pit) != 0) return false;
    state.filled |= beyond->pit;
    return true;
}

void ReferencePlay::arrive(State state, Place place, std::vector<State>& next) const {
    if (is_held(place)) state.ups = state.sides = 0;
    state.at = place;
    state.taken |= cell(place)->things;
    next.push_back(std::move(state));
}

void ReferencePlay::add_step(State state, Point step, std::vector<State>& next) const {
    const Place from = state.at;
    const Place to = from + step;
    if (cell(to) == nullptr || !obey_gravity(state, step)) return;
    if (step.x != 0 && step.y != 0) {
        const bool has_room = movement_ == Movement::eight_way ||
                              (is_plain(state, from + Point{step.x, 0}) && is_plain(state, from + Point{0, step.y}));
        if (!is_plain(state, from) || !is_plain(state, to) || !has_room) return;
    }
    for (const Place end : {from, to})
        if (!cell(end)->way.empty() && cell(end)->way != word_for(step)) return;
    const auto has_fence = [&](Place place, Point side) {
        return cell(place)->tile->text("fence").find(word_for(side)) != std::string_view::npos;
    };
    if (has_fence(from, step) || has_fence(to, Point{} - step)) return;
    if (!pay(state, to) || (state.crates.contains(to) && !push(state, to, step)) || !can_stand(state, to)) return;
    const std::size_t before = next.size();
    State led = state;
    led.ups = led.sides = 0;
    if (const std::string_view goal = cell(to)->tile->text("leads_to"); !goal.empty())
        for_each_place([&](Place other) {
            const Cell& there = *cell(other);
            if (other.floor == to.floor && other != to && is_named(other, goal) && there.tile->walk &&
                can_stand(state, other) && there.needs.empty() && there.way.empty() &&
                there.tile->find("open_if") == nullptr && there.tile->find("fence") == nullptr)
                arrive(led, other, next);
        });
    if (next.size() == before) arrive(state, to, next);
}

void ReferencePlay::add_stairs(const State& state, int down, std::vector<State>& next) const {
    const Place straight{state.at.floor + down, state.at.x, state.at.y};
    if (straight.floor < 0 || straight.floor == std::ssize(floors_) || !has_stair(state.at, down > 0)) return;
    State led = state;
    led.ups = led.sides = 0;
    for (const Point stair : down > 0 ? level_of(straight).entrances : level_of(straight).exits) {
        const Place place{straight.floor, stair.x, stair.y};
        if (State paid = led;
            (place == straight || !has_stair(straight, down < 0)) && can_stand(state, place) && pay(paid, place))
            arrive(paid, place, next);
    }
}

std::vector<ReferencePlay::State> ReferencePlay::after(const State& state, bool may_go_up) const {
    std::vector<State> next;
    if (terms_.at_once && is_won(state)) return next;
    for (const Point step : directions)
        if (may_go_up || step.y >= 0) add_step(state, step, next);
    if (movement_ != Movement::four_way)
        for (const Point step : diagonals) add_step(state, step, next);
    if (const std::string_view name = cell(state.at)->tile->text("flips"); !name.empty() && is_held(state.at))
        next.emplace_back(state).pulled ^= switches_.at(name);
    add_stairs(state, 1, next);
    if (terms_.travels == Terms::Travels::both) add_stairs(state, -1, next);
    return next;
}

int ReferencePlay::number_of(const State& state) {
    const auto [entry, is_new] = numbers_.try_emplace(state, static_cast<int>(states_.size()));
    if (is_new) states_.push_back(&entry->first);
    return entry->second;
}

void ReferencePlay::add_starts() {
    const auto start_at = [&](Place place) {
        std::vector<State> start;
        arrive(first_, place, start);
        starts_.push_back(can_stand(first_, place) ? number_of(start[0]) : -1);
    };
    for (const Point entrance : floors_[0]->entrances) start_at({0, entrance.x, entrance.y});
    for_each_place([&](Place place) {
        if (place.floor == 0 && lists(terms_.starts_on, cell(place)->tile->name) && is_plain(first_, place) &&
            is_held(place))
            start_at(place);
    });
}

void ReferencePlay::search() {
    while (leads_to_.size() < states_.size()) {
        std::vector<int> next;
        for (const State& state : after(*states_[leads_to_.size()])) next.push_back(number_of(state));
        leads_to_.push_back(std::move(next));
    }
    std::vector<std::vector<int>> comes_from(states_.size());
    std::vector<int> queue;
    for (int number = 0; number < std::ssize(states_); ++number) {
        for (const int to : leads_to_[number]) comes_from[to].push_back(number);
        steps_to_win_.push_back(is_won(*states_[number]) ? 0 : -1);
        if (steps_to_win_.back() == 0) queue.push_back(number);
    }
    for (std::size_t next = 0; next < queue.size(); ++next)
        for (const int before : comes_from[queue[next]])
            if (steps_to_win_[before] < 0) {
                steps_to_win_[before] = steps_to_win_[queue[next]] + 1;
                queue.push_back(before);
            }
}

bool ReferencePlay::is_winnable() const {
    return std::all_of(starts_.begin(), starts_.end(),
                       [this](int start) { return start >= 0 && steps_to_win_[start] >= 0; });
}

bool ReferencePlay::has_dead_state() const {
    for (int number = 0; number < std::ssize(states_); ++number)
        if (is_stuck(number)) return true;
    return false;
}

std::optional<int> ReferencePlay::jumps() const {
    if (!is_winnable()) return std::nullopt;
    const auto is_nearer = [this](int a, int b) { return steps_to_win_[a] < steps_to_win_[b]; };
    std::map<int, int> jumps_to{{*std::max_element(starts_.begin(), starts_.end(), is_nearer), 0}};
    while (steps_to_win_[jumps_to.begin()->first] > 0) {
        std::map<int, int> later;
        for (const auto& [number, jumps] : jumps_to)
            for (const Point step : {Point{}, Point{0, -1}}) {
                const State& state = *states_[number];
                const bool can_jump = is_held(state.at) && cell(state.at)->tile->text("footing") != "ladder";
                std::vector<State> next;
                step.y < 0 ? add_step(state, step, next) : void(next = after(state, !can_jump));
                for (const State& to : next) {
                    if (steps_to_win_[numbers_.at(to)] != steps_to_win_[number] - 1) continue;
                    int& fewest = later.try_emplace(numbers_.at(to), INT32_MAX).first->second;
                    fewest = std::min(fewest, jumps + (step.y < 0 && can_jump ? 1 : 0));
                }
            }
        jumps_to = later;
    }
    return std::min_element(jumps_to.begin(), jumps_to.end(), [](auto a, auto b) { return a.second < b.second; })
        ->second;
}

Grid ReferencePlay::reached() const {
    Grid cells(floors_.back()->width(), floors_.back()->height());
    for (const State* state : states_)
        if (state->at.floor + 1 == std::ssize(floors_)) cells.set({state->at.x, state->at.y});
    return cells;
}

Grid ReferencePlay::held() const {
    Grid cells(floors_.back()->width(), floors_.back()->height());
    for_each_place([&](Place place) {
        if (&level_of(place) == floors_.back())
            cells.set({place.x, place.y}, can_stand(first_, place) && is_held(place));
    });
    return cells;
}

Grid ReferencePlay::stuck() const {
    Grid cells(floors_.back()->width(), floors_.back()->height());
    for (int number = 0; number < std::ssize(states_); ++number)
        if (const Place at = states_[number]->at; is_stuck(number) && at.floor + 1 == std::ssize(floors_))
            cells.set({at.x, at.y});
    return cells;
}

std::optional<int> ReferencePlay::solution_length() const {
    if (!is_winnable()) return std::nullopt;
    int most = 0;
    for (const int start : starts_) most = std::max(most, steps_to_win_[start]);
    return most;
}

int ReferencePlay::unreachable_items() const {
    std::set<Place> reached;
    for (const State* state : states_) reached.insert(state->at);
    int count = 0;
    for (int floor = 0; floor < std::ssize(floors_); ++floor)
        for (const Item& item : floors_[floor]->items) {
            const auto gets_it = [&](Place place) {
                const Point away{std::abs(place.x - item.at.x), std::abs(place.y - item.at.y)};
                if (!floors_[floor]->blocks(item)) return place.floor == floor && away == Point{};
                return place.floor == floor && floors_[floor]->floor().at(item.at) &&
                       (movement_ == Movement::eight_way ? std::max(away.x, away.y) == 1 : away.x + away.y == 1);
            };
            count += std::any_of(reached.begin(), reached.end(), gets_it) ? 0 : 1;
        }
    return count;
}

// Two pads side by side may lead to the same cell, so the cells alone need not say what has happened.
std::vector<int> ReferencePlay::replay(const Walkthrough& play, std::size_t cells) const {
    std::vector<int> now;
    for (std::size_t step = 0; step < cells; ++step) {
        std::set<int> next(starts_.begin(), step == 0 ? starts_.end() : starts_.begin());
        for (const int number : now) next.insert(leads_to_[number].begin(), leads_to_[number].end());
        const Place place{play.floors.empty() ? 0 : play.floors[step] - 1, play.cells[step].x, play.cells[step].y};
        now.clear();
        std::copy_if(next.begin(), next.end(), std::back_inserter(now),
                     [&](int number) { return number >= 0 && states_[number]->at == place; });
    }
    return now;
}

bool ReferencePlay::wins_by(const Walkthrough& play) const {
    return std::ranges::any_of(replay(play, play.cells.size()),
                               [this](int number) { return steps_to_win_[number] == 0; });
}

bool ReferencePlay::loses_by(const Walkthrough& play) const {
    return std::ranges::any_of(replay(play, play.cells.size()), [this](int number) { return is_stuck(number); });
}

bool ReferencePlay::loses_at_last_step(const Walkthrough& play) const {
    std::size_t cells = play.cells.size() - 1;
    while (cells > 1 && !play.in_air.empty() && play.in_air[cells - 1]) --cells;
    return loses_by(play) &&
           std::ranges::any_of(replay(play, cells), [this](int number) { return steps_to_win_[number] >= 0; });
}

} // namespace karst::test
