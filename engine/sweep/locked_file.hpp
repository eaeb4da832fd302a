#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace karst {

/// A file that only this process appends to. It is made if need be, and the system drops the lock when the process
/// dies. Failures throw an Error that names `shown_as` and the cause.
class LockedFile {
public:
    LockedFile(std::string path, std::string shown_as);
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;
    ~LockedFile();

    void cut_to(std::uint64_t bytes);
    void write(std::string_view bytes);
    /// Gets what was written onto the disk. Another thread may write meanwhile.
    void sync() const;
    /// Replaces `target` in one step that outlasts a power cut.
    void move_to(const std::string& target);
    /// By default the file goes with this object, unless it was moved.
    void keep() { is_kept_ = true; }

private:
    [[nodiscard]] bool try_lock();
    [[noreturn]] void fail() const;

    std::string path_;
    std::string shown_as_;
    int descriptor_ = -1;
    bool is_kept_ = false;
};

/// Whether an output path is standard output, a pipe, a device or a folder: anything but a file, present or future.
bool is_stream(const std::string& path);

/// The path with symbolic links followed, so that replacing the file keeps the links.
std::string real_path(const std::string& path);

} // namespace karst
