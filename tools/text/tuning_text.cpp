#include "engine/core/text.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/shell.hpp"
#include "tools/text/tuning_outputs.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst {
namespace {

std::string share_with_interval(std::uint64_t count, std::uint64_t total) {
    return fmt::format("{} (95% interval {})", percent(ratio(count, total)), interval_text(count, total));
}

std::size_t column_width(const Variation& variation, std::size_t least) {
    for (const std::string& value : variation.values) least = std::max(least, value.size());
    return least;
}

std::string table_row(const Tuning& tuning, const Trial& trial) {
    constexpr double bar_length = 20;
    std::string row = &trial == tuning.best() ? "* " : tuning.rivals_best(trial) ? "~ " : "  ";
    for (std::size_t i = 0; i < tuning.variations.size(); ++i)
        row += fmt::format("{:<{}}  ", tuning.value(trial, i),
                           column_width(tuning.variations[i], tuning.variations[i].key.size()));
    if (!trial.was_swept()) return row + " refused\n";
    row += fmt::format("{:>8}  {:<18}  {:<20}  {}", percent(tuning.share(trial)),
                       interval_text(trial.accepted, tuning.seeds.size()),
                       std::string(std::lround(bar_length * tuning.share(trial)), '#'), trial.main_failure());
    return row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
}

std::string table(const Tuning& tuning) {
    constexpr std::size_t most_rows = 10;
    const std::vector<const Trial*> listed = listed_trials(tuning, most_rows);
    if (listed.empty()) return "";
    std::string text = listed.size() < tuning.ranking.size() ? concat("\nThe best ", listed.size(), "\n  ") : "\n  ";
    for (const Variation& variation : tuning.variations)
        text += fmt::format("{:<{}}  ", variation.key, column_width(variation, variation.key.size()));
    text += fmt::format("accepted  {:<42}fails most\n", "95% interval");
    for (const Trial* trial : listed) text += table_row(tuning, *trial);
    return text;
}

/// The map with its first key running down, as a terminal has more lines than columns. Empty if it would not fit.
std::string grid(const Tuning& tuning) {
    constexpr std::size_t most_lines = 60;
    constexpr std::size_t most_characters = 120;
    const TuningMap map = tuning_map(tuning);
    if (!map.down) return "";
    const Variation& lines = tuning.variations[map.across];
    const Variation& columns = tuning.variations[*map.down];
    const std::size_t margin = column_width(lines, 0);
    const std::size_t width = column_width(columns, 5) + 1;
    if (lines.values.size() > most_lines || margin + (width + 1) * columns.values.size() > most_characters) return "";

    std::string text = fmt::format("\nAccepted, in %, by {} (down) and {} (across){}\n  {:{}}", lines.key, columns.key,
                                   map.hides_others ? ", at the best of the other keys" : "", "", margin);
    for (const std::string& value : columns.values) text += fmt::format(" {:>{}}", value, width);
    for (std::size_t line = 0; line < lines.values.size(); ++line) {
        text += fmt::format("\n  {:<{}}", lines.values[line], margin);
        for (const std::vector<const Trial*>& row : map.rows) {
            const Trial* trial = row[line];
            const std::string cell =
                trial == nullptr ? "-"
                                 : concat(trial == tuning.best() ? "*" : "", brief_percent(tuning.share(*trial), 1));
            text += fmt::format(" {:>{}}", cell, width);
        }
    }
    return text + '\n';
}

std::string confirmation_lines(const SweepResult& result) {
    const Tally& tally = result.tally;
    if (tally.seeds() == 0) return "";
    std::string text =
        fmt::format("  fresh seeds  {} on {}\n", share_with_interval(first_attempt_passes(tally), tally.seeds()),
                    result.covered.text());
    if (result.recipe.attempts > 1)
        text += fmt::format("  with retries {} of the fresh seeds pass, in {:.2f} attempts {}\n",
                            percent(ratio(tally.accepted, tally.seeds())), ratio(tally.levels, tally.first_attempts()),
                            tally.floors.empty() ? "each" : "a floor");
    return text;
}

std::string conclusion(const Tuning& tuning) {
    const Trial* best = tuning.best();
    if (best == nullptr) return "";
    std::string text = fmt::format("\nBest{}: {}\n", tuning.interrupted ? " so far" : "", tuning.name(*best));
    if (tuning.unchanged)
        text +=
            fmt::format("  before       {}\n", share_with_interval(tuning.unchanged->accepted, tuning.seeds.size()));
    text += fmt::format("  after        {}\n", share_with_interval(best->accepted, tuning.seeds.size()));
    return text + (tuning.confirmation ? confirmation_lines(*tuning.confirmation) : "");
}

/// The keys whose best value ends a run of values that is still rising there.
void remark_on_edges(const Tuning& tuning, std::vector<std::string>& remarks) {
    const std::size_t best = tuning.ranking[0];
    std::size_t stride = 1;
    for (std::size_t i = tuning.variations.size(); i-- > 0; stride *= tuning.variations[i].values.size()) {
        const Variation& variation = tuning.variations[i];
        const std::size_t choice = tuning.trials[best].choices[i];
        if (!variation.is_range || variation.values.size() < 2 ||
            (choice != 0 && choice + 1 != variation.values.size()))
            continue;
        const Trial& neighbour = tuning.trials[choice == 0 ? best + stride : best - stride];
        if (neighbour.was_swept() && !tuning.rivals_best(neighbour))
            remarks.push_back(
                concat("The best ", variation.key, " is at the end of its range: a wider range may do better."));
    }
}

} // namespace

std::string interval_text(std::uint64_t count, std::uint64_t total) {
    const Interval interval = confidence_interval(count, total);
    return concat(percent(interval.low), " to ", percent(interval.high));
}

std::string tuning_scope(const Tuning& tuning) {
    return fmt::format("{}{}, each on {} ({})", tuning.interrupted ? grouped(tuning.trials.size()) + " of " : "",
                       counted(count_settings(tuning.variations), "setting"), counted(tuning.seeds.size(), "seed"),
                       tuning.seeds.text());
}

std::vector<std::string> tuning_remarks(const Tuning& tuning) {
    std::vector<std::string> remarks;
    const std::vector<Trial>& trials = tuning.trials;
    const auto refused = std::find_if(trials.begin(), trials.end(), [](const Trial& t) { return !t.was_swept(); });
    if (refused != trials.end())
        remarks.push_back(fmt::format("The recipe refused {}. The first: {}",
                                      counted(trials.size() - tuning.ranking.size(), "setting"), refused->refusal));
    const Trial* best = tuning.best();
    if (best == nullptr) return remarks;
    const auto ties =
        std::count_if(trials.begin(), trials.end(), [&](const Trial& t) { return t.accepted == best->accepted; });
    if (ties > 1)
        remarks.push_back(concat(ties, " settings tie; the one nearest to the recipe's own values is taken."));
    if (tuning.unchanged && tuning.unchanged->accepted > best->accepted)
        remarks.push_back(concat("The recipe as it is passed more ", tuning.noun(), "s than any of these settings."));
    if (!tuning.interrupted) remark_on_edges(tuning, remarks);
    if (tuning.confirmation && tuning.confirmation->covered.size() == 0)
        remarks.emplace_back("The rng has no unused seeds on which to confirm the best setting.");
    return remarks;
}

std::string tuning_summary(const Tuning& tuning) {
    std::string text =
        fmt::format("{}: {}\n", shell_words(tuning.source), tuning_scope(tuning)) + grid(tuning) + table(tuning);
    if (tuning.best() != nullptr)
        text += concat("\nShares are of ", tuning.is_of_runs ? "runs without a retry" : "first attempts",
                       ". * is the best; ~ is within chance of it.\n");
    for (const std::string& remark : tuning_remarks(tuning)) text += remark + '\n';
    return text + conclusion(tuning);
}

std::string tuned_recipe(const Tuning& tuning) {
    const SweepResult& result = *tuning.confirmation;
    const Tally& tally = result.tally;
    std::string setting = tuning.name(*tuning.best());
    std::replace_if(setting.begin(), setting.end(), [](char c) { return c < ' ' || c > '~'; }, '?'); // it is a comment
    std::string text = fmt::format("# Tuned by karst: {}\n", setting);
    if (tally.seeds() > 0)
        text += fmt::format("# {} of first attempts pass on the fresh seeds {}\n",
                            percent(ratio(first_attempt_passes(tally), tally.seeds())), result.covered.text());
    return text + result.recipe.toml();
}

} // namespace karst
