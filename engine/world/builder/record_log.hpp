#pragma once

#include "engine/world/format.hpp"

#include <vector>

namespace karst {

/// An open file descriptor. Failures throw an Error that names path and cause.
class Descriptor {
public:
    /// `flags` as for open().
    Descriptor(std::string path, int flags);
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    /// With the cause that errno holds.
    [[noreturn]] void fail(std::string_view verb) const;

private:
    std::string path_;
    int number_;
};

/// A file of checksummed records that only grows, so that whatever ends a run leaves its earlier records usable.
class RecordLog {
public:
    /// Opens or creates the file, which begins with `head`, and keeps its records up to the first unsound one.
    RecordLog(const std::string& path, std::string_view head, std::uint64_t key);

    [[nodiscard]] int count() const { return static_cast<int>(offsets_.size()) - 1; }
    /// Of each record, and then of their end.
    [[nodiscard]] std::span<const std::uint64_t> offsets() const { return offsets_; }

    void keep_first(int records);
    void append(std::string_view payload);
    /// The payload lives in `buffer`. Threads may read at once while none appends.
    std::string_view read(int record, std::string& buffer) const;
    /// Writes `tail` after the records and gets everything onto the disk.
    void seal(std::string_view tail);

private:
    void write_at(std::uint64_t offset, std::string_view bytes);
    void read_at(std::uint64_t offset, std::size_t count, std::string& buffer) const;
    [[nodiscard]] bool is_sound(std::string_view record, int number) const;

    Descriptor file_;
    std::uint64_t key_;
    std::vector<std::uint64_t> offsets_;
};

} // namespace karst
