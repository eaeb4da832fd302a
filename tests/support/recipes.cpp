#include "tests/support/recipes.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst::test {

const std::string_view mechanics_legend = R"(
tile.lever = { symbol = "l", flips = "red" }
tile.plate = { symbol = "_", holds = "red" }
tile.bars = { symbol = "R", open_if = "red" }
tile.other_bars = { symbol = "N", open_if = "not red" }
tile.barred_lever = { symbol = "Z", open_if = "not red", flips = "red" }
tile.pad = { symbol = "P", leads_to = "pad" }
tile.trap = { symbol = "T", leads_to = "floor" }
tile.lure = { symbol = "Q", leads_to = "coin" }
tile.toll = { symbol = "Y", leads_to = "entrance", needs = "key", spends = true }
tile.pit = { symbol = "U", filled_by = "crate" }
tile.crack = { symbol = "X", needs = "bomb", spends = "cell" }
tile.fence = { symbol = "F", fence = "up-left" }
tile.target = { symbol = "t" }
item.crate = { symbol = "C", pushes = true }
item.barrel = { symbol = "B", pushes = true }
item.bomb = { symbol = "b" }
)";

const std::string_view test_legend = R"(
tile.gate = { symbol = "D", needs = "key", spends = true }
tile.red_gate = { symbol = "E", needs = "red_key", spends = true }
tile.gem_door = { symbol = "G", needs = "gem" }
tile.key_door = { symbol = "K", needs = "key" }
tile.ledge = { symbol = "v", way = "down" }
tile.up = { symbol = "^", way = "up" }
tile.left = { symbol = "[", way = "left" }
tile.right = { symbol = "]", way = "right" }
tile.turnstile = { symbol = "W", way = "right", needs = "key", spends = true }
tile.water = { symbol = "~", walk = false }
tile.door = { symbol = "+" }
item.key = { symbol = "k" }
item.red_key = { symbol = "e" }
item.gem = { symbol = "g" }
item.boulder = { symbol = "O", blocks = true }
item.coin = { symbol = "$" }
)";

const std::string_view side_legend = R"(
tile.ladder = { symbol = "H", footing = "ladder" }
tile.rope = { symbol = "-", footing = "rope" }
tile.plank = { symbol = "=", footing = "platform" }
tile.spikes = { symbol = "!", kills = true }
tile.lava = { symbol = "L", kills = true, walk = false }
)";

Recipe recipe_of(std::string_view text, const std::vector<std::string>& overrides) {
    const BuiltinRecipe* builtin = find_builtin_recipe(text);
    Setting source = parse_toml(builtin != nullptr ? builtin->toml : text, "test.toml");
    for (const std::string& assignment : overrides) apply_override(source, assignment);
    return read_recipe(source);
}

Recipe rules_of(std::string_view keys) {
    Setting source = parse_toml(concat(keys, test_legend), "test");
    if (source.find("check") == nullptr) source.put("check", {});
    return read_recipe(source, {.checks_only = true});
}

std::string refusal_of(std::string_view text, const std::vector<std::string>& overrides) {
    try {
        recipe_of(text, overrides);
    } catch (const Error& error) {
        return error.what();
    }
    return "(accepted)";
}

std::string map_step(std::string_view rows) {
    std::string text = "{use = 'map', rows = [";
    for (const std::string_view row : split(rows, "/")) text += concat('"', row, "\",");
    return text + "]}";
}

Outcome outcome_of(const Recipe& recipe, std::uint64_t seed) {
    return Generator(recipe, {}, MetricSet().set()).generate(seed);
}

std::string reasons_of(const Verdict& verdict, const Rules& rules) {
    std::string names;
    for (const Reason reason : verdict.reasons) names += concat(names.empty() ? "" : " ", rules.name_of(reason));
    return names;
}

std::string rows_of(const Level& level) {
    std::string text;
    for (const std::string& row : marked_rows(level)) text += concat(text.empty() ? "" : "/", row);
    return text;
}

} // namespace karst::test
