#include "tools/report/gallery.hpp"

#include "engine/metrics/judge.hpp"
#include "tools/report/html.hpp"
#include "tools/report/level_figure.hpp"
#include "tools/text/numbers.hpp"

#include "engine/core/text.hpp"
#include "engine/io/signals.hpp"
#include <algorithm>
#include <chrono>
#include <cmath>
#include <fmt/core.h>
#include <numeric>

namespace karst::report {
namespace {

constexpr std::size_t typical_levels = 4;

/// Fetches levels, and keeps count of their cells so that large levels do not make a page slow.
class Fetcher {
public:
    explicit Fetcher(const Report& report) : report_(report) {}

    /// After a stop, the page makes do with the levels that come quickly.
    [[nodiscard]] bool has_room() const {
        const bool is_late = stop_requested() && Clock::now() - start_ > std::chrono::milliseconds(300);
        return cells_ < max_cells && !is_late;
    }

    Specimen fetch(LevelId id) {
        Specimen specimen = report_.specimen(id);
        if (specimen.level) cells_ += specimen.level->floor().bounds().area();
        return specimen;
    }

private:
    using Clock = std::chrono::steady_clock;

    static constexpr std::int64_t max_cells = std::int64_t{1} << 24;

    const Report& report_;
    Clock::time_point start_ = Clock::now();
    std::int64_t cells_ = 0;
};

/// Faults and broken bounds in red, then the other measurements.
std::string findings(const Report& report, const Level& level, const Verdict& verdict, int floor) {
    std::string failed;
    std::string others;
    MetricSet listed;
    const auto shown = [&](Metric metric, std::optional<double> bound = {}) {
        listed.set(index_of(metric));
        return fmt::format("{} {}", report.view.rules.name_of(metric),
                           metric_text(report.view.rules.per(metric), verdict.metrics[metric].value_or(0),
                                       level.width(), level.height(), bound));
    };
    for (const Reason reason : verdict.reasons)
        failed += !reason.is_bound() ? fmt::format("<b>{}</b>", report.view.rules.name_of(reason))
                                     : fmt::format("<b>{} {} {}</b>",
                                                   shown(reason.metric(), report.view.rules.bound_of(reason, floor)),
                                                   reason.is_above() ? "&gt;" : "&lt;",
                                                   report.view.rules.bound_of(reason, floor).value_or(0));
    listed.set(index_of(Metric::exit_ratio)); // exit_distance says the same
    for (const Metric which : metrics_in(report.view.rules.all_metrics()))
        if (verdict.metrics[which] && !listed[index_of(which)]) others += fmt::format("<span>{}</span>", shown(which));
    return box("findings", failed + others);
}

Explanation explanation_of(const Level& level, const Verdict& verdict, const Rules& rules) {
    constexpr std::int64_t max_solved_cells = std::int64_t{1} << 26; // a solution takes eight bytes a cell
    return explain_again(level, verdict, rules, level.floor().bounds().area() <= max_solved_cells);
}

std::string fatal_play_text(const Explanation& explanation) {
    constexpr std::size_t most_events = 12;
    for (const Explanation::Evidence& evidence : explanation.evidence) {
        if (!evidence.why.empty()) return box("play", escaped(evidence.why));
        if (!evidence.play) continue;
        Walkthrough end = *evidence.play;
        const std::size_t skipped = end.events.size() - std::min(end.events.size(), most_events);
        end.events.erase(end.events.begin(), end.events.begin() + static_cast<std::ptrdiff_t>(skipped));
        return box("play", escaped((skipped > 0 ? "… " : "") + end.in_words()));
    }
    return "";
}

/// Its first line, and the last few of the program's own.
std::string incident_text(const std::string& incident) {
    constexpr std::size_t last_lines = 3;
    if (incident.empty()) return "";
    const std::vector<std::string_view> lines = split_lines(incident);
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i)
        if (i == 0 || i + last_lines >= lines.size()) text += escaped(lines[i]) + '\n';
    return box("incident", text);
}

std::string before_and_after(const Report& report, const Blame& blame) {
    const Rules& rules = report.view.rules;
    const auto figure = [&](const std::string& name, const Level& level, const Explanation& explanation) {
        return box("stage",
                   box("eyebrow", escaped(name)) + level_figure({name, "", level}, explanation, rules.movement));
    };
    return box("blame",
               figure("Before", *blame.before, {}) +
                   figure("After", *blame.after, explain_again(*blame.after, {{}, {blame.reason}}, rules, false)));
}

/// The step of each reason, with pictures for that of `drawn`.
std::string blame_notes(const Report& report, LevelId id, const Specimen& specimen, std::optional<Reason> drawn) {
    if (!report.blames || !specimen.level || specimen.level->floor().bounds().area() > max_cells_blamed_unasked ||
        stop_requested())
        return "";
    std::string html;
    for (const Blame& blame : report.blames(id)) {
        if (drawn && drawn != blame.reason) continue;
        html += box("play", escaped(concat(report.view.rules.name_of(blame.reason), ": ", blame.text())));
        if (drawn && !blame.step.empty()) html += before_and_after(report, blame);
    }
    return html;
}

std::string card(const Report& report, const Specimen& specimen, std::string_view heading = "",
                 const std::string& notes = "") {
    const Explanation explanation =
        specimen.level ? explanation_of(*specimen.level, *specimen.verdict, report.view.rules) : Explanation();
    const std::string verdict = !specimen.verdict              ? ""
                                : specimen.verdict->accepted() ? R"(<span class="tag good">accepted</span>)"
                                                               : R"(<span class="tag bad">rejected</span>)";
    return fmt::format("<figure>{}{}<figcaption>{}{}{}</figcaption></figure>\n", box("eyebrow", escaped(heading)),
                       specimen.level ? level_figure(specimen, explanation, report.view.rules.movement)
                                      : box("missing", specimen.incident.empty() ? "No picture" : "No level"),
                       box("name", fmt::format("<span>{}</span>{}", escaped(specimen.name), verdict)),
                       specimen.level ? findings(report, *specimen.level, *specimen.verdict, specimen.floor) +
                                            fatal_play_text(explanation)
                                      : "",
                       notes + incident_text(specimen.incident) + command_box(specimen.command));
}

/// The sum, over the metrics, of how far the level's rank is from the middle.
double oddness(const TallyView& view, const Level& level, const Verdict& verdict) {
    double sum = 0;
    for (const auto& [which, metric] : view.tally.metrics) {
        const auto value = verdict.metrics[which];
        if (!value || metric.count == 0 || which == Metric::exit_ratio) continue;
        const std::int64_t whole = denominator(view.rules.per(which), level.width(), level.height());
        const std::int64_t scaled =
            whole == view.denominator_of(which) ? *value : *value * view.denominator_of(which) / whole;
        const std::vector<std::uint64_t>& counts = metric.histogram.counts;
        const auto bin =
            counts.begin() + std::clamp<std::int64_t>(metric.histogram.bin_of(scaled), 0, std::ssize(counts) - 1);
        const std::uint64_t below = std::accumulate(counts.begin(), bin, std::uint64_t{0});
        sum += std::abs(ratio(below + *bin / 2, metric.count) - 0.5);
    }
    return sum;
}

} // namespace

std::string rejected_cards(const Report& report, const Examples& examples, std::size_t most,
                           std::optional<Reason> reason) {
    Fetcher fetcher(report);
    std::string cards;
    std::string undrawn;
    for (std::size_t i = 0; i < std::min(most, examples.levels.size()); ++i) {
        if (!fetcher.has_room()) {
            undrawn += (undrawn.empty() ? "" : ", ") + escaped(report.name_of(examples.levels[i]));
            continue;
        }
        const Specimen specimen = fetcher.fetch(examples.levels[i]);
        cards += card(report, specimen, "", blame_notes(report, examples.levels[i], specimen, reason));
    }
    return cards + box("undrawn", undrawn.empty() || reason ? "" : "<b>Also rejected, and not drawn:</b> " + undrawn);
}

std::string typical_cards(const Report& report) {
    Fetcher fetcher(report);
    std::vector<std::tuple<bool, double, LevelId>> ranked;
    for (std::size_t i = 0; i < report.samples.size() && fetcher.has_room(); ++i)
        if (const Specimen sample = fetcher.fetch(report.samples[i]); sample.level)
            ranked.emplace_back(!sample.verdict->accepted(), oddness(report.view, *sample.level, *sample.verdict),
                                report.samples[i]);
    std::sort(ranked.begin(), ranked.end());
    std::string cards;
    for (std::size_t i = 0; i < std::min(typical_levels, ranked.size()); ++i)
        cards += card(report, fetcher.fetch(std::get<LevelId>(ranked[i])));
    return cards;
}

std::string extreme_cards(const Report& report) {
    Fetcher fetcher(report);
    std::string cards;
    for (const auto& [which, metric] : report.view.tally.metrics) {
        const MetricTally& distance = report.view.tally.of(Metric::exit_distance);
        const bool repeats = which == Metric::exit_ratio && metric.min.level == distance.min.level &&
                             metric.max.level == distance.max.level;
        if (metric.count == 0 || metric.min.value == metric.max.value || repeats || !fetcher.has_room()) continue;
        cards +=
            card(report, fetcher.fetch(metric.min.level), fmt::format("Least {}", report.view.rules.name_of(which)));
        cards +=
            card(report, fetcher.fetch(metric.max.level), fmt::format("Greatest {}", report.view.rules.name_of(which)));
    }
    return cards;
}

} // namespace karst::report
