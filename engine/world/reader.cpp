#include "engine/world/reader.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/play/legend_tables.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>

namespace karst {

using namespace world_format;

namespace {

std::unique_ptr<std::istream> open_file(const std::string& path) {
    auto file = std::make_unique<std::ifstream>(path_of(path), std::ios::binary);
    file->peek(); // a folder opens, but cannot be read
    if (file->fail()) throw Error(concat("cannot read ", path, ": ", std::strerror(errno)));
    return file;
}

} // namespace

bool is_world_file(const std::string& path) {
    std::error_code absent;
    Magic start{};
    return std::filesystem::is_regular_file(path_of(path), absent) &&
           std::ifstream(path_of(path), std::ios::binary).read(start.data(), sizeof start) && start == head_magic;
}

WorldReader::WorldReader(const std::string& path) : WorldReader(open_file(path), path) {}

WorldReader::WorldReader(std::unique_ptr<std::istream> stream, std::string name)
    : stream_(std::move(stream)), name_(std::move(name)) {
    const std::streamoff end = stream_->seekg(0, std::ios::end).tellg();
    if (end < 0) refuse("a world is read from a file, not from a pipe");
    file_bytes_ = static_cast<std::uint64_t>(end);
    read_head();
    read_trailer();
    if (head_.version > 1) read_own_legend();
}

void WorldReader::refuse(std::string_view why) const { throw Error(concat(name_, ": ", why)); }

std::string_view WorldReader::bytes_at(std::uint64_t offset, std::size_t count) {
    assert(offset <= file_bytes_ && count <= file_bytes_ - offset);
    buffer_.resize(count);
    stream_->clear();
    if (!stream_->seekg(static_cast<std::streamoff>(offset)).read(buffer_.data(), static_cast<std::streamsize>(count)))
        refuse(concat("reading failed at byte ", offset));
    return buffer_;
}

void WorldReader::read_head() {
    if (file_bytes_ < sizeof(Magic) || value_at<Magic>(bytes_at(0, sizeof(Magic))) != head_magic)
        refuse("not a karst world");
    if (file_bytes_ < sizeof(Header)) refuse("the world is unfinished or cut short");
    const auto header = value_at<Header>(bytes_at(0, sizeof(Header)));
    if (header.version < 1 || header.version > world_format_version)
        refuse(concat("the world has format version ", header.version, ", and this karst reads up to version ",
                      world_format_version));
    if (header.recipe_bytes > max_recipe_bytes || sizeof header + header.recipe_bytes + sizeof key_ > file_bytes_)
        refuse("the world's head is damaged or cut short");
    const std::string_view bytes = bytes_at(0, sizeof header + header.recipe_bytes + sizeof key_);
    key_ = key_of(bytes);
    if (hash_bytes(bytes.data(), bytes.size() - sizeof key_) != key_ || header.attempt < 0)
        refuse("the world's head is damaged");
    head_ = {{header.width, header.height, header.tile_side},
             header.seed,
             header.attempt,
             std::string(bytes.substr(sizeof header, header.recipe_bytes)),
             header.version};
    try {
        head_.tiling.require_sound();
    } catch (const Error& error) {
        refuse(error.what());
    }
}

void WorldReader::read_trailer() {
    const int records = head_.tiling.count() + (head_.has_summary() ? 1 : 0);
    const std::uint64_t tail = sizeof(std::uint64_t) * (records + 1) + sizeof(Trailer);
    if (file_bytes_ < tail) refuse("the world is unfinished or cut short");
    const auto trailer = value_at<Trailer>(bytes_at(file_bytes_ - sizeof(Trailer), sizeof(Trailer)));
    if (trailer.magic != end_magic) refuse("the world is unfinished or cut short");
    index_offset_ = file_bytes_ - tail;
    totals_ = {trailer.open_cells, trailer.regions};
    if (trailer.checksum != trailer_for(totals_, key_, index_offset_).checksum)
        refuse("the world's trailer is damaged, or bytes before it were lost or added");
}

// Only the tables are read, so that later kinds of step do not stand in the way.
void WorldReader::read_own_legend() {
    if (head_.recipe.empty()) return;
    const Setting recipe = parse_toml(head_.recipe, name_ + " (its recipe)");
    legend_ = std::make_shared<Legend>(read_legend(recipe.find("tile"), recipe.find("item"), recipe.find("symbols")));
}

std::optional<std::string_view> WorldReader::payload_of(int record, std::uint64_t most_bytes) {
    using Range = std::array<std::uint64_t, 2>;
    const auto [begin, end] = value_at<Range>(bytes_at(index_offset_ + sizeof(std::uint64_t) * record, sizeof(Range)));
    if (begin > end || end > index_offset_ || end - begin < sizeof(RecordHeader) ||
        end - begin > sizeof(RecordHeader) + most_bytes)
        return std::nullopt;
    const std::string_view bytes = bytes_at(begin, static_cast<std::size_t>(end - begin));
    const std::string_view payload = bytes.substr(sizeof(RecordHeader));
    if (value_at<RecordHeader>(bytes) != record_header(payload, key_, record)) return std::nullopt;
    return payload;
}

std::optional<std::string_view> WorldReader::summary_payload() {
    constexpr std::uint64_t most_bytes = 8 << 20; // above 2048x2048 pixels and the longest lists
    return head_.has_summary() ? payload_of(head_.tiling.count(), most_bytes) : std::nullopt;
}

bool WorldReader::load(int tile, Level& cells) {
    const std::optional<std::string_view> payload = payload_of(tile, max_tile_payload(head_.tiling.side, *legend_));
    if (!payload) return false;
    cells.set_legend(legend_);
    const Rect area = head_.tiling.area(tile);
    return head_.version == 1 ? decoder_.decode_frame(*payload, area, cells.edit_floor())
                              : decoder_.decode(*payload, area, cells);
}

const Level& WorldReader::read_tile(int tile) {
    assert(tile >= 0 && tile < head_.tiling.count());
    const int columns = head_.tiling.columns();
    CachedTile& cached = cache_[tile / columns % 2 * 2 + tile % columns % 2];
    if (cached.tile == tile) return cached.cells;
    cached.tile = -1;
    if (!load(tile, cached.cells)) throw DamagedTile(concat(name_, ": ", head_.tiling.describe(tile), " is damaged"));
    cached.tile = tile;
    return cached.cells;
}

void WorldReader::require_inside(Rect window) const {
    try {
        karst::require_inside(window, head_.tiling.bounds());
    } catch (const Error& error) {
        refuse(error.what());
    }
}

Level WorldReader::read_level(Rect window) {
    require_inside(window);
    return level_of_window(head_.tiling, legend_, window, [&](int tile, Level& level) {
        add_cells(read_tile(tile), head_.tiling.area(tile).corner(), level, window.corner());
    });
}

} // namespace karst
