// Maps with a character a cell: plain text, and the benchmark format of https://movingai.com/benchmarks/formats.html

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/text_cells.hpp"
#include "engine/formats/read/titles.hpp"
#include "kernels/text.hpp"

#include <algorithm>

namespace karst {
namespace {

using Rows = std::vector<std::string_view>;
using Script = CellDecoder::Script;

bool any_row_has(const Rows& rows, char character) {
    return std::any_of(rows.begin(), rows.end(),
                       [&](std::string_view row) { return row.find(character) != std::string_view::npos; });
}

/// A level may lack walls, but then its items come with stairs.
bool is_drawn_by_karst(const Rows& rows) {
    return any_row_has(rows, '.') && (any_row_has(rows, '#') || any_row_has(rows, '<'));
}

/// Draws rows into a level that is all wall.
class RowPainter {
public:
    RowPainter(const Rows& rows, Script script, MapDraft& draft)
        : rows_(rows), table_(draft.decoder().table(script)), draft_(draft) {}

    /// The same as paint_bytes() for each line, which is `pitch` bytes long with its end. False, and only partly done,
    /// unless the decoder is sure of every cell.
    bool paint_if_sure(std::string_view text, std::size_t pitch) {
        const int width = draft_.level.width();
        const int height = draft_.level.height();
        for (int y = 0; y < height; ++y) {
            if (floor_ != '\0' && wall_ != '\0')
                y += kernels::best_table().read_lines(
                    {&text[y * pitch], pitch, width, height - y, floor_, wall_, draft_.level.edit_floor().row(y)});
            if (y == height) break;
            const std::string_view row = text.substr(y * pitch, width);
            if (!std::all_of(row.begin(), row.end(), [&](char byte) { return draft_.decoder().is_sure(byte); }))
                return false;
            paint_bytes(y, row);
        }
        return true;
    }

    /// Tries these bytes first, if they are sure to mean floor and wall.
    void expect(char floor, char wall) {
        const auto if_it_is = [&](char byte, Mark mark) {
            return draft_.decoder().is_sure(byte) && table_.meanings[static_cast<unsigned char>(byte)] == mark ? byte
                                                                                                               : '\0';
        };
        floor_ = if_it_is(floor, floor_mark);
        wall_ = if_it_is(wall, wall_mark);
    }

    /// A row with a byte for each cell.
    void paint_bytes(int y, std::string_view row) {
        Word* words = draft_.level.edit_floor().row(y);
        for (std::size_t x = 0; x < row.size(); x += 64) {
            const std::string_view part(&row[x], std::min<std::size_t>(row.size() - x, 64));
            const Word floor = floor_ != '\0' ? cells_with(part, floor_) : 0;
            const Word plain = floor | (wall_ != '\0' ? cells_with(part, wall_) : 0);
            words[x / 64] = floor;
            for (Word rest = ~plain & ~Word{0} >> (64 - part.size()); rest != 0;)
                rest &= ~paint_first(part, std::countr_zero(rest), {static_cast<int>(x), y});
        }
    }

    void paint_characters(int y) {
        std::string_view rest = rows_[y];
        for (int x = 0; !rest.empty(); ++x) {
            const std::string_view character = first_character(rest);
            rest.remove_prefix(character.size());
            paint_cell({x, y}, character);
        }
    }

private:
    /// Paints cell `first` of a word's cells, and if that is a tile, all that are like it. Returns those painted.
    Word paint_first(std::string_view part, int first, Point start) {
        const char byte = part[first];
        const Meaning meaning = table_.meanings[static_cast<unsigned char>(byte)];
        if (!meaning || meaning->kind != Mark::Kind::tile) {
            paint_cell({start.x + first, start.y}, part.substr(first, 1));
            return Word{1} << first;
        }
        const Word cells = cells_with(part, byte);
        Level& level = draft_.level;
        if (level.legend()[meaning->tile()].walk) level.edit_floor().row(start.y)[start.x / 64] |= cells;
        if (meaning == floor_mark || meaning == wall_mark)
            (meaning == floor_mark ? floor_ : wall_) = byte;
        else
            level.use_plane(meaning->tile()).row(start.y)[start.x / 64] |= cells;
        return cells;
    }

    /// Without options, letters that the legend lacks are items only in a level that is otherwise drawn as karst draws
    /// it.
    void paint_cell(Point at, std::string_view character) {
        const CellDecoder& decoder = draft_.decoder();
        Meaning meaning = character.size() == 1 ? table_.meanings[static_cast<unsigned char>(character[0])]
                                                : decoder.of_character(character);
        if (meaning == letter_mark && !has_items_) {
            has_items_ = decoder.is_given() || is_drawn_by_karst(rows_);
            if (!has_items_) meaning.reset();
        }
        draft_.put(at, meaning, character);
    }

    const Rows& rows_;
    const CellDecoder::Table& table_;
    MapDraft& draft_;
    char floor_ = '\0'; ///< the last byte that meant it, if any has
    char wall_ = '\0';  ///< likewise
    bool has_items_ = false;
};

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

/// `are_ascii` may be false if that is not known.
void draw(const Rows& rows, Script script, bool are_lines, bool are_ascii, MapDraft& draft) {
    const std::size_t first_line = draft.line;
    const std::size_t width = rows.empty() ? 0 : count_characters(rows[0]);
    for (std::size_t y = 1; y < rows.size(); ++y) {
        draft.line = first_line + (are_lines ? y : 0);
        if (!are_ascii || rows[y].size() != width) MapDraft::require_width(y, count_characters(rows[y]), width);
    }
    draft.line = first_line;
    draft.start(static_cast<std::int64_t>(width), static_cast<std::int64_t>(rows.size()));
    RowPainter painter(rows, script, draft);
    for (int y = 0; y < draft.level.height(); ++y) {
        draft.line = first_line + (are_lines ? y : 0);
        rows[y].size() == width ? painter.paint_bytes(y, rows[y]) : painter.paint_characters(y);
    }
}

/// Most maps are lines of one length in which every byte is a sure cell. They have no title, blanks or other script to
/// look for, so one pass reads them. False for any other text.
bool draw_sure_rows(std::string_view text, MapDraft& draft) {
    const std::size_t length = text.find('\n') + 1;
    if (length == 0 || text.size() % length != 0 || !draft.decoder().is_sure(text[0])) return false;
    const bool has_returns = text[length - 2] == '\r';
    const std::size_t width = length - (has_returns ? 2 : 1);
    const std::size_t height = text.size() / length;
    if (std::max(width, height) > max_grid_side || std::ssize(text) > max_map_cells) return false;
    for (std::size_t end = length; end <= text.size(); end += length)
        if (text[end - 1] != '\n' || (has_returns && text[end - 2] != '\r')) return false;
    draft.start(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height));
    const Rows unneeded; // they only settle letters, which are not sure
    RowPainter painter(unneeded, Script::symbols, draft);
    const Legend& legend = draft.decoder().legend();
    painter.expect(legend[Tile::floor].symbol()[0], legend[Tile::wall].symbol()[0]);
    return painter.paint_if_sure(text, length);
}

Rows lines_of(std::string_view text) {
    Rows rows;
    rows.reserve(64);
    if (const std::size_t width = text.find('\n'); width < text.size() && text.find('\r') == std::string_view::npos) {
        const std::size_t even = count_even_lines(text, width + 1, [](char /*first*/) { return true; });
        rows.resize(std::min<std::size_t>(even, max_grid_side));
        for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = {&text[y * (width + 1)], width};
        text.remove_prefix(rows.size() * (width + 1));
    }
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

Script chosen_script(const Rows& rows, MapDraft& draft) {
    const Script script = draft.decoder().is_given() ? Script::symbols : script_of(rows, draft.decoder());
    if (script == Script::digits && !draft.decoder().stated_number(1)) draft.assume(Convention::one_is_wall);
    return script;
}

} // namespace

void draw_rows(const Rows& rows, bool are_lines, MapDraft& draft) {
    draw(rows, chosen_script(rows, draft), are_lines, false, draft);
}

void parse_text_map(std::string_view text, MapDraft& draft) {
    if (draw_sure_rows(text, draft)) return;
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
    draw(rows, chosen_script(rows, draft), true, is_ascii(text), draft);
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
    draw(rows, Script::moving_ai, true, is_ascii(text), draft);
}

} // namespace karst
