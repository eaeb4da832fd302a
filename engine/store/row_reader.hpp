#pragma once

#include "engine/store/logs.hpp"

#include <istream>

namespace karst {

/// Reads a log, a range of seeds at a time. A file is open only from its first range to its last.
class RowReader {
public:
    RowReader(std::string path, LogKind kind) : path_(std::move(path)), kind_(kind) {}
    /// For rows that are in no file.
    RowReader(LogKind kind, const std::string& rows);

    /// Passes over the rows if `writer` is null.
    void copy_through(std::uint64_t last_seed, LogWriter* writer);

private:
    void add_line_to(LogRows& rows) const;
    std::optional<std::uint64_t> seed_of_line();
    void advance();

    std::string path_;
    LogKind kind_;
    bool has_begun_ = false;
    std::unique_ptr<std::istream> stream_; ///< null once there is no row in line_
    std::string line_;
    std::optional<PackLine> pack_line_; ///< points into line_
    std::uint64_t seed_ = 0;
};

} // namespace karst
