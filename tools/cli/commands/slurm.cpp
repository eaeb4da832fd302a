// Writes a job's files into a folder and hands two scripts to sbatch: an array of shards, and a merge that waits for
// it.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/store/job.hpp"
#include "engine/sweep/programs/command_text.hpp"
#include "engine/sweep/threads.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/result_outputs.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/text/numbers.hpp"

#include "engine/io/console.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"
#include "engine/io/process.hpp"
#include "engine/io/system.hpp"
#include "tools/cli/source_options.hpp"
#include <filesystem>
#include <fmt/core.h>

namespace karst::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view sweep_script = R"(#!/bin/bash
#SBATCH --job-name=karst-sweep
#SBATCH --array=0-{last_shard}%{at_once}
#SBATCH --cpus-per-task={threads}
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --output=shard-%a.log
#SBATCH --open-mode=append

# USR1 comes shortly before the time limit, and sends the task back to the queue. TERM makes karst save and stop.
trap 'scontrol requeue "${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID"' USR1
trap 'kill -TERM $!' TERM
{leave}shard={job}shard-$SLURM_ARRAY_TASK_ID
{karst} sweep {job}recipe.toml --seeds @{job}seeds.txt --shard "$SLURM_ARRAY_TASK_ID/{shards}" \
    --threads "$SLURM_CPUS_PER_TASK" --checkpoint "$shard.checkpoint" --json "$shard.json"{options} &
# A signal ends a wait early.
while kill -0 $! 2>/dev/null; do wait $!; done
wait $!
)";

constexpr std::string_view merge_script = R"(#!/bin/bash
#SBATCH --job-name=karst-merge
#SBATCH --requeue
#SBATCH --output=merge.log

{leave}exec {karst} merge {job}shard-*.json --complete{options}
)";

/// Those of `options` that were given, as words for a script that runs in another folder.
std::string passed_on(const Arguments& arguments, const Options& options) {
    std::string words;
    for (const Option& option : options) {
        if (arguments.has(option.name) && option.value.empty()) words += ' ' + option.name;
        if (option.value.empty()) continue;
        for (const std::string& value : arguments.all(option.name)) {
            const bool is_file = option.value == "FILE";
            const bool is_path = is_file || option.value == "FOLDER";
            if (is_file && is_stream(value))
                throw Error(concat(option.name, ": a job writes to files, which ", in_quotes(value), " is not"));
            words += concat(' ', option.name, ' ', shell_quoted(is_path ? fs::absolute(value).string() : value));
        }
    }
    return words;
}

/// No file may hold a command's variables or arguments, so such a command reaches the tasks in their environment.
bool may_have_secrets(const Arguments& arguments) {
    return without_secrets(arguments.text("--exec")) != arguments.text("--exec");
}

std::string script_exec_words(const Arguments& arguments) {
    if (!may_have_secrets(arguments)) return exec_words(arguments);
    const Options options = exec_options();
    return R"( --exec "${KARST_COMMAND?}")" + words_for(arguments, {options.begin() + 1, options.end()});
}

std::string shard_options(const Arguments& arguments, const SweepOptions& options) {
    return concat(options.log_all ? R"( --csv "$shard.csv")" : "",
                  options.log_rejects ? R"( --rejects "$shard.rejects.csv")" : "",
                  options.log_pack ? R"( --pack "$shard.pack")" : "",
                  passed_on(arguments, measure_options() + reject_folder_options()), script_exec_words(arguments));
}

std::string seeds_text(const SeedSet& seeds) {
    std::string text;
    for (const SeedRange range : seeds.ranges()) text += concat(range.first, "..", range.last, '\n');
    return text;
}

constexpr std::array job_files{"job.txt", "recipe.toml", "seeds.txt", "sweep.sbatch", "merge.sbatch"};

/// Makes the folder this job's, unless it holds anything but this job's files.
void claim(const fs::path& folder, const Job& job) {
    constexpr std::string_view heading = "format: karst-slurm 1\n";
    const std::string path = (folder / "job.txt").string();
    if (fs::exists(path)) {
        const std::string text = read_own_file(path, 1 << 20);
        if (const auto held = read_job(text.starts_with(heading) ? text.substr(heading.size()) : ""); held != job)
            throw Error(
                concat(folder.string(), " holds a job with ", job_difference(held, job), "; name another --dir"));
    } else if (!fs::is_empty(folder)) {
        throw Error(concat(folder.string(), " is not empty; name a new folder with --dir"));
    }
    write_file(path, concat(heading, job_text(job)));
}

/// The merge would replace what the tasks read or wrote.
void refuse_outputs_over_job_files(const Arguments& arguments, const fs::path& folder) {
    for (const Option& option : ResultOutputs::options() + log_options()) {
        if (!option.is_output || !arguments.has(option.name)) continue;
        const std::string path = arguments.text(option.name);
        const std::string name = fs::path(real_path(path)).filename().string();
        const bool is_taken = std::find(job_files.begin(), job_files.end(), name) != job_files.end() ||
                              name.starts_with("shard-") || name == "merge.log" ||
                              (name == "result.json" && !arguments.has("--json"));
        if (is_taken && output_identity(path) == output_identity((folder / name).string()))
            throw Error(concat(option.name, " would overwrite ", path, ", which is a file of the job"));
    }
}

/// A bad path must be refused now, not by the merge hours later.
void try_outputs(const Arguments& arguments, const SweepResult& blank) {
    const ResultOutputs outputs(arguments);
    const LogWriter logs(log_paths(arguments), blank);
}

void write_job(const Arguments& arguments, const fs::path& folder, std::int64_t shards) {
    const ChosenSource chosen(arguments);
    const Recipe& recipe = chosen.recipe;
    const SeedSet seeds = chosen_seeds(arguments);
    require_seeds(recipe, seeds);
    SweepOptions options = sweep_options(arguments, recipe);
    options.source = chosen.source;
    // The user's command runs where it was typed.
    const bool leaves_folder = arguments.has("--exec");
    const std::string leave =
        leaves_folder ? concat("job=$PWD\ncd ", shell_quoted(fs::current_path().string()), " || exit 2\n") : "";
    const std::string in_job = leaves_folder ? R"("$job"/)" : "";
    const SweepResult blank = blank_result(recipe, options);
    const std::string karst =
        shell_quoted(arguments.has("--program") ? arguments.text("--program") : own_program_path());
    const std::string sweep =
        fmt::format(sweep_script, fmt::arg("karst", karst), fmt::arg("shards", shards), fmt::arg("leave", leave),
                    fmt::arg("job", in_job), fmt::arg("last_shard", shards - 1),
                    fmt::arg("at_once", arguments.integer("--at-once", 1, max_shards, shards)),
                    fmt::arg("threads", arguments.integer("--threads", 1, max_threads, 1)),
                    fmt::arg("options", shard_options(arguments, options)));
    const std::string outputs =
        concat(arguments.has("--json") ? "" : concat(" --json ", in_job, "result.json"), script_exec_words(arguments),
               passed_on(arguments, ResultOutputs::options() + log_options()));

    if (std::error_code error; !fs::create_directories(folder, error) && error)
        throw Error(concat("cannot make the folder ", folder.string(), ": ", error.message()));
    refuse_outputs_over_job_files(arguments, folder);
    try_outputs(arguments, blank);
    chosen_reject_folder(arguments, recipe);
    Job job = whole_job(blank, seeds, log_paths(arguments));
    job.shards = shards;
    claim(folder, job);
    write_file((folder / "recipe.toml").string(), recipe.toml());
    write_file((folder / "seeds.txt").string(), seeds_text(seeds));
    write_file((folder / "sweep.sbatch").string(), sweep);
    write_file((folder / "merge.sbatch").string(),
               fmt::format(merge_script, fmt::arg("karst", karst), fmt::arg("leave", leave), fmt::arg("job", in_job),
                           fmt::arg("options", outputs)));
}

/// With these sbatch would keep the job's number to itself.
bool is_quiet_option(std::string_view option) {
    return option == "-Q" || (option.starts_with("--qu") && std::string_view("--quiet").starts_with(option));
}

/// `last_options` are words for the shell, and prevail over the user's.
std::string sbatch_command(const Arguments& arguments, const fs::path& folder, std::string_view script,
                           std::string_view last_options = "") {
    std::string command = "sbatch --parsable --chdir=" + shell_quoted(fs::absolute(folder).string());
    for (const std::string& option : arguments.all("--sbatch"))
        if (!is_quiet_option(option)) command += ' ' + shell_quoted(option);
    return concat(command, last_options, ' ', shell_quoted(fs::absolute(folder / script).string()));
}

/// After any outcome, so that the merge names what a failed task left out instead of waiting for ever.
constexpr std::string_view after_job = " --dependency=afterany:";

struct SlurmJob {
    std::string number;
    std::string cluster; ///< empty unless sbatch chose among several
};

/// From "NUMBER" or "NUMBER;CLUSTER", which a site's wrapper may put among other lines.
std::optional<SlurmJob> job_in(std::string_view answer) {
    for (const std::string_view line : split_lines(answer))
        if (const std::vector<std::string_view> parts = split(trim(line), ";"); parse_unsigned(parts[0]))
            return SlurmJob{std::string(parts[0]), std::string(parts.size() > 1 ? parts[1] : "")};
    return std::nullopt;
}

/// Nothing if sbatch refuses, which it explains on standard error.
std::optional<SlurmJob> submit(const std::string& command, const Arguments& arguments) {
    if (may_have_secrets(arguments)) set_environment("KARST_COMMAND", arguments.text("--exec"));
    const std::optional<std::string> answer = output_of_command(command);
    if (!answer) return std::nullopt;
    if (const std::optional<SlurmJob> job = job_in(*answer)) return job;
    throw Error(concat("this gave no job number: ", command,
                       "\nThe job may have been submitted all the same; look at squeue before you try again."));
}

/// Empty unless the cluster's limit is known and exceeded.
std::string array_limit_text(std::int64_t shards) {
    const std::string settings = output_of_command("scontrol show config 2>/dev/null").value_or("");
    for (const std::string_view line : split_lines(settings)) {
        const auto limit = parse_unsigned(trim(split(line, "=").back()));
        if (line.starts_with("MaxArraySize") && limit && *limit < static_cast<std::uint64_t>(shards))
            return concat(" The cluster's MaxArraySize allows --shards ", *limit, " at most.");
    }
    return "";
}

void submit_both(const Arguments& arguments, const fs::path& folder, std::int64_t shards, bool is_new_job) {
    const std::string sweeping = sbatch_command(arguments, folder, "sweep.sbatch");
    const std::optional<SlurmJob> sweep = submit(sweeping, arguments);
    if (!sweep) {
        if (is_new_job) // so that the folder can take a job with other settings
            for (const char* name : job_files) fs::remove(folder / name);
        throw Error(concat("this failed: ", sweeping, "\nNothing was submitted.", array_limit_text(shards)));
    }
    const std::string where = sweep->cluster.empty() ? "" : " on cluster " + sweep->cluster;
    const std::string merging = sbatch_command(
        arguments, folder, "merge.sbatch",
        concat(after_job, sweep->number, sweep->cluster.empty() ? "" : " --clusters=" + shell_quoted(sweep->cluster)));
    const std::optional<SlurmJob> merge = submit(merging, arguments);
    if (!merge)
        throw Error(concat("this failed: ", merging, "\nThe sweep is job ", sweep->number, where,
                           ", but no job will merge it."));
    print(concat("job ", sweep->number, " sweeps ", counted(shards, "shard"), where, "\njob ", merge->number,
                 " then merges them into ", arguments.text("--json", (folder / "result.json").string()),
                 ", with a summary in ", (folder / "merge.log").string(), '\n'));
}

void print_commands(const Arguments& arguments, const fs::path& folder) {
    constexpr std::string_view same_job_and_cluster =
        R"sh("${sweep%;*}" $(echo "$sweep" | sed -n 's/.*;/--clusters=/p'))sh";
    if (may_have_secrets(arguments))
        print_message("the command may hold secrets, so no file has it; first export KARST_COMMAND with its text");
    print(concat("sweep=$(", sbatch_command(arguments, folder, "sweep.sbatch"), ")\n",
                 sbatch_command(arguments, folder, "merge.sbatch", concat(after_job, same_job_and_cluster)), '\n'));
}

Status slurm(const Arguments& arguments) {
    require_posix_shell("slurm");
    const fs::path folder = arguments.text("--dir");
    const std::int64_t shards = arguments.integer("--shards", 1, max_shards, 1);
    const bool is_new_job = !fs::exists(folder / "job.txt");
    write_job(arguments, folder, shards);
    if (arguments.has("--dry-run"))
        print_commands(arguments, folder);
    else
        submit_both(arguments, folder, shards, is_new_job);
    return done;
}

const Registration slurm_command{{
    24,
    "slurm",
    "Submit a sweep to a Slurm cluster, as a job array and a merge",
    "  karst slurm cave --seeds 0..4294967295 --shards 64 --dir run\n"
    "  karst slurm my.toml --seeds 1..1000000000 --shards 16 --threads 8 --dir run \\\n"
    "      --rejects bad.csv --sbatch=--partition=short --sbatch=--time=30",
    source_options() +
        Options{seeds_option(),
                {"--shards", "N", "Tasks in the job array", true},
                {"--dir", "FOLDER", "A new folder that all nodes see; the same command resumes the job in it", true},
                {"--threads", "N", "Cores for each task (1)"},
                {"--at-once", "N", "Run no more tasks than this at a time"},
                {.name = "--sbatch",
                 .value = "OPTION",
                 .help = "Give both jobs an option: --sbatch=--time=30",
                 .repeats = true},
                {"--program", "PATH", "Where the nodes find karst (where this one is)"},
                {"--dry-run", "", "Write the scripts, and print the commands that would submit them"}} +
        ResultOutputs::options() + log_options() + reject_folder_options() + measure_options(),
    slurm,
}};

} // namespace
} // namespace karst::cli
