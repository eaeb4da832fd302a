#include "engine/core/cell_deck.hpp"
#include "engine/core/text.hpp"
#include "engine/search/cut_finder.hpp"
#include "engine/steps/item_rules.hpp"
#include "engine/steps/scattered_items.hpp"

#include <algorithm>

namespace karst {
namespace {

/// Puts items on random free cells that the entrance reaches. One that blocks never cuts any floor or item off.
struct ItemsStep {
    int kind = 0; ///< index into Legend::items
    int count = 1;
    int min_detour = 0;
    ItemRules rules;
};

class Placer {
public:
    explicit Placer(const Walkable& floor) : view_(passable_, floor.movement(), floor.backend()) {}

    Fault place(const ItemsStep& step, StepContext& context, Point entrance, Point exit) {
        Level& level = context.level;
        passable_ = level.floor();
        blockers_.reset(level.width(), level.height());
        for (const Item& item : level.items)
            if (level.blocks(item)) block(item.at, true);
        if (!passable_.at(entrance)) return Fault::exit_unreachable;
        list_candidates(step, context, entrance);

        const bool blocks = level.legend().items[step.kind].blocks;
        cut_tests_left_ = max_cut_tests;
        int placed = 0;
        while (placed < step.count && candidates_.size() > 0) {
            context.floor.backend().heed_stop();
            const Point cell = candidates_.deal(context.random.below(candidates_.size()));
            if (!sieve_.allows(cell, context)) continue;
            if (step.min_detour > 0 && context.floor.detour(entrance, exit, cell) < step.min_detour) continue;
            if (blocks && !try_to_block(cell)) continue;
            level.items.push_back({step.kind, cell});
            sieve_.take(cell);
            ++placed;
        }
        return placed == step.count ? Fault::none : Fault::no_room_for_items;
    }

private:
    /// Keeps the step linear in the cells when nearly every candidate is a corridor.
    static constexpr int max_cut_tests = 256;

    void block(Point cell, bool blocked) {
        passable_.set(cell, !blocked);
        blockers_.set(cell, blocked);
    }

    void list_candidates(const ItemsStep& step, StepContext& context, Point entrance) {
        Level& level = context.level;
        const bool has_blockers =
            std::any_of(level.items.begin(), level.items.end(), [&](const Item& item) { return level.blocks(item); });
        reached_ = (has_blockers ? view_ : context.floor).region_of(entrance);
        for (const auto* stairs : {&level.entrances, &level.exits})
            for (const Point stair : *stairs) reached_.set(stair, false);
        sieve_.begin(step.rules, step.kind, context, reached_);
        for (const Item& item : level.items) reached_.set(item.at, false);
        candidates_.fill(reached_);
    }

    /// Whether the blocking items on and beside `cell` each have a free cell beside them.
    [[nodiscard]] bool blockers_stay_in_reach(Point cell) const {
        const auto in_reach = [&](Point item) {
            return !blockers_.has(item) || std::any_of(directions.begin(), directions.end(),
                                                       [&](Point step) { return passable_.has(item + step); });
        };
        return in_reach(cell) &&
               std::all_of(directions.begin(), directions.end(), [&](Point step) { return in_reach(cell + step); });
    }

    bool all_stays_reachable(Point blocked) {
        if (cut_tests_left_ == 0) return false;
        --cut_tests_left_;
        return !cuts_.parts_neighbours(passable_, blocked, joins_corners(view_.movement()), view_.backend());
    }

    bool try_to_block(Point cell) {
        block(cell, true);
        const bool harmless =
            blockers_stay_in_reach(cell) && (has_bypass(passable_, cell) || all_stays_reachable(cell));
        block(cell, harmless);
        return harmless;
    }

    Grid passable_;
    Walkable view_; ///< of passable_
    ItemSieve sieve_;
    Grid blockers_;
    Grid reached_;
    CellDeck candidates_; ///< of reached_
    CutFinder cuts_;
    int cut_tests_left_ = 0;
};

Fault place_items(const ItemsStep& step, StepContext& context) {
    const Level& level = context.level;
    if (!level.has_stairs()) return Fault::no_room_for_stairs;
    return context.scratch.get<Placer>(context.floor).place(step, context, level.entrances[0], level.exits[0]);
}

/// The one asked for, or else the first free one of the name's letters and then the alphabet's.
std::string read_letter(Fields& fields, const std::string& name, const Legend& legend) {
    const std::string alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const auto is_free = [&](char letter) {
        return alphabet.find(letter) != std::string::npos && !legend.of_symbol({&letter, 1});
    };
    const std::string wishes = lower_case(name) + alphabet;
    const auto first_free = std::find_if(wishes.begin(), wishes.end(), is_free);
    if (first_free == wishes.end() || legend.items.size() == max_item_kinds)
        fields.refuse("name", concat("a recipe may have at most ", alphabet.size(), " kinds of item with letters, and ",
                                     max_item_kinds, " with [item.NAME] tables"));
    fields.set_fallback("letter", std::string_view(&*first_free, 1));
    std::string letter = fields.text("letter");
    if (letter.size() != 1 || !is_free(letter[0]))
        fields.refuse("letter", "expected one letter, a to z or A to Z, that no other item has");
    return letter;
}

/// The kind that a table or an earlier step has described, or else a new one.
int read_item_kind(Fields& fields, Legend& legend) {
    const std::string name = fields.text("name");
    if (name.empty() || name.size() > 200) fields.refuse("name", "expected 1 to 200 bytes of text");
    const auto known =
        std::find_if(legend.items.begin(), legend.items.end(), [&](const ItemKind& kind) { return kind.name == name; });
    const auto number = static_cast<int>(known - legend.items.begin());
    if (known == legend.items.end()) {
        const Look look{name, read_letter(fields, name, legend), legend.unused_item_colour()};
        legend.items.push_back({look, fields.flag("blocks")});
        return number;
    }
    fields.set_fallback("letter", known->symbol());
    fields.set_fallback("blocks", known->blocks);
    if (fields.text("letter") != known->symbol() || fields.flag("blocks") != known->blocks)
        fields.refuse("name", "a table or an earlier step gives this item another value of blocks or letter");
    return number;
}

Step read_items(Fields& fields, StepReading& reading) {
    if (fields.has("density")) return read_scattered_items(fields, reading, read_item_kind(fields, *reading.legend));
    if (!reading.has_entrance || !reading.has_exit)
        fields.refuse("use", "items need stairs, but no earlier step places any");
    const ItemsStep step{read_item_kind(fields, *reading.legend), fields.integer("count", 0, 10'000'000),
                         fields.integer("min_detour", 0, INT32_MAX), read_item_rules(fields, reading)};
    return {.apply = [step](StepContext& context) { return place_items(step, context); },
            .role = in_worlds::Refused("a count of items, unlike a density"),
            .spares_protected = true};
}

} // namespace

StepKind items_step() {
    return {"items", "Put items where the entrance reaches them",
            with_item_rule_keys(
                {{"name", "treasure", "that of an [item.NAME] table, or a new one"},
                 {"count", 1, ""},
                 density_key(),
                 {"min_detour", 0, "the least detour from the way to the exit; 1 keeps them off every shortest path"},
                 {"blocks", false, "whether the item cannot be walked through"},
                 {"letter", {}, "how text shows it (the first free letter of its name)"}}),
            read_items};
}

} // namespace karst
