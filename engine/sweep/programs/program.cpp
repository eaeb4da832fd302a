#include "engine/sweep/programs/program.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/sweep/programs/program_maker.hpp"

#include <chrono>

namespace karst {
namespace {

class ProgramSource : public SeededSource {
public:
    explicit ProgramSource(Program program)
        : SeededSource({"command", program.command}), program_(std::move(program)) {}

    [[nodiscard]] std::unique_ptr<Maker> new_maker(const Recipe& recipe, const Backend& backend,
                                                   const MetricSet& extra) const override {
        return std::make_unique<ProgramMaker>(program_, recipe, backend, extra);
    }

    // Seeds from all over the set, lest a bad stretch at its start be taken for the whole.
    [[nodiscard]] double try_out(const Recipe& recipe, const SeedSet& seeds, const Backend& backend) const override {
        constexpr std::uint64_t most_seeds = 24;
        constexpr int most_hangs = 6;
        if (seeds.size() < 2) return 0;
        ProgramRunner runner(program_, recipe, backend, {});
        const std::uint64_t parts = std::min(most_seeds, seeds.size());
        std::string first_failure;
        std::uint64_t tried = 0;
        for (int hangs = 0; tried < parts && hangs < most_hangs; ++tried) {
            const std::uint64_t seed = seeds.shard(tried, parts).ranges().front().first;
            const auto start = std::chrono::steady_clock::now();
            const Outcome& outcome = runner.run_alone(seed);
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            if (outcome.has_level()) return program_.takes_batches() ? taken.count() : 0;
            const Reason reason = outcome.verdict.reasons.front();
            hangs += reason.fault() == Fault::hung ? 1 : 0;
            if (tried == 0) first_failure = concat("seed ", seed, ", ", recipe.name_of(reason), ": ", outcome.incident);
        }
        const bool asks_for_option = first_failure.find("--wall") != std::string::npos;
        throw Error(concat("the command gave no level for any of ", tried, " seeds\n", first_failure,
                           asks_for_option
                               ? "\nWith --exec the recipe says that, as in --set \"tile.wall.symbol='#X'\" "
                                 "or --set tile.wall.values=2"
                               : ""));
    }

    [[nodiscard]] double lot_seconds(double sweep_seconds) const override {
        return std::min(std::clamp(sweep_seconds / 4, 0.25, 1.0), program_.timeout_seconds / 4);
    }

private:
    Program program_;
};

} // namespace

std::string Program::command_for(SeedRange seeds) const {
    std::string text = command;
    for (const auto& [name, seed] : {std::pair<std::string_view, std::uint64_t>{"{seed}", seeds.first},
                                     {"{first}", seeds.first},
                                     {"{last}", seeds.last}})
        for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos;)
            text.replace(at, name.size(), std::to_string(seed));
    return text;
}

SourcePointer program_source(Program program) {
    const auto has = [&](std::string_view name) { return program.command.find(name) != std::string::npos; };
    if (has("{first}") != has("{last}") || has("{first}") == has("{seed}"))
        throw Error(
            "--exec: the command needs either {seed}, or both {first} and {last}, as in './mygen {first} {last}'");
    require_utf8(program.command, "--exec");
    return std::make_shared<ProgramSource>(std::move(program));
}

} // namespace karst
