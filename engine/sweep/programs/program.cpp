#include "engine/sweep/programs/program.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/io/input.hpp"
#include "engine/sweep/fingerprint.hpp"
#include "engine/sweep/programs/command_text.hpp"
#include "engine/sweep/programs/imports.hpp"
#include "engine/sweep/programs/program_maker.hpp"

#include <algorithm>

namespace karst {
namespace {

std::map<std::string, std::string> generator_files(const std::string& command) {
    std::map<std::string, std::string> hashes;
    std::vector<std::string> named;
    for (const CommandFile& file : files_named_by(command))
        if (file.is_part_of_generator) named.push_back(file.path);
    for (const std::string& path : with_imports(std::move(named))) hashes[path] = short_hash_of_file(path);
    return hashes;
}

class ProgramSource : public SeededSource {
public:
    explicit ProgramSource(Program program)
        : SeededSource({"command", without_secrets(program.command), program.is_one_level}),
          program_(std::move(program)) {}

    [[nodiscard]] std::unique_ptr<Maker> new_maker(const Recipe& recipe, const Backend& backend,
                                                   const MetricSet& extra) const override {
        return std::make_unique<ProgramMaker>(program_, recipe, backend, extra);
    }

    [[nodiscard]] SourcePointer printing_as(const SourceId& recorded) const override {
        Program program = program_;
        program.is_one_level = recorded.is_one_level;
        return std::make_shared<ProgramSource>(std::move(program));
    }

    [[nodiscard]] std::optional<std::uint64_t> hash_of_seed(const Recipe& recipe, std::uint64_t seed,
                                                            const Backend& backend) const override {
        ProgramRunner runner(program_, recipe, backend, {});
        const SeedOutcomes outcomes = runner.run_alone(seed);
        return outcomes[0].verdict.has(Reason(Fault::hung)) ? std::nullopt : std::optional(runner.hash_of(outcomes));
    }

    // Seeds from all over the set, lest a bad stretch at its start be taken for the whole.
    [[nodiscard]] TryOut try_out(const Recipe& recipe, const SeedSet& seeds, const Backend& backend) const override {
        constexpr std::uint64_t most_seeds = 24;
        constexpr int most_hangs = 6;
        if (seeds.size() < 2) return {};
        ProgramRunner runner(program_, recipe, backend, {});
        const std::uint64_t parts = std::min(most_seeds, seeds.size());
        std::string first_failure;
        std::uint64_t tried = 0;
        for (int hangs = 0; tried < parts && hangs < most_hangs; ++tried) {
            const std::uint64_t seed = seeds.shard(tried, parts).ranges().front().first;
            const SeedOutcomes outcomes = runner.run_alone(seed);
            const Outcome& outcome = outcomes[0];
            if (outcome.has_level()) return measure(runner, outcomes, seeds);
            const Reason reason = outcome.verdict.reasons.front();
            hangs += reason.fault() == Fault::hung ? 1 : 0;
            if (tried == 0) first_failure = outcome.why_no_level(recipe);
        }
        const bool asks_for_option = first_failure.find("--wall") != std::string::npos;
        throw Error(concat("the command gave no level for any of ", tried, " seeds\n", first_failure,
                           asks_for_option
                               ? "\nWith --exec the recipe says that, as in --set \"tile.wall.symbol='#X'\" "
                                 "or --set tile.wall.values=2"
                               : ""));
    }

    [[nodiscard]] Imprint imprint(const Recipe& recipe, const SeedSet& seeds, const Backend& backend) const override {
        Imprint imprint{{}, generator_files(program_.command), program_.timeout_seconds};
        ProgramRunner runner(program_, recipe, backend, {});
        for (const SeedRange range : seeds.ranges()) {
            if (program_.takes_batches() && runner.sample(range, imprint.levels)) continue;
            for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset) {
                const std::optional<std::uint64_t> hash = hash_of_seed(recipe, range.first + offset, backend);
                if (!hash) break;
                imprint.levels[range.first + offset] = *hash;
            }
        }
        // A file that the program writes to, such as its log, is no part of it.
        const auto after = generator_files(program_.command);
        std::erase_if(imprint.files,
                      [&](const auto& file) { return std::find(after.begin(), after.end(), file) == after.end(); });
        return imprint;
    }

    [[nodiscard]] double lot_seconds(double sweep_seconds) const override {
        return std::min(std::clamp(sweep_seconds / 4, 0.25, 1.0), program_.timeout_seconds / 4);
    }

private:
    /// The runner has just made this level alone. If that was dear, a short batch tells the start from the level.
    TryOut measure(ProgramRunner& runner, SeedOutcomes outcomes, const SeedSet& seeds) const {
        const std::uint64_t seed = outcomes[0].seed;
        TryOut found{program_.takes_batches() ? runner.seconds() : 0, 0, {{seed, runner.hash_of(outcomes)}}};
        if (found.start_seconds <= cheap_start_seconds) return found;
        const auto range = std::find_if(seeds.ranges().begin(), seeds.ranges().end(),
                                        [&](SeedRange candidate) { return candidate.last >= seed; });
        const std::uint64_t more = std::min<std::uint64_t>(range->last - seed, found.start_seconds < 2 ? 7 : 2);
        if (more == 0 || !runner.sample({seed, seed + more}, found.levels)) return found;
        const double alone = found.start_seconds;
        found.seed_seconds = std::max((runner.seconds() - alone) / static_cast<double>(more), alone / 1000);
        found.start_seconds = std::max(std::min(alone, runner.seconds()) - found.seed_seconds, alone / 1000);
        return found;
    }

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
    if (has_hidden_part(program.command))
        throw Error("--exec: karst hides arguments, which may be secret; put yours in place of [hidden ...]");
    if (has("{first}") != has("{last}") || has("{first}") == has("{seed}"))
        throw Error(
            "--exec: the command needs either {seed}, or both {first} and {last}, as in './mygen {first} {last}'");
    require_utf8(program.command, "--exec");
    for (const CommandFile& file : files_named_by(program.command)) protect_input(file.path);
    return std::make_shared<ProgramSource>(std::move(program));
}

} // namespace karst
