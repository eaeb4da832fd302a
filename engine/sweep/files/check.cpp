#include "engine/sweep/files/check.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/settings/floors.hpp"
#include "engine/sweep/files/map_judge.hpp"
#include "engine/sweep/source.hpp"

#include <chrono>

namespace karst {
namespace {

VerdictColumns columns_for(const Recipe& recipe, const CheckOptions& options) {
    MetricSet metrics = recipe.reported_metrics() | options.extra_metrics;
    return {recipe, metrics.set(index_of(Metric::exit_distance)).set(index_of(Metric::exit_ratio))};
}

/// "./" keeps a spreadsheet from taking a name for a formula, and leaves it a path to the same file.
void append_file_name(std::string& row, const std::string& name) {
    const bool needs_quotes = name.find_first_of(",;\"\t\r\n") != std::string::npos;
    if (needs_quotes) row += '"';
    if (std::string_view("=+-@ \t\r\n").find(name[0]) != std::string_view::npos) row += "./";
    for (const char c : name) row.append(c == '"' ? 2 : 1, c);
    if (needs_quotes) row += '"';
}

class FileMaker {
public:
    FileMaker(const Recipe& recipe, const CheckOptions& options, const MapReader& reader)
        : judge_(recipe, reader, options.backend, options.extra_metrics), reader_(reader),
          joins_floors_(options.reads_runs && recipe.terms.joins_floors()), floors_(recipe.floors) {}

    void make(MapBatch& batch, Ledger& ledger) {
        batch.judged.resize(std::max(batch.judged.size(), batch.entries.size()));
        above_ = {};
        std::size_t done = 0;
        try {
            for (; done < batch.entries.size(); ++done) add(batch.entries[done], batch.judged[done], batch, ledger);
        } catch (const Stopped&) {
            batch.entries.resize(done);
            batch.is_cut_off = true;
        }
    }

private:
    /// The floor last read, and its run.
    struct Above {
        MapNotes notes{};
        int floor = 0;
        std::optional<std::vector<Point>> exits{}; ///< nothing if it could not be read
        std::vector<Level> levels{};               ///< of the whole run so far, if that is one game
    };

    void add(MapBatch::Entry& entry, JudgedMap& judged, const MapBatch& batch, Ledger& ledger) {
        Origin& origin = entry.origin;
        if (origin.level == 1) above_ = {};
        const MapNotes* notes = read(entry, batch.text_of(entry));
        if (notes == nullptr) return ledger.log(name(origin, {}, batch), {{}, {Reason(Fault::unreadable)}}, {});
        if (joins_floors_) join_floors(entry, origin.completed(*notes), batch);
        const Outcome& outcome = judge_.judge(entry.place, origin.floor);
        if (origin.exits_above) judge_.require_below(*origin.exits_above);
        if (origin.is_in_run) above_.exits = outcome.level.exits;
        if (joins_floors_ && !origin.has_floor_below && origin.floor < floors_ && outcome.verdict.accepted()) {
            entry.error = concat(origin.file, ':', origin.line, ": the run ends after ", origin.floor, " of the ",
                                 floors_, " floors that are one game; give them all, or --set floors=", origin.floor);
            return ledger.log(name(origin, {}, batch), {{}, {Reason(Fault::unreadable)}}, {});
        }
        judged.verdict = outcome.verdict;
        judged.size = {outcome.level.width(), outcome.level.height()};
        judged.conventions = notes->conventions;
        ledger.add_uncounted(outcome, ledger.logs(outcome.verdict) ? name(origin, judged.size, batch) : RowName{});
    }

    /// A run's last floor is played from its first.
    void join_floors(MapBatch::Entry& entry, const MapNotes& notes, const MapBatch& batch) {
        Origin& origin = entry.origin;
        origin.has_floor_below = &entry != &batch.entries.back() && goes_on_with(*(&entry + 1), notes, batch);
        if (!origin.has_floor_below)
            origin.floors_above = std::make_shared<const std::vector<Level>>(std::exchange(above_.levels, {}));
        origin.place(judge_.level());
        if (origin.has_floor_below) above_.levels.push_back(judge_.level());
    }

    bool goes_on_with(const MapBatch::Entry& next, const MapNotes& notes, const MapBatch& batch) try {
        if (next.origin.level <= 1 || !next.error.empty()) return false;
        return !starts_another_run(notes,
                                   next.origin.completed(reader_.read(batch.text_of(next), next.origin.file, peeked_)));
    } catch (const Error&) { // it is reported in its turn
        return false;
    }

    /// Also completes the entry's origin. Null if the entry has an error, or gets one.
    const MapNotes* read(MapBatch::Entry& entry, const MapText& text) {
        if (!entry.error.empty()) return nullptr;
        Origin& origin = entry.origin;
        const MapNotes* notes = nullptr;
        try {
            notes = &judge_.read(text, origin.file);
            const MapNotes placed = origin.completed(*notes);
            origin.seed = placed.seed;
            origin.floor = placed.floor.value_or(0);
            if (origin.is_in_run) place_in_run(origin, placed);
            return notes;
        } catch (const Error& error) {
            entry.error = error.what();
        }
        if (notes == nullptr && origin.level > 0) above_ = {{.seed = above_.notes.seed}, above_.floor + 1};
        return nullptr;
    }

    /// Throws Error for a floor whose stairs cannot be compared with those above, unless it is its file's first.
    void place_in_run(Origin& origin, const MapNotes& notes) {
        Above above = std::move(above_);
        if (above.floor == 0 || starts_another_run(above.notes, notes))
            above = {.floor = origin.level == 1 ? std::max(origin.floor - 1, 0) : 0};
        const int expected = above.notes.floor.value_or(above.floor) + 1;
        const bool is_out_of_place =
            origin.floor > 1 && origin.floor != expected && (above.floor == 0 || above.notes.floor);
        above_ = {notes, is_out_of_place ? origin.floor : above.floor + 1};
        const auto refuse = [&](const std::string& why) {
            throw Error(concat(origin.file, ':', origin.line, ": ", why));
        };
        if (is_out_of_place)
            refuse(concat("floor ", origin.floor, " does not follow floor ", origin.floor - 1,
                          " of its run; list each run's floors together and in order"));
        if (above_.floor > max_floors) refuse(too_many_floors());
        origin.floor = above_.floor; // which counts from 1 even if the file counts from 0
        origin.exits_above = std::move(above.exits);
        above_.levels = std::move(above.levels);
    }

    RowName name(const Origin& origin, Point size, const MapBatch& batch) {
        name_.clear();
        append_file_name(name_, origin.file);
        for (const std::uint64_t number :
             {origin.level, origin.line, static_cast<std::uint64_t>(size.x), static_cast<std::uint64_t>(size.y)}) {
            name_ += ',';
            if (number > 0) append_number(name_, number);
        }
        labels_ = batch.logs_seeds ? "," : "";
        if (batch.logs_seeds && origin.seed) append_number(labels_, *origin.seed);
        if (batch.logs_floors) labels_ += concat(',', origin.floor > 0 ? concat(origin.floor) : "");
        return {name_, labels_};
    }

    MapJudge judge_;
    const MapReader& reader_;
    bool joins_floors_;
    int floors_;
    Level peeked_;
    std::string name_;
    std::string labels_;
    Above above_;
};

/// A Source whose levels lie in files. It has no seeds, and cannot give a level twice.
class FileSource {
public:
    using Lot = MapBatch;

    FileSource(const Recipe& recipe, const std::vector<std::string>& paths, const CheckOptions& options)
        : recipe_(recipe), options_(options), reader_(options.maps),
          batches_({paths, options.outputs, options.maps.format.has_value()}, reader_, options.reads_runs,
                   options.reads_runs && recipe.terms.joins_floors() ? recipe.floors : 1) {}

    bool deal(MapBatch& batch) {
        if (is_closed_) return false;
        try {
            batches_.fill(batch);
        } catch (const Stopped&) { // it was waiting for a pipe; the levels before are still judged
            close();
        }
        if (places_ == 0) first_notes_ = first_notes(batch);
        batch.logs_seeds = first_notes_.seed.has_value();
        batch.logs_floors = first_notes_.floor.has_value();
        for (MapBatch::Entry& entry : batch.entries) entry.place = ++places_;
        return !batch.entries.empty();
    }

    [[nodiscard]] std::unique_ptr<FileMaker> new_maker() const {
        return std::make_unique<FileMaker>(recipe_, options_, reader_);
    }

    /// Reads no more. Any thread may call it.
    void close() { is_closed_ = true; }

    [[nodiscard]] const BatchReader& batches() const { return batches_; }

private:
    /// The seed and floor of the first level that can be read.
    [[nodiscard]] MapNotes first_notes(const MapBatch& batch) const {
        Level level;
        for (const MapBatch::Entry& entry : batch.entries) {
            if (entry.format != MapFormat::json && entry.format != MapFormat::json_lines) return {};
            try {
                return reader_.read(batch.text_of(entry), entry.origin.file, level);
            } catch (const Error&) { // its maker reports it
                continue;
            }
        }
        return {};
    }

    const Recipe& recipe_;
    const CheckOptions& options_;
    MapReader reader_;
    BatchReader batches_;
    std::uint64_t places_ = 0;
    MapNotes first_notes_;
    std::atomic<bool> is_closed_ = false;
};

} // namespace

CheckResult run_check(const Recipe& recipe, const std::vector<std::string>& paths, const CheckOptions& options,
                      const CheckObserver& observer) {
    const auto start = std::chrono::steady_clock::now();
    FileSource source(recipe, paths, options);
    CheckResult result(recipe, options.keeps_texts);
    if (paths.size() == 1) result.rejected_levels.root = paths[0] == "-" ? standard_input_name : paths[0];
    const LedgerPlan plan{recipe, options.ledger, columns_for(recipe, options), {}, true};
    judge_in_order(source, plan, options.threads, [&](const MapBatch& batch, Ledger& ledger) {
        if (!batch.entries.empty() && batch.entries.front().place == 1) {
            std::string heading = "file,level,line,width,height" + plan.columns.header();
            heading.insert(heading.size() - 1,
                           concat(batch.logs_seeds ? ",seed" : "", batch.logs_floors ? ",floor" : ""));
            for (std::string* rows : {&ledger.rows.all, &ledger.rows.rejects}) rows->insert(0, heading);
        }
        result.add(batch);
        if (!observer(ledger.rows, batch)) source.close();
        return !batch.is_cut_off;
    });

    result.finish();
    result.was_stopped = options.backend.stop != nullptr && *options.backend.stop;
    result.files = source.batches().files_opened();
    result.skipped_files = source.batches().files_skipped();
    result.timing.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.timing.threads = options.threads;
    result.timing.isa = options.backend.kernels->name;
    return result;
}

} // namespace karst
