#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/store/merge.hpp"
#include "engine/store/row_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

namespace karst {
namespace {

namespace fs = std::filesystem;

std::string recorded_path(const LogRecord& record, const std::string& result_path) {
    return (path_of(result_path).parent_path() / path_of(record.path)).string();
}

/// Finds logs by their content, so that they may have been renamed or moved.
class LogFinder {
public:
    explicit LogFinder(const std::vector<std::string>& candidates) {
        for (const std::string& path : candidates) by_size_.emplace(fs::file_size(path_of(path)), path);
    }

    std::string find(const LogRecord& record, const std::string& result_path) {
        std::string recorded = recorded_path(record, result_path);
        std::error_code ignored;
        const bool is_there = fs::is_regular_file(path_of(recorded), ignored);
        if (is_there && fingerprint_of(recorded) == record.content) return recorded;
        for (auto [other, end] = by_size_.equal_range(record.content.bytes); other != end; ++other)
            if (fingerprint_of(other->second) == record.content) return other->second;
        const std::string cause =
            record.path.empty() ? "went to a stream" : concat(is_there ? "has changed: " : "is missing: ", recorded);
        throw Error(concat("the log of ", result_path, ' ', cause,
                           ". If it is elsewhere, as the sweep wrote it, name it among the files to merge"));
    }

private:
    const Fingerprint& fingerprint_of(const std::string& path) {
        const auto [entry, is_new] = known_.try_emplace(path);
        if (is_new) {
            Fingerprinter content;
            content.add_file(path);
            entry->second = content.so_far();
        }
        return entry->second;
    }

    std::multimap<std::uint64_t, std::string> by_size_;
    std::map<std::string, Fingerprint> known_;
};

} // namespace

std::vector<std::string> Merger::recorded_logs() const {
    std::vector<std::string> paths;
    for (const Part& part : parts_)
        for (const std::optional<LogRecord>& log : part.logs)
            if (log && !log->path.empty()) paths.push_back(recorded_path(*log, part.path));
    return paths;
}

std::vector<std::string> Merger::find_logs(LogKind kind, const std::vector<std::string>& candidates) const {
    LogFinder finder(candidates);
    std::vector<std::string> files;
    for (const Part& part : parts_) {
        if (!part.logs[kind]) throw Error(concat(part.path, " was made without --", log_names[kind]));
        files.push_back(finder.find(*part.logs[kind], part.path));
    }
    return files;
}

void Merger::merge_logs(LogKind kind, const std::vector<std::string>& files, LogWriter& writer) const {
    std::vector<RowReader> readers;
    std::vector<std::pair<std::uint64_t, std::size_t>> turns; // the last seed of each range, and whose it is
    for (std::size_t part = 0; part < files.size(); ++part) {
        readers.emplace_back(files[part], kind);
        for (const SeedRange range : parts_[part].covered.ranges()) turns.emplace_back(range.last, part);
    }
    std::sort(turns.begin(), turns.end());
    for (const auto& [last_seed, reader] : turns) readers[reader].copy_through(last_seed, &writer);
}

} // namespace karst
