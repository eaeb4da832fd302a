#include "engine/sweep/programs/program_runner.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/sweep/programs/command_text.hpp"

#include <chrono>
#include <fmt/core.h>
#include <utility>

namespace karst {
namespace {

/// Less than a file may have, since every thread may be reading endless output.
constexpr std::size_t max_printed_level_bytes = std::size_t{32} << 20;

constexpr const char* output_name = "output";
constexpr const char* one_level_advice = "; --one-level is for a program that prints a single floor";

struct Hung : std::exception {};

bool is_of_another_level(const MapNotes& stage, const MapNotes& next) {
    return (stage.seed && next.seed && stage.seed != next.seed) ||
           (stage.floor && next.floor && stage.floor != next.floor);
}

/// Indented, and safe for a terminal.
std::string last_lines(std::string_view text) {
    constexpr std::size_t most_lines = 12;
    constexpr std::size_t most_bytes = 200;
    std::vector<std::string_view> lines = split_lines(text);
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    std::string kept;
    for (std::size_t i = lines.size() - std::min(lines.size(), most_lines); i < lines.size(); ++i)
        kept += concat("\n| ", printable(lines[i].substr(0, most_bytes)));
    return kept;
}

} // namespace

// Fills the buffer, as a file would, unless that takes too long. What has come by then may still hold a level.
std::size_t ProgramRunner::read_output(char* buffer, std::size_t size) {
    if (bytes_without_level_ > max_printed_level_bytes)
        throw Error(concat("it printed more than the limit of ", max_printed_level_bytes >> 20, " MiB a level"));
    std::size_t filled = 0;
    while (filled < size && !child_.has_ended()) {
        if (std::max(seconds_without_level_, seconds_without_bytes_) > program_.timeout_seconds) {
            if (filled == 0) throw Hung();
            break;
        }
        const Child::Reading reading = child_.read_some(buffer + filled, size - filled);
        filled += reading.bytes;
        seconds_without_level_ += reading.seconds;
        seconds_without_bytes_ = reading.bytes > 0 ? 0 : seconds_without_bytes_ + reading.seconds;
    }
    bytes_without_level_ += filled;
    return filled;
}

void ProgramRunner::judge_floor(std::uint64_t seed, int floor) {
    Level& level = judge_.level();
    level.has_floor_below = rules_.terms.joins_floors() && floor < rules_.floors;
    level.floors_above.reset();
    if (rules_.terms.joins_floors() && floor == rules_.floors) {
        auto above = std::make_shared<std::vector<Level>>();
        for (int number = 1; number < floor; ++number) above->push_back(floors_[number - 1].level);
        level.floors_above = std::move(above);
    }
    const Outcome& outcome = judge_.judge(seed, floor);
    if (floor > 1) judge_.require_below(floors_[floor - 2].level.exits);
    judge_.list_assumptions();
    floors_[floor - 1] = outcome;
}

/// The level just read.
void ProgramRunner::take_level(const MapNotes& notes, std::uint64_t line, Reading& reading) {
    const auto refuse = [&](const std::string& why) { throw Error(concat(output_name, ':', line, ": ", why)); };
    const std::uint64_t seed = reading.seeds.first + reading.done;
    const int floors = program_.floors_of(rules_);
    if (reading.done > reading.seeds.last - reading.seeds.first)
        refuse("a level too many starts here; the recipe's floors says how many a seed has");
    if (notes.seed.value_or(seed) != seed) refuse(concat("this level is of seed ", *notes.seed, ", not ", seed));
    seconds_without_level_ = 0;
    bytes_without_level_ = 0;
    stages_[reading.floor - 1] = std::exchange(drafts_, {});
    if (floors == 1) {
        last_ = {&judge_.judge(seed, notes.floor.value_or(0)), 1};
        judge_.list_assumptions();
    } else {
        if (reading.floor == 1) reading.first_floor = notes.floor == 0 ? 0 : 1;
        if (const int expected = reading.first_floor + reading.floor - 1; notes.floor.value_or(expected) != expected)
            refuse(concat("this level is floor ", *notes.floor, ", not ", expected,
                          reading.floor == 1 ? one_level_advice : ""));
        judge_floor(seed, reading.floor);
        reading.floor = reading.floor % floors + 1;
        if (reading.floor > 1) return;
        last_ = floors_;
    }
    ++reading.done;
    reading.visit(last_);
}

void ProgramRunner::take_last_stage(Reading& reading) {
    const Stage& last = drafts_.back();
    take_level(judge_.read({last.format, last.bytes, last.line}, output_name), last.line, reading);
}

void ProgramRunner::read_levels(Reading reading) {
    MapSplitter splitter =
        reader_.split([this](char* buffer, std::size_t size) { return read_output(buffer, size); }, output_name);
    drafts_.clear();
    while (const std::optional<MapText> text = splitter.next()) {
        const MapNotes* notes = &judge_.read(*text, output_name);
        if (!drafts_.empty() && is_of_another_level(drafts_.back().notes, *notes)) {
            take_last_stage(reading);
            notes = &judge_.read(*text, output_name);
        }
        if (notes->stage.empty())
            take_level(*notes, text->line, reading);
        else
            drafts_.push_back({text->format, std::string(text->bytes), text->line, *notes});
    }
    if (!drafts_.empty()) take_last_stage(reading);
    if (reading.floor > 1)
        throw Error(concat("it printed ", reading.floor - 1, " of the ", rules_.floors, " floors of a run",
                           reading.floor == 2 ? one_level_advice : ""));
    if (const std::uint64_t wanted = reading.seeds.last - reading.seeds.first + 1; reading.done < wanted)
        throw Error(concat("it printed ", reading.done, " of ", wanted, floors_.size() > 1 ? " runs" : " levels"));
}

/// Within the same limits as the wait for a level.
void ProgramRunner::await_end() {
    std::array<char, 4096> block{};
    try {
        while (read_output(block.data(), block.size()) > 0) {
        }
    } catch (const Hung&) {
        child_.kill_all();
    } catch (const Error&) {
        child_.kill_all();
    }
}

std::optional<Mishap> ProgramRunner::run(SeedRange seeds, const Visit& visit) {
    seconds_without_level_ = seconds_without_bytes_ = 0;
    bytes_without_level_ = 0;
    const auto start = std::chrono::steady_clock::now();
    child_.start(program_.command_for(seeds));
    Mishap mishap;
    // An Error of the visitor is no fault of the program.
    bool is_visiting = false;
    const Visit watched = [&](SeedOutcomes outcomes) {
        is_visiting = true;
        if (visit) visit(outcomes);
        is_visiting = false;
    };
    try {
        read_levels({seeds, watched, mishap.levels});
    } catch (const Hung&) {
        mishap = {Fault::hung, fmt::format("no level within {:g} s", program_.timeout_seconds), mishap.levels};
    } catch (const Error& error) {
        if (is_visiting) throw;
        mishap = {Fault::unreadable, printable(without_values_of(program_.command, error.what())), mishap.levels};
        if (seeds.first == seeds.last) await_end(); // a crash is the better explanation
    }
    seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (const std::string failure = child_.failure(); !failure.empty())
        mishap = {Fault::crashed, failure, mishap.levels};
    if (mishap.fault == Fault::none) return std::nullopt;
    child_.kill_all();
    heed(stop_); // the signal that stops karst may have reached the program too
    mishap.cause += last_lines(without_values_of(program_.command, child_.last_errors()));
    return mishap;
}

bool ProgramRunner::sample(SeedRange seeds, SampleLevels& levels) {
    SampleLevels made;
    if (run(seeds, [&](SeedOutcomes outcomes) { made[outcomes[0].seed] = hash_of(outcomes); })) return false;
    levels.merge(made);
    return true;
}

std::uint64_t ProgramRunner::hash_of(SeedOutcomes outcomes) const {
    if (outcomes.size() == 1) return outcomes[0].has_level() ? made_level_hash(outcomes[0].level, *rules_.legend) : 0;
    std::vector<std::uint64_t> hashes;
    for (const Outcome& floor : outcomes) hashes.push_back(hash_of({&floor, 1}));
    return run_hash(hashes);
}

SeedOutcomes ProgramRunner::run_alone(std::uint64_t seed) {
    if (std::optional<Mishap> mishap = run({seed, seed})) {
        without_level_.seed = seed;
        without_level_.verdict = {{}, {Reason(mishap->fault)}};
        without_level_.incident = std::move(mishap->cause);
        last_ = {&without_level_, 1};
    }
    return last_;
}

Explanation ProgramRunner::explain(const Outcome& outcome, bool with_solution) {
    if (!outcome.has_level()) return {{{outcome.verdict.reasons.front()}}, {}};
    if (&outcome == &last_.back()) return judge_.explain(with_solution);
    return explain_again(outcome.level, outcome.verdict, rules_, with_solution);
}

void ProgramRunner::show_stages(const Outcome& outcome, const StageVisitor& visit) const {
    constexpr std::size_t longest_name = 60;
    if (!outcome.has_level()) return;
    const std::vector<Stage>& stages = stages_[&outcome - last_.data()];
    Level level;
    for (const Stage& stage : stages) {
        reader_.read({stage.format, stage.bytes, stage.line}, output_name, level);
        visit("stage " + printable(shortened(without_values_of(program_.command, stage.notes.stage), longest_name)),
              level);
    }
    if (!stages.empty() && level_hash(level) != level_hash(outcome.level)) visit("the last stage", outcome.level);
}

} // namespace karst
