#include "engine/play/obstacles.hpp"

#include "engine/core/shifts.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst::play {
namespace {

class ObstacleFinder {
public:
    ObstacleFinder(const Level& level, const Game& game, const Grid& reached, const Walkable& like)
        : level_(level), game_(game), reached_(reached), beyond_(like) {}

    Obstacles find(Point start) {
        found_.cells = {start};
        list_goals();
        beyond_.cells = level_.floor();
        for (const Game::RuledCells& rule : game_.rules()) beyond_.cells |= rule.cells;
        beyond_.cells -= reached_;
        mark_parts_with_goals();
        Grid stops = beyond_.cells;
        Grid plain;
        Grid spare;
        find_plain(level_, plain, spare);
        stops -= plain;
        stops.for_each_cell([&](Point cell) {
            const Rule* rule = game_.rule_at(cell);
            const bool is_scenery = rule != nullptr && rule->is_scenery() && (!rule->kills || game_.side() != nullptr);
            if (!is_next_to(reached_, cell, beyond_.view.movement()) || (is_scenery && !blocker_at(cell))) return;
            if (game_.side() != nullptr && !blocker_at(cell) && !is_shut(*rule)) return;
            found_.cells.push_back(cell);
            if (has_goal_[beyond_.view.regions().at(beyond_.cells, cell)] || game_.has_far_steps())
                say(what_stops_at(cell));
        });
        if (!reached_.at(start)) say("the entrance is blocked");
        if (reasons_.empty() && !missed_.empty()) say(what_parts_them(start));
        if (missed_.empty()) say_what_is_left();
        for (const std::string& reason : reasons_) found_.why += concat(found_.why.empty() ? "" : "; ", reason);
        return std::move(found_);
    }

private:
    [[nodiscard]] std::string place(Point cell) const {
        const Point at = game_.floors().on_its_floor(cell);
        return concat(at.x, ',', at.y,
                      game_.floors().floors() > 1 ? concat(" on floor ", game_.floors().floor_of(cell) + 1) : "");
    }

    void say(const std::string& reason) {
        constexpr std::size_t most = 4;
        if (reasons_.size() < most && std::find(reasons_.begin(), reasons_.end(), reason) == reasons_.end())
            reasons_.push_back(reason);
    }

    void list_goals() {
        const auto is_reached = [this](Point cell) { return reached_.at(cell); };
        if (game_.terms().needs_exit) {
            found_.cells.insert(found_.cells.end(), game_.exits().begin(), game_.exits().end());
            if (std::none_of(game_.exits().begin(), game_.exits().end(), is_reached))
                missed_.assign(game_.exits().begin(), game_.exits().end());
            if (!missed_.empty() && game_.terms().has_tasks()) say("the exit is out of reach");
        }
        for (const Game::KeyKind& key : game_.keys()) {
            const std::size_t before = missed_.size();
            for (const Item& item : level_.items)
                if (key.is_collected && key.item == item.kind && !is_reached(item.at)) missed_.push_back(item.at);
            if (missed_.size() > before) say(concat(key.name, " at ", place(missed_[before]), " is out of reach"));
            found_.cells.insert(found_.cells.end(), missed_.begin() + static_cast<std::ptrdiff_t>(before),
                                missed_.end());
        }
    }

    void mark_parts_with_goals() {
        const Regions& parts = beyond_.view.regions();
        has_goal_.assign(parts.count(), false);
        for (const Point goal : missed_)
            if (beyond_.cells.at(goal)) has_goal_[parts.at(beyond_.cells, goal)] = true;
    }

    [[nodiscard]] const Item* blocker_at(Point cell) const {
        const auto item = std::find_if(level_.items.begin(), level_.items.end(),
                                       [&](const Item& one) { return one.at == cell && level_.blocks(one); });
        return item != level_.items.end() ? &*item : nullptr;
    }

    /// From the side, a cell beside the reached ones may just be too high. So only what can be shut is blamed.
    static bool is_shut(const Rule& rule) { return !rule.needs.empty() || !rule.asks.empty() || rule.limits_steps(); }

    std::string what_parts_them(Point start) {
        if (game_.side() == nullptr) return "walls shut it off";
        beyond_.cells = level_.floor();
        const auto is_joined = [&](Point goal) { return beyond_.view.distance(start, goal).has_value(); };
        const Body body = game_.side()->body();
        if (!game_.has_far_steps() && !is_joined(missed_[0])) return "walls shut it off";
        return concat("no jump gets there, with jump = ", body.jump, ", drift = ", body.drift,
                      " and tall = ", body.tall);
    }

    [[nodiscard]] std::string what_stops_at(Point cell) const {
        if (const Item* item = blocker_at(cell))
            return concat(level_.legend().items[item->kind].name, " at ", place(cell), " is in the way");
        const Game::RuledCells& rule = *game_.rule_at(cell);
        const std::string it = concat(rule.name, " at ", place(cell));
        if (rule.kills) return concat(it, " kills");
        if (!rule.filled_by.empty()) return concat("no ", rule.filled_by, " can be pushed into ", it);
        if (rule.key != Game::none)
            if (std::string lack = what_lacks_of(rule.key);
                !lack.empty() || (rule.asks.empty() && !rule.limits_steps()))
                return lack.empty() ? concat("no ", game_.keys()[rule.key].name, " is left for ", it)
                                    : concat(lack, ", for ", it);
        if (!rule.asks.empty()) return concat(what_lacks_to_switch(rule.asked_switch), ", for ", it);
        return concat(it, rule.limits_steps() ? " leads the wrong way" : " leads elsewhere");
    }

    /// Empty if a player can get one.
    [[nodiscard]] std::string what_lacks_of(int key) const {
        const Game::KeyKind& kind = game_.keys()[key];
        bool exists = false;
        for (const Item& item : level_.items) {
            if (item.kind == kind.item && reached_.at(item.at)) return "";
            exists = exists || item.kind == kind.item;
        }
        if (kind.in_hand > 0) return "";
        return concat("no ", kind.name, exists ? " is in reach" : " exists");
    }

    [[nodiscard]] std::string what_lacks_to_switch(int which) const {
        const std::string_view name = game_.switches()[which];
        std::string lack = concat("nothing here works the switch ", name);
        for (const Game::RuledCells& rule : game_.rules()) {
            if (rule.held_switch == which) return concat("the switch ", name, " cannot be set right by ", rule.name);
            if (rule.flipped_switch != which) continue;
            Grid levers = rule.cells;
            levers &= reached_;
            if (has_any(levers)) return concat("the switch ", name, " cannot be set right from there");
            lack = concat("no ", rule.name, " is in reach");
        }
        return lack;
    }

    /// Each goal can be reached, but not all together.
    void say_what_is_left() {
        const std::vector<Point>& targets = game_.to_cover();
        found_.cells.insert(found_.cells.end(), targets.begin(), targets.end());
        if (targets.size() > game_.crates().size())
            return say(concat("there are ", targets.size(), " cells to cover, and only ", game_.crates().size(),
                              " to push onto them"));
        std::string tasks;
        for (const std::string& name : game_.terms().collect)
            tasks += concat(tasks.empty() ? "" : " and ", "collects all ", name);
        for (const std::string& name : game_.terms().cover)
            tasks += concat(tasks.empty() ? "" : " and ", "covers every ", name);
        for (const Game::Thing& pickup : game_.pickups())
            if (game_.keys()[pickup.kind].is_collected) found_.cells.push_back(pickup.at);
        if (!tasks.empty())
            say(concat("no one play ", tasks, game_.terms().needs_exit ? " and then gets to the exit" : ""));
    }

    const Level& level_;
    const Game& game_;
    const Grid& reached_;
    OwnWalkable beyond_;         ///< the cells out of reach
    std::vector<Point> missed_;  ///< goals among those
    std::vector<bool> has_goal_; ///< by region of beyond_
    std::vector<std::string> reasons_;
    Obstacles found_;
};

} // namespace

Obstacles find_obstacles(const Level& level, const Game& game, Point start, const Grid& reached, const Walkable& like) {
    return ObstacleFinder(level, game, reached, like).find(start);
}

} // namespace karst::play
