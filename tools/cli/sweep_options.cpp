#include "tools/cli/sweep_options.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "tools/cli/common_options.hpp"

namespace karst::cli {
namespace {

/// A metric that every sound level of the recipe has.
Metric measurable_metric(std::string_view option, std::string_view name, const Recipe& recipe) {
    const Metric metric = recipe.metric_named(trim(name));
    if (recipe.kind_of(metric).needs_stairs && !recipe.has_stairs)
        throw Error(concat(option, ": ", recipe.kind_of(metric).name, " needs stairs, and the recipe places none"));
    return metric;
}

std::optional<std::pair<Metric, Metric>> heat_map_axes(const Arguments& arguments, const Recipe& recipe) {
    if (!arguments.has("--heat-map")) return std::nullopt;
    const std::string text = arguments.text("--heat-map");
    const std::vector<std::string_view> names = split(text, ",");
    if (names.size() != 2)
        throw Error("--heat-map: expected two metrics, as in open,dead_ends, not " + in_quotes(text));
    return std::pair{measurable_metric("--heat-map", names[0], recipe),
                     measurable_metric("--heat-map", names[1], recipe)};
}

std::optional<TopQuery> top_query(const Arguments& arguments, const Recipe& recipe) {
    if (!arguments.has("--top") && !arguments.has("--by") && !arguments.has("--lowest") && !arguments.has("--among"))
        return std::nullopt;
    if (!arguments.has("--top") || !arguments.has("--by"))
        throw Error("give --top and --by together, as in --top 10 --by exit_distance");
    const std::string among = lower_case(arguments.text("--among", "accepted"));
    if (among != "accepted" && among != "rejected")
        throw Error("--among: expected accepted or rejected, not " + in_quotes(among));
    return TopQuery{static_cast<std::size_t>(arguments.integer("--top", 1, max_listed_levels, 1)),
                    measurable_metric("--by", arguments.text("--by"), recipe), arguments.has("--lowest"),
                    among == "rejected"};
}

} // namespace

Options log_options() {
    return {output_option("--csv", "Log every attempt, in seed order"),
            output_option("--rejects", "Log the rejected attempts, with their reasons"),
            output_option("--pack", "Write the accepted seeds, or the --top ones, as a pack without duplicate levels")};
}

LogPaths log_paths(const Arguments& arguments) {
    LogPaths paths;
    for (const LogKind kind : log_kinds) {
        const std::string option = concat("--", log_names[kind]);
        if (!arguments.has(option)) continue;
        paths[kind] = arguments.text(option);
        if (paths[kind]->empty()) throw Error(option + ": expected a file name");
    }
    return paths;
}

Options measure_options() {
    return {metrics_option(),
            {"--heat-map", "X,Y", "The two metrics of the heat map (open,exit_distance)"},
            {"--top", "N", "Keep the N seeds that are highest by a metric"},
            {"--by", "METRIC", "The metric for --top"},
            {"--lowest", "", "Make --top keep the lowest"},
            {"--among", "WHICH", "The seeds that --top ranks: accepted or rejected (accepted)"}};
}

SweepOptions sweep_options(const Arguments& arguments, const Recipe& recipe) {
    SweepOptions options;
    options.backend = chosen_backend(arguments);
    options.threads = thread_count(arguments);
    options.extra_metrics = chosen_metrics(arguments, recipe);
    options.heat_map = heat_map_axes(arguments, recipe);
    options.top = top_query(arguments, recipe);
    if (arguments.has("--first")) options.first = arguments.integer("--first", 1, max_sweep_seeds, 1);
    options.log_all = arguments.has("--csv");
    options.log_rejects = arguments.has("--rejects");
    options.log_pack = arguments.has("--pack") && !options.top;
    return options;
}

} // namespace karst::cli
