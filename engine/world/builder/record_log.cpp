#include "engine/world/builder/record_log.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {

using namespace world_format;

namespace {

/// Above any tile's, so that a damaged length costs little memory.
constexpr std::uint64_t max_payload_bytes = std::uint64_t{64} << 20;

} // namespace

RecordLog::RecordLog(const std::string& path, std::string_view head, std::uint64_t key)
    : file_(path, File::Mode::update), key_(key), offsets_{head.size()} {
    file_.write_at(0, head);
    const std::uint64_t size = file_.size();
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
    flush();
    offsets_.resize(std::min(records, count()) + 1);
    file_.cut_to(offsets_.back());
}

RecordLog::~RecordLog() {
    try {
        flush();
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a later run makes the missing records again
    }
}

// The system caches a file in large pages only where a write fills them, and then takes half the time.
void RecordLog::append(std::string_view payload) {
    constexpr std::uint64_t large_page = 1 << 16;
    constexpr std::size_t least_held_back = large_page / 16;
    const RecordHeader header = record_header(payload, key_, count());
    unwritten_.reserve(unwritten_.size() + sizeof header + payload.size()); // so that both grow, or neither
    offsets_.push_back(offsets_.back() + sizeof header + payload.size());
    unwritten_.append(bytes_of(header)) += payload;
    write_all_but(payload.size() < least_held_back ? 0 : static_cast<std::size_t>(offsets_.back() % large_page));
}

void RecordLog::write_all_but(std::size_t bytes) {
    if (unwritten_.size() <= bytes) return;
    const std::size_t count = unwritten_.size() - bytes;
    file_.write_at(offsets_.back() - unwritten_.size(), std::string_view(unwritten_).substr(0, count));
    unwritten_.erase(0, count);
}

std::string_view RecordLog::read(int record, std::string& buffer) const {
    assert(unwritten_.empty());
    read_at(offsets_[record], offsets_[record + 1] - offsets_[record], buffer);
    if (!is_sound(buffer, record))
        throw Error(concat(file_.name(), ": record ", record, " was damaged during the run"));
    return std::string_view(buffer).substr(sizeof(RecordHeader));
}

void RecordLog::seal(std::string_view tail) {
    flush();
    file_.write_at(offsets_.back(), tail);
    file_.sync();
}

void RecordLog::read_at(std::uint64_t offset, std::size_t count, std::string& buffer) const {
    buffer.resize(count);
    if (file_.read_at(offset, buffer.data(), count) != count)
        throw Error(file_.name() + " was cut short during the run");
}

} // namespace karst
