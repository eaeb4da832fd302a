#include "engine/world/builder/record_log.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace karst {

using namespace world_format;

namespace {

/// Above any tile's, so that a damaged length costs little memory.
constexpr std::uint64_t max_payload_bytes = std::uint64_t{64} << 20;

} // namespace

Descriptor::Descriptor(std::string path, int flags)
    : path_(std::move(path)), number_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
    if (number_ < 0) fail("open");
}

Descriptor::~Descriptor() { close(number_); }

void Descriptor::fail(std::string_view verb) const {
    throw Error(concat("cannot ", verb, ' ', path_, ": ", std::strerror(errno)));
}

RecordLog::RecordLog(const std::string& path, std::string_view head, std::uint64_t key)
    : file_(path, O_RDWR | O_CREAT), key_(key), offsets_{head.size()} {
    write_at(0, head);
    const std::uint64_t size = std::filesystem::file_size(path);
    std::string record;
    for (std::uint64_t at = head.size(); size - at >= sizeof(RecordHeader); offsets_.push_back(at += record.size())) {
        read_at(at, sizeof(RecordHeader), record);
        const std::uint64_t payload_bytes = value_at<RecordHeader>(record).payload_bytes;
        if (payload_bytes > std::min(max_payload_bytes, size - at - sizeof(RecordHeader))) break;
        read_at(at, sizeof(RecordHeader) + payload_bytes, record);
        if (!is_sound(record, count())) break;
    }
    keep_first(count());
}

bool RecordLog::is_sound(std::string_view record, int number) const {
    return value_at<RecordHeader>(record) == record_header(record.substr(sizeof(RecordHeader)), key_, number);
}

void RecordLog::keep_first(int records) {
    offsets_.resize(std::min(records, count()) + 1);
    if (ftruncate(file_.number(), static_cast<off_t>(offsets_.back())) != 0) file_.fail("write");
}

void RecordLog::append(std::string_view payload) {
    const std::uint64_t at = offsets_.back();
    write_at(at, bytes_of(record_header(payload, key_, count())));
    write_at(at + sizeof(RecordHeader), payload);
    offsets_.push_back(at + sizeof(RecordHeader) + payload.size());
}

std::string_view RecordLog::read(int record, std::string& buffer) const {
    read_at(offsets_[record], offsets_[record + 1] - offsets_[record], buffer);
    if (!is_sound(buffer, record))
        throw Error(concat(file_.path(), ": record ", record, " was damaged during the run"));
    return std::string_view(buffer).substr(sizeof(RecordHeader));
}

void RecordLog::seal(std::string_view tail) {
    write_at(offsets_.back(), tail);
    if (fsync(file_.number()) != 0) file_.fail("write");
}

void RecordLog::write_at(std::uint64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = pwrite(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) file_.fail("write");
        bytes.remove_prefix(written);
        offset += written;
    }
}

void RecordLog::read_at(std::uint64_t offset, std::size_t count, std::string& buffer) const {
    buffer.resize(count);
    const ssize_t got = pread(file_.number(), buffer.data(), count, static_cast<off_t>(offset));
    if (got < 0) file_.fail("read");
    if (static_cast<std::size_t>(got) != count) throw Error(file_.path() + " was cut short during the run");
}

} // namespace karst
