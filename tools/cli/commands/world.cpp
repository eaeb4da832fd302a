#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/world/builder/builder.hpp"
#include "engine/world/builder/work_folder.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/source_options.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

#include "engine/core/path.hpp"
#include "engine/io/console.hpp"
#include "engine/io/paths.hpp"
#include "engine/io/signals.hpp"
#include <fmt/core.h>

namespace karst::cli {
namespace {

namespace fs = std::filesystem;

std::string byte_size(std::uint64_t bytes) {
    auto amount = static_cast<double>(bytes) / 1000;
    const char* prefix = "kMGT";
    for (; amount >= 1000 && prefix[1] != '\0'; ++prefix) amount /= 1000;
    return fmt::format("{:.1f} {}B", amount, *prefix);
}

WorldOptions world_options(const Arguments& arguments) {
    WorldOptions options{.seed = chosen_seed(arguments),
                         .tile_side =
                             static_cast<int>(arguments.integer("--tile", 64, max_tile_side, default_tile_side)),
                         .threads = thread_count(arguments),
                         .backend = chosen_backend(arguments)};
    if (arguments.has("--attempt")) options.attempt = arguments.integer("--attempt", 0, max_attempts - 1, 0);
    return options;
}

/// What an earlier run has left for this one to go on from.
std::uint64_t bytes_of_earlier_work(const std::string& path) {
    std::uint64_t bytes = 0;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_of(WorkFolder::path_for(path)), absent))
        if (entry.is_regular_file(absent)) bytes += entry.file_size(absent);
    return bytes;
}

/// Throws Error if the disk is too small.
void announce(const WorldBuilder& builder, const Recipe& recipe, const std::string& path) {
    const std::uint64_t bytes = builder.estimate_bytes();
    const std::uint64_t peak = builder.passes() > 1 ? bytes * 5 / 2 : bytes * 5 / 4; // with the work folder
    const std::string text = concat(recipe.width, 'x', recipe.height, " cells: the file will be about ",
                                    byte_size(bytes), ", and building it takes about ", byte_size(peak), " of disk");
    if (const auto room = free_bytes(path); room && *room + bytes_of_earlier_work(path) < peak)
        throw Error(concat(text, ", but only ", byte_size(*room), " is free; choose a smaller size or another disk"));
    print_aside(text + '\n');
}

BuiltWorld build_with_bar(const WorldBuilder& builder, const std::string& path, bool& has_work) {
    std::optional<ProgressBar> bar;
    int attempt = -1;
    return builder.build(path, [&](const WorldProgress& progress) {
        if (!std::exchange(has_work, true) && progress.resumed > 0)
            print_aside(concat("going on from earlier work: ", grouped(progress.resumed), " of ",
                               counted(progress.total, "tile"), " are done\n"));
        if (std::exchange(attempt, progress.attempt) != attempt) bar.emplace(progress.total, progress.resumed);
        bar->show(progress.done, concat(attempt > 0 ? concat("attempt ", attempt, ", ") : "", "pass ",
                                        progress.pass + 1, " of ", builder.passes()));
        if (stop_requested()) throw Stopped();
    });
}

std::string describe(const BuiltWorld& world, const Recipe& recipe, std::uint64_t seed, const std::string& path) {
    const Verdict& verdict = world.verdict;
    std::string text =
        concat(path, ": seed ", seed, ", attempt ", world.attempt, ": ", verdict.accepted() ? "accepted" : "rejected",
               " (", byte_size(fs::file_size(path_of(path))), ")\n");
    const auto value_of = [&](Metric metric, std::optional<double> bound = {}) {
        return metric_text(recipe.per(metric), verdict.metrics[metric].value_or(0), recipe.width, recipe.height, bound);
    };
    for (const Reason reason : verdict.reasons) {
        text += concat("  ", reason_text(reason, recipe), ": ",
                       reason.is_bound() ? "it is " + value_of(reason.metric(), recipe.bound_of(reason))
                                         : recipe.help_of(reason),
                       '\n');
        for (const auto& [explained, why] : world.whys)
            if (explained == reason) text += concat("    ", why, '\n');
    }
    for (const auto& [metric, value] : verdict.metrics)
        text += concat(text.ends_with('\n') ? "  " : ", ", recipe.name_of(metric), ' ', value_of(metric));
    return text + '\n';
}

Status world(const Arguments& arguments) {
    const Recipe recipe = sized_recipe_source(arguments).load(world_recipe_options());
    const WorldOptions options = world_options(arguments);
    const std::string path = arguments.text("--output");
    const WorldBuilder builder(recipe, options);
    announce(builder, recipe, path);
    catch_stop_signals();
    const std::string advice =
        concat("the work so far is in ", WorkFolder::path_for(path), ", and the same command goes on from there");
    bool has_work = false;
    try {
        const BuiltWorld built = build_with_bar(builder, path, has_work);
        print(describe(built, recipe, options.seed, path));
        return built.verdict.accepted() ? done : verdict_failed;
    } catch (const Stopped&) {
        print_message("interrupted; " + advice);
        return interrupted;
    } catch (const Error& error) {
        if (!has_work || !fs::exists(path_of(WorkFolder::path_for(path)))) throw;
        throw Error(concat(error.what(), "; ", advice));
    }
}

const Registration world_command{{
    60,
    "world",
    "Build a seamless world larger than memory",
    "  karst world world --seed 7 --size 20000x20000 -o big.world\n"
    "  karst crop big.world --scale 20 -o overview.png",
    recipe_options() + seed_options() +
        Options{world_size_option(),
                {.name = "-o,--output",
                 .value = "FILE",
                 .help = "Where to write. Unfinished work is kept in the folder FILE.part",
                 .required = true,
                 .is_output = true},
                {"--attempt", "K", "Make exactly this attempt, counted from 0 (the first that passes)"},
                {"--tile", "N", "Side of the file's tiles, a multiple of 64; it never changes a cell (1024)"}} +
        speed_options(),
    world,
}};

} // namespace
} // namespace karst::cli
