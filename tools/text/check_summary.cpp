#include "tools/text/check_summary.hpp"

#include "engine/core/text.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/tally_tables.hpp"

#include <cmath>
#include <fmt/core.h>

namespace karst {
namespace {

std::string timing_line(const CheckResult& result) {
    const Timing& timing = result.timing;
    const std::uint64_t levels = result.view().tally.levels;
    if (timing.seconds <= 0) return "";
    return fmt::format("\n{} in {}: {} a second ({}, {})\n", counted(levels, "level"), duration(timing.seconds),
                       grouped(std::llround(static_cast<double>(levels) / timing.seconds)),
                       counted(timing.threads, "thread"), timing.isa);
}

std::string rejected_lines(const Tally& tally, const LevelNamer& name_of) {
    if (tally.rejected == 0) return "";
    std::string text = "\nRejected:";
    for (const LevelId level : tally.rejected_examples.first_few()) text += ' ' + name_of(level);
    const std::uint64_t more = tally.rejected - tally.rejected_examples.first_few().size();
    return text + (more > 0 ? fmt::format("\n  and {} more; --rejects FILE lists all\n", grouped(more)) : "\n");
}

} // namespace

std::string check_title(const CheckResult& result) {
    std::string sizes = fmt::format("{}x{}", result.survey.least_size.x, result.survey.least_size.y);
    if (!result.survey.has_one_size())
        sizes += fmt::format(" to {}x{}", result.survey.greatest_size.x, result.survey.greatest_size.y);
    return fmt::format("{} of {} in {}", counted(result.view().tally.levels, "level"), sizes,
                       counted(result.files, "file"));
}

std::string check_gap(const CheckResult& result) {
    constexpr std::size_t most_names = 3;
    std::string names;
    for (std::size_t i = 0; i < std::min(most_names, result.unreadable_names.size()); ++i)
        names += concat(i > 0 ? ", " : "", result.unreadable_names[i]);
    if (result.unreadable > most_names) names += concat(" and ", result.unreadable - most_names, " more");
    if (!result.was_stopped) return names.empty() ? "" : names + " could not be read";
    return concat("the check was interrupted", names.empty() ? "" : concat(", and ", names, " could not be read"));
}

std::string check_summary(const CheckResult& result) {
    const TallyView view = result.view();
    const auto name_of = [&](LevelId level) { return result.level(level).origin.name(); };
    const bool obeys_files = result.survey.conventions[static_cast<std::size_t>(Convention::file_states_play)];
    const std::string unreadable =
        result.unreadable > 0 ? fmt::format("  and {} that could not be read\n", grouped(result.unreadable)) : "";
    return verdict_sentence(view.tally, "level", check_gap(result)) + check_title(result) + ", " +
           (obeys_files ? "played as the files say" : movement_text(view.rules)) + '\n' +
           held_to_line(view.rules, true) + '\n' + verdict_lines(view.tally) + unreadable +
           placed_stairs_line(view.tally) + failure_lines(view, "levels", "examples", name_of) +
           metric_lines(view, view.tally.metrics, "All levels") + timing_line(result) +
           rejected_lines(view.tally, name_of);
}

std::string check_notes(const CheckResult& result) {
    constexpr std::array conventions{
        "read 1 as wall and 0 as floor; --wall changes that",
        "read black as wall and white as floor; --wall changes that",
        "read letters as items on floor; --wall changes that",
        "read 2 as rubble, which blocks, and higher numbers as the recipe's tiles in order; --wall changes that",
        "passed over lines of words as the titles of levels",
        "passed over tilesets or templates that cannot be read; the classes in them are unknown",
        "held levels to the movement, player and win that their files state"};
    static_assert(conventions.size() == Conventions().size());
    std::string text;
    for (std::size_t i = 0; i < conventions.size(); ++i)
        if (result.survey.conventions[i]) text += fmt::format("karst: {}\n", conventions[i]);
    if (result.survey.levels_without_wall > 0)
        text += fmt::format("karst: {} had no wall at all; check --wall and --layer\n",
                            counted(result.survey.levels_without_wall, "level"));
    if (result.skipped_files > 0)
        text += fmt::format("karst: skipped {} without the extension of a map; --format reads every file\n",
                            counted(result.skipped_files, "file"));
    return text;
}

} // namespace karst
