#pragma once
// Reading the user's files. Nothing that is read through here can also be an output of the program.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace karst {

/// A place that the program will write to, and what the user knows it by, such as "--json".
struct NamedOutput {
    std::string name;
    std::string path;
};

/// Sets the process's outputs, before any work and any thread. Throws Error if two of them are one file.
void reserve_outputs(const std::vector<NamedOutput>& outputs);

/// Throws Error if the input is the same file as a reserved output, by any path or link.
void protect_input(const std::string& path);

/// Whether the path leads to a reserved output.
bool is_reserved_output(const std::string& path);

/// Fills a buffer and returns the count of bytes, which is 0 at the end. Throws Error or Stopped, as File::read() does.
using ByteSource = std::function<std::size_t(char* buffer, std::size_t size)>;

/// The bytes of a file, or of standard input for "-". Throws Error.
ByteSource file_bytes(const std::string& path);
/// The bytes must outlive the source.
ByteSource memory_bytes(std::string_view bytes);

/// The whole of a file, or of standard input for "-". Throws Error if it cannot be read or exceeds `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);
/// The same with a limit that depends on the first bytes.
using SizeLimit = std::function<std::size_t(std::string_view start)>;
std::string read_file(const std::string& path, const SizeLimit& limit);
/// The same for a file that karst keeps for itself, and so both reads and writes.
std::string read_own_file(const std::string& path, std::size_t max_bytes);

} // namespace karst
