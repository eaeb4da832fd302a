#include "engine/io/input.hpp"

#include "engine/core/text.hpp"
#include "engine/io/file.hpp"
#include "engine/io/paths.hpp"

#include <algorithm>
#include <array>
#include <memory>

namespace karst {
namespace {

struct ReservedOutput {
    std::string name;
    FileIdentity identity;
};

std::vector<ReservedOutput> reserved_outputs;

std::string read_within(const std::string& path, const SizeLimit& limit) {
    File file(path, File::Mode::read);
    std::array<char, 1 << 16> block; // NOLINT(cppcoreguidelines-pro-type-member-init): filled by read()
    std::size_t count = file.read(block.data(), block.size());
    const std::size_t max_bytes = limit({block.data(), count});
    const auto require_room = [&](std::uint64_t size) {
        if (size > max_bytes)
            throw Error(
                concat("cannot read ", file.name(), ": it is larger than the limit of ", max_bytes >> 20, " MiB"));
    };
    require_room(file.size());
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(file.size()));
    for (; count > 0; count = file.read(block.data(), block.size())) {
        require_room(std::uint64_t{bytes.size()} + count);
        bytes.append(block.data(), count);
    }
    return bytes;
}

} // namespace

void reserve_outputs(const std::vector<NamedOutput>& outputs) {
    reserved_outputs.clear();
    for (const NamedOutput& output : outputs) {
        const std::optional<FileIdentity> identity = output_identity(output.path);
        if (!identity) continue;
        for (const ReservedOutput& other : reserved_outputs)
            if (other.identity == *identity)
                throw Error(concat(other.name, " and ", output.name, " name the same file, ", output.path));
        reserved_outputs.push_back({output.name, *identity});
    }
}

void protect_input(const std::string& path) {
    for (const ReservedOutput& output : reserved_outputs)
        if (output.identity.kind == FileIdentity::Kind::regular && output.identity == input_identity(path))
            throw Error(concat(output.name, " would overwrite the input ", path == "-" ? "on standard input" : path));
}

bool is_reserved_output(const std::string& path) {
    const FileIdentity identity = input_identity(path);
    return std::any_of(reserved_outputs.begin(), reserved_outputs.end(),
                       [&](const ReservedOutput& output) { return output.identity == identity; });
}

ByteSource file_bytes(const std::string& path) {
    protect_input(path);
    return [file = std::make_shared<File>(path, File::Mode::read)](char* buffer, std::size_t size) {
        return file->read(buffer, size);
    };
}

ByteSource memory_bytes(std::string_view bytes) {
    return [bytes](char* buffer, std::size_t size) mutable {
        const std::size_t count = bytes.copy(buffer, size);
        bytes.remove_prefix(count);
        return count;
    };
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
    protect_input(path);
    return read_own_file(path, max_bytes);
}

std::string read_file(const std::string& path, const SizeLimit& limit) {
    protect_input(path);
    return read_within(path, limit);
}

std::string read_own_file(const std::string& path, std::size_t max_bytes) {
    return read_within(path, [=](std::string_view /*start*/) { return max_bytes; });
}

} // namespace karst
