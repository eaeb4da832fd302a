// A switch is a name that is on or off. Levers flip it, plates hold it on, and bars ask for it.

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/play/mechanic.hpp"

#include <algorithm>

namespace karst {
namespace {

constexpr std::string_view negation = "not ";

std::string_view switch_in(std::string_view condition) {
    return condition.starts_with(negation) ? trim(condition.substr(negation.size())) : condition;
}

void read_switch_keys(Fields& fields, TileKind& tile) {
    for (const std::string_view key : {"flips", "holds", "open_if"}) {
        if (!fields.has(key)) continue;
        const std::string text = lower_case(trim(fields.text(key)));
        const std::string_view name = key == "open_if" ? switch_in(text) : text;
        if (!is_plain_name(name) || name == "not")
            fields.refuse(key, concat(R"(expected the name of a switch, such as "red")",
                                      key == "open_if" ? R"( or "not red")" : "", ", not ", in_quotes(text)));
        tile.set(key, concat(name.size() < text.size() ? negation : "", name));
    }
}

void check_switch(Fields& fields, const TileKind& tile, const Legend& legend) {
    const std::string_view name = switch_in(tile.text("open_if"));
    const auto sets_it = [&](const TileKind& other) {
        return other.text("flips") == name || other.text("holds") == name;
    };
    if (!name.empty() && std::none_of(legend.tiles.begin(), legend.tiles.end(), sets_it))
        fields.refuse("open_if", concat("no tile flips or holds the switch ", in_quotes(name)));
}

void compile_switch(const TileKind& tile, play::Rule& rule) {
    rule.flips = tile.text("flips");
    rule.holds = tile.text("holds");
    rule.asks = switch_in(tile.text("open_if"));
    rule.asks_for_on = !tile.text("open_if").starts_with(negation);
    rule.on_flipping = "pull";
    if (!rule.asks.empty()) rule.on_entering = "pass";
}

/// The colour that its name says, or else one that the name picks.
Colour colour_of_switch(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Colour>, 6> known{{{"red", 0xc81e1e},
                                                                        {"blue", 0x1e50d2},
                                                                        {"green", 0x148c32},
                                                                        {"yellow", 0xc8a000},
                                                                        {"purple", 0x8228c8},
                                                                        {"orange", 0xe66e00}}};
    for (const auto& [word, colour] : known)
        if (name.find(word) != std::string_view::npos) return colour;
    return known[hash_bytes(name.data(), name.size()) % known.size()].second;
}

/// Bars stand upright if they start shut, and lie flat if they start open. A lever is a handle on a foot, and a plate
/// has studs in its corners.
void draw_switch(const TileKind& tile, const Legend& /*legend*/, const Pen& pen) {
    const int thin = pen.side / 6;
    const int far = pen.side - thin;
    if (const std::string_view condition = tile.text("open_if"); !condition.empty())
        for (const int at : {thin, far - thin})
            pen.fill(condition.starts_with(negation) ? Rect{0, at, pen.side, thin} : Rect{at, 0, thin, pen.side},
                     colour_of_switch(switch_in(condition)));
    if (const std::string_view name = tile.text("flips"); !name.empty()) {
        pen.fill({0, far, pen.side, thin}, colour_of_switch(name));
        pen.fill({thin, thin, thin, far - thin}, colour_of_switch(name));
        pen.fill({0, 0, 3 * thin, 2 * thin}, colour_of_switch(name));
    }
    if (const std::string_view name = tile.text("holds"); !name.empty())
        for (const Point corner : {Point{0, 0}, {far - thin, 0}, {0, far - thin}, {far - thin, far - thin}})
            pen.fill({corner.x, corner.y, 2 * thin, 2 * thin}, colour_of_switch(name));
}

} // namespace

Mechanic switches_mechanic() {
    return {.keys = {{"flips", {}, "the switch that a player on it may turn on or off"},
                     {"holds", {}, "the switch that is on while a pushed item stands on it"},
                     {"open_if", {}, R"(the switch that must be on to enter it, such as "red", or off: "not red")"}},
            .colours = {0xf2c9c0, 0xc9d4f2, 0xcde8c4, 0xefe2a6},
            .read = read_switch_keys,
            .compile = compile_switch,
            .draw = draw_switch,
            .check = check_switch};
}

} // namespace karst
