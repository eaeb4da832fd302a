#include "engine/formats/write/level_csv.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/cell_decoder.hpp"
#include "engine/level/rows.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace karst {
namespace {

/// The first of these that reads back as the mark: its lowest number, 0 or 1, and its name.
std::string table_value(Mark mark, const CellDecoder& decoder) {
    const Look& look = decoder.legend()[mark];
    std::vector<std::int64_t> numbers;
    for (const std::string& value : look.values)
        if (const auto number = whole_number(value.substr(0, value.find("..")))) numbers.push_back(*number);
    std::sort(numbers.begin(), numbers.end());
    numbers.insert(numbers.end(), {0, 1});
    for (const std::int64_t number : numbers)
        if (decoder.of_number(number) == mark) return std::to_string(number);
    for (const std::string& word : {look.name, std::string(look.symbol())}) {
        const bool is_harmless = !word.empty() && word.find_first_of(",;\"=+@ \t\r\n") == std::string::npos;
        if (is_harmless && word[0] != '-' && decoder.of_value(word) == mark) return word;
    }
    throw Error(concat("a table cannot name ", in_quotes(look.name), "; give it a number with values"));
}

void write_legend_rows(const Level& level, const std::function<void(std::string_view)>& write) {
    const CellDecoder decoder({.legend = std::make_shared<Legend>(level.legend())});
    const auto on_top = marks_on_top(level);
    auto next = on_top.begin();
    std::map<std::pair<Mark::Kind, int>, std::string> values;
    for (int y = 0; y < level.height(); ++y) {
        std::string row;
        for (int x = 0; x < level.width(); ++x) {
            const bool is_covered = next != on_top.end() && next->cell == Point{x, y};
            const Mark mark = is_covered ? (next++)->mark : Mark::of(level.tile_at({x, y}));
            std::string& value = values[{mark.kind, mark.number}];
            if (value.empty()) value = table_value(mark, decoder);
            (row += value) += ',';
        }
        row.back() = '\n';
        write(row);
    }
}

} // namespace

bool table_names_all(const LevelDocument& document) {
    const Level& level = document.level;
    const auto is_declared = [&](const Item& item) { return std::cmp_less(item.kind, document.item_tables); };
    if (level.entrances.size() > 1 || level.exits.size() > 1 || std::ranges::any_of(level.items, is_declared))
        return true;
    Grid cells;
    return std::ranges::any_of(level.legend().marks(), [&](Mark mark) {
        const bool is_own_tile = mark.kind == Mark::Kind::tile && mark.number >= built_in_tiles;
        if (!is_own_tile && (mark.kind == Mark::Kind::item || level.legend()[mark] == (*Legend::built_in())[mark]))
            return false;
        level.cells_of(mark, cells);
        return cells.first_from({}).has_value();
    });
}

void write_csv_rows(const LevelDocument& document, const std::function<void(std::string_view)>& write) {
    const Level& level = document.level;
    if (table_names_all(document)) return write_legend_rows(level, write);
    std::string row(std::size_t{2} * level.width(), ',');
    row.back() = '\n';
    for (int y = 0; y < level.height(); ++y) {
        for (int x = 0; x < level.width(); ++x) row[2 * x] = level.floor().at({x, y}) ? '0' : '1';
        write(row);
    }
}

} // namespace karst
