#include "engine/core/text.hpp"
#include "engine/steps/item_placer.hpp"
#include "engine/steps/scattered_items.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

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

/// The kinds of item that a step draws from, and how many it places.
struct Loot {
    std::vector<ItemRules> kinds;
    std::vector<std::uint64_t> weights; ///< each with those before it
    int least = 1;
    int most = 1;
};

/// Draws only where there is a choice.
Fault place_loot(const Loot& loot, StepContext& context) {
    auto& placer = context.scratch.get<ItemPlacer>(context.floor);
    const int count = loot.least < loot.most ? context.random.between(loot.least, loot.most) : loot.least;
    if (loot.kinds.size() == 1) return placer.place(loot.kinds[0], count, context);
    std::vector<int> counts(loot.kinds.size());
    for (int i = 0; i < count; ++i)
        ++counts[std::upper_bound(loot.weights.begin(), loot.weights.end(), context.random.below(loot.weights.back())) -
                 loot.weights.begin()];
    for (std::size_t kind = 0; kind < counts.size(); ++kind)
        if (const Fault fault = counts[kind] > 0 ? placer.place(loot.kinds[kind], counts[kind], context) : Fault::none;
            fault != Fault::none)
            return fault;
    return Fault::none;
}

bool has_table_of_kinds(const Fields& fields) {
    return fields.has("name") && fields.find("name")->as<Setting::Table>() != nullptr;
}

/// Returns the kinds.
std::vector<int> read_weights(Fields& fields, const Legend& legend, Loot& loot) {
    for (const std::string_view key : {"blocks", "letter", "density"})
        if (fields.has(key)) fields.refuse(key, "cannot be given with a table of kinds");
    Keys keys;
    for (const Setting::Entry& entry : *fields.find("name")->as<Setting::Table>()) keys.push_back({entry.key, {}, ""});
    std::sort(keys.begin(), keys.end(), [](const Key& a, const Key& b) { return a.name < b.name; });
    Fields weights(*fields.find("name"), "items.name.", keys);
    std::vector<int> kinds;
    for (const Key& key : keys) {
        const std::optional<int> kind = legend.item_named(key.name);
        if (!kind) weights.refuse(key.name, "there is no such item; add a table [item.NAME] for it");
        kinds.push_back(*kind);
        loot.weights.push_back((loot.weights.empty() ? 0 : loot.weights.back()) +
                               weights.integer(key.name, 0, 1'000'000));
    }
    if (kinds.empty() || loot.weights.back() == 0)
        fields.refuse("name", "expected kinds with their weights, such as { gold = 3, gem = 1 }");
    fields.resolve("name", weights.take_resolved());
    return kinds;
}

void read_count(Fields& fields, Loot& loot) {
    constexpr int most_items = 10'000'000;
    if (!fields.has("count") || fields.find("count")->as<Setting::List>() == nullptr) {
        loot.least = loot.most = fields.integer("count", 0, most_items);
        return;
    }
    const std::vector<double> ends = fields.numbers("count", *fields.find("count"), 2, "[least, most]");
    if (ends[0] < 0 || ends[0] > ends[1] || ends[1] > most_items || std::trunc(ends[0]) != ends[0] ||
        std::trunc(ends[1]) != ends[1])
        fields.refuse("count", concat("expected [least, most], two whole numbers from 0 to ", most_items));
    loot.least = static_cast<int>(ends[0]);
    loot.most = static_cast<int>(ends[1]);
    fields.resolve_list<std::int64_t>("count", {loot.least, loot.most});
}

Step read_items(Fields& fields, StepReading& reading) {
    if (fields.has("density") && !has_table_of_kinds(fields))
        return read_scattered_items(fields, reading, read_item_kind(fields, *reading.legend));
    if (!reading.has_entrance || (!reading.has_exit && reading.legend->terms.needs_exit))
        fields.refuse("use", "items need stairs, but no earlier step places any");
    Loot loot;
    const std::vector<int> kinds = has_table_of_kinds(fields) ? read_weights(fields, *reading.legend, loot)
                                                              : std::vector{read_item_kind(fields, *reading.legend)};
    read_count(fields, loot);
    const int min_detour = fields.integer("min_detour", 0, INT32_MAX);
    ItemRules rules = read_item_rules(kinds[0], fields, reading);
    rules.min_detour = min_detour;
    rules.spaced_from = kinds;
    for (const int kind : kinds) loot.kinds.emplace_back(rules).kind = kind;
    return {.apply = [loot](StepContext& context) { return place_loot(loot, context); },
            .role = in_worlds::Refused("a count of items, unlike a density"),
            .spares_protected = true};
}

} // namespace

StepKind items_step() {
    return {"items", "Put items where a player can get them",
            with_item_rule_keys(
                {{"name", "treasure",
                  "that of an [item.NAME] table, or a new one; or kinds with weights, such as { gold = 3, gem = 1 }"},
                 {"count", 1, "or [least, most]"},
                 density_key(),
                 {"min_detour", 0, "the least detour from the way to the exit; 1 keeps them off every shortest path"},
                 {"blocks", false, "whether the item cannot be walked through"},
                 {"letter", {}, "how text shows it (the first free letter of its name)"}}),
            read_items};
}

} // namespace karst
