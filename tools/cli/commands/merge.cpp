#include "engine/store/merge.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/store/pack.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/result_outputs.hpp"
#include "tools/cli/sweep_options.hpp"

#include "engine/core/path.hpp"
#include "engine/io/console.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"
#include "tools/cli/source_options.hpp"
#include "tools/text/summary.hpp"
#include <filesystem>
#include <fstream>

namespace karst::cli {
namespace {

bool is_log_file(const std::string& path) {
    if (is_stream(path)) return false;
    constexpr std::string_view heading = "seed,attempt,";
    std::string start(heading.size(), '\0');
    std::ifstream(path_of(path), std::ios::binary).read(start.data(), heading.size());
    return start == heading || is_pack_file(path);
}

/// A result's file holds its recipe, so it stands for the recipe in the commands that the summary suggests.
std::string recipe_words(const Arguments& arguments, const std::string& first_result, const SweepResult& result) {
    const bool is_steps = result.source->id().is_steps() || result.source->id().is_worlds();
    const bool lacks_one_level = result.floors() < result.recipe.floors && !arguments.has("--one-level");
    const std::string merged = arguments.text("--json", "-");
    return shell_path(is_stream(merged) ? first_result : merged) +
           (is_steps || arguments.has("--exec") ? exec_words(arguments) : " --exec COMMAND") +
           (lacks_one_level ? " --one-level" : "");
}

/// Pictures, and the pack of a top list, need levels made again.
void bring_program(const Arguments& arguments, SweepResult& result) {
    SourcePointer program = chosen_program(arguments);
    if (!program) return;
    program = program->printing_as(result.source->id());
    const Imprint& then = result.timing.generator;
    const Imprint now = program->imprint(result.recipe, then.sampled_seeds(), {});
    if (program->id() != result.source->id() && !then.shares_a_level(now))
        throw Error("--exec: the results did not come from this command");
    if (const std::string level = then.changed_level(now); !level.empty() && result.is_reproducible())
        throw Error("--exec: the results came from another generator: " + level);
    if (const std::string file = then.changed_file(now); !file.empty())
        print_message(concat("--exec: ", file, ", but the levels that the results sampled are the same"));
    result.source = program;
}

Status merge(const Arguments& arguments) {
    std::vector<std::string> result_files;
    std::vector<std::string> log_files;
    for (const std::string& path : arguments.all("FILE"))
        (is_log_file(path) ? log_files : result_files).push_back(path);
    if (result_files.empty()) throw Error("name the sweeps' JSON results too: they say which seeds each log covers");

    Merger merger;
    for (const std::string& path : result_files)
        merger.add(read_sweep_json(read_file(path, max_result_bytes), path), path);
    for (const std::string& path : log_files) protect_input(path);
    for (const std::string& path : merger.recorded_logs()) protect_input(path);
    SweepResult result = merger.result();
    if (const std::string& doubt = result.timing.generator.doubt; !doubt.empty()) print_message(doubt);
    bring_program(arguments, result);
    const std::string missing = missing_text(result, 100);
    if (!missing.empty() && arguments.has("--complete")) throw Error(missing);

    const LogPaths paths = log_paths(arguments);
    std::array<std::vector<std::string>, log_kinds.size()> part_logs;
    for (const LogKind kind : log_kinds) // the pack of a top list is made from that list
        if (paths[kind] && (kind != pack_log || (!result.top && result.is_reproducible())))
            part_logs[kind] = merger.find_logs(kind, log_files);

    ResultOutputs outputs(arguments);
    LogWriter logs(paths, result);
    for (const LogKind kind : log_kinds) merger.merge_logs(kind, part_logs[kind], logs);
    logs.finish(result, arguments.text("--json", "-"), Backend{});
    const ClosingMessage closing(missing);
    const Status status = outputs.deliver(result, recipe_words(arguments, result_files[0], result), logs.hand_over(),
                                          outputs.has_limit() ? missing : "");
    return outputs.has_limit() && !missing.empty() ? verdict_failed : status;
}

const Registration merge_command{{
    22,
    "merge",
    "Join the results and logs of sweeps over different seeds",
    "  karst merge part-*.json --json all.json\n"
    "  karst merge part-*.json --complete --json all.json --rejects bad.csv",
    Options{{.name = "FILE",
             .value = "",
             .help = "Results of sweep --json, and any of their logs that have moved since",
             .required = true,
             .repeats = true},
            {"--complete", "", "Refuse to merge if seeds are missing, rather than only name them"}} +
        ResultOutputs::options() + log_options() + exec_options(),
    merge,
}};

} // namespace
} // namespace karst::cli
