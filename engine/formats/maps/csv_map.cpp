// A table with a value a cell, as spreadsheets, Tiled and numpy.savetxt write it.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/maps/draft.hpp"

#include <algorithm>

namespace karst {
namespace {

using Values = std::vector<std::string_view>;

char separator_of(std::string_view row) {
    for (const char separator : {';', '\t', ','})
        if (row.find(separator) != std::string_view::npos) return separator;
    return ' ';
}

bool is_empty_row(std::string_view row) { return row.find_first_not_of(" \t,;\"") == std::string_view::npos; }

/// Empty values at the end of the row are dropped, and so is the padding between values that spaces separate.
void split_row(std::string_view row, char separator, Values& values) {
    values.clear();
    while (!row.empty()) {
        std::string_view value = row.substr(0, row.find(separator));
        row.remove_prefix(std::min(value.size() + 1, row.size()));
        if (value.size() != 1 || value[0] <= ' ') value = trim(value);
        if (value.size() >= 2 && value.front() == '"' && value.back() == '"')
            value = trim(value.substr(1, value.size() - 2));
        if (!value.empty() || separator != ' ') values.push_back(value);
        if (values.size() > max_grid_side + 1) require_map_size(max_grid_side + 1, 1);
    }
    while (!values.empty() && values.back().empty()) values.pop_back();
}

/// The heading that pandas writes unless told not to.
bool numbers_columns(const Values& values) {
    constexpr std::size_t least_columns = 5;
    for (std::size_t x = 0; x < values.size(); ++x)
        if (values[x] != std::to_string(x)) return false;
    return values.size() >= least_columns;
}

/// The lines from the first row to the last, with the draft moved to the first.
Values table_rows(std::string_view text, MapDraft& draft) {
    Values rows;
    std::size_t gap = 0;
    while (!text.empty()) {
        const std::string_view row = take_line(text);
        const bool is_row = !is_empty_row(row) && !(rows.empty() && row.starts_with("sep="));
        if (!is_row) {
            ++(rows.empty() ? draft.line : gap);
            continue;
        }
        if (gap > 0) {
            draft.line += rows.size();
            throw Error("an empty row inside the table; remove it, or give each level a CSV file of its own");
        }
        rows.push_back(row);
        if (rows.size() > max_grid_side) break;
    }
    return rows;
}

} // namespace

void parse_csv_map(std::string_view text, MapDraft& draft) {
    const Values rows = table_rows(text, draft);
    if (rows.empty()) throw Error("the map is empty");
    const char separator = separator_of(rows.back());
    Values values;
    split_row(rows[0], separator, values);
    if (numbers_columns(values)) throw Error("the first row numbers the columns; save the table without a header");
    draft.start(static_cast<std::int64_t>(values.size()), static_cast<std::int64_t>(rows.size()));
    for (int y = 0; y < draft.level.height(); ++y, ++draft.line) {
        split_row(rows[y], separator, values);
        MapDraft::require_width(y, values.size(), draft.level.width());
        for (int x = 0; x < draft.level.width(); ++x) {
            if (values[x].empty()) throw Error(concat("row ", y + 1, ", column ", x + 1, " is empty"));
            const std::size_t comma = values[x].find(','); // a decimal comma, as in 1,0;0,0
            if (comma > 0 && comma != std::string_view::npos &&
                values[x].find_first_not_of('0', comma + 1) == std::string_view::npos)
                values[x] = values[x].substr(0, comma);
            const Cell cell = draft.cell_of(values[x]);
            if (cell == Cell::unknown && y == 0 && !whole_number(values[x]))
                throw Error(concat("the table starts with ", in_quotes(rows[0]),
                                   "; remove a title or header, or say which values are wall with --wall"));
            draft.put({x, y}, cell, values[x]);
        }
    }
}

} // namespace karst
