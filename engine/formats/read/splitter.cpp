#include "engine/formats/read/splitter.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/text_cells.hpp"
#include "engine/formats/read/titles.hpp"

#include <algorithm>
#include <utility>

namespace karst {
namespace {

constexpr std::string_view png_signature = "\x89PNG";

bool is_blank(std::string_view line) {
    return std::all_of(line.begin(), line.end(),
                       [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
}

std::string_view without_line_ends(std::string_view text) {
    while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

/// Whether a line has as many characters as the last one of a text.
bool is_as_long_as_last(std::string_view line, std::string_view text) {
    text = without_line_ends(text);
    return !line.empty() && count_characters(line) == count_characters(text.substr(text.rfind('\n') + 1));
}

bool has_separated_numbers(std::string_view row) {
    return row.find_first_of(",;\t ") != std::string_view::npos &&
           row.find_first_of("0123456789") != std::string_view::npos &&
           row.find_first_not_of("0123456789+-.eE\",;\t ") == std::string_view::npos;
}

/// As in "#,.,#".
bool has_separated_characters(std::string_view row) {
    if (row.size() < 3 || row.find_first_of(",;\t") != 1) return false;
    for (std::size_t at = 1; at < row.size(); ++at)
        if ((row[at] == row[1]) != (at % 2 == 1)) return false;
    return true;
}

/// As in "1,entrance,0".
bool has_separated_names(std::string_view row, const CellDecoder& decoder) {
    const std::vector<std::string_view> values = split(row, ",;\t");
    return values.size() > 1 && std::all_of(values.begin(), values.end(), [&](std::string_view value) {
               return whole_number(trim(value)) || decoder.legend().named(trim(value));
           });
}

/// Looks past a title or a generator's greeting, which the right parser can then name as the fault.
MapFormat recognise_rows(std::string_view text, const CellDecoder& decoder) {
    constexpr int lines_to_try = 4;
    for (std::string_view rest = text; is_comment(take_line(rest), decoder);)
        text = rest = rest.substr(std::min(rest.find_first_not_of("\r\n"), rest.size()));
    for (int line = 0; line < lines_to_try; ++line) {
        const std::string_view row = trim(take_line(text));
        if (row.starts_with("[[0") || row.starts_with("[[1") || row.starts_with("{\"")) return MapFormat::json;
        if (has_separated_numbers(row) || (line == 0 && has_separated_characters(row))) return MapFormat::csv;
        if (has_separated_names(row, decoder)) return MapFormat::csv;
        if (row.find_first_not_of("#.") == std::string_view::npos && !row.empty()) break;
    }
    return MapFormat::text;
}

/// A recipe may have symbols such as [ or a comma, which would otherwise be the signs of another format.
bool is_drawn_in_symbols(std::string_view text, const CellDecoder& decoder) {
    const std::vector<std::string_view> first = characters_of(take_line(text));
    const std::vector<std::string_view> second = characters_of(take_line(text));
    const auto is_symbol = [&](std::string_view character) {
        return decoder.legend().of_symbol(character).has_value();
    };
    return first.size() > 1 && (second.empty() || second.size() == first.size()) &&
           std::all_of(first.begin(), first.end(), is_symbol) && std::all_of(second.begin(), second.end(), is_symbol);
}

bool is_ldtk(std::string_view start) {
    start = trim(start.substr(0, 1024));
    const auto has = [&](std::string_view words) { return start.find(words) != std::string_view::npos; };
    return start.starts_with('{') && (has("\"LDtk\"") || has("\"jsonVersion\"")) && !has("\"rows\"");
}

/// People put anything in files named .txt or .map, so those two say nothing.
MapFormat recognise(std::string_view start, std::string_view name, const CellDecoder& decoder) {
    const std::optional<MapFormat> named = map_format_of_path(name);
    if ((!named || named == MapFormat::json) && is_ldtk(start)) return MapFormat::ldtk;
    if (named && named != MapFormat::text && named != MapFormat::moving_ai) return *named;
    if (start.starts_with(png_signature)) return MapFormat::png;
    if (start.starts_with(npy_signature)) return MapFormat::npy;
    if (is_drawn_in_symbols(start, decoder)) return MapFormat::text;
    start = trim(start);
    if (start.starts_with('[') || start.starts_with('{')) return MapFormat::json;
    for (const std::string_view opening : {"<?xml", "<map ", "<map>", "<!--", "<!DOCTYPE"})
        if (start.starts_with(opening)) return MapFormat::tmx;
    if (lower_case(start.substr(0, 5)) == "type ") return MapFormat::moving_ai;
    return recognise_rows(start, decoder);
}

/// Follows the brackets of a JSON value from line to line.
struct JsonNesting {
    std::int64_t depth = 0;
    char last = ','; ///< the last character outside blanks

    void scan(std::string_view line) {
        bool in_string = false;
        for (std::size_t at = 0; at < line.size(); ++at) {
            const char c = line[at];
            if (c == '\\') ++at;
            if (c == '"') in_string = !in_string;
            if (!in_string && (c == '[' || c == '{')) ++depth;
            if (!in_string && (c == ']' || c == '}')) --depth;
        }
        if (!is_blank(line)) last = trim(line).back();
    }

    /// Such a line cannot continue the value, which must have been cut short.
    [[nodiscard]] bool is_new_value(std::string_view line) const {
        return (line[0] == '[' || line[0] == '{') && last != '[' && last != ',' && last != ':';
    }
};

} // namespace

bool MapText::is_stray() const {
    if (format != MapFormat::json && format != MapFormat::json_lines) return false;
    const std::string_view text = trim(without_byte_order_mark(bytes));
    return !text.starts_with('[') && !text.starts_with('{');
}

MapSplitter::MapSplitter(ByteSource source, std::string name, const MapOptions& options, const CellDecoder& decoder)
    : source_(std::move(source)), name_(std::move(name)), wanted_level_(options.level), decoder_(&decoder) {
    read_more();
    if (!buffer_.starts_with(png_signature) && !buffer_.starts_with(npy_signature)) {
        require_utf8(buffer_, concat(name_, ':', first_line_));
        lines_end_in_return_ = buffer_.find('\n') == std::string_view::npos && buffer_.find('\r') < buffer_.size() - 1;
        if (lines_end_in_return_) std::replace(memory_.data(), memory_.data() + buffer_.size(), '\r', '\n');
    }
    const std::string_view start = without_byte_order_mark(buffer_);
    begin_ = buffer_.size() - start.size();
    format_ = options.format ? *options.format : recognise(start, name_, decoder);
}

void MapSplitter::refuse(std::string_view cause) const { throw Error(concat(name_, ':', first_line_, ": ", cause)); }

bool MapSplitter::read_more() {
    if (is_exhausted_) return false;
    constexpr std::size_t block = 1 << 16;
    const std::string_view kept = buffer_.substr(std::exchange(begin_, 0));
    Buffer<char> outgrown;
    if (kept.size() + block > capacity_) {
        outgrown = std::exchange(memory_, {});
        memory_.reserve(capacity_ = kept.size() + kept.size() / 2 + block);
    }
    if (kept.data() != memory_.data()) std::copy(kept.begin(), kept.end(), memory_.data());
    buffer_ = {memory_.data(), kept.size()};
    char* const end = memory_.data() + kept.size();
    const std::size_t count = source_(end, block);
    if (buffer_.size() + count > max_map_bytes)
        refuse(concat("the map is too large: the limit is ", max_map_bytes >> 20, " MiB a level"));
    if (lines_end_in_return_) std::replace(end, end + count, '\r', '\n');
    buffer_ = {memory_.data(), kept.size() + count};
    is_exhausted_ = count == 0;
    return count > 0;
}

std::string_view MapSplitter::peek_line() {
    const auto rest = [&] { return buffer_.substr(begin_ + size_); };
    for (std::size_t searched = 0;;) {
        if (const std::size_t end = rest().find('\n', searched); end != std::string_view::npos)
            return rest().substr(0, end + 1);
        searched = rest().size();
        if (!read_more()) return rest();
    }
}

void MapSplitter::take(std::string_view line) {
    size_ += line.size();
    ++lines_;
}

void MapSplitter::restart() {
    begin_ += std::exchange(size_, 0);
    first_line_ += std::exchange(lines_, 0);
}

// A line of spaces that is as long as the row beside it is a row too.
void MapSplitter::cut_text() {
    const auto is_level_of_spaces = [&] {
        return decoder_->names(' ') && taken().starts_with(' ') && (lines_ > 1 || !has_level_);
    };
    bool has_text = false;
    bool has_rows = false; // and not only comments
    for (std::string_view line; !(line = peek_line()).empty();) {
        const std::string_view row = without_line_ends(line);
        const bool is_spaces = is_blank(row);
        if (size_ > 0 && (is_spaces || !has_text) && !is_as_long_as_last(row, taken())) {
            if (has_text || (row.empty() && is_level_of_spaces())) return;
            restart();
        }
        const bool is_row = !is_spaces && !is_comment(row, *decoder_);
        if (has_rows && !is_spaces && !is_row) return;
        has_text = has_text || !is_spaces;
        take(line);
        if (is_row && !std::exchange(has_rows, true)) { // the other rows are mostly as long
            const auto starts_row = [](char c) { return static_cast<unsigned char>(c) > ' ' && c != ';' && c != '/'; };
            const std::size_t rows = count_even_lines(buffer_.substr(begin_ + size_), line.size(), starts_row);
            size_ += rows * line.size();
            lines_ += rows;
        }
        if (lines_ > 4 * max_grid_side) refuse(concat("the map is too large: the limit is ", max_grid_side, " rows"));
    }
    if (!has_text && !is_level_of_spaces()) restart();
}

// A broken value must not swallow those after it. So once values come one a line, a line is taken to be a value,
// unless it holds only the bracket that opens an indented one.
void MapSplitter::cut_json() {
    std::string_view line = peek_line();
    for (; !line.empty() && is_blank(line); line = peek_line()) {
        take(line);
        restart();
    }
    if (format_ == MapFormat::json_lines || (last_was_one_line_ && trim(line).size() > 1)) return take(line);
    for (JsonNesting nesting; !line.empty() && !nesting.is_new_value(line); line = peek_line()) {
        nesting.scan(line);
        take(line);
        if (nesting.depth <= 0) break;
    }
    last_was_one_line_ = lines_ == 1;
}

std::optional<MapText> MapSplitter::next_of_project() {
    if (std::exchange(has_level_, true)) {
        if (!project_.empty()) project_.pop_back();
    } else {
        while (read_more()) {
        }
        std::size_t line = 0;
        try {
            project_ = split_ldtk_project(buffer_.substr(begin_), wanted_level_, line);
        } catch (const Error& error) {
            first_line_ += line;
            refuse(error.what());
        }
        std::reverse(project_.begin(), project_.end());
    }
    if (project_.empty()) return std::nullopt;
    return MapText{format_, project_.back().json, project_.back().line + 1, project_.back().name};
}

// numpy.save() can write one array after another into a file.
std::optional<MapText> MapSplitter::next_of_array() {
    const auto unread = [&](std::size_t wanted) {
        while (buffer_.size() - begin_ < wanted && read_more()) {
        }
        return buffer_.substr(begin_);
    };
    first_line_ = ++lines_;
    if (!array_ || array_->at_end()) {
        constexpr std::size_t longest_header = 1 << 16;
        std::string_view rest = unread(longest_header);
        if (array_ && rest.empty()) return std::nullopt;
        try {
            array_.emplace(take_npy_header(rest));
        } catch (const Error& error) {
            refuse(error.what());
        }
        begin_ = buffer_.size() - rest.size();
    }
    std::string_view numbers = unread(array_->bytes_needed());
    if (numbers.size() < array_->bytes_needed()) refuse("the array is cut short");
    const std::string_view level = array_->next(numbers);
    begin_ = buffer_.size() - numbers.size();
    return MapText{format_, level, first_line_};
}

std::optional<MapText> MapSplitter::next() {
    if (format_ == MapFormat::ldtk) return next_of_project();
    if (!wanted_level_.empty()) refuse("only an LDtk project has levels with names");
    if (format_ == MapFormat::npy) return next_of_array();
    restart();
    if (format_ == MapFormat::text) {
        for (cut_text(); size_ > 0 && is_heading(taken(), !has_level_, *decoder_); cut_text()) restart();
    } else if (format_ == MapFormat::json || format_ == MapFormat::json_lines) {
        cut_json();
    } else {
        while (read_more()) {
        }
        size_ = buffer_.size() - begin_;
    }
    if (size_ == 0 && !has_level_) throw Error(name_ + ": there is no level in it");
    if (size_ == 0) return std::nullopt;
    has_level_ = true;
    return MapText{format_, taken(), first_line_};
}

} // namespace karst
