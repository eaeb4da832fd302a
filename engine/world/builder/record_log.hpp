#pragma once

#include "engine/world/format.hpp"

#include "engine/io/file.hpp"
#include <vector>

namespace karst {

/// A file of checksummed records that only grows, so that whatever ends a run leaves its earlier records usable.
class RecordLog {
public:
    /// Opens or creates the file, which begins with `head`, and keeps its records up to the first unsound one.
    RecordLog(const std::string& path, std::string_view head, std::uint64_t key);
    RecordLog(const RecordLog&) = delete;
    RecordLog& operator=(const RecordLog&) = delete;
    ~RecordLog();

    [[nodiscard]] int count() const { return static_cast<int>(offsets_.size()) - 1; }
    /// Of each record, and then of their end.
    [[nodiscard]] std::span<const std::uint64_t> offsets() const { return offsets_; }

    void keep_first(int records);
    /// A kill may cost the last few records, unless flush() has followed.
    void append(std::string_view payload);
    void flush() { write_all_but(0); }
    /// The payload lives in `buffer`. Threads may read at once, between flush() and the next append().
    std::string_view read(int record, std::string& buffer) const;
    /// Writes `tail` after the records and gets everything onto the disk.
    void seal(std::string_view tail);

private:
    void write_all_but(std::size_t bytes);
    void read_at(std::uint64_t offset, std::size_t count, std::string& buffer) const;
    [[nodiscard]] bool is_sound(std::string_view record, int number) const;

    File file_;
    std::uint64_t key_;
    std::vector<std::uint64_t> offsets_;
    std::string unwritten_; ///< the last bytes of the records
};

} // namespace karst
