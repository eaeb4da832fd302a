#include "tools/report/check_page.hpp"

#include "engine/core/text.hpp"
#include "engine/recipe/inspector.hpp"
#include "tools/report/report.hpp"
#include "tools/text/check_summary.hpp"
#include "tools/text/shell.hpp"

#include <algorithm>

namespace karst::report {
namespace {

/// Judges just this level again, and draws it. What came through a pipe is gone.
std::string command_for(const KeptLevel& kept, const std::string& judged_by) {
    const Origin& origin = kept.origin;
    if (origin.file == standard_input_name) return "";
    const std::string file = shell_path(origin.file);
    const std::string option_words = judged_by + " --html level.html";
    if (origin.is_alone || origin.is_in_run || kept.format == MapFormat::npy)
        return "karst check " + file + option_words;
    if (!origin.title.empty())
        return concat("karst check ", file, option_words, " --level=", shell_quoted(origin.title));
    const auto further_lines = static_cast<std::uint64_t>(std::count(kept.bytes.begin(), kept.bytes.end() - 1, '\n'));
    return concat("sed -n ", origin.line, ',', origin.line + further_lines, "p ", file, " | karst check", option_words);
}

} // namespace

std::string check_page(const CheckResult& result, const MapOptions& options, const std::string& option_words) {
    const MapReader reader(options);
    Inspector inspector(result.recipe, {}, {});
    const auto specimen = [&](LevelId id) {
        const KeptLevel& kept = result.level(id);
        Level level;
        reader.read(kept.text(), kept.origin.file, level);
        kept.origin.place(level);
        Verdict verdict = inspector.judge(level, kept.origin.floor);
        if (kept.origin.exits_above) verdict = inspector.require_below(level, *kept.origin.exits_above);
        return Specimen{kept.origin.name(), command_for(kept, option_words), std::move(level), verdict, {}, "",
                        kept.origin.floor};
    };
    return report_page({.title = "check" + option_words,
                        .subtitle = check_title(result),
                        .noun = "level",
                        .view = result.view(),
                        .time = {result.timing.seconds, result.timing.threads, result.timing.isa},
                        .specimen = specimen,
                        .name_of = [&](LevelId id) { return result.level(id).origin.name(); },
                        .samples = result.samples,
                        .recipe = names_piped_recipe(option_words) ? to_toml(result.recipe.resolved) : "",
                        .gap = check_gap(result),
                        .errors = result.errors});
}

} // namespace karst::report
