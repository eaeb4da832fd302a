#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace karst {

/// Reads the rows of a table by RFC 4180, so that a quoted field may hold separators, quotes and line ends.
/// Lines may end in LF, CRLF or CR. Safe on any bytes.
class CsvReader {
public:
    /// The text must outlive the reader.
    CsvReader(std::string_view text, char separator);

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    /// Throws Error for a quote that is out of place, and for a row of over 2^20 fields.
    void read_row();
    /// Passes over a line that is no part of the table, whatever it holds.
    void skip_line();

    /// The row's, without quotes and the blanks round them, and without empty ones at the end. Valid until the next
    /// row.
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }
    /// On which the next row starts, from 0.
    [[nodiscard]] std::size_t line() const { return line_; }
    /// The text from the next row on.
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    void parse(std::string_view bytes);

    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    std::string_view rest_;
    std::size_t line_ = 0;
    bool has_row_ = false;
    std::string bytes_;             ///< of all the row's fields
    std::vector<std::size_t> ends_; ///< of each field in bytes_
    std::vector<std::string_view> fields_;
};

} // namespace karst
