#include "engine/sweep/files/check.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/result_outputs.hpp"
#include "tools/report/check_page.hpp"
#include "tools/text/check_summary.hpp"
#include "tools/text/numbers.hpp"

#include "engine/core/path.hpp"
#include "engine/io/console.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"
#include "engine/io/signals.hpp"
#include "tools/cli/source_options.hpp"
#include "tools/text/error_digest.hpp"
#include "tools/text/test_report.hpp"
#include <algorithm>
#include <fstream>
#include <set>

namespace karst::cli {
namespace {

const std::vector<std::string> output_options{"--csv", "--rejects", "--json", "--html", "--junit"};

std::vector<std::string> input_paths(const Arguments& arguments) {
    if (arguments.has("FILE")) return arguments.all("FILE");
    if (is_terminal(Console::input)) throw Error("give files or folders to check, or pipe levels in (see --help)");
    return {"-"};
}

MapOptions map_options(const Arguments& arguments) {
    for (const char* option : {"--wall", "--floor", "--layer", "--level"})
        if (arguments.has(option) && arguments.text(option).empty())
            throw Error(concat(option, ": the value is empty"));
    const std::string format = arguments.text("--format");
    if (arguments.has("--format") && !map_format_named(format))
        throw Error(concat("--format: expected ", map_format_names, ", not ", in_quotes(format)));
    MapOptions options{"", arguments.text("--wall"), arguments.text("--floor"), map_format_named(format),
                       arguments.has("--farthest-stairs")};
    for (const std::string& layer : arguments.all("--layer"))
        options.layer += (options.layer.empty() ? "" : ",") + layer;
    options.level = arguments.text("--level");
    return options;
}

CheckOptions check_options(const Arguments& arguments, const Recipe& recipe) {
    CheckOptions options{map_options(arguments), chosen_backend(arguments), thread_count(arguments)};
    options.maps.legend = recipe.legend;
    options.ledger.log_all = arguments.has("--csv");
    options.ledger.log_rejects = arguments.has("--rejects");
    options.reads_runs = arguments.has("--floors") || recipe.terms.joins_floors();
    options.keeps_texts = arguments.has("--html");
    options.extra_metrics = chosen_metrics(arguments, recipe);
    for (const std::string& option : output_options)
        if (arguments.has(option) && arguments.text(option) != "-")
            options.outputs.push_back(path_of(arguments.text(option)));
    return options;
}

/// The options that decide how a level is read and judged, for a shell.
std::string option_words(const Arguments& arguments) {
    std::string words;
    for (const char* option : {"--recipe", "--set", "--wall", "--floor", "--layer", "--level", "--format"})
        for (const std::string& value : arguments.all(option))
            words += concat(' ', option, value.starts_with('-') ? '=' : ' ',
                            shell_quoted(option == std::string_view("--recipe") ? lasting_recipe_name(value) : value));
    for (const char* flag : {"--farthest-stairs", "--floors"})
        if (arguments.has(flag)) words += concat(' ', flag);
    return words;
}

/// Whether a file is missing, empty or an earlier output of this command, and so no map even in a folder of maps.
bool holds_no_map(const std::filesystem::path& output) {
    if (std::error_code absent; !std::filesystem::is_regular_file(output, absent)) return true;
    std::string start(64, '\0');
    std::ifstream(output, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start[0] == '\0' || start.find("\"karst-check\"") != std::string::npos ||
           without_byte_order_mark(start).starts_with("file,level,line,") ||
           lower_case(start).starts_with("<!doctype html") || start.find("<testsuites>") != std::string::npos;
}

/// Files are opened one by one during the run, which would be too late to refuse.
void protect_maps(const std::vector<std::string>& paths, const CheckOptions& options, bool logs_to_standard_output) {
    for (const std::string& path : paths) protect_input(path);
    std::vector<std::filesystem::path> harmless = options.outputs;
    const bool prints_to_file = output_identity("-").value_or(FileIdentity{}).kind == FileIdentity::Kind::regular;
    if (std::erase_if(harmless, std::not_fn(holds_no_map)) == 0 && !(prints_to_file && logs_to_standard_output)) return;
    MapFiles files(paths, harmless, options.maps.format.has_value());
    for (std::optional<std::string> path = ""; path;) {
        try {
            path = files.next();
        } catch (const Error&) { // the run reports it
            continue;
        }
        if (path) protect_input(*path);
    }
}

/// Saved levels would replace the maps, or be read as more of them.
void require_apart(const std::string& folder, const std::vector<std::string>& paths) {
    const auto holds = [](const std::string& outer, const std::string& inner) {
        const auto whole = [](const std::string& path) {
            return (std::filesystem::weakly_canonical(std::filesystem::absolute(path_of(path))) / "").string();
        };
        return whole(inner).starts_with(whole(outer));
    };
    for (const std::string& path : paths)
        if (path != "-" && !path.empty() && !folder.empty() && (holds(folder, path) || holds(path, folder)))
            throw Error(concat("--save-rejects: ", folder, " overlaps the input ", path, "; name a folder apart"));
}

/// "seed-7777" or "seed-7777-floor-3", or by its place in the input and its file, "level-12-cave".
std::string saved_name(const MapBatch::Entry& entry, std::set<std::string>& taken) {
    constexpr std::size_t longest_stem = 100;
    const Origin& origin = entry.origin;
    if (origin.seed) {
        std::string name = concat("seed-", *origin.seed, origin.floor > 0 ? concat("-floor-", origin.floor) : "");
        if (taken.insert(name).second) return name;
    }
    const std::string stem = path_of(origin.file).stem().string();
    return concat("level-", entry.place, '-', stem.size() <= longest_stem ? stem : "");
}

/// The files of the output options, opened at once so that a bad path is refused before any work.
class Outputs {
public:
    explicit Outputs(const Arguments& arguments) {
        for (const std::string& option : output_options)
            if (arguments.has(option)) files_.try_emplace(option, arguments.text(option));
    }

    void write(const std::string& option, std::string_view bytes) {
        if (const auto file = files_.find(option); file != files_.end()) file->second.write(bytes);
    }

    void deliver(const std::string& summary) {
        std::vector<OutputFile*> files;
        files.reserve(files_.size());
        for (auto& [option, file] : files_) files.push_back(&file);
        publish(summary, files);
    }

    void deliver_only(const std::string& option) {
        if (const auto file = files_.find(option); file != files_.end()) file->second.commit();
    }

private:
    std::map<std::string, OutputFile> files_;
};

/// Why the command does not end with status 0; empty if it does.
std::string failure_of(const CheckResult& result, double max_rejected) {
    const Tally& tally = result.view().tally;
    if (std::string gap = check_gap(result); !gap.empty()) return gap;
    if (tally.rejected == 0 || ratio(tally.rejected, tally.levels) <= max_rejected) return "";
    return concat(grouped(tally.rejected), " of ", counted(tally.levels, "level"), " rejected");
}

Status check(const Arguments& arguments) {
    const Recipe recipe = recipe_source(arguments, "--recipe").load({.checks_only = true});
    const std::vector<std::string> paths = input_paths(arguments);
    CheckOptions options = check_options(arguments, recipe);
    const double max_rejected = arguments.share("--max-rejected").value_or(0);

    protect_maps(paths, options, std::ranges::any_of(output_options, [&](const auto& option) {
                     return arguments.text(option) == "-";
                 }));
    if (arguments.has("--save-rejects")) require_apart(arguments.text("--save-rejects"), paths);
    catch_stop_signals();
    Outputs outputs(arguments);
    const std::unique_ptr<RejectFolder> rejects = chosen_reject_folder(arguments, recipe);
    if (rejects) rejects->attach(options.ledger);
    ErrorDigest errors;
    std::set<std::string> names_saved;
    const CheckResult result = run_check(recipe, paths, options, [&](const LogRows& logs, const MapBatch& batch) {
        for (const MapBatch::Entry& entry : batch.entries)
            if (!entry.error.empty() && errors.admits(entry.error)) print_message(entry.error);
        for (const Outcome& outcome : logs.rejected)
            rejects->save(outcome, saved_name(batch.entries[outcome.seed - batch.entries.front().place], names_saved));
        outputs.write("--csv", logs.all);
        outputs.write("--rejects", logs.rejects);
        return !stop_requested();
    });

    const Tally& tally = result.view().tally;
    if (errors.left_out() > 0)
        print_message(concat("and ", counted(errors.left_out(), "more error"), "; --rejects FILE lists the levels"));
    print_aside(check_notes(result));
    const bool was_stopped = stop_requested();
    const ClosingMessage closing(was_stopped ? "interrupted after " + counted(tally.levels, "level") : "");
    const ClosingMessage saved(saved_text(rejects.get(), tally.rejected));
    const Gate gate{failure_of(result, max_rejected), arguments.has("--max-rejected")};
    if (arguments.has("--junit")) outputs.write("--junit", check_junit(result, gate));
    if (arguments.has("--html"))
        outputs.write("--html", report::check_page(result, options.maps, option_words(arguments)));
    if (tally.levels == 0) { // an earlier pass must not stay on show
        outputs.deliver_only("--junit");
        outputs.deliver_only("--html");
    } else {
        if (arguments.has("--json")) outputs.write("--json", check_json(result));
        if (arguments.has("--json") && !result.rejected_levels.is_whole())
            print_message(concat("the result lists the first ", grouped(max_listed_rejects), " of ",
                                 counted(result.rejected_levels.count, "rejected level"),
                                 "; --rejects FILE lists all"));
        outputs.deliver(check_summary(result));
    }
    if (was_stopped) return interrupted;
    if (result.unreadable > 0) return bad_input;
    return gate.failure.empty() ? done : verdict_failed;
}

const Registration check_command{{
    70,
    "check",
    "Judge levels that other generators made",
    "  karst check levels/ --csv verdicts.csv\n"
    "  node my-generator.js | karst check --recipe cave\n"
    "  karst check dungeon.tmx --layer Walls --floor 0 --set check.exit_distance.min=40",
    Options{{.name = "FILE", .value = "", .help = "Map files and folders; - is standard input (-)", .repeats = true},
            {"--recipe", "RECIPE", "Take the checks and movement of this file or built-in recipe (one region)"},
            set_option(),
            {"--wall", "VALUES",
             "What is wall: characters (#T), numbers or tile ids (1,5..9), colours (white), classes or properties, or "
             "shapes"},
            {"--floor", "VALUES", "What is floor; with only one of --wall and --floor, all else is the other"},
            {.name = "--layer",
             .value = "A,B",
             .help = "The layers of a Tiled or LDtk map that have the walls, as tiles or shapes",
             .repeats = true},
            {"--level", "NAME", "Judge only this level of an LDtk project"},
            {"--format", "F", concat(map_format_names, " (by extension and content)")},
            {"--farthest-stairs", "", "Ignore the maps' own stairs"},
            {"--floors", "",
             "Take the levels of each file, or of each seed, as a run of floors, whose stairs must line up"},
            output_option("--csv", "Log every level, in input order; - is standard output"),
            output_option("--rejects", "Log the rejected and unreadable levels"),
            output_option("--json", "Write the whole result as JSON"),
            output_option("--html", "Write a page with charts and pictures"),
            junit_option(),
            {"--max-rejected", "SHARE", "Exit with status 1 only if more of the levels are rejected (0)"},
            metrics_option()} +
        reject_folder_options() + speed_options(),
    check,
}};

} // namespace
} // namespace karst::cli
