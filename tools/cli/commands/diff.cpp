#include "engine/core/error.hpp"
#include "engine/study/comparison.hpp"
#include "tools/cli/result_outputs.hpp"

#include "engine/io/input.hpp"
#include <algorithm>

namespace karst::cli {
namespace {

AnyResult read_result(const std::string& path) {
    AnyResult result = read_any_result(read_file(path, max_result_bytes), path);
    const Tally& tally = std::visit([](const auto& one) -> const Tally& { return one.tally; }, result);
    if (tally.seeds() == 0) throw Error(path + ": the sweep covers no seeds, so there is nothing to compare");
    if (tally.levels < tally.seeds() || std::any_of(
                                            tally.failures.begin(), tally.failures.end(),
                                            [&](const auto& failure) { return failure.second.levels > tally.levels; }))
        throw Error(path + ": the sweep result is damaged: it has fewer levels than seeds or failures");
    return result;
}

Status diff(const Arguments& arguments) {
    const std::array names{arguments.text("A"), arguments.text("B")};
    const AnyResult before = read_result(names[0]);
    const AnyResult after = read_result(names[1]);
    if (before.index() != after.index())
        throw Error("one result is of a sweep and the other of a check; give two of a kind");
    const Comparison comparison =
        std::visit([&]<class Result>(const Result& one) { return compare(one, std::get<Result>(after)); }, before);

    std::optional<OutputFile> json;
    std::vector<OutputFile*> files;
    if (arguments.has("--json"))
        files.emplace_back(&json.emplace(arguments.text("--json")))->write(comparison_json(comparison));
    publish(comparison_text(comparison, names), files);
    if (arguments.has("--exit-code") && (comparison.is_worse() || comparison.beyond_chance() > 0))
        return verdict_failed;
    return arguments.has("--fail-if-worse") && comparison.is_worse() ? verdict_failed : done;
}

const Registration diff_command{{
    31,
    "diff",
    "Say which seeds a change broke or mended, and what it did to rejections and metrics",
    "  karst sweep cave --seeds 1..100000 --json a.json\n"
    "  karst sweep cave --seeds 1..100000 --set noise.walls=0.47 --json b.json\n"
    "  karst diff a.json b.json",
    {{.name = "A", .value = "", .help = "The --json of a sweep or a check before the change", .required = true},
     {.name = "B", .value = "", .help = "The same after it", .required = true},
     output_option("--json", "Write the comparison as JSON; - is standard output"),
     {"--exit-code", "", "Exit with status 1 if a seed is newly broken, or any difference exceeds chance"},
     {"--fail-if-worse", "", "Exit with status 1 only if a seed is newly broken, or more is rejected beyond chance"}},
    diff,
}};

} // namespace
} // namespace karst::cli
