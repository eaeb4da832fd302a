#include "engine/play/stack_table.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace karst {
namespace {

Stack read_stack(const std::string& symbol, const Setting& names, const Legend& legend) {
    constexpr std::size_t most_names = 16;
    const auto refuse = [&](const std::string& cause) {
        throw Error(concat(names.origin, ": symbols.", in_quotes(symbol), ": ", cause));
    };
    if (characters_of(symbol).size() != 1 || !can_be_symbols(symbol)) refuse("the key must be one printable character");
    if (const std::optional<Mark> other = legend.of_symbol(symbol))
        refuse("it is already the symbol of " + printable(legend[*other].name));
    const auto* list = names.as<Setting::List>();
    if (list == nullptr || list->size() < 2 || list->size() > most_names + 1)
        refuse(R"(expected a few names of items, stairs and a tile, such as ["crate", "plate"])");

    Stack stack{{"", symbol}};
    std::optional<Tile> tile;
    for (const Setting& entry : *list) {
        const auto* name = entry.as<std::string>();
        const std::optional<Mark> mark = name != nullptr ? legend.named(*name) : std::nullopt;
        if (!mark)
            refuse(concat(name != nullptr ? in_quotes(*name) : "an entry",
                          " is no stair, and has no [tile] or [item] table"));
        const bool is_repeated = std::find(stack.things.begin(), stack.things.end(), *mark) != stack.things.end();
        if (mark->kind == Mark::Kind::tile ? tile.has_value() : is_repeated && mark->kind != Mark::Kind::item)
            refuse("a cell has one tile, and each stair at most once");
        if (mark->kind == Mark::Kind::tile) tile = mark->tile();
        if (mark->kind != Mark::Kind::tile) stack.things.push_back(*mark);
    }
    if (stack.things.size() > most_names) refuse(concat("a cell may hold at most ", most_names, " things"));
    stack.tile = tile.value_or(Tile::floor);
    for (const Mark thing : stack.things) stack.name += legend[thing].name + "_on_";
    stack.name += legend[stack.tile].name;
    return stack;
}

} // namespace

void read_stacks(const Setting* table, Legend& legend) {
    constexpr std::size_t most_stacks = 256;
    if (table == nullptr) return;
    const auto* entries = table->as<Setting::Table>();
    if (entries == nullptr || entries->size() > most_stacks)
        throw Error(concat(table->origin, ": symbols: expected a table of up to ", most_stacks,
                           R"( keys, such as symbols."*" = ["crate", "plate"])"));
    for (const auto& [symbol, names] : *entries) legend.stacks.push_back(read_stack(symbol, names, legend));
    std::sort(legend.stacks.begin(), legend.stacks.end(),
              [](const Stack& a, const Stack& b) { return a.symbols < b.symbols; });
}

Setting stack_table(const Legend& legend) {
    Setting table;
    for (const Stack& stack : legend.stacks) {
        Setting::List names;
        for (const Mark thing : stack.things) names.push_back({legend[thing].name});
        names.push_back({legend[stack.tile].name});
        table.put(stack.symbols, {std::move(names)});
    }
    return table;
}

} // namespace karst
