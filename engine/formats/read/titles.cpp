#include "engine/formats/read/titles.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/read/text_cells.hpp"

#include <algorithm>
#include <bitset>

namespace karst {
namespace {

using Lines = std::span<const std::string_view>;
using ByteSet = std::bitset<256>;

bool is_ascii_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

ByteSet bytes_in(std::string_view line) {
    ByteSet bytes;
    for (const unsigned char byte : line) bytes.set(byte);
    return bytes;
}

/// Whether the letters and digits that mean nothing are at least as many as the cells that do.
bool is_wordy(std::string_view line, const CellDecoder& decoder, bool has_digit_cells = false) {
    unsigned char has_words = 0; // most rows have none, which vectors soon tell
    for (const char c : line) has_words |= static_cast<unsigned char>(is_ascii_letter(c) || is_ascii_digit(c));
    if (has_words == 0) return false;
    std::size_t words = 0;
    std::size_t cells = 0;
    for (const char c : line) {
        if (decoder.names(c) || (has_digit_cells && (c == '0' || c == '1')))
            cells += c != ' ' ? 1 : 0;
        else
            words += is_ascii_letter(c) || is_ascii_digit(c) ? 1 : 0;
        if (2 * cells > line.size()) return false;
    }
    return words > 0 && words >= cells;
}

/// A map drawn in letters seldom has three in a row that neither the legend nor an option names.
bool has_varied_letters(std::string_view line, const CellDecoder& decoder) {
    ByteSet letters;
    for (const char c : line)
        if (is_ascii_letter(c) && !decoder.names(c)) letters.set(static_cast<unsigned char>(c));
    return letters.count() >= 3;
}

/// The lines of a level that are surely rows, against which the others are held.
class SureRows {
public:
    SureRows(Lines lines, const CellDecoder& decoder)
        : decoder_(decoder), middle_(lines[lines.size() / 2]),
          has_digit_cells_(middle_.find_first_not_of("01 ") == std::string_view::npos) {
        for (const std::string_view line : lines)
            if (!is_wordy(line, decoder, has_digit_cells_) && !is_comment(line, decoder)) add(line);
        if (bytes_.any()) return;
        for (const std::string_view line : lines)
            if (line.size() == middle_.size()) add(line);
    }

    /// A title holds something that no row does. One that is as long as a row must also look like a sentence.
    [[nodiscard]] bool is_title(std::string_view line) const {
        if (is_comment(line, decoder_)) return true;
        if (!is_wordy(line, decoder_, has_digit_cells_)) return false;
        const ByteSet strange = bytes_in(trim(line)) & ~bytes_;
        if (strange.none()) return false;
        if (has_digits_ && std::ranges::none_of(line, is_ascii_letter)) return false;
        return count_characters(trim(line)) != width_ || strange[' '] || strange[':'] ||
               (trim(line).find(' ') != std::string_view::npos && has_varied_letters(line, decoder_));
    }

private:
    void add(std::string_view row) {
        row = row.substr(0, row.find_last_not_of(" \t") + 1);
        if (bytes_.none()) width_ = count_characters(row);
        bytes_ |= bytes_in(row);
        has_digits_ = has_digits_ || std::ranges::any_of(row, is_ascii_digit);
    }

    const CellDecoder& decoder_;
    std::string_view middle_;
    bool has_digit_cells_;
    bool has_digits_ = false;
    ByteSet bytes_;
    std::size_t width_ = 0;
};

} // namespace

// "1;0" and ";;;" are rows of a table. With --wall, ";.." may be a row that starts with grass.
bool is_comment(std::string_view line, const CellDecoder& decoder) {
    const bool has_sign = line.starts_with(';') || (line.size() > 1 && line[0] == '/' && line[1] == '/');
    if (!has_sign || decoder.names(line[0])) return false;
    const std::string_view rest = line.substr(std::min(line.find_first_not_of(line[0]), line.size()));
    if (std::ranges::none_of(rest, is_ascii_letter) && rest.find(';') != std::string_view::npos) return false;
    const auto words = std::ranges::count_if(rest, [](char c) { return is_ascii_letter(c) || is_ascii_digit(c); });
    if (rest.starts_with(' ')) return words > 0 || !decoder.is_given();
    return trim(line) == ";" || (words > 0 && 2 * words > std::ssize(trim(rest)));
}

Lines without_titles(Lines lines, const CellDecoder& decoder) {
    const auto may_be_title = [&](std::string_view line) {
        const bool is_binary = line.size() > 2 && line.find_first_not_of("01") == std::string_view::npos;
        return is_comment(line, decoder) || (!is_binary && is_wordy(line, decoder));
    };
    if (lines.size() < 2 || !(may_be_title(lines.front()) || may_be_title(lines.back()))) return lines;
    const auto is_row = [&](std::string_view line) { return !is_comment(line, decoder) && !is_wordy(line, decoder); };
    if (is_comment(lines.front(), decoder) && is_row(lines[1]) && is_row(lines.back())) return lines.subspan(1);
    const SureRows rows(lines, decoder);
    while (lines.size() > 1 && rows.is_title(lines.front())) lines = lines.subspan(1);
    while (lines.size() > 1 && rows.is_title(lines.back())) lines = lines.first(lines.size() - 1);
    return lines;
}

bool is_heading(std::string_view lines, bool starts_file, const CellDecoder& decoder) {
    bool is_announced = starts_file;
    std::vector<std::size_t> widths;
    while (!lines.empty()) {
        const std::string_view line = take_any_line(lines);
        if (is_comment(line, decoder)) continue;
        if (!is_wordy(line, decoder)) return false;
        const std::string start = lower_case(trim(line).substr(0, 5));
        const auto begins_it = [&](const char* word) { return start.starts_with(word); };
        const bool is_label =
            std::ranges::any_of(std::array{"level", "map", "floor", "seed", "stage", "title", "# "}, begins_it);
        const bool has_words = trim(line).find(' ') != std::string_view::npos;
        if (!(has_varied_letters(line, decoder) || (is_label && has_words)) || (decoder.is_given() && !has_words))
            return false;
        is_announced = is_announced || (widths.empty() && is_label);
        widths.push_back(line.size());
    }
    const bool is_rectangle = widths.size() > 1 && std::ranges::count(widths, widths[0]) == std::ssize(widths);
    return widths.empty() || (is_announced && !is_rectangle);
}

} // namespace karst
