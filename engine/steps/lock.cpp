// Each lock is a cut, and its key lies in the zone of plain cells just before it. So whoever stands at a closed lock
// can fetch a key for it, whatever they have spent on others, and these locks never stop a player for good.
// The same holds for bars and their lever. It fails if the level has steps with no way back, or other locks for the
// same key or switch. Then the solver decides.

#include "engine/core/cell_deck.hpp"
#include "engine/core/text.hpp"
#include "engine/play/play.hpp"
#include "engine/steps/item_rules.hpp"
#include "engine/steps/lock_sites.hpp"

#include "engine/play/actor.hpp"
#include "engine/play/mechanic.hpp"
#include <cstdlib>

namespace karst {
namespace {

struct LockStep {
    Tile tile = Tile::floor;
    int count = 1;
    int widest = 0; ///< 0 leaves it to the level's corridors
    Guarded guarded;
    Terms terms;
    std::optional<std::size_t> place; ///< receives the cells behind the locks
    bool lays_key = true;
    std::optional<Tile> lever; ///< laid instead of a key
    ItemRules key;
    int min_distance = 0; ///< columns or rows from a key to every lock
};

class Locksmith {
public:
    Locksmith(const Walkable& like, const Terms& terms) : unlocked_(like), play_(like, default_search_budget, terms) {}

    Fault lock(const LockStep& step, StepContext& context) {
        constexpr int widest_neck = 3;
        const int corridors = context.notes.corridor_width;
        const int widest = step.widest > 0 ? step.widest : std::max(corridors, widest_neck);
        const int narrow = std::min(corridors, widest);
        allows_soft_locks_ = false;
        needs_proof_ = step.lays_key && could_go_wrong(step, context.level) && is_safe(context);
        if (step.lays_key && step.terms.side) survey_from_side(step, context);
        const auto succeeds = [&](int width) {
            return sites_.survey(context, step.guarded, step.count, width) && try_sites(step, context);
        };
        return succeeds(narrow) || (widest > narrow && succeeds(widest)) ? Fault::none : Fault::no_room_for_lock;
    }

private:
    static constexpr std::size_t no_deck = SIZE_MAX;

    static int apart(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

    /// Not on a floor of a larger game, which is proved as a whole.
    static bool could_go_wrong(const LockStep& step, const Level& level) {
        const Legend& legend = level.legend();
        const play::Rule own = rule_of(legend[step.tile]);
        const auto interferes = [&](Tile tile) {
            if (!legend[tile].has_rule()) return false;
            const play::Rule rule = rule_of(legend[tile]);
            if (rule.limits_steps() || !rule.leads_to.empty()) return true;
            if (step.lever) return rule.asks == own.asks || rule.holds == own.asks;
            return legend.item_named(rule.needs) == step.key.kind;
        };
        const auto is_pushed = [&](const Item& item) { return rule_of(legend.items[item.kind]).is_pushed; };
        return !step.terms.joins_floors() &&
               (step.terms.side ||
                std::any_of(level.further_tiles().begin(), level.further_tiles().end(), interferes) ||
                std::any_of(level.items.begin(), level.items.end(), is_pushed));
    }

    bool is_safe(StepContext& context) {
        play_.look_at(context.level, context.floor);
        return play_.judge(allows_soft_locks_) == Play::Result::safe;
    }

    /// Keys lie on ledges in reach. A level that has pits already must at least stay one that can be won.
    void survey_from_side(const LockStep& step, StepContext& context) {
        auto& actor = context.scratch.get<Actor>(context.floor);
        actor.look_at(context.level, context.floor);
        ledges_ = actor.side().held();
        if (context.notes.ladders_follow) return;
        actor.find_reached(context.level.entrances, false, zone_);
        ledges_ &= zone_;
        allows_soft_locks_ = !needs_proof_;
        needs_proof_ = needs_proof_ || (!step.terms.joins_floors() && play_.is_winnable());
    }

    /// From the side, a key may be out of reach although the exit needs none.
    bool are_keys_reached(StepContext& context) {
        const Grid* reached = context.level.legend().terms.side ? play_.reached() : &context.level.floor();
        return reached != nullptr &&
               std::all_of(keys_.begin(), keys_.end(), [&](Point key) { return reached->at(key); });
    }

    /// Each try is content with keys nearer to their locks.
    bool try_sites(const LockStep& step, StepContext& context) {
        for (const int least_apart : {10, 6, 3, 2, 2, 1, 1, 1}) {
            const std::vector<Cut>& locks = sites_.choose(context.random);
            keys_.clear();
            if (step.lays_key) list_key_cells(step, locks, context);
            if ((step.lays_key && !choose_keys(locks, least_apart, context)) || !install(step, locks, context))
                continue;
            for (const Point key : keys_)
                if (!step.lever) context.notes.placed_items.push_back({&step.key, key});
            if (step.place) name_cells_behind(*step.place, locks, context);
            return true;
        }
        return false;
    }

    void list_key_cells(const LockStep& step, const std::vector<Cut>& locks, StepContext& context) {
        Grid& plain = unlocked_.cells;
        plain = sites_.open();
        for (const Cut& lock : locks) plain.fill(lock.cells, false);
        allowed_ = plain;
        if (step.terms.side) allowed_ &= ledges_;
        remove_occupied(context.level, allowed_);
        step.key.placement.narrow(context, allowed_);
        if (step.min_distance > 1) keep_off_locks(step, locks, context.level);

        deck_of_lock_.assign(locks.size(), no_deck);
        if (key_cells_.size() < locks.size()) key_cells_.resize(locks.size());
        constexpr std::size_t most_floods = 3; // more cost more than labelling
        locks.size() <= most_floods ? fill_decks_by_floods(locks) : fill_decks_by_labels(locks);
    }

    void fill_decks_by_floods(const std::vector<Cut>& locks) {
        for (std::size_t deck = 0; deck < locks.size(); ++deck) {
            if (deck_of_lock_[deck] != no_deck) continue;
            unlocked_.view.flood(locks[deck].near, &zone_);
            for (std::size_t lock = deck; lock < locks.size(); ++lock)
                if (zone_.at(locks[lock].near)) deck_of_lock_[lock] = deck;
            key_cells_[deck].fill(zone_ &= allowed_);
        }
    }

    void fill_decks_by_labels(const std::vector<Cut>& locks) {
        const Regions& zones = unlocked_.view.regions();
        deck_of_zone_.assign(zones.count(), no_deck);
        for (std::size_t lock = 0; lock < locks.size(); ++lock) {
            std::size_t& deck = deck_of_zone_[zones.at(unlocked_.cells, locks[lock].near)];
            deck_of_lock_[lock] = deck = std::min(deck, lock);
            key_cells_[lock].clear();
        }
        zones.for_each_run_of(
            unlocked_.cells, [&](std::uint32_t zone) { return deck_of_zone_[zone] != no_deck; },
            [&](int y, int begin, int end, std::uint32_t zone) {
                key_cells_[deck_of_zone_[zone]].add_run(allowed_, y, begin, end);
            });
    }

    void keep_off_locks(const LockStep& step, const std::vector<Cut>& locks, const Level& level) {
        const auto keep_off = [&](Rect lock) { allowed_.fill(lock.grown(step.min_distance - 1), false); };
        for (const Cut& lock : locks) keep_off(lock.cells);
        for (const Tile tile : level.further_tiles()) {
            if (!level.legend()[tile].has_rule()) continue;
            if (const play::Rule rule = rule_of(level.legend()[tile]); !rule.needs.empty() || !rule.asks.empty())
                level.plane_of(tile).for_each_cell([&](Point cell) { keep_off({cell.x, cell.y, 1, 1}); });
        }
    }

    /// Of a few random cells, a key takes the one farthest from both its lock and the entrance.
    bool choose_keys(const std::vector<Cut>& locks, int least_apart, StepContext& context) {
        constexpr std::size_t samples = 8;
        keys_.clear();
        for (const Cut& lock : locks) {
            CellDeck& cells = key_cells_[deck_of_lock_[keys_.size()]];
            std::size_t best = 0;
            int best_score = -1;
            for (std::size_t i = 0; i < std::min(samples, cells.size()); ++i) {
                cells.swap_places(i, i + context.random.below(cells.size() - i));
                const Point cell = cells.at(i);
                const int from_lock = apart(cell, lock.near) + 1;
                const int score = std::min(from_lock, 2 * apart(cell, context.level.entrances[0]));
                if (from_lock < least_apart || score <= best_score) continue;
                best = i;
                best_score = score;
            }
            if (best_score < 0) return false;
            keys_.push_back(cells.deal(best));
        }
        return true;
    }

    /// Leaves the level as it was if a player could now get stuck.
    bool install(const LockStep& step, const std::vector<Cut>& locks, StepContext& context) {
        Level& level = context.level;
        replaced_.clear();
        for (const Cut& lock : locks)
            for (int y = lock.cells.y; y < lock.cells.bottom(); ++y)
                for (int x = lock.cells.x; x < lock.cells.right(); ++x) {
                    replaced_.emplace_back(Point{x, y}, level.tile_at({x, y}));
                    level.set_tile(Point{x, y}, step.tile);
                }
        const std::size_t items = level.items.size();
        for (const Point key : keys_) {
            replaced_.emplace_back(key, level.tile_at(key));
            level.add(key, step.lever ? Mark::of(*step.lever) : Mark::item(step.key.kind));
        }
        if (!needs_proof_ || (is_safe(context) && are_keys_reached(context))) return true;
        for (const auto& [cell, tile] : replaced_) level.set_tile(cell, tile);
        level.items.resize(items);
        return false;
    }

    void name_cells_behind(std::size_t place, const std::vector<Cut>& locks, StepContext& context) {
        Grid& ground = unlocked_.cells;
        play::find_passable(context.level, ground);
        for (const Cut& lock : locks) ground.fill(lock.cells, false);
        const Regions& parts = unlocked_.view.regions();
        std::vector<bool> is_before(parts.count());
        for (const Point entrance : context.level.entrances)
            if (ground.at(entrance)) is_before[parts.at(ground, entrance)] = true;
        parts.keep_only(ground, [&](std::uint32_t part) { return !is_before[part]; });
        context.notes.edit_place(place, context.level).cells |= ground;
    }

    LockSites sites_;
    OwnWalkable unlocked_;
    Play play_;
    bool needs_proof_ = false;
    bool allows_soft_locks_ = false;
    Grid ledges_;
    Grid allowed_;
    Grid zone_;
    std::vector<CellDeck> key_cells_; ///< one for each zone before a lock, by the first such lock
    std::vector<std::size_t> deck_of_lock_;
    std::vector<std::size_t> deck_of_zone_;
    std::vector<Point> keys_;
    std::vector<std::pair<Point, Tile>> replaced_;
};

Fault place_locks(const LockStep& step, StepContext& context) {
    if (!context.level.has_stairs()) return Fault::no_room_for_stairs;
    return step.count == 0 ? Fault::none
                           : context.scratch.get<Locksmith>(context.floor, step.terms).lock(step, context);
}

int key_of_lock(const Fields& fields, const play::Rule& rule, const Legend& legend) {
    const std::optional<int> key = legend.item_named(rule.needs);
    if (!key)
        fields.refuse("tile", concat(rule.name, " needs ", in_quotes(rule.needs), ", which has no [item.NAME] table"));
    if (legend.items[*key].blocks)
        fields.refuse("tile", concat("its key ", rule.needs, " blocks, so nobody can take it"));
    if (fields.has("lever")) fields.refuse("lever", "is for a tile with open_if");
    return *key;
}

Tile lever_of_bars(Fields& fields, const play::Rule& bars, const Legend& legend) {
    const auto suits = [&](const TileKind& tile) {
        return rule_of(tile).flips == bars.asks && rule_of(tile).is_plain();
    };
    const auto first = std::find_if(legend.tiles.begin(), legend.tiles.end(), suits);
    if (first == legend.tiles.end())
        fields.refuse("tile", concat("no plain tile flips its switch ", in_quotes(bars.asks)));
    const Tile lever =
        fields.has("lever") ? read_tile(fields, "lever", legend) : static_cast<Tile>(first - legend.tiles.begin());
    if (!suits(legend[lever]))
        fields.refuse("lever", concat("expected a plain tile that flips ", in_quotes(bars.asks)));
    return lever;
}

void read_opener(Fields& fields, const Legend& legend, LockStep& step) {
    const play::Rule rule = rule_of(legend[step.tile]);
    if (rule.needs.empty() == rule.asks.empty() || rule.limits_steps() || !rule.leads_to.empty())
        fields.refuse("tile",
                      concat("expected a tile with needs or open_if, and without way or leads_to, not ", rule.name));
    step.lays_key = fields.flag("key");
    step.min_distance = fields.integer("min_distance", 0, max_grid_side);
    if (!step.lays_key)
        for (const std::string_view key : {"lever", "min_distance", "on", "in", "not_in", "depth"})
            if (fields.has(key)) fields.refuse(key, "has no effect with key = false");
    if (!rule.needs.empty()) step.key.kind = key_of_lock(fields, rule, legend);
    if (!rule.asks.empty() && step.lays_key) step.lever = lever_of_bars(fields, rule, legend);
}

Guarded read_guarded(Fields& fields, const StepReading& reading) {
    Choices names{"exit", "side"};
    std::vector<Guarded> meanings{{Guarded::exit}, {Guarded::side}};
    for (std::size_t place = 0; place < reading.places.size(); ++place) {
        if (!reading.places[place].is_stamp) continue;
        names.emplace_back(reading.places[place].name);
        meanings.push_back({Guarded::stamp, place});
    }
    return meanings[fields.choice("guards", names)];
}

Step read_lock(Fields& fields, StepReading& reading) {
    if (!reading.has_entrance || !reading.has_exit)
        fields.refuse("use", "locks need stairs, but no earlier step places any");
    const Legend& legend = *reading.legend;
    LockStep step;
    step.tile = read_tile(fields, "tile", legend);
    step.terms = legend.terms;
    read_opener(fields, legend, step);
    step.count = fields.integer("count", 0, 1'000'000);
    step.guarded = read_guarded(fields, reading);
    if (fields.has("width")) step.widest = fields.integer("width", 1, max_corridor_width);
    step.key.placement = read_placement(fields, reading, {Tile::floor});
    require_walkable(fields, step.key.placement, legend);
    step.place = read_place_name(fields, reading);
    return {.apply = [step](StepContext& context) { return place_locks(step, context); },
            .role = in_worlds::never(),
            .spares_protected = true};
}

} // namespace

StepKind lock_step() {
    return {"lock", "Lock something away, and put each key where the player gets it first",
            with_placement_keys(
                {{"tile", "gate", "one with needs, or with open_if"},
                 {"count", 1, ""},
                 {"guards", "exit", R"("exit", "side" for a part without it, or a stamp's name)"},
                 {"width", {}, "of the widest lock (3, or that of the widest corridor)"},
                 {"lever",
                  {},
                  "for a tile with open_if: the one to lay instead of a key (the first that flips its switch)"},
                 {"key", true, "false leaves key or lever to another step, perhaps on another floor", Key::added},
                 {"min_distance", 0, "the fewest columns or rows from a key or lever to every lock", Key::added},
                 {"name", {}, "for what lies behind the locks, in a later in or not_in"}},
                R"(the tile or tiles that keys may lie on ("floor"))"),
            read_lock};
}

} // namespace karst
