#include "tools/cli/common_options.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/io/input.hpp"
#include "engine/io/signals.hpp"
#include "engine/sweep/threads.hpp"

#include <algorithm>

namespace karst::cli {

Option set_option() {
    return {.name = "--set",
            .value = "KEY=VALUE",
            .help = "Override a value: width=120, noise.walls=0.47, step.2.times=4, check.open.max=0.7",
            .repeats = true};
}

Options recipe_options() {
    return {{.name = "RECIPE",
             .value = "",
             .help = "A TOML file, a name from `karst recipes`, a sweep's JSON result or a seed pack",
             .required = true},
            set_option()};
}

RecipeSource recipe_source(const Arguments& arguments, const std::string& option) {
    return {arguments.text(option), arguments.all("--set")};
}

std::string words_for(const Arguments& arguments, const Options& options) {
    std::string words;
    for (const Option& option : options)
        for (const std::string& value : arguments.all(option.name)) {
            words += ' ' + option.name;
            if (!option.value.empty()) words += concat(value.starts_with('-') ? '=' : ' ', shell_quoted(value));
        }
    return words;
}

Options speed_options(std::string_view threads_help) {
    return {{"--threads", "N", concat(threads_help, " (all cores)")},
            {"--isa", "NAME", "Force an instruction set: scalar, sse2, avx2, avx512 or neon (the best available)"},
            {"--counts", "HOW", "Count neighbours by sat (summed-area tables), adders or auto"}};
}

int thread_count(const Arguments& arguments) {
    return static_cast<int>(arguments.integer("--threads", 1, max_threads, default_threads()));
}

Backend chosen_backend(const Arguments& arguments) {
    const std::vector<std::string_view> names{"auto", "sat", "adders"};
    const std::string counts = lower_case(arguments.text("--counts", "auto"));
    const auto name = std::find(names.begin(), names.end(), counts);
    if (name == names.end()) throw Error(concat("--counts: expected ", one_of(names), ", not ", in_quotes(counts)));
    return {&kernels_for(lower_case(arguments.text("--isa", "auto"))),
            static_cast<Counts>(name - names.begin()),
            {},
            &stop_flag()};
}

Option metrics_option() {
    return {.name = "--metrics", .value = "A,B", .help = "Also measure these metrics", .repeats = true};
}

MetricSet chosen_metrics(const Arguments& arguments, const Rules& rules) {
    MetricSet metrics;
    for (const std::string& list : arguments.all("--metrics"))
        for (const std::string_view name : split(list, ",")) metrics.set(index_of(rules.metric_named(trim(name))));
    return metrics;
}

Options seed_options() {
    return {{"--seed", "S", "The seed, 0 to 2^64-1 (1)"},
            {"--seed-text", "TEXT", "Use the hash of a text as the seed"}};
}

std::uint64_t chosen_seed(const Arguments& arguments) {
    if (!arguments.has("--seed-text")) return parse_seed(arguments.text("--seed", "1"));
    if (arguments.has("--seed")) throw Error("give --seed or --seed-text, not both");
    return seed_from_text(arguments.text("--seed-text"));
}

Option seeds_option(std::string_view fallback) {
    return {"--seeds", "A..B",
            concat("Seeds A to B inclusive, a list such as 5,9..12, or @FILE; may be given again",
                   fallback.empty() ? "" : concat(" (", fallback, ')')),
            fallback.empty(), true};
}

SeedSet chosen_seeds(const Arguments& arguments, std::string_view fallback) {
    SeedSet seeds = chosen_seeds_or_none(arguments, fallback);
    if (seeds.size() == 0) throw Error(arguments.text("--seeds", fallback).substr(1) + " holds no seeds");
    return seeds;
}

SeedSet chosen_seeds_or_none(const Arguments& arguments, std::string_view fallback) {
    constexpr std::size_t max_seed_file_bytes = std::size_t{1} << 30;
    if (!arguments.has("--seeds")) return parse_seeds(fallback);
    SeedSet seeds;
    for (const std::string& text : arguments.all("--seeds"))
        seeds = seeds.with(text.starts_with('@')
                               ? parse_seed_file(read_file(text.substr(1), max_seed_file_bytes), text.substr(1))
                               : parse_seeds(text));
    return seeds;
}

} // namespace karst::cli
