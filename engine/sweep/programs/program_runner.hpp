#pragma once

#include "engine/io/child.hpp"
#include "engine/pack/pack_reader.hpp"
#include "engine/sweep/files/map_judge.hpp"
#include "engine/sweep/programs/program.hpp"

namespace karst {

/// How a run of a program went wrong.
struct Mishap {
    Fault fault = Fault::none;
    std::string cause{};
    std::uint64_t levels = 0; ///< that were read before; the last may have been cut short
};

/// Runs a program once for some seeds, and judges what it prints. Program and rules must outlive it.
/// If floors are one game, a seed prints them all. Its outcome is that of its first rejected floor, or else of its
/// last.
class ProgramRunner {
public:
    ProgramRunner(const Program& program, const Rules& rules, const Backend& backend, const MetricSet& extra)
        : program_(program), rules_(rules), stop_(backend.stop), reader_({.legend = rules.legend}),
          judge_(rules, reader_, backend, extra), child_(backend.stop) {}

    using Visit = std::function<void(const Outcome&)>;
    /// Visits levels as they come. After a mishap, none of them can be trusted to be whole or of its seed.
    std::optional<Mishap> run(SeedRange seeds, const Visit& visit = {});

    /// Adds the levels of a run that ends well to those that `levels` lacks. False after a mishap.
    bool sample(SeedRange seeds, SampleLevels& levels);
    /// As SampleLevels holds it.
    [[nodiscard]] std::uint64_t hash_of(const Outcome& outcome) const {
        return outcome.has_level() ? made_level_hash(outcome.level, *rules_.legend) : 0;
    }
    /// How long the last run took.
    [[nodiscard]] double seconds() const { return seconds_; }

    /// The seed's level from a process of its own, or an outcome without a level. Valid until the next run.
    const Outcome& run_alone(std::uint64_t seed);
    /// For the outcome of run_alone().
    Explanation explain(bool with_solution);

private:
    std::size_t read_output(char* buffer, std::size_t size);
    void read_levels(SeedRange seeds, const Visit& visit, std::uint64_t& levels);
    const Outcome* judge_floor(std::uint64_t seed, const MapNotes& notes, std::string_view place);
    void await_end();

    const Program& program_;
    const Rules& rules_;
    const StopFlag* stop_;
    MapReader reader_;
    MapJudge judge_;
    Child child_;
    Outcome without_level_;
    std::vector<Level> floors_above_;       ///< of the seed being read, if its floors are one game
    std::optional<Outcome> rejected_above_; ///< the first of those that failed its own checks
    const Outcome* last_ = nullptr;
    double seconds_ = 0;
    double seconds_without_level_ = 0;
    double seconds_without_bytes_ = 0;
    std::size_t bytes_without_level_ = 0;
};

} // namespace karst
