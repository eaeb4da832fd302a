#include "engine/sweep/files/map_judge.hpp"

#include "engine/core/text.hpp"

namespace karst {

void MapJudge::list_assumptions() {
    std::vector<std::string>& list = outcome_.assumptions;
    list.clear();
    const auto has = [&](Convention convention) { return notes_.conventions[static_cast<std::size_t>(convention)]; };
    if (has(Convention::one_is_wall)) list.emplace_back("1 as wall and 0 as floor");
    if (has(Convention::black_is_wall)) list.emplace_back("black as wall and white as floor");
    if (has(Convention::numbers_are_tiles)) list.emplace_back("2 as rubble and higher numbers as the recipe's tiles");
    if (has(Convention::words_are_titles)) list.emplace_back("lines of words as titles");
    if (has(Convention::missing_files_do_not_matter)) list.emplace_back("tiles without their tileset or template");
    if (has(Convention::file_states_play)) list.emplace_back("movement, player and win as the levels state them");
    if (!has(Convention::letters_are_items)) return;
    const std::vector<ItemKind>& items = outcome_.level.legend().items;
    for (std::size_t kind = legend_.items.size(); kind < items.size(); ++kind)
        list.push_back(concat("the letter ", in_quotes(items[kind].name), " as an item on floor"));
}

} // namespace karst
