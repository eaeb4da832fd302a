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

void read_body(Fields& player, std::optional<Body>& body) {
    constexpr int most_cells = 8;
    for (const std::string_view key : {"jump", "drift", "tall"})
        if (!body && player.has(key)) player.refuse(key, R"(needs movement = "side")");
    if (body)
        body = {player.integer("jump", 0, Body::max_jump), player.integer("drift", 0, most_cells),
                player.integer("tall", 1, most_cells)};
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
    if (const play::Rule rule = rule_of(legend[mark->tile()]);
        !legend[mark->tile()].walk || !rule.is_plain() || rule.kills)
        fields.refuse(key, concat(name, " must be walkable, and have none of needs, way, open_if, leads_to and kills"));
}

} // namespace

Keys player_keys() {
    return {{"has", {}, "the items in hand at the start, such as { bomb = 2 }"},
            {"starts_on", {}, "a tile on any cell of which play may also start"},
            {"travels", {}, R"("down" or "both": the floors of a run are one game)"},
            {"jump", Body().jump, "from the side: how many cells the player can jump up", Key::added},
            {"drift", Body().drift, "from the side: the steps sideways after each step up or down", Key::added},
            {"tall", Body().tall, "from the side: the player's height in cells", Key::added}};
}

Keys win_keys() {
    return {{"collect", {}, "the item or items that must all be picked up"},
            {"cover", {}, "the tile on every cell of which a pushed item must stand"},
            {"exit", true, "whether the player must get to an exit", Key::added},
            {"at_once", false, "whether play ends with the first win", Key::added}};
}

Terms read_terms(Fields& recipe, bool is_from_side) {
    Terms terms;
    if (is_from_side) terms.side.emplace();
    if (recipe.has("player")) {
        Fields player(*recipe.find("player"), "player.", player_keys());
        read_holdings(player, terms);
        read_body(player, terms.side);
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
    for (const ItemKind& item : legend.items)
        if (terms.side && rule_of(item).is_pushed)
            recipe.refuse("movement",
                          concat("nothing can be pushed from the side, but ", item.name, " has pushes = true"));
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

Setting terms_table(const Terms& terms) {
    Setting table;
    Setting player;
    Setting win;
    if (terms.side) {
        table.put("movement", {std::string("side")});
        for (const auto& [key, cells] :
             {std::pair("jump", terms.side->jump), {"drift", terms.side->drift}, {"tall", terms.side->tall}})
            player.put(key, {std::int64_t{cells}});
    }
    if (!terms.joins_floors()) {
        Setting has;
        for (const auto& [name, count] : terms.has) has.put(name, {std::int64_t{count}});
        if (!terms.has.empty()) player.put("has", has);
        if (!terms.starts_on.empty()) player.put("starts_on", Fields::list_of(terms.starts_on));
        if (!terms.collect.empty()) win.put("collect", Fields::list_of(terms.collect));
        if (!terms.cover.empty()) win.put("cover", Fields::list_of(terms.cover));
        if (!terms.needs_exit) win.put("exit", {false});
        if (terms.at_once) win.put("at_once", {true});
    }
    if (!player.as<Setting::Table>()->empty()) table.put("player", player);
    if (!win.as<Setting::Table>()->empty()) table.put("win", win);
    return table;
}

Terms read_terms_table(const Setting& table, const Legend& legend) {
    Fields fields(table, "", {{"movement", Choices{"side"}, ""}, {"player", {}, ""}, {"win", {}, ""}});
    Terms terms = read_terms(fields, fields.has("movement") && fields.choice("movement") == 0);
    if (terms.joins_floors()) fields.refuse("player", "only a recipe can make floors one game");
    check_terms(fields, terms, legend);
    return terms;
}

} // namespace karst
