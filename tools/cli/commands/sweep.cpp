#include "engine/sweep/sweep.hpp"

#include "engine/core/text.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/numbers.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/result_outputs.hpp"

namespace karst::cli {
namespace {

SweepOptions sweep_options(const Arguments& arguments) {
    SweepOptions options;
    options.backend = chosen_backend(arguments);
    options.threads = thread_count(arguments);
    options.log_all = arguments.has("--csv");
    options.log_rejects = arguments.has("--rejects");
    for (const std::string& list : arguments.all("--metrics"))
        for (const std::string_view name : split(list, ","))
            options.extra_metrics.set(index_of(metric_named(trim(name))));
    return options;
}

Status sweep(const Arguments& arguments) {
    const RecipeSource source = recipe_source(arguments);
    const Recipe recipe = source.load();
    const SeedSet seeds = chosen_seeds(arguments);
    const SweepOptions options = sweep_options(arguments);

    refuse_shared_paths(arguments, {"--json", "--csv", "--rejects"});
    catch_stop_signals();
    ResultOutputs outputs(arguments);
    std::optional<OutputFile> all;
    std::optional<OutputFile> rejects;
    std::vector<OutputFile*> logs;
    if (options.log_all) logs.push_back(&all.emplace(arguments.text("--csv")));
    if (options.log_rejects) logs.push_back(&rejects.emplace(arguments.text("--rejects")));
    for (OutputFile* log : logs) log->write(log_header(recipe, options));

    const SweepResult result = [&] {
        ProgressBar bar(seeds.size());
        return run_sweep(recipe, seeds, options, [&](const SweepResult& so_far, const SweepLogs& rows) {
            if (all) all->write(rows.all);
            if (rejects) rejects->write(rows.rejects);
            bar.show(so_far.covered.size(), grouped(so_far.tally.rejected) + " rejected");
            return !stop_requested();
        });
    }();

    const Status status = outputs.deliver(result, source.shell_words(), logs);
    if (result.covered == seeds) return status;
    std::fprintf(stderr, "karst: interrupted after %s of %s\n", grouped(result.covered.size()).c_str(),
                 counted(seeds.size(), "seed").c_str());
    return interrupted;
}

const Registration registration{{
    20,
    "sweep",
    "Judge many seeds, and say which fail and why",
    "  karst sweep cave --seeds 1..1000000\n"
    "  karst sweep my.toml --seeds 1..100000 --rejects bad.csv --max-rejected 1%",
    recipe_options() + Options{seeds_option()} + ResultOutputs::options() +
        Options{{"--csv", "FILE", "Log every attempt, in seed order"},
                {"--rejects", "FILE", "Log the rejected attempts, with their reasons"},
                {.name = "--metrics", .value = "A,B", .help = "Also measure these metrics", .repeats = true}} +
        speed_options(),
    sweep,
}};

} // namespace
} // namespace karst::cli
