#include "engine/sweep/files/map_batch.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/tiled_files.hpp"
#include "engine/settings/floors.hpp"

#include <algorithm>
#include <utility>

namespace karst {

std::string Origin::name() const {
    const std::string depth = floor > 0 ? concat(":floor=", floor) : "";
    if (seed && file == standard_input_name) return concat("seed=", *seed, depth);
    if (is_alone) return file;
    if (seed) return concat(file, ":seed=", *seed, depth);
    if (is_in_run && level == static_cast<std::uint64_t>(floor)) return file + depth;
    return title.empty() ? concat(file, ':', line, depth) : concat(file, ':', title, depth);
}

bool starts_another_run(const MapNotes& before, const MapNotes& next) {
    if (before.seed && next.seed && before.seed != next.seed) return true;
    return next.floor && *next.floor <= std::min(before.floor.value_or(1), 1);
}

bool BatchReader::open_next_file() {
    name_.clear();
    const std::optional<std::string> path = files_.next();
    if (!path) return false;
    name_ = *path == "-" ? standard_input_name : *path;
    entries_in_file_ = levels_in_file_ = 0;
    ++files_opened_;
    splitter_.emplace(reader_.split(file_bytes(*path), name_));
    return true;
}

void BatchReader::add_next_level(MapBatch& batch) {
    if (const std::optional<MapText> text = splitter_->next()) {
        if (entries_in_file_ == 0 && files_.is_from_folder() && text->format == MapFormat::json &&
            is_tileset_or_template(text->bytes)) {
            --files_opened_;
            return splitter_.reset();
        }
        ++entries_in_file_;
        batch.entries.push_back({{name_, text->is_stray() ? 0 : ++levels_in_file_, text->line},
                                 text->format,
                                 batch.bytes.size(),
                                 text->bytes.size()});
        Origin& origin = batch.entries.back().origin;
        origin.title = text->title;
        origin.is_in_run = reads_runs_;
        if (run_length_ > 1 && origin.level > 0)
            origin.counted_floor = static_cast<int>((origin.level - 1) % static_cast<std::uint64_t>(run_length_)) + 1;
        batch.bytes += text->bytes;
        return;
    }
    if (entries_in_file_ == 1) batch.entries.back().origin.is_alone = true;
    splitter_.reset();
}

std::optional<MapNotes> BatchReader::notes_of_last(const MapBatch& batch) {
    const MapText text = batch.text_of(batch.entries.back());
    const Origin& origin = batch.entries.back().origin;
    if (text.format != MapFormat::json && text.format != MapFormat::json_lines) return origin.completed({});
    try {
        return origin.completed(reader_.read(text, name_, peeked_));
    } catch (const Error&) { // its maker reports it
        return std::nullopt;
    }
}

/// Reads on to the end of the file, or to a level that starts another run, which waits for the next batch.
void BatchReader::finish_run(MapBatch& batch) {
    std::optional<MapNotes> before = notes_of_last(batch);
    for (int floors = 1; add_next_level(batch), splitter_; ++floors) {
        const MapBatch::Entry& entry = batch.entries.back();
        if (floors > max_floors) {
            const std::uint64_t line = entry.origin.line;
            batch.entries.pop_back();
            throw Error(concat(name_, ':', line, ": ", too_many_floors()));
        }
        const std::optional<MapNotes> next = notes_of_last(batch);
        if (before && next && starts_another_run(*before, *next)) {
            waiting_.bytes = batch.text_of(entry).bytes;
            waiting_.entries = {entry};
            waiting_.entries[0].offset = 0;
            batch.entries.pop_back();
            return;
        }
        before = next;
    }
}

std::string too_many_floors() {
    return concat("a run has at most ", max_floors, " floors; give each run a file, or each level its seed");
}

void BatchReader::fill(MapBatch& batch) {
    constexpr std::size_t enough_bytes = std::size_t{1} << 17; // which stay in the second-level cache
    constexpr std::size_t enough_levels = 256;
    batch.bytes.assign(std::exchange(waiting_.bytes, ""));
    batch.entries = waiting_.entries;
    waiting_.entries.clear();
    // A file's first level stays in reach until it is known whether it is alone.
    const auto has_room = [&] {
        return (batch.bytes.size() < enough_bytes && batch.entries.size() < enough_levels) ||
               (splitter_ && entries_in_file_ == 1);
    };
    while (has_room()) {
        try {
            if (!splitter_ && !open_next_file()) return;
            add_next_level(batch);
            if (reads_runs_ && splitter_ && !has_room()) return finish_run(batch);
        } catch (const Error& error) {
            MapBatch::Entry& entry = batch.entries.emplace_back();
            entry.origin.file = name_;
            entry.error = error.what();
            splitter_.reset();
        }
    }
}

} // namespace karst
