#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace karst {

/// The whole of a file, or of standard input for "-". Throws Error if it cannot be read or exceeds `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);

/// A file that appears whole or not at all: it is written beside its place and moved there by commit().
/// "-" is standard output, and a device or pipe is written directly. Failures throw an Error that names path and cause.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    [[nodiscard]] bool is_standard_output() const { return file_ == stdout; }

    void write(std::string_view bytes);
    /// Gets everything onto the disk. Call it on all files of a result before committing any.
    void flush();
    void commit();

private:
    [[noreturn]] void fail() const;

    std::string path_;
    std::string target_;    ///< path_ with links followed
    std::string temporary_; ///< empty if the file is written directly
    std::FILE* file_ = nullptr;
};

void write_file(const std::string& path, std::string_view bytes);

} // namespace karst
