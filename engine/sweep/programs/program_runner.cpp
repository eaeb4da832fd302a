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

struct Hung : std::exception {};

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

/// Judges the level just read. Null while the seed has floors to come.
const Outcome* ProgramRunner::judge_floor(std::uint64_t seed, const MapNotes& notes, std::string_view place) {
    if (!rules_.terms.joins_floors() || rules_.floors == 1) return &judge_.judge(seed, notes.floor.value_or(0));
    const int floor = static_cast<int>(floors_above_.size()) + 1;
    if (notes.floor.value_or(floor) != floor)
        throw Error(concat(place, ": this level is floor ", *notes.floor, ", not ", floor));
    if (floor == 1) rejected_above_.reset();
    const std::vector<Point> exits_above = floor > 1 ? floors_above_.back().exits : std::vector<Point>();
    Level& level = judge_.level();
    level.has_floor_below = floor < rules_.floors;
    if (!level.has_floor_below)
        level.floors_above = std::make_shared<const std::vector<Level>>(std::exchange(floors_above_, {}));
    const Outcome& outcome = judge_.judge(seed, floor);
    if (floor > 1) judge_.require_below(exits_above);
    if (!level.has_floor_below) return rejected_above_ ? &*rejected_above_ : &outcome;
    if (!rejected_above_ && !outcome.verdict.accepted()) rejected_above_ = outcome;
    floors_above_.push_back(level);
    return nullptr;
}

void ProgramRunner::read_levels(SeedRange seeds, const Visit& visit, std::uint64_t& levels) {
    const std::string name = "output";
    MapSplitter splitter =
        reader_.split([this](char* buffer, std::size_t size) { return read_output(buffer, size); }, name);
    const std::uint64_t wanted = seeds.last - seeds.first + 1;
    floors_above_.clear();
    while (const std::optional<MapText> text = splitter.next()) {
        const std::uint64_t seed = seeds.first + levels;
        const MapNotes& notes = judge_.read(*text, name);
        const std::string place = concat(name, ':', text->line);
        if (levels == wanted)
            throw Error(concat(place, ": a level too many starts here",
                               rules_.terms.joins_floors() ? "; the recipe's floors says how many a run has" : ""));
        if (notes.seed.value_or(seed) != seed)
            throw Error(concat(place, ": this level is of seed ", *notes.seed, ", not ", seed));
        const Outcome* outcome = judge_floor(seed, notes, place);
        judge_.list_assumptions();
        seconds_without_level_ = 0;
        bytes_without_level_ = 0;
        if (outcome == nullptr) continue;
        last_ = outcome;
        ++levels;
        if (visit) visit(*last_);
    }
    if (!floors_above_.empty())
        throw Error(concat("it printed ", floors_above_.size(), " of the ", rules_.floors, " floors of a run"));
    if (levels < wanted) throw Error(concat("it printed ", levels, " of ", wanted, " levels"));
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
    const Visit watched = [&](const Outcome& outcome) {
        is_visiting = true;
        if (visit) visit(outcome);
        is_visiting = false;
    };
    try {
        read_levels(seeds, watched, mishap.levels);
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
    if (run(seeds, [&](const Outcome& outcome) { made[outcome.seed] = hash_of(outcome); })) return false;
    levels.merge(made);
    return true;
}

const Outcome& ProgramRunner::run_alone(std::uint64_t seed) {
    if (std::optional<Mishap> mishap = run({seed, seed})) {
        without_level_.seed = seed;
        without_level_.verdict = {{}, {Reason(mishap->fault)}};
        without_level_.incident = std::move(mishap->cause);
        last_ = &without_level_;
    }
    return *last_;
}

Explanation ProgramRunner::explain(bool with_solution) {
    if (rejected_above_ && last_ == &*rejected_above_)
        return explain_again(last_->level, last_->verdict, rules_, with_solution);
    if (last_->has_level()) return judge_.explain(with_solution);
    return {{{last_->verdict.reasons.front()}}, {}};
}

} // namespace karst
