// Checksums stop a fuzzer at the door, so each input is read as it is, and as the head and the tile of a file of each
// version whose checksums are right.

#include "engine/world/reader.hpp"

#include <sstream>
#include <vector>

namespace {

using namespace karst;
using namespace karst::world_format;

void read_corners(const std::string& bytes) {
    try {
        WorldReader reader(std::make_unique<std::istringstream>(bytes), "input");
        const int width = std::min(reader.width(), 100);
        const int height = std::min(reader.height(), 100);
        reader.read({0, 0, width, height});
        reader.read({reader.width() - width, reader.height() - height, width, height});
        reader.summary_payload();
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a refusal is the right answer to most inputs
    }
}

/// Two bytes each of width and height, one of the tile's side, and then the payload of every tile.
std::string with_checksums(std::string_view input, std::uint32_t version) {
    const auto size = value_at<std::array<std::uint16_t, 2>>(input);
    const Tiling tiling{size[0], size[1], 64 * static_cast<unsigned char>(input[4])};
    const std::string_view payload = input.substr(5);
    const WorldHead head{tiling, 0, 0, "[tile.moss]\n[item.gem]\n[item.key]", version};
    std::string bytes = head_bytes(head);
    const std::uint64_t key = key_of(bytes);
    std::vector<std::uint64_t> offsets{bytes.size()};
    const int records = tiling.side > 0 ? std::min(tiling.count(), 16) + (head.has_summary() ? 1 : 0) : 0;
    for (int record = 0; record < records; ++record) {
        bytes.append(bytes_of(record_header(payload, key, record))).append(payload);
        offsets.push_back(bytes.size());
    }
    return bytes + tail_bytes(offsets, {}, key);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string input(reinterpret_cast<const char*>(data), size);
    read_corners(input);
    for (std::uint32_t version = 1; size >= 5 && version <= world_format_version; ++version)
        read_corners(with_checksums(input, version));
    return 0;
}
