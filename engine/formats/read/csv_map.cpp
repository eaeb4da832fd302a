// A table with a value a cell, as spreadsheets, Tiled and numpy.savetxt write it.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/draft.hpp"

#include "engine/formats/read/csv.hpp"
#include <algorithm>

namespace karst {
namespace {

using Values = std::vector<std::string_view>;

char separator_of(std::string_view row) {
    for (const char separator : {';', '\t', ','})
        if (row.find(separator) != std::string_view::npos) return separator;
    return ' ';
}

/// The last row has no title to mislead, and what is quoted in it separates nothing.
char table_separator(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n,;\"") + 1);
    text.remove_prefix(text.find_last_of("\r\n") + 1);
    std::string unquoted;
    bool is_quoted = false;
    for (const char c : text)
        if (is_quoted = is_quoted != (c == '"'); !is_quoted) unquoted += c;
    return separator_of(unquoted);
}

/// The heading that pandas writes unless told not to.
bool numbers_columns(const Values& values) {
    constexpr std::size_t least_columns = 5;
    for (std::size_t x = 0; x < values.size(); ++x)
        if (values[x] != std::to_string(x)) return false;
    return values.size() >= least_columns;
}

/// A map's values hold no line ends, so this gives its height without a second parse.
std::int64_t count_table_lines(std::string_view text) {
    std::int64_t count = 0;
    while (!text.empty()) {
        const std::string_view line = take_any_line(text);
        const std::size_t start = line.find_first_not_of(" \t,;\"");
        if (start != std::string_view::npos && !(count == 0 && line.substr(start).starts_with("sep="))) ++count;
    }
    return count;
}

/// Calls visit(values) for each row from the first to the last that has any, with the draft moved to its line.
template <class Visit> void for_each_table_row(std::string_view text, MapDraft& draft, Visit visit) {
    const char separator = table_separator(text);
    CsvReader reader(text, separator);
    std::optional<std::size_t> gap;
    bool has_rows = false;
    for (Values unpadded; !reader.at_end();) {
        draft.line = reader.line();
        reader.read_row();
        if (reader.fields().empty() || (!has_rows && reader.fields()[0].starts_with("sep="))) {
            if (has_rows && !gap) gap = draft.line;
            continue;
        }
        if (gap) {
            draft.line = *gap;
            throw Error("an empty row inside the table; remove it, or give each level a CSV file of its own");
        }
        has_rows = true;
        if (separator == ' ') std::erase(unpadded = reader.fields(), "");
        visit(separator == ' ' ? unpadded : reader.fields());
    }
}

/// 1 for the 1,0 of a spreadsheet that writes decimal commas.
std::string_view without_zero_decimals(std::string_view value) {
    const std::size_t comma = value.size() > 1 ? value.find(',') : std::string_view::npos;
    const bool has_them = comma > 0 && comma != std::string_view::npos &&
                          value.find_first_not_of('0', comma + 1) == std::string_view::npos;
    return has_them ? value.substr(0, comma) : value;
}

void draw_table_row(const Values& values, int y, MapDraft& draft) {
    MapDraft::require_width(y, values.size(), draft.level.width());
    for (int x = 0; x < draft.level.width(); ++x) {
        if (values[x].empty()) throw Error(concat("row ", y + 1, ", column ", x + 1, " is empty"));
        const std::string_view value = without_zero_decimals(values[x]);
        const Meaning meaning = draft.meaning_of(value);
        if (!meaning && y == 0 && !whole_number(value))
            throw Error(concat("the first row has ", in_quotes(value),
                               "; remove a title or header, or say which values are wall with --wall"));
        draft.put({x, y}, meaning, value);
    }
}

} // namespace

void parse_csv_map(std::string_view text, MapDraft& draft) {
    const std::int64_t height = count_table_lines(text);
    if (height == 0) throw Error("the map is empty");
    int y = 0;
    for_each_table_row(text, draft, [&](const Values& values) {
        if (y == 0 && numbers_columns(values))
            throw Error("the first row numbers the columns; save the table without a header");
        if (y == 0) draft.start(static_cast<std::int64_t>(values.size()), height);
        if (y < height) draw_table_row(values, y, draft);
        ++y;
    });
    if (y != height) throw Error("a quoted value holds a line break, or nothing but punctuation");
}

} // namespace karst
