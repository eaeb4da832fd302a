#include "engine/formats/files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <unistd.h>

namespace karst {

namespace fs = std::filesystem;

std::string read_file(const std::string& path, std::size_t max_bytes) {
    const auto unreadable = [&](std::string_view why) { return Error(concat("cannot read ", path, ": ", why)); };
    const auto close = [](std::FILE* file) { file == stdin ? 0 : std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
    if (!file) throw unreadable(std::strerror(errno));
    std::string bytes;
    std::array<char, 1 << 16> block; // NOLINT(cppcoreguidelines-pro-type-member-init): filled by fread
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (count > max_bytes - bytes.size())
            throw unreadable(concat("it is larger than the limit of ", max_bytes >> 20, " MiB"));
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) throw unreadable(std::strerror(errno));
    return bytes;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    std::error_code ignored; // a path that cannot be examined fails to open below
    if (path_ == "-" || path_ == "/dev/stdout") {
        file_ = stdout;
    } else if (const fs::file_status status = fs::status(path_, ignored);
               fs::exists(status) && !fs::is_regular_file(status)) {
        file_ = std::fopen(path_.c_str(), "wb");
    } else {
        target_ = fs::exists(status) ? fs::canonical(path_).string() : path_;
        temporary_ = concat(target_, '.', getpid(), ".part");
        file_ = std::fopen(temporary_.c_str(), "wb");
        if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), ignored);
    }
    if (file_ == nullptr) fail();
}

OutputFile::~OutputFile() {
    if (file_ != nullptr && file_ != stdout) std::fclose(file_);
    if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::fail() const {
    throw Error(concat("cannot write ", file_ == stdout ? "standard output" : path_, ": ", std::strerror(errno)));
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::flush() {
    if (std::fflush(file_) != 0 || (!temporary_.empty() && fsync(fileno(file_)) != 0)) fail();
}

void OutputFile::commit() {
    flush();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace karst
