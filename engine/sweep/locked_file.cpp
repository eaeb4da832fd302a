#include "engine/sweep/locked_file.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace karst {
namespace {

namespace fs = std::filesystem;

/// Not every file system can, and those that cannot need not.
void sync_folder_of(const std::string& path) {
    const int folder = open(fs::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

} // namespace

LockedFile::LockedFile(std::string path, std::string shown_as)
    : path_(std::move(path)), shown_as_(std::move(shown_as)) {
    // A process that has just been killed holds its locks for a moment longer.
    constexpr int most_tries = 25;
    for (int tries = 1; !try_lock(); ++tries) {
        if (tries == most_tries) throw Error(shown_as_ + " is in use by another process");
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

bool LockedFile::try_lock() {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
    const int cause = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    // The last holder may have removed or moved the file between our opening and locking it.
    struct stat opened{};
    struct stat named{};
    if (cause == 0 && fstat(descriptor_, &opened) == 0 && stat(path_.c_str(), &named) == 0 &&
        opened.st_ino == named.st_ino)
        return true;
    close(descriptor_);
    if (cause != 0 && cause != EWOULDBLOCK) throw Error(concat("cannot lock ", shown_as_, ": ", std::strerror(cause)));
    return false;
}

LockedFile::~LockedFile() {
    if (!is_kept_) unlink(path_.c_str());
    close(descriptor_);
}

void LockedFile::fail() const { throw Error(concat("cannot write ", shown_as_, ": ", std::strerror(errno))); }

void LockedFile::cut_to(std::uint64_t bytes) {
    if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) fail();
}

void LockedFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) fail();
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void LockedFile::sync() const {
    if (fsync(descriptor_) != 0) fail();
}

void LockedFile::move_to(const std::string& target) {
    sync();
    if (std::rename(path_.c_str(), target.c_str()) != 0) fail();
    is_kept_ = true;
    sync_folder_of(target);
}

bool is_stream(const std::string& path) {
    std::error_code ignored; // a path that cannot be examined fails when it is opened
    const fs::file_status status = fs::status(path, ignored);
    return path == "-" || path == "/dev/stdout" || (fs::exists(status) && !fs::is_regular_file(status));
}

std::string real_path(const std::string& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored) && fs::exists(path, ignored) ? fs::canonical(path).string() : path;
}

} // namespace karst
