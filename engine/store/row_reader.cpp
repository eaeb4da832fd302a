#include "engine/store/row_reader.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"

#include <cstring>
#include <fstream>
#include <sstream>

namespace karst {

RowReader::RowReader(LogKind kind, const std::string& rows)
    : kind_(kind), stream_(std::make_unique<std::istringstream>(rows)) {}

void RowReader::copy_through(std::uint64_t last_seed, LogWriter* writer) {
    constexpr std::size_t block_bytes = std::size_t{1} << 16;
    if (!has_begun_) {
        has_begun_ = true;
        if (!stream_) stream_ = std::make_unique<std::ifstream>(path_of(path_), std::ios::binary);
        advance();
    }
    while (stream_ && seed_ <= last_seed) {
        LogRows rows;
        for (std::size_t bytes = 0; stream_ && seed_ <= last_seed && bytes < block_bytes; advance()) {
            add_line_to(rows);
            bytes += line_.size();
        }
        if (writer != nullptr) writer->add(rows);
    }
}

void RowReader::add_line_to(LogRows& rows) const {
    if (kind_ == pack_log)
        rows.pack.add(pack_line_->hash, pack_line_->text);
    else
        (kind_ == csv_log ? rows.all : rows.rejects).append(line_) += '\n';
}

/// Nothing for a heading.
std::optional<std::uint64_t> RowReader::seed_of_line() {
    if (kind_ != pack_log) return parse_unsigned(std::string_view(line_).substr(0, line_.find(',')));
    pack_line_ = read_pack_line(line_);
    return pack_line_ ? std::optional(pack_line_->seed) : std::nullopt;
}

void RowReader::advance() {
    while (std::getline(*stream_, line_)) {
        if (const auto seed = seed_of_line()) {
            seed_ = *seed;
            return;
        }
    }
    if (!stream_->eof()) throw Error(concat("cannot read ", path_, ": ", std::strerror(errno)));
    stream_.reset();
}

} // namespace karst
