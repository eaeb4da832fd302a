// Seeds from a file: a list typed by hand, or a table that a spreadsheet or a script has saved.
// Whatever can be read in two ways is refused.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/csv.hpp"
#include "engine/sweep/seeds.hpp"

#include <algorithm>
#include <array>

namespace karst {
namespace {

using SeedFields = std::vector<std::string_view>;

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// A spreadsheet's #N/A, #REF! or #NAME? is a lost value, not a comment.
bool starts_comment(std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of(" ,;\t\""));
    const bool is_lost =
        word == "#N/A" || word == "#NV" || (word.size() > 3 && (word.ends_with('!') || word.ends_with('?')));
    return text.starts_with('#') && !is_lost;
}

std::string_view without_comment(std::string_view text) {
    const std::size_t mark = std::min(text.find('#'), text.size());
    return trim(starts_comment(text.substr(mark)) ? text.substr(0, mark) : text);
}

/// None for a line that is not CSV, as a title or a comment need not be.
std::vector<std::string> fields_of_line(std::string_view line, char separator) {
    try {
        CsvReader reader(line, separator);
        reader.read_row();
        return {reader.fields().begin(), reader.fields().end()};
    } catch (const Error&) {
        return {};
    }
}

struct Heading {
    std::size_t line = 0;
    char separator = ',';
    std::size_t column = 0; ///< of the seeds
    std::size_t columns = 1;
};

/// numpy.savetxt writes a heading as a comment. It differs from prose in having single words over as many values.
bool is_commented_heading(const std::vector<std::string>& names, std::string_view next_line, char separator) {
    return names.size() > 1 && fields_of_line(next_line, separator).size() == names.size() &&
           std::none_of(names.begin(), names.end(), [](const std::string& name) { return contains(name, " "); });
}

std::optional<Heading> heading_in(std::string_view line, std::size_t number, std::string_view next_line) {
    for (const char separator : {';', '\t', ','}) {
        const bool is_comment = line.starts_with("# ");
        std::vector<std::string> names = fields_of_line(line.substr(is_comment ? 2 : 0), separator);
        if (is_comment && !is_commented_heading(names, next_line, separator)) continue;
        for (std::string& name : names) name = lower_case(without_comment(name));
        for (const char* wanted : {"seed", "seeds"})
            if (const auto found = std::find(names.begin(), names.end(), wanted); found != names.end())
                if (names.size() > 1 || separator == ',' || contains(line, {&separator, 1}))
                    return Heading{number, separator, static_cast<std::size_t>(found - names.begin()), names.size()};
    }
    return std::nullopt;
}

/// The last one above the first seeds, since a title may be "Seeds" too.
std::optional<Heading> find_heading(std::string_view text) {
    constexpr std::size_t max_title_lines = 16;
    std::optional<Heading> heading;
    for (std::size_t number = 0; number < max_title_lines && !text.empty(); ++number) {
        const std::string_view line = take_any_line(text);
        const std::string_view values = heading ? line : without_comment(line);
        const bool has_digit = values.find_first_of("0123456789") != std::string_view::npos;
        if (has_digit && (heading || values.find_first_not_of("0123456789.,;\t\" ") == std::string_view::npos)) break;
        std::string_view rest = text;
        if (const auto found = heading_in(line, number, take_any_line(rest))) heading = found;
    }
    return heading;
}

/// A name such as "#1 favourite" may start a row, so a comment is only what cannot be a row.
bool is_table_comment(std::string_view line, const Heading& heading) {
    if (!starts_comment(line)) return false;
    if (heading.column == 0 || !contains(line, {&heading.separator, 1})) return true;
    if (!line.starts_with("# ")) return false;
    const std::vector<std::string> fields = fields_of_line(line, heading.separator);
    if (heading.column >= fields.size() || !parse_unsigned(fields[heading.column])) return true;
    throw Error("this may be a comment or a row; remove it, or put its first field in quotes");
}

/// A separator in a name or a number that lacks quotes moves the seeds' column.
void require_aligned(const SeedFields& fields, const Heading& heading) {
    if (fields.size() <= heading.columns || contains(fields[heading.columns - 1], " #")) return;
    if (heading.column == 0 && !parse_unsigned(fields[1])) return;
    throw Error(concat("the row has ", fields.size(), " fields and the heading ", heading.columns,
                       "; put quotes round a field that holds a separator"));
}

/// A spreadsheet's last row may add up the seeds.
void require_no_total(std::string_view label) {
    constexpr std::array totals{"total", "sum", "grand total"};
    if (std::find(totals.begin(), totals.end(), lower_case(label)) != totals.end())
        throw Error(concat("the row ", in_quotes(label), " may be a sum and no seed; remove or rename it"));
}

void read_table(std::string_view text, const Heading& heading, std::size_t& line, std::vector<SeedRange>& ranges) {
    for (CsvReader reader(text, heading.separator); !reader.at_end();) {
        line = reader.line();
        std::string_view rest = reader.rest();
        if (line <= heading.line || is_table_comment(trim(take_any_line(rest)), heading)) {
            reader.skip_line();
            continue;
        }
        reader.read_row();
        const SeedFields& fields = reader.fields();
        if (fields.empty()) continue;
        require_aligned(fields, heading);
        if (heading.column > 0) require_no_total(fields[0]);
        const std::string_view seed = heading.column < fields.size() ? without_comment(fields[heading.column]) : "";
        if (seed.empty()) throw Error("the row has no seed");
        ranges.push_back(parse_seed_range(seed));
    }
}

/// As in 1,200 or 1200,00. A file of one line such as 101,205,333 is a list, as it is on the command line.
bool may_be_one_number(std::string_view line, bool is_whole_file) {
    constexpr std::size_t longest = 26;
    if (line.size() > longest || !contains(line, ",") || line.find_first_not_of("0123456789,") != line.npos)
        return false;
    const SeedFields groups = split(line, ",");
    if (groups.size() == 2 && groups[1] == "00") return true;
    if (groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0') return false;
    if (!std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.size() == 3; })) return false;
    return !is_whole_file || groups[0].size() < 3 || contains(line, ",0");
}

/// Where there are semicolons or tabs, a comma is part of a number.
char list_separator(std::string_view line) {
    if (contains(line, ";")) return ';';
    return contains(line, "\t") && !contains(line, ",\t") ? '\t' : ',';
}

void read_list(std::string_view text, std::size_t& line, std::vector<SeedRange>& ranges) {
    for (const std::string_view whole = trim(text); !text.empty(); ++line) {
        const std::string_view values = without_comment(take_any_line(text));
        if (may_be_one_number(values, values.size() == whole.size()))
            throw Error(concat(in_quotes(values), " is ambiguous: write numbers without separators, or put a space "
                                                  "after each comma of a list"));
        const char separator = list_separator(values);
        for (std::string_view value : split(values, {&separator, 1})) {
            value = trim(value);
            if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
                value = value.substr(1, value.size() - 2);
            if (!value.empty()) ranges.push_back(parse_seed_range(value));
        }
    }
}

} // namespace

SeedSet parse_seed_file(std::string_view text, std::string_view source) {
    text = text_of_file(text, source);
    std::vector<SeedRange> ranges;
    std::size_t line = 0;
    std::string_view advice;
    try {
        if (const std::optional<Heading> heading = find_heading(text)) {
            read_table(text, *heading, line, ranges);
        } else {
            advice = " (a table needs a column headed \"seed\"; a comment starts with #)";
            read_list(text, line, ranges);
        }
    } catch (const Error& error) {
        throw Error(concat(source, ':', line + 1, ": ", error.what(), advice));
    }
    return SeedSet(std::move(ranges));
}

} // namespace karst
