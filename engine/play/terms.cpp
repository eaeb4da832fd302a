#include "engine/play/terms.hpp"

#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {
namespace {

std::vector<std::string> read_term_names(Fields& fields, std::string_view key) {
    std::vector<std::string> names = fields.words(key);
    for (std::string& name : names) name = lower_case(trim(name));
    if (fields.has(key) && names.empty()) fields.refuse(key, "the list is empty");
    if (!names.empty()) fields.resolve_list(key, names);
    return names;
}

void read_holdings(Fields& player, Terms& terms) {
    if (!player.has("has")) return;
    const auto* table = player.find("has")->as<Setting::Table>();
    if (table == nullptr) player.refuse("has", "expected items with their numbers, such as { bomb = 2 }");
    Keys keys;
    for (const Setting::Entry& entry : *table) keys.push_back({entry.key, {}, ""});
    Fields counts(*player.find("has"), "player.has.", keys);
    for (const Key& key : keys) terms.has.emplace_back(key.name, counts.integer(key.name, 0, 1'000'000));
    player.resolve("has", counts.take_resolved());
}

void require_portable(const Fields& fields, std::string_view key, const std::string& name, const Legend& legend) {
    const std::optional<int> kind = legend.item_named(name);
    if (!kind) fields.refuse(key, concat("there is no item ", in_quotes(name), "; add a table [item.NAME] for it"));
    if (legend.items[*kind].blocks) fields.refuse(key, concat(in_quotes(name), " blocks, so it cannot be picked up"));
}

void require_plain_tile(const Fields& fields, std::string_view key, const std::string& name, const Legend& legend) {
    const std::optional<Mark> mark = legend.named(name);
    if (!mark || mark->kind != Mark::Kind::tile)
        fields.refuse(key, concat("there is no tile ", in_quotes(name), "; add a table [tile.NAME] for it"));
    if (!legend[mark->tile()].walk || !rule_of(legend[mark->tile()]).is_plain())
        fields.refuse(key, concat(name, " must be walkable, and have none of needs, way, open_if and leads_to"));
}

} // namespace

Keys player_keys() {
    return {{"has", {}, "the items in hand at the start, such as { bomb = 2 }"},
            {"starts_on", {}, "a tile on any cell of which play may also start"},
            {"travels", {}, R"("down" or "both": the floors of a run are one game)"}};
}

Keys win_keys() {
    return {{"collect", {}, "the item or items that must all be picked up"},
            {"cover", {}, "the tile on every cell of which a pushed item must stand"},
            {"exit", true, "whether the player must get to an exit", Key::added},
            {"at_once", false, "whether play ends with the first win", Key::added}};
}

Terms read_terms(Fields& recipe) {
    Terms terms;
    if (recipe.has("player")) {
        Fields player(*recipe.find("player"), "player.", player_keys());
        read_holdings(player, terms);
        terms.starts_on = read_term_names(player, "starts_on");
        if (player.has("travels"))
            terms.travels = static_cast<Terms::Travels>(player.choice("travels", {"no", "down", "both"}));
        recipe.resolve("player", player.take_resolved());
    }
    if (recipe.has("win")) {
        Fields win(*recipe.find("win"), "win.", win_keys());
        terms.collect = read_term_names(win, "collect");
        terms.cover = read_term_names(win, "cover");
        terms.needs_exit = win.flag("exit");
        terms.at_once = win.flag("at_once");
        recipe.resolve("win", win.take_resolved());
    }
    return terms;
}

void check_terms(const Fields& recipe, const Terms& terms, const Legend& legend) {
    if (recipe.has("player")) {
        const Fields player(*recipe.find("player"), "player.", player_keys());
        for (const auto& [name, count] : terms.has) require_portable(player, "has", name, legend);
        for (const std::string& name : terms.starts_on) require_plain_tile(player, "starts_on", name, legend);
    }
    if (!recipe.has("win")) return;
    const Fields win(*recipe.find("win"), "win.", win_keys());
    for (const std::string& name : terms.collect) require_portable(win, "collect", name, legend);
    for (const std::string& name : terms.cover) require_plain_tile(win, "cover", name, legend);
    const auto is_pushed = [](const ItemKind& item) { return rule_of(item).is_pushed; };
    if (!terms.cover.empty() && std::none_of(legend.items.begin(), legend.items.end(), is_pushed))
        win.refuse("cover", "no item has pushes = true, so nothing could cover it");
}

} // namespace karst
