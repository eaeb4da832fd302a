#include "engine/store/logs.hpp"

#include "engine/sweep/csv_log.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/io/paths.hpp"
#include <filesystem>
#include <fstream>

namespace karst {
namespace {

std::string path_from(const std::string& result_path, const std::string& log_path) {
    return is_stream(log_path) ? "" : seen_from(result_path, log_path);
}

} // namespace

LogWriter::LogWriter(const LogPaths& paths, const SweepResult& start, const std::optional<Resumable>& resumable)
    : paths_(paths), was_finished_(resumable && resumable->finished) {
    for (const LogKind kind : log_kinds)
        if (paths[kind]) open(kind, start, resumable);
}

void LogWriter::open(LogKind kind, const SweepResult& start, const std::optional<Resumable>& resumable) {
    if (kind == pack_log && start.top && start.top->query.of_rejected)
        throw Error("--pack: a pack holds accepted seeds, and this --top ranks rejected ones");
    std::optional<Fingerprint> saved;
    if (const std::optional<LogRecord>& record = start.timing.logs[kind]; resumable && record) saved = record->content;
    LogFile& file = resumable ? files_[kind].emplace(*paths_[kind], resumable->tag, saved, resumable->finished)
                              : files_[kind].emplace(*paths_[kind]);
    if (!saved) {
        file.write(kind == pack_log ? PackBuilder::head(start.recipe, start.source->id())
                                    : attempt_log_header(start.recipe, start.measured, start.floors()));
    } else if (kind == pack_log && !was_finished_) {
        recall_pack(file.part_path());
    }
}

void LogWriter::recall_pack(const std::string& path) {
    std::ifstream held(path_of(path), std::ios::binary);
    for (std::string line; std::getline(held, line);)
        if (const std::optional<PackLine> level = read_pack_line(line)) pack_.recall(level->hash);
}

void LogWriter::add(const LogRows& rows) {
    if (files_[csv_log]) files_[csv_log]->write(rows.all);
    if (files_[rejects_log]) files_[rejects_log]->write(rows.rejects);
    if (files_[pack_log]) files_[pack_log]->write(pack_.add(rows.pack));
}

LogRecords LogWriter::records() const {
    LogRecords records;
    for (const LogKind kind : log_kinds)
        if (files_[kind] && (kind != pack_log || !withholds_pack_)) records[kind] = {"", files_[kind]->fingerprint()};
    return records;
}

void LogWriter::sync() {
    for (std::optional<LogFile>& file : files_)
        if (file) file->sync();
}

void LogWriter::finish_pack(const SweepResult& result, const Backend& backend) {
    if (result.top) { // made even after a stop
        const auto maker = result.source->new_maker(result.recipe, {backend.kernels, backend.counts}, result.measured);
        PackRows rows;
        for (const RankedLevel& best : result.top->levels)
            for (int floor = 1; floor <= result.floors(); ++floor)
                rows.add(maker->settle({best.level.seed, 0, floor}, nullptr), result.recipe, result.floors());
        files_[pack_log]->write(pack_.add(rows));
    }
    files_[pack_log]->write(pack_.tail(result.selected_seeds()));
}

void LogWriter::finish(SweepResult& result, const std::string& result_path, const Backend& backend) {
    withholds_pack_ = files_[pack_log] && !result.is_reproducible();
    if (files_[pack_log] && !was_finished_ && !withholds_pack_) {
        finish_pack(result, backend);
        result.timing.packed_levels = pack_.size();
    }
    result.timing.logs = records();
    for (const LogKind kind : log_kinds)
        if (result.timing.logs[kind]) result.timing.logs[kind]->path = path_from(result_path, *paths_[kind]);
}

std::vector<OutputFile*> LogWriter::hand_over() {
    if (withholds_pack_) {
        const std::string part = files_[pack_log]->part_path();
        files_[pack_log].reset();
        std::error_code absent;
        if (!part.empty()) std::filesystem::remove(path_of(part), absent);
    }
    std::vector<OutputFile*> uncommitted;
    for (std::optional<LogFile>& file : files_)
        if (OutputFile* output = file ? file->hand_over() : nullptr) uncommitted.push_back(output);
    return uncommitted;
}

} // namespace karst
