// Registry entries of the steps that put things on a finished map.

#include "engine/core/text.hpp"
#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

StepOptions read_stairs(Fields& fields, StepReading& reading) {
    const auto place = static_cast<StairsStep::Place>(fields.choice("place", {"farthest", "random", "walk", "rooms"}));
    if (place == StairsStep::Place::walk && !reading.follows<WalkStep>())
        fields.refuse("place", "needs an earlier walk step");
    if (place == StairsStep::Place::rooms && !reading.follows<BspStep>() && !reading.follows<RogueStep>())
        fields.refuse("place", "needs an earlier bsp or rogue step");
    if (reading.follows<ItemsStep>()) fields.refuse("use", "stairs must come before items");
    reading.has_entrance = reading.has_exit = true;
    return StairsStep{place};
}

/// The one asked for, or else the first free one of the name's letters and then the alphabet's.
char read_letter(Fields& fields, const std::string& name, const std::vector<ItemKind>& kinds) {
    const std::string alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const auto is_free = [&](char letter) {
        return alphabet.find(letter) != std::string::npos &&
               std::none_of(kinds.begin(), kinds.end(),
                            [&](const ItemKind& kind) { return kind.letter == letter && kind.name != name; });
    };
    const std::string wishes = lower_case(name) + alphabet;
    const auto first_free = std::find_if(wishes.begin(), wishes.end(), is_free);
    if (first_free == wishes.end())
        fields.refuse("name", concat("a recipe may have at most ", alphabet.size(), " kinds of item"));
    const auto known =
        std::find_if(kinds.begin(), kinds.end(), [&](const ItemKind& kind) { return kind.name == name; });
    const std::string letter =
        fields.text("letter", std::string(1, known != kinds.end() ? known->letter : *first_free));
    if (letter.size() != 1 || !is_free(letter[0]))
        fields.refuse("letter", "expected one letter, a to z or A to Z, that no other item has");
    return letter[0];
}

StepOptions read_items(Fields& fields, StepReading& reading) {
    if (!reading.has_entrance || !reading.has_exit)
        fields.refuse("use", "items need stairs, but no earlier step places any");
    std::vector<ItemKind>& kinds = reading.recipe.item_kinds;
    ItemKind kind{fields.text("name", "treasure")};
    if (kind.name.empty() || kind.name.size() > 200) fields.refuse("name", "expected 1 to 200 bytes of text");
    kind.letter = read_letter(fields, kind.name, kinds);
    kind.blocks = fields.flag("blocks", false);
    const auto known =
        std::find_if(kinds.begin(), kinds.end(), [&](const ItemKind& other) { return other.name == kind.name; });
    const ItemsStep step{static_cast<int>(known - kinds.begin()), fields.integer("count", 0, 10'000'000, 1),
                         fields.integer("min_detour", 0, INT32_MAX, 0)};
    if (known == kinds.end())
        kinds.push_back(kind);
    else if (known->blocks != kind.blocks || known->letter != kind.letter)
        fields.refuse("name", "an earlier step gives this item another value of blocks or letter");
    return step;
}

} // namespace

std::vector<StepEntry> gameplay_entries() {
    return {
        {"stairs",
         "Place the entrance and the exit",
         {{"place", R"("farthest", "random", "walk" or "rooms")"}},
         read_stairs},
        {"items",
         "Put items where the entrance reaches them",
         {{"name", R"(("treasure"))"},
          {"count", "(1)"},
          {"min_detour", "the least detour from the way to the exit; 1 keeps them off every shortest path (0)"},
          {"blocks", "whether the item cannot be walked through (false)"},
          {"letter", "how text shows it (the first free letter of its name)"}},
         read_items},
    };
}

} // namespace karst
