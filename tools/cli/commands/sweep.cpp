#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/io/console.hpp"
#include "engine/io/paths.hpp"
#include "engine/io/signals.hpp"
#include "engine/store/checkpoint.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/result_outputs.hpp"
#include "tools/cli/source_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

namespace karst::cli {
namespace {

SeedSet chosen_shard(const Arguments& arguments, const SeedSet& seeds) {
    const std::string text = arguments.text("--shard", "0/1");
    const std::vector<std::string_view> numbers = split(text, "/");
    const auto index = parse_unsigned(trim(numbers.front()));
    const auto count = parse_unsigned(trim(numbers.back()));
    if (numbers.size() != 2 || !index || !count || *index >= *count || *count > max_shards)
        throw Error(
            concat("--shard: expected K/N, with K from 0 to N-1 and N up to ", max_shards, ", not ", in_quotes(text)));
    return seeds.shard(*index, *count);
}

class SweepCommand {
public:
    explicit SweepCommand(const Arguments& arguments)
        : arguments_(arguments), chosen_(arguments), recipe_(chosen_.recipe),
          all_seeds_(chosen_seeds_or_none(arguments)), seeds_(chosen_shard(arguments, all_seeds_)),
          options_(sweep_options(arguments, recipe_)) {
        require_seeds(recipe_, all_seeds_);
        options_.source = chosen_.source;
        rejects_ = chosen_reject_folder(arguments, recipe_);
        if (rejects_) rejects_->attach(options_);
    }

    /// Interrupted, it writes what it has.
    Status run_plain() {
        ResultOutputs outputs(arguments_);
        const SweepResult blank = blank_start();
        LogWriter logs(log_paths(arguments_), blank);
        SweepResult result = judge(blank, logs, nullptr);
        logs.finish(result, arguments_.text("--json", "-"), options_.backend);
        const ClosingMessage closing(is_whole(result) ? "" : interruption_text(result));
        const Status status = deliver(outputs, result, logs);
        return is_whole(result) ? status : interrupted;
    }

    /// Interrupted, it writes only the checkpoint.
    Status run_with_checkpoint() {
        // Opening the outputs refuses a bad path now. Held open, each would leave a temporary file at every kill.
        std::optional<ResultOutputs> outputs(std::in_place, arguments_);
        const auto is_streamed = [&](const char* option) { return is_stream(arguments_.text(option)); };
        if (!is_streamed("--json") && !is_streamed("--html") && !is_streamed("--junit")) outputs.reset();

        Surroundings surroundings;
        if (arguments_.has("--exec")) surroundings = {arguments_.text("--exec"), arguments_.text("--save-rejects")};
        SweepResult blank = blank_start();
        surroundings.take_hashes();
        Checkpoint checkpoint(arguments_.text("--checkpoint"), std::move(blank), seeds_, log_paths(arguments_),
                              options_, surroundings);
        if (checkpoint.seeds_judged_again() > 0)
            print_message(concat("--timeout is longer, so ", counted(checkpoint.seeds_judged_again(), "seed"),
                                 " that hung got more time"));
        if (!checkpoint.reason_to_restart().empty())
            print_message("judging the checkpoint's seeds again: " + checkpoint.reason_to_restart());
        if (const std::uint64_t resumed = checkpoint.start().covered.size(); resumed > 0)
            print_message("resuming after " + progress_text(resumed));
        if (rejects_) {
            rejects_->catch_up(checkpoint.start(), options_);
            checkpoint.watch(*rejects_);
        }
        SweepResult result = judge(checkpoint.start(), checkpoint.logs(), &checkpoint);
        if (!is_whole(result)) {
            checkpoint.save(result, false);
            print_aside(sweep_summary(result, chosen_.words));
            print_message(interruption_text(result) + "; the same command goes on from here");
            return interrupted;
        }
        checkpoint.logs().finish(result, arguments_.text("--json", "-"), options_.backend);
        checkpoint.save(result, true);
        result.timing.saved_rejects = {};
        result.timing.log_edition = 0;
        return deliver(outputs ? *outputs : outputs.emplace(arguments_), result, checkpoint.logs());
    }

private:
    /// Only what is kept needs the generator's imprint.
    [[nodiscard]] SweepResult blank_start() const {
        SweepResult blank = blank_result(recipe_, options_);
        if (seeds_.size() > 0 && (arguments_.has("--json") || arguments_.has("--checkpoint")))
            blank.timing.generator = options_.source->imprint(recipe_, Imprint::sample_for(seeds_), options_.backend);
        return blank;
    }

    SweepResult judge(const SweepResult& start, LogWriter& logs, Checkpoint* checkpoint) const {
        // A search for the first seeds ends when they are found, so they are its measure of progress.
        const auto done = [](const SweepResult& result) {
            return result.first ? result.tally.accepted : result.covered.size();
        };
        ProgressBar bar(std::min(options_.first.value_or(seeds_.size()), seeds_.size()), done(start));
        return continue_sweep(start, seeds_, options_, [&](const SweepResult& so_far, const LogRows& rows) {
            logs.add(rows);
            if (rejects_) rejects_->save(rows, start.floors());
            if (checkpoint != nullptr) checkpoint->note(so_far);
            bar.show(done(so_far), grouped(so_far.tally.rejected) + " rejected");
            return !stop_requested();
        });
    }

    Status deliver(ResultOutputs& outputs, SweepResult& result, LogWriter& logs) const {
        if (result.covered != all_seeds_ && !result.has_enough()) result.timing.planned = all_seeds_;
        result.timing.witnesses = {};
        const ClosingMessage saved(saved_text(rejects_.get(), result.tally.rejected));
        return outputs.deliver(result, chosen_.words, logs.hand_over(),
                               is_whole(result) ? "" : interruption_text(result));
    }

    [[nodiscard]] bool is_whole(const SweepResult& result) const {
        return result.covered == seeds_ || result.has_enough();
    }

    [[nodiscard]] std::string progress_text(std::uint64_t done) const {
        return concat(grouped(done), " of ", counted(seeds_.size(), "seed"));
    }

    [[nodiscard]] std::string interruption_text(const SweepResult& result) const {
        return "interrupted after " + progress_text(result.covered.size());
    }

    const Arguments& arguments_;
    ChosenSource chosen_;
    const Recipe& recipe_;
    SeedSet all_seeds_;
    SeedSet seeds_; ///< this shard's
    SweepOptions options_;
    std::unique_ptr<RejectFolder> rejects_;
};

Status sweep(const Arguments& arguments) {
    if (arguments.has("--size") && !arguments.has("--world")) throw Error("--size goes with --world");
    SweepCommand command(arguments);
    catch_stop_signals();
    return arguments.has("--checkpoint") ? command.run_with_checkpoint() : command.run_plain();
}

const Registration sweep_command{{
    20,
    "sweep",
    "Judge many seeds, and say which fail and why",
    "  karst sweep cave --seeds 1..1000000\n"
    "  karst sweep my.toml --seeds 1..100000 --rejects bad.csv --max-rejected 1%\n"
    "  karst sweep rules.toml --seeds 1..1000000 --exec './mygen {first} {last}' --save-rejects bad\n"
    "  karst sweep cave --seeds 1..1000000 --top 20 --by exit_distance --pack longest.json\n"
    "  karst sweep cave --seeds 0..4294967295 --checkpoint run.checkpoint --json all.json",
    source_options() + Options{seeds_option()} + ResultOutputs::options() + log_options() + reject_folder_options() +
        measure_options() +
        Options{{"--first", "N", "Stop at the first N accepted seeds, in seed order"},
                output_option("--checkpoint", "Save progress here every second; the same command resumes"),
                {"--shard", "K/N", "Take part K of N, from 0; `karst merge` joins the results"},
                {"--world", "", "Judge the worlds that `karst world` builds, and keep none"},
                world_size_option()} +
        speed_options(),
    sweep,
}};

} // namespace
} // namespace karst::cli
