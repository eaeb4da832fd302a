// The file: a line with format, version and the hash of all that follows; a line that says "running" or "finished";
// for a program, a line with its surroundings; job_text(); an empty line; and a sweep result as JSON.

#include "engine/store/checkpoint.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"
#include "engine/store/second_chance.hpp"
#include <algorithm>
#include <filesystem>
#include <utility>

namespace karst {
namespace {

constexpr std::chrono::seconds save_interval{1};
constexpr std::string_view surroundings_label = "surroundings: ";

std::string hash_of(std::string_view text) { return hash_text(hash_bytes(text.data(), text.size())); }

std::string version_words() { return concat(checkpoint_format, ' ', checkpoint_format_version, ' '); }

std::string first_line(std::string_view body) { return concat(version_words(), hash_of(body), '\n'); }

/// Takes the text up to `end` off the front of `rest`, and `end` too.
std::string_view take_until(std::string_view& rest, std::string_view end) {
    const std::string_view front = rest.substr(0, rest.find(end));
    rest.remove_prefix(std::min(rest.size(), front.size() + end.size()));
    return front;
}

std::string file_path(const std::string& path) {
    if (path.empty() || is_stream(path))
        throw Error("a checkpoint must be a file, which " + in_quotes(path) + " is not");
    return real_path(path);
}

/// For a result of 0.2, which has no imprint but knows the seeds with the least and greatest metrics.
std::string changed_extreme(const SweepResult& held, const SeededSource& source, const Backend& backend) {
    const auto maker = source.new_maker(held.recipe, backend, held.measured);
    for (const auto& [metric, tally] : held.tally.metrics)
        for (const MetricTally::Extreme& extreme : {tally.min, tally.max}) {
            const Outcome& now = maker->settle(extreme.level, nullptr);
            if (!now.has_level() ||
                InMillionths().of(now.verdict, {now.level.width(), now.level.height()}, held.recipe).metrics[metric] !=
                    extreme.value)
                return concat("seed ", extreme.level.seed, " gives another level");
        }
    return "";
}

/// Makes rejected and accepted witnesses again by turns. A slow program gets a tenth of the time that is at stake.
std::string changed_witness(const SweepResult& held, const SeededSource& source, const Backend& backend) {
    constexpr double least_seconds = 30;
    const auto start = std::chrono::steady_clock::now();
    const std::chrono::duration<double> budget(std::max(least_seconds, held.timing.seconds / 10));
    std::vector<std::pair<std::size_t, std::pair<std::uint64_t, std::uint64_t>>> turns;
    for (const SampleLevels* kind : {&held.timing.witnesses.rejected, &held.timing.witnesses.accepted})
        for (std::size_t turn = 0; const auto& level : *kind) turns.emplace_back(turn++, level);
    std::sort(turns.begin(), turns.end());
    for (const auto& [turn, level] : turns) {
        if (std::chrono::steady_clock::now() - start > budget) break;
        if (source.hash_of_seed(held.recipe, level.first, backend).value_or(level.second) != level.second)
            return concat("seed ", level.first, " gives another level");
    }
    return "";
}

/// Empty unless the program that made the held levels is another than that of the blank result.
std::string generator_change(const SweepResult& held, const SweepResult& blank, const Backend& backend) {
    const Imprint& then = held.timing.generator;
    const Imprint& now = blank.timing.generator;
    if (now.is_empty() || held.tally.seeds() == 0) return "";
    if (const std::string file = then.changed_file(now); !file.empty()) return file;
    if (!held.is_reproducible()) return ""; // its levels differ anyway, and it fails for that
    if (then.is_empty()) return changed_extreme(held, *blank.source, backend);
    const std::string level = then.changed_level(now);
    return level.empty() ? changed_witness(held, *blank.source, backend) : level;
}

/// A hang may also be behind a seed that could not be made again.
bool deserves_more_time(const SweepResult& held, const SweepResult& blank) {
    return blank.timing.generator.timeout_seconds > held.timing.generator.timeout_seconds &&
           (held.tally.of(Reason(Fault::hung)).levels > 0 || !held.is_reproducible());
}

} // namespace

Checkpoint::Checkpoint(const std::string& path, SweepResult blank, const SeedSet& seeds, const LogPaths& log_paths,
                       const SweepOptions& options, const Surroundings& surroundings)
    : shown_path_(path), path_(file_path(path)), lock_(path_ + ".lock.part", path),
      job_(whole_job(blank, seeds, log_paths)), start_(std::move(blank)) {
    if (const std::string text = surroundings.text(); !text.empty())
        surroundings_line_ = concat(surroundings_label, text, '\n');
    const bool exists = std::filesystem::exists(path_of(path_));
    const bool finished = exists && load(seeds, options.backend, surroundings);
    logs_ = std::make_unique<LogWriter>(log_paths, start_, Resumable{log_tag(), finished});
    if (has_more_time_) give_hangs_more_time(log_paths, options);
    if (!exists || !reason_to_restart_.empty()) save(start_, false);
}

std::string Checkpoint::log_tag() const {
    const std::uint64_t edition = start_.timing.log_edition;
    return hash_of(concat(job_text(job_), edition > 0 ? concat(edition) : "")).substr(0, 8);
}

// The new logs grow beside the old under another tag. The old go only once the checkpoint counts on the new.
void Checkpoint::give_hangs_more_time(const LogPaths& log_paths, const SweepOptions& options) {
    ++start_.timing.log_edition;
    start_.timing.logs = {};
    start_.timing.saved_rejects = {};
    start_.timing.packed_levels.reset();
    std::unique_ptr<LogWriter> old_logs =
        std::exchange(logs_, std::make_unique<LogWriter>(log_paths, start_, Resumable{log_tag()}));
    seeds_judged_again_ = judge_hangs_again(start_, options, *old_logs, *logs_);
    save(start_, false);
    std::vector<std::string> old_parts;
    for (const LogKind kind : log_kinds)
        if (old_logs->file(kind)) old_parts.push_back(old_logs->file(kind)->part_path());
    old_logs.reset();
    std::error_code absent;
    for (const std::string& part : old_parts) std::filesystem::remove(path_of(part), absent);
}

bool Checkpoint::load(const SeedSet& seeds, const Backend& backend, const Surroundings& surroundings) {
    const auto refuse = [&](std::string_view why) {
        throw Error(concat(shown_path_, why, ". It is left as it is; name another file, or delete it to start again"));
    };
    const std::string text = read_own_file(path_, max_result_bytes);
    if (!text.starts_with(checkpoint_format)) refuse(" is damaged, or is not a checkpoint");
    if (!text.starts_with(version_words())) refuse(" is damaged, or is a checkpoint of another version of karst");
    std::string_view rest = text;
    take_until(rest, "\n");
    if (!text.starts_with(first_line(rest))) refuse(" is damaged: its checksum does not match");
    const bool finished = take_until(rest, "\n") == "finished";
    const std::string_view old_surroundings =
        rest.starts_with(surroundings_label) ? take_until(rest, "\n").substr(surroundings_label.size()) : "";
    std::optional<Job> job = read_job(concat(take_until(rest, "\n\n"), '\n'));
    SweepResult held = read_sweep_json(rest, shown_path_);
    // In 0.2, the hash of a command covered its secrets. It stays, as it names the logs that are under way.
    const bool had_secrets = job && job->source_hash != job_.source_hash && held.source->id() == start_.source->id();
    const std::string old_hash = had_secrets ? std::exchange(job->source_hash, job_.source_hash) : job_.source_hash;
    if (job != job_) refuse(" is the checkpoint of a sweep with " + job_difference(job, job_));
    if (const std::string change = generator_change(held, start_, backend); !change.empty())
        refuse(" is the checkpoint of another generator: " + change);
    if (had_secrets && job_.logs[pack_log])
        reason_to_restart_ = "its pack holds the whole command";
    else
        job_.source_hash = old_hash;
    if (const std::string change = surroundings.change_since(old_surroundings, start_.timing.generator.files);
        !change.empty() && held.tally.seeds() > 0)
        reason_to_restart_ = change + ", and the generator may depend on that";
    const bool has_more_time = deserves_more_time(held, start_);
    if (has_more_time && !can_judge_hangs_again(held))
        reason_to_restart_ = "--timeout is longer than when some of them failed";
    start_.timing.log_edition = held.timing.log_edition;
    if (!reason_to_restart_.empty()) return false;
    has_more_time_ = has_more_time;

    held.source = start_.source;
    held.timing.generator = start_.timing.generator;
    start_ = std::move(held);
    start_.covered = SeedCursor(seeds).take(start_.tally.seeds());
    start_.timing.resumed_seeds = start_.covered.size();
    return finished;
}

void Checkpoint::note(const SweepResult& so_far) {
    if (Clock::now() - saved_at_ >= save_interval) start_save(so_far, false);
}

void Checkpoint::save(const SweepResult& so_far, bool finished) {
    start_save(so_far, finished);
    saving_.get();
}

void Checkpoint::start_save(const SweepResult& so_far, bool finished) {
    if (saving_.valid()) saving_.get();
    saved_at_ = Clock::now();
    // The seeds done are the job's first, so their places stand in for what may be millions of ranges.
    SweepResult snapshot{so_far.recipe,   {},         so_far.tally, so_far.timing,
                         so_far.measured, so_far.top, so_far.first, so_far.source};
    if (so_far.covered.size() > 0) snapshot.covered.append({1, so_far.covered.size()});
    snapshot.timing.logs = logs_->records();
    if (rejects_ != nullptr) snapshot.timing.saved_rejects = rejects_->record();
    saving_ = std::async(std::launch::async, [this, copy = std::move(snapshot), finished] { write(copy, finished); });
}

void Checkpoint::write(const SweepResult& snapshot, bool finished) {
    const std::string body =
        concat(finished ? "finished\n" : "running\n", surroundings_line_, job_text(job_), '\n', sweep_json(snapshot));
    PartFile next(path_ + ".next.part", shown_path_);
    next.cut_to(0);
    next.write(first_line(body) + body);
    logs_->sync();
    next.move_to(path_);
}

} // namespace karst
