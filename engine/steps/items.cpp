#include "engine/core/text.hpp"
#include "engine/steps/item_placer.hpp"
#include "engine/steps/scattered_items.hpp"

#include <algorithm>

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

Step read_items(Fields& fields, StepReading& reading) {
    if (fields.has("density")) return read_scattered_items(fields, reading, read_item_kind(fields, *reading.legend));
    if (!reading.has_entrance || !reading.has_exit)
        fields.refuse("use", "items need stairs, but no earlier step places any");
    const int kind = read_item_kind(fields, *reading.legend);
    const int count = fields.integer("count", 0, 10'000'000);
    const int min_detour = fields.integer("min_detour", 0, INT32_MAX);
    ItemRules rules = read_item_rules(kind, fields, reading);
    rules.min_detour = min_detour;
    const auto place = [rules, count](StepContext& context) {
        return context.scratch.get<ItemPlacer>(context.floor).place(rules, count, context);
    };
    return {.apply = place, .role = in_worlds::Refused("a count of items, unlike a density"), .spares_protected = true};
}

} // namespace

StepKind items_step() {
    return {"items", "Put items where a player can get them",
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
