#include "engine/formats/read/csv.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <csv.h>

namespace karst {
namespace {

void free_parser(csv_parser* parser) {
    csv_free(parser);
    delete parser;
}

} // namespace

CsvReader::CsvReader(std::string_view text, char separator) : parser_(new csv_parser{}, free_parser), rest_(text) {
    csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
}

void CsvReader::parse(std::string_view bytes) {
    constexpr std::size_t piece_bytes = std::size_t{1} << 16;
    constexpr std::size_t most_fields = std::size_t{1} << 20;
    const auto add_field = [](void* field, std::size_t size, void* self) {
        CsvReader& reader = *static_cast<CsvReader*>(self);
        reader.ends_.push_back(reader.bytes_.append(static_cast<const char*>(field), size).size());
    };
    const auto end_row = [](int /*line_end*/, void* self) { static_cast<CsvReader*>(self)->has_row_ = true; };
    for (std::size_t at = 0; at < bytes.size(); at += piece_bytes) {
        const std::string_view piece = bytes.substr(at, piece_bytes);
        // libcsv's buffer grows by a fixed step, which would take quadratic time on a long field.
        csv_set_blk_size(parser_.get(), csv_get_buffer_size(parser_.get()) + 128);
        if (csv_parse(parser_.get(), piece.data(), piece.size(), add_field, end_row, this) != piece.size())
            throw Error("a quote is out of place; put the whole field in quotes, and double those within it");
        if (ends_.size() > most_fields)
            throw Error(concat("the row is too large: the limit is ", most_fields, " fields"));
    }
}

void CsvReader::read_row() {
    bytes_.clear();
    ends_.clear();
    for (has_row_ = false; !has_row_; ++line_) {
        if (rest_.empty()) throw Error("a quote opens in this row and never closes");
        parse(take_any_line(rest_));
        parse("\n");
    }
    fields_.clear();
    std::size_t begin = 0;
    for (const std::size_t end : ends_) {
        const std::string_view field(bytes_.data() + begin, end - begin);
        fields_.push_back(field.size() == 1 && field[0] > ' ' ? field : trim(field));
        begin = end;
    }
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
}

void CsvReader::skip_line() {
    ++line_;
    take_any_line(rest_);
}

} // namespace karst
