#include "engine/world/proof/proof.hpp"

#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"
#include "engine/world/proof/miniature.hpp"

namespace karst {
namespace {

/// The default would let the solver take more memory than all the rest of a build.
constexpr std::int64_t default_world_budget = 5'000'000;

std::string place_text(Point cell) { return concat(cell.x, ',', cell.y); }

WorldProof undecided(std::string why) { return {Fault::undecided, std::move(why)}; }

class WorldProver {
public:
    WorldProver(const WorldFacts& facts, const Inventory& inventory, const Rules& rules, int threads,
                const Backend& backend)
        : facts_(facts), inventory_(inventory), rules_(rules), threads_(threads), backend_(backend),
          entrances_(facts.things[0].cells), exits_(facts.things[1].cells),
          zones_(facts.world, rules, WorldZones::Of::plain_cells, cells_to_ask(inventory), threads, backend),
          miniature_(inventory, zones_, rules) {}

    WorldProof prove() {
        if (miniature_.is_too_large()) return undecided("its locks, ledges and keys cover too much ground");
        if (zones_.all().empty() && entrances_.empty()) return {Fault::cut_off, "there is no plain floor to start on"};
        if (std::optional<WorldProof> failure = add_stairs()) return *failure;
        Terms terms = rules_.terms;
        terms.at_once = terms.at_once && !exits_.empty();
        miniature_.level().edit_legend().terms = terms;
        Walkable floor(miniature_.level().floor(), rules_.movement, backend_);
        Play play(floor, rules_.search_budget == default_search_budget ? default_world_budget : rules_.search_budget,
                  terms);
        play.look_at(miniature_.level(), floor, miniature_.passages());
        WorldProof proof = judge(play);
        reached_ = play.reached();
        if (reached_ == nullptr) return proof.fault != Fault::none ? proof : out_of_budget();
        proof.unreachable_items = count_unreachable();
        if (proof.fault == Fault::cut_off || proof.fault == Fault::exit_unreachable) proof.why += obstacle_text();
        if ((proof.fault != Fault::none && proof.fault != Fault::undecided) || terms.at_once) return proof;
        if (std::string why = find_cut_off(); !why.empty())
            return {Fault::cut_off, std::move(why), proof.unreachable_items};
        return proof;
    }

private:
    static std::vector<Point> cells_to_ask(const Inventory& inventory) {
        std::vector<Point> cells = Miniature::cells_to_ask(inventory);
        for (const Inventory::LooseItem& loose : inventory.loose_items)
            cells.insert(cells.end(), loose.got_from.begin(), loose.got_from.end());
        return cells;
    }

    static WorldProof out_of_budget() {
        return undecided("raise search_budget, or use fewer locks that spend their keys");
    }

    /// The largest zone stands in for a stair that the world lacks.
    std::optional<WorldProof> add_stairs() {
        Level& level = miniature_.level();
        for (const Mark stair : {Mark::entrance(), Mark::exit()}) {
            const std::vector<Point>& cells = stair == Mark::entrance() ? entrances_ : exits_;
            for (const Point cell : cells) {
                const std::optional<Point> copy = miniature_.copy_of(cell);
                if (!copy) return buried(stair, cell);
                level.add(*copy, stair);
            }
            if (cells.empty()) level.add(zones_.all().empty() ? level.entrances[0] : miniature_.cell_of_zone(0), stair);
        }
        return std::nullopt;
    }

    static WorldProof buried(Mark stair, Point cell) {
        return {stair == Mark::entrance() ? Fault::cut_off : Fault::exit_unreachable,
                concat("nobody can stand on the ", stair == Mark::entrance() ? "entrance" : "exit", " at ",
                       place_text(cell))};
    }

    WorldProof judge(Play& play) const {
        const std::string_view goal = exits_.empty() ? "the largest cave" : "the exit";
        switch (play.judge(rules_.allow_soft_locks)) {
        case Play::Result::safe: break;
        case Play::Result::undecided: return out_of_budget();
        case Play::Result::soft_lock:
            return {Fault::soft_lock, concat("from ", place_text(miniature_.in_world(play.fatal_play().cells.back())),
                                             " a player may not get to ", goal)};
        case Play::Result::cannot_win:
            return {exits_.empty() ? Fault::cut_off : Fault::exit_unreachable, concat("no play leads to ", goal)};
        }
        return {};
    }

    [[nodiscard]] bool reaches_zone(std::size_t zone) const { return reached_->at(miniature_.cell_of_zone(zone)); }
    [[nodiscard]] bool reaches(Point cell) const {
        if (const std::optional<Point> copy = miniature_.copy_of(cell)) return reached_->at(*copy);
        const std::optional<std::size_t> zone = zones_.at(cell);
        return zone && reaches_zone(*zone);
    }

    [[nodiscard]] std::vector<std::int64_t> count_unreachable() const {
        std::vector<std::int64_t> counts;
        for (std::size_t kind = 2; kind < facts_.things.size(); ++kind) counts.push_back(facts_.things[kind].count);
        for (std::size_t zone = 0; zone < zones_.all().size(); ++zone)
            for (std::size_t kind = 0; reaches_zone(zone) && kind < zones_.all()[zone].items.size(); ++kind)
                counts[kind] -= zones_.all()[zone].items[kind];
        for (const auto& [item, got_from] : inventory_.loose_items)
            if (std::any_of(got_from.begin(), got_from.end(), [&](Point cell) { return reaches(cell); }))
                --counts[item.kind];
        return counts;
    }

    /// About the first marked cell that a player gets to the side of, and never onto. Empty if there is none.
    [[nodiscard]] std::string obstacle_text() const {
        for (const Inventory::Cell& cell : inventory_.marked) {
            const auto is_reached = [&](Point step) { return reaches(cell.at + step); };
            if (reaches(cell.at) || std::none_of(directions.begin(), directions.end(), is_reached)) continue;
            const TileKind& tile = (*rules_.legend)[cell.tile];
            const std::string_view key = tile.has_rule() ? rule_of(tile).needs : "";
            return concat("; nobody passes the ", tile.name, " at ", place_text(cell.at),
                          key.empty() ? "" : concat(", which needs a ", key));
        }
        return "";
    }

    /// Says what no play reaches of the regions of floor that some play does. Empty if there is nothing.
    [[nodiscard]] std::string find_cut_off() const {
        std::vector<std::pair<Point, std::int64_t>> reached; // a cell of each part, and its size
        std::vector<Point> asked;
        for (std::size_t zone = 0; zone < zones_.all().size(); ++zone) {
            asked.push_back(zones_.all()[zone].first);
            if (reaches_zone(zone)) reached.emplace_back(asked.back(), zones_.all()[zone].passable_cells);
        }
        for (const Inventory::Cell& cell : inventory_.marked)
            if (reaches(asked.emplace_back(cell.at))) reached.emplace_back(cell.at, 1);
        std::int64_t lost = 0;
        for (const auto& part : reached) lost -= part.second;
        if (lost + inventory_.passable_cells == 0) return "";

        const WorldZones regions(facts_.world, rules_, WorldZones::Of::floor, asked, threads_, backend_);
        std::vector<bool> is_entered(regions.all().size());
        for (const auto& part : reached) is_entered[regions.at(part.first).value()] = true;
        for (std::size_t region = 0; region < is_entered.size(); ++region)
            lost += is_entered[region] ? regions.all()[region].passable_cells : 0;
        if (lost == 0) return "";
        std::string text = concat("obstacles shut off ", lost, lost == 1 ? " cell" : " cells");
        for (std::size_t zone = 0; zone < zones_.all().size(); ++zone)
            if (!reaches_zone(zone) && is_entered[regions.at(asked[zone]).value()])
                return concat(text, ", such as ", place_text(asked[zone]), obstacle_text());
        return text + obstacle_text();
    }

    const WorldFacts& facts_;
    const Inventory& inventory_;
    const Rules& rules_;
    int threads_;
    const Backend& backend_;
    const std::vector<Point>& entrances_;
    const std::vector<Point>& exits_;
    WorldZones zones_;
    Miniature miniature_;
    const Grid* reached_ = nullptr; ///< in the miniature
};

/// Empty if a miniature can stand for the world.
std::string why_unprovable(const WorldFacts& facts, const Inventory* inventory, const Rules& rules) {
    if (rules.terms.side) return "a world that is seen from the side is not proved";
    for (std::size_t kind = 0; kind < rules.legend->items.size(); ++kind)
        if (const ItemKind& item = rules.legend->items[kind];
            facts.things[2 + kind].count > 0 && rule_of(item).is_pushed)
            return concat("a world in which a ", item.name, " can be pushed is not proved");
    // In a miniature, bare floor stands for any plain tile, and stairs are added.
    const auto is_lost = [&](std::string_view name) {
        const std::optional<Mark> mark = rules.legend->named(name);
        return mark == Mark::of(Tile::floor) || (mark == Mark::entrance() && facts.things[0].count == 0) ||
               (mark == Mark::exit() && facts.things[1].count == 0);
    };
    if (std::any_of(rules.terms.starts_on.begin(), rules.terms.starts_on.end(), is_lost))
        return "a world in which play may start on any floor is not proved";
    for (std::size_t tile = 0; inventory != nullptr && tile < inventory->tile_counts.size(); ++tile)
        if (const TileKind& kind = rules.legend->tiles[tile];
            inventory->tile_counts[tile] > 0 && kind.has_rule() && is_lost(rule_of(kind).leads_to))
            return concat("a world in which a ", kind.name, " leads to ", rule_of(kind).leads_to, " is not proved");
    return "";
}

/// Whether nothing parts the floor, and every stair stands on it.
bool is_one_zone(const WorldFacts& facts, const Inventory* inventory, const Rules& rules) {
    if (facts.totals.regions != 1 || (inventory != nullptr && inventory->has_obstacles)) return false;
    for (const std::size_t stair : {0, 1})
        for (const Point cell : facts.things[stair].cells)
            if (!read_window(facts.world, {cell.x, cell.y, 1, 1}).floor().at({})) return false;
    return !rules.terms.at_once || facts.things[1].count == 0;
}

} // namespace

WorldProof prove_world(const WorldFacts& facts, const Inventory* inventory, const Rules& rules, int threads,
                       const Backend& backend) {
    if (std::string why = why_unprovable(facts, inventory, rules); !why.empty()) return undecided(std::move(why));
    if (is_one_zone(facts, inventory, rules))
        return {.unreachable_items = std::vector<std::int64_t>(rules.legend->items.size())};
    if (inventory != nullptr && inventory->is_too_long)
        return undecided(concat("more than ", Inventory::most_listed, " cells have a lock, a ledge or the like"));
    if (inventory != nullptr) return WorldProver(facts, *inventory, rules, threads, backend).prove();
    const Inventory own = take_inventory(facts.world, rules, threads, backend);
    return prove_world(facts, &own, rules, threads, backend);
}

} // namespace karst
