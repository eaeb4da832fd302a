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
    std::uint64_t levels = 0; ///< the seeds that were read before; the last may have been cut short
};

/// What a program gave for a seed: each floor of its run, or one outcome without a level.
using SeedOutcomes = std::span<const Outcome>;

/// Runs a program once for some seeds, and judges what it prints. Program and rules must outlive it.
///
/// A level with a `stage` is a draft of the next without one. But if the output ends with it, or goes on with another
/// seed or floor, it is itself that level.
class ProgramRunner {
public:
    ProgramRunner(const Program& program, const Rules& rules, const Backend& backend, const MetricSet& extra)
        : program_(program), rules_(rules), stop_(backend.stop), reader_({.legend = rules.legend}),
          judge_(rules, reader_, backend, extra), child_(backend.stop) {}

    using Visit = std::function<void(SeedOutcomes)>;
    /// Visits seeds as they come. After a mishap, none of them can be trusted to be whole or of its seed.
    std::optional<Mishap> run(SeedRange seeds, const Visit& visit = {});

    /// Adds the levels of a run that ends well to those that `levels` lacks. False after a mishap.
    bool sample(SeedRange seeds, SampleLevels& levels);
    /// As SampleLevels holds it.
    [[nodiscard]] std::uint64_t hash_of(SeedOutcomes outcomes) const;
    /// How long the last run took.
    [[nodiscard]] double seconds() const { return seconds_; }

    /// The seed's levels from a process of its own. Valid until the next run.
    SeedOutcomes run_alone(std::uint64_t seed);
    /// For one of the outcomes of run_alone().
    Explanation explain(const Outcome& outcome, bool with_solution);
    /// Likewise.
    void show_stages(const Outcome& outcome, const StageVisitor& visit) const;

private:
    struct Stage {
        MapFormat format;
        std::string bytes;
        std::uint64_t line;
        MapNotes notes;
    };
    /// The reading of one run's output.
    struct Reading {
        SeedRange seeds;
        const Visit& visit;
        std::uint64_t& done; ///< seeds
        int floor = 1;       ///< that comes next
        int first_floor = 1; ///< as the program numbers it
    };

    std::size_t read_output(char* buffer, std::size_t size);
    void read_levels(Reading reading);
    void take_last_stage(Reading& reading);
    void take_level(const MapNotes& notes, std::uint64_t line, Reading& reading);
    void judge_floor(std::uint64_t seed, int floor);
    void await_end();

    const Program& program_;
    const Rules& rules_;
    const StopFlag* stop_;
    MapReader reader_;
    MapJudge judge_;
    Child child_;
    Outcome without_level_;
    std::vector<Outcome> floors_ = std::vector<Outcome>(program_.floors_of(rules_)); ///< unused if there is only one
    std::vector<Stage> drafts_;                                                      ///< of the level to come
    std::vector<std::vector<Stage>> stages_ =
        std::vector<std::vector<Stage>>(floors_.size()); ///< by floor, of the last seed
    SeedOutcomes last_;
    double seconds_ = 0;
    double seconds_without_level_ = 0;
    double seconds_without_bytes_ = 0;
    std::size_t bytes_without_level_ = 0;
};

} // namespace karst
