#include "tools/text/verdict_text.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

namespace karst {
namespace {

std::string cell_list(const std::vector<Point>& cells) {
    constexpr std::size_t most = 8;
    std::string text;
    for (std::size_t i = 0; i < std::min(cells.size(), most); ++i) text += concat(' ', cells[i].x, ',', cells[i].y);
    return cells.size() > most ? concat(text, " and ", cells.size() - most, " more") : text;
}

} // namespace

std::string verdict_text(const LevelDocument& document, const MetricSet& shown, const std::vector<Blame>& blames) {
    const Verdict& verdict = *document.verdict;
    const Rules& rules = *document.rules;
    const auto value_of = [&](Metric metric, std::optional<double> bound = {}) {
        return metric_text(rules.per(metric), verdict.metrics[metric].value_or(0), document.level.width(),
                           document.level.height(), bound);
    };
    std::string text = concat("seed ", document.seed, document.floor > 0 ? concat(", floor ", document.floor) : "",
                              ", attempt ", document.attempt, ": ", verdict.accepted() ? "accepted" : "rejected",
                              " (hash ", hash_text(level_hash(document.level)), ")\n");
    for (const auto& [reason, cells, play, why] : document.explanation->evidence) {
        text += concat("  ", reason_text(reason, rules, document.floor), ": ",
                       reason.is_bound() ? "it is " + value_of(reason.metric(), rules.bound_of(reason, document.floor))
                                         : rules.help_of(reason),
                       '\n');
        if (!why.empty()) text += concat("    ", why, '\n');
        if (play)
            text += concat("    ", play->in_words(), '\n');
        else if (!cells.empty())
            text += concat("    see", cell_list(cells), '\n');
        for (const Blame& blame : blames)
            if (blame.reason == reason) text += concat("    ", blame.text(), '\n');
    }
    std::string metrics;
    for (const auto& [metric, value] : verdict.metrics)
        if (shown[index_of(metric)])
            metrics += concat(metrics.empty() ? "  " : ", ", rules.name_of(metric), ' ', value_of(metric));
    text += metrics + '\n';
    if (const std::optional<Walkthrough>& solution = document.explanation->solution;
        solution && document.shows_solution)
        text += concat("  solution in ", counted(solution->cells.size() - 1, "step"), ": ", solution->in_words(), '\n');
    return text;
}

} // namespace karst
