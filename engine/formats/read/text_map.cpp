// Maps with a character a cell: plain text, and the benchmark format of https://movingai.com/benchmarks/formats.html

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/titles.hpp"

#include <algorithm>

namespace karst {
namespace {

using Rows = std::vector<std::string_view>;
using Script = CellDecoder::Script;

bool is_ascii(std::string_view text) {
    unsigned char bits = 0;
    for (const unsigned char byte : text) bits |= byte;
    return bits < 0x80;
}

std::size_t count_characters(std::string_view row) {
    if (is_ascii(row)) return row.size();
    std::size_t count = 0;
    for (; !row.empty(); ++count) row.remove_prefix(first_character(row).size());
    return count;
}

bool any_row_has(const Rows& rows, char character) {
    return std::any_of(rows.begin(), rows.end(),
                       [&](std::string_view row) { return row.find(character) != std::string_view::npos; });
}

/// A level may lack walls, but then its items come with stairs.
bool is_drawn_by_karst(const Rows& rows) {
    return any_row_has(rows, '.') && (any_row_has(rows, '#') || any_row_has(rows, '<'));
}

/// Sets a row that has only wall and floor, eight cells at a time. With anything else in it, it leaves all wall.
bool pack_plain_row(std::string_view row, const CellDecoder::Table& table, Word* words) {
    constexpr Word low_bits = 0x0101010101010101;
    constexpr Word gather = 0x0102040810204080; // the product has bit 0 of byte n in bit 56 + n
    const auto cell = [&](std::size_t x) { return Word{table.bits[static_cast<unsigned char>(row[x])]}; };
    Word seen = 0;
    std::size_t x = 0;
    for (; x + 8 <= row.size(); x += 8) {
        Word cells = 0;
        for (std::size_t i = 0; i < 8; ++i) cells |= cell(x + i) << (8 * i);
        seen |= cells;
        words[x / 64] |= (cells * gather) >> 56 << (x % 64);
    }
    for (; x < row.size(); ++x) {
        seen |= cell(x);
        words[x / 64] |= cell(x) << (x % 64);
    }
    const bool is_plain = (seen & ~low_bits) == 0;
    if (!is_plain) std::fill_n(words, (row.size() + 63) / 64, Word{0});
    return is_plain;
}

/// Without options, letters that the legend lacks are items only in a level that is otherwise drawn as karst draws it.
void draw_marked_row(const Rows& rows, int y, std::optional<bool>& has_items, Script script, MapDraft& draft) {
    const CellDecoder& decoder = draft.decoder();
    const CellDecoder::Table& table = decoder.table(script);
    std::string_view rest = rows[y];
    Word* words = draft.level.edit_floor().row(y);
    for (int x = 0; !rest.empty(); ++x) {
        const auto byte = static_cast<unsigned char>(rest[0]);
        if (table.bits[byte] <= 1) {
            words[x / 64] |= Word{table.bits[byte]} << (x % 64);
            rest.remove_prefix(1);
            continue;
        }
        const std::string_view character = first_character(rest);
        rest.remove_prefix(character.size());
        Meaning meaning = character.size() == 1 ? table.meanings[byte] : decoder.of_character(character);
        if (meaning == letter_mark && !has_items) has_items = decoder.is_given() || is_drawn_by_karst(rows);
        if (meaning == letter_mark && !*has_items) meaning.reset();
        draft.put({x, y}, meaning, character);
    }
}

/// The first character that the legend does not settle tells.
Script script_of(const Rows& rows, const CellDecoder& decoder) {
    const CellDecoder::Table& symbols = decoder.table(Script::symbols);
    const CellDecoder::Table& digits = decoder.table(Script::digits);
    for (const std::string_view row : rows)
        for (const unsigned char byte : row)
            if (symbols.meanings[byte] != digits.meanings[byte])
                return digits.meanings[byte] ? Script::digits : Script::symbols;
    return Script::symbols;
}

void draw(const Rows& rows, Script script, bool are_lines, MapDraft& draft) {
    const std::size_t first_line = draft.line;
    const std::size_t width = rows.empty() ? 0 : count_characters(rows[0]);
    for (std::size_t y = 1; y < rows.size(); ++y) {
        draft.line = first_line + (are_lines ? y : 0);
        MapDraft::require_width(y, count_characters(rows[y]), width);
    }
    draft.line = first_line;
    draft.start(static_cast<std::int64_t>(width), static_cast<std::int64_t>(rows.size()));
    const CellDecoder::Table& table = draft.decoder().table(script);
    std::optional<bool> has_items;
    for (int y = 0; y < draft.level.height(); ++y) {
        draft.line = first_line + (are_lines ? y : 0);
        if (rows[y].size() != width || !pack_plain_row(rows[y], table, draft.level.edit_floor().row(y)))
            draw_marked_row(rows, y, has_items, script, draft);
    }
}

Rows lines_of(std::string_view text) {
    Rows rows;
    rows.reserve(64);
    while (!text.empty()) {
        rows.push_back(take_line(text));
        if (rows.size() > max_grid_side) require_map_size(1, max_grid_side + 1);
    }
    return rows;
}

/// Blanks at the ends of lines are cells only if the legend names the space, or the map has spaces elsewhere too.
/// Returns whether they are. The rows lie in `text`.
bool settle_blanks(Rows& rows, std::string_view text, const CellDecoder& decoder) {
    const bool has_blanks = text.find(' ') != std::string_view::npos || text.find('\t') != std::string_view::npos;
    const auto without_end = [](std::string_view row) { return row.substr(0, row.find_last_not_of(" \t") + 1); };
    bool are_cells = decoder.names(' ');
    if (has_blanks && !are_cells) {
        Rows trimmed(rows.size());
        std::transform(rows.begin(), rows.end(), trimmed.begin(), without_end);
        are_cells = any_row_has(trimmed, ' ');
        if (!are_cells) rows = std::move(trimmed);
    }
    while (!rows.empty() && rows.back().empty()) rows.pop_back();
    return are_cells;
}

/// Gives back the spaces that an editor has trimmed, and drops those past the end of all other rows. The rows may then
/// lie in `padded`.
void pad_rows(Rows& rows, std::vector<std::string>& padded) {
    std::size_t shortest = SIZE_MAX;
    std::size_t width = 0;
    for (const std::string_view row : rows) {
        shortest = std::min(shortest, count_characters(row));
        width = std::max(width, count_characters(row.substr(0, row.find_last_not_of(' ') + 1)));
    }
    if (rows.empty()) return;
    width = std::max(width, shortest);
    require_map_size(static_cast<std::int64_t>(width), std::ssize(rows));
    padded.reserve(rows.size());
    for (std::string_view& row : rows) {
        const std::size_t cells = count_characters(row);
        if (cells < width) row = padded.emplace_back(row).append(width - cells, ' ');
        if (cells > width) row.remove_suffix(cells - width);
    }
}

} // namespace

void draw_rows(const Rows& rows, bool are_lines, MapDraft& draft) {
    const Script script = draft.decoder().is_given() ? Script::symbols : script_of(rows, draft.decoder());
    if (script == Script::digits && !draft.decoder().stated_number(1)) draft.assume(Convention::one_is_wall);
    draw(rows, script, are_lines, draft);
}

void parse_text_map(std::string_view text, MapDraft& draft) {
    Rows rows = lines_of(text);
    if (const auto kept = without_titles(rows, draft.decoder()); kept.size() < rows.size()) {
        const auto above = static_cast<std::size_t>(kept.data() - rows.data());
        for (std::size_t line = 0; line < rows.size(); ++line)
            if ((line < above || line >= above + kept.size()) && !is_comment(rows[line], draft.decoder()))
                draft.assume(Convention::words_are_titles);
        draft.line += above;
        rows = Rows(kept.begin(), kept.end());
    }
    std::vector<std::string> padded;
    if (settle_blanks(rows, text, draft.decoder()) && draft.decoder().of_character(" ")) pad_rows(rows, padded);
    draw_rows(rows, true, draft);
}

void parse_moving_ai_map(std::string_view text, MapDraft& draft) {
    std::optional<std::uint64_t> width;
    std::optional<std::uint64_t> height;
    for (;; ++draft.line) {
        if (text.empty()) throw Error("the header does not end in a line \"map\"");
        const std::string line = lower_case(trim(take_line(text)));
        if (line == "map") break;
        if (line.empty() || line.starts_with("type")) continue;
        const std::string key = line.substr(0, line.find_first_of(" \t"));
        const auto value = parse_unsigned(trim(std::string_view(line).substr(key.size())));
        if (!value || (key != "width" && key != "height"))
            throw Error(concat("expected \"height N\", \"width N\" or \"map\", not ", in_quotes(line)));
        (key == "width" ? width : height) = std::min<std::uint64_t>(*value, INT32_MAX);
    }
    if (!width || !height) throw Error("the header lacks height or width");
    require_map_size(static_cast<std::int64_t>(*width), static_cast<std::int64_t>(*height));
    ++draft.line;
    Rows rows = lines_of(text);
    settle_blanks(rows, text, draft.decoder());
    const std::size_t found_width = rows.empty() ? 0 : count_characters(rows[0]);
    if (rows.size() != *height || found_width != *width)
        throw Error(
            concat("the header says ", *width, 'x', *height, ", but the map is ", found_width, 'x', rows.size()));
    draw(rows, Script::moving_ai, true, draft);
}

} // namespace karst
