#include "tools/report/report.hpp"

#include "tools/report/depth_charts.hpp"
#include "tools/report/gallery.hpp"
#include "tools/report/html.hpp"
#include "tools/report/level_figure.hpp"
#include "tools/report/metric_charts.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/shell.hpp"
#include "tools/text/summary.hpp"
#include "tools/text/tally_tables.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst::report {
namespace {

bool has_retries(const Tally& tally) { return tally.levels > tally.first_attempts(); }

std::string headline(const Report& report) {
    const Tally& tally = report.view.tally;
    const std::string noun = escaped(report.noun);
    if (!report.gap.empty())
        return fmt::format(R"(<b class="bad">Incomplete:</b> {}. {} of the other {}s {} rejected)", escaped(report.gap),
                           tally.rejected > 0 ? percent(ratio(tally.rejected, tally.seeds())) : "None", noun,
                           tally.rejected > 0 ? "are" : "is");
    if (tally.rejected > 0)
        return fmt::format(R"(<b class="bad">{}</b> of {}s are rejected)",
                           percent(ratio(tally.rejected, tally.seeds())), noun);
    if (!has_retries(tally)) return fmt::format(R"(<b class="good">Every {}</b> passes)", noun);
    return fmt::format(R"(Every {} passes, but <b class="bad">{}</b> of attempts are thrown away)", noun,
                       percent(1 - ratio(tally.accepted_levels(), tally.levels)));
}

std::string counts(const Tally& tally) {
    const auto share = [&](std::string_view name, std::uint64_t count) {
        const Interval interval = confidence_interval(count, tally.seeds());
        return statistic(name, grouped(count),
                         fmt::format("95% interval {} to {}", percent(interval.low), percent(interval.high)));
    };
    std::string html = share("Accepted", tally.accepted) + share("Rejected", tally.rejected);
    if (has_retries(tally))
        html += statistic("Mean attempts", fmt::format("{:.2f}", ratio(tally.levels, tally.first_attempts())),
                          fmt::format("{} at most", grouped(tally.worst.attempt + 1)));
    return box("statistics", html);
}

std::string reason_ranking(const Report& report) {
    const Tally& tally = report.view.tally;
    std::string rows;
    for (const Reason reason : reasons_seen(tally)) {
        const double share = ratio(tally.of(reason).levels, tally.levels);
        rows += ranked_row(fmt::format(R"(<a href="#{}">{}</a>)", report.view.rules.name_of(reason),
                                       reason_text(reason, report.view.rules)),
                           share, "bad", percent(share));
    }
    if (rows.empty()) return "";
    const double passed = ratio(tally.accepted_levels(), tally.levels);
    return box("card", box("eyebrow", "Levels by the checks that they fail") +
                           box("ranking", rows + ranked_row("none", passed, "good", percent(passed))) +
                           (report.next_command.empty() ? ""
                                                        : box("next", "<span>Look for better settings:</span>" +
                                                                          command_box(report.next_command))));
}

std::string verdict_section(const Report& report) {
    return fmt::format("<section id=\"verdict\" class=\"verdict\"><div><h2>{}</h2>{}</div>{}</section>\n",
                       headline(report), counts(report.view.tally), reason_ranking(report));
}

std::string shown(const TallyView& view, Metric metric, std::int64_t value) {
    return metric_text(view.rules.per(metric), value, view.width, view.height);
}

std::string reason_details(const TallyView& view, Reason reason) {
    if (!reason.is_bound()) return fmt::format("<p>In these levels, {}.</p>", escaped(view.rules.help_of(reason)));
    const Metric metric = reason.metric();
    const MetricTally& values = view.tally.of(metric);
    if (values.count == 0) return "";
    // Under one bound for all floors, the levels that break it are the metric's lowest or highest so many.
    const double half = ratio(view.tally.of(reason).levels, values.count) / 2;
    const bool has_one_bound = view.rules.bound_of(reason, 1) == view.rules.bound_of(reason, view.rules.floors);
    const std::int64_t median =
        values.quantile(reason.is_above() ? 1 - half + 0.25 / static_cast<double>(values.count) : half);
    return fmt::format("<p>{}. In these levels: {}{} {}</p>{}", escaped(view.rules.kind_of(metric).help),
                       has_one_bound ? fmt::format("median {}, ", shown(view, metric, median)) : "",
                       reason.is_above() ? "up to" : "down to",
                       shown(view, metric, reason.is_above() ? values.max.value : values.min.value),
                       histogram_chart(view, metric));
}

std::string unreadable_section(const Report& report) {
    constexpr std::size_t longest_error = 1000;
    std::string lines;
    for (const std::string& error : report.errors) lines += box("incident", escaped(error, longest_error));
    return section("unreadable", "What could not be read", "", box("card", lines));
}

std::string rejected_section(const Report& report) {
    const Tally& tally = report.view.tally;
    const std::size_t shown = tally.rejected_examples.levels.size();
    const std::string_view list =
        has_retries(tally) ? "--json FILE lists them under rejected_seeds" // --rejects has every failed attempt
                           : "--rejects FILE lists them all";
    const std::string note = tally.rejected > shown
                                 ? fmt::format("The first {} of {}. {}, and --save-rejects FOLDER draws them.", shown,
                                               grouped(tally.rejected), list)
                                 : "";
    const std::string cards = rejected_cards(report, tally.rejected_examples, shown);
    return section("rejected", fmt::format("Rejected {}s", report.noun), note,
                   cards.empty() ? "" : level_legend(*report.view.rules.legend) + box("levels", cards));
}

std::string failure_section(const Report& report) {
    constexpr std::size_t main_reasons = 5;
    const Tally& tally = report.view.tally;
    const std::vector<Reason> reasons = reasons_seen(tally);
    std::string html;
    for (std::size_t rank = 0; rank < reasons.size(); ++rank) {
        const Reason reason = reasons[rank];
        const std::uint64_t levels = tally.of(reason).levels;
        html += fmt::format(R"(<article id="{}" class="card reason"><div><h3>{}</h3>)"
                            R"(<p><b class="bad">{}</b> · {}</p>{}</div>{}</article>)",
                            report.view.rules.name_of(reason), reason_text(reason, report.view.rules),
                            percent(ratio(levels, tally.levels)), counted(levels, "level"),
                            reason_details(report.view, reason),
                            rejected_cards(report, tally.of(reason).examples, rank < main_reasons ? 3 : 1, reason));
    }
    return section("failures", "Why levels fail", "Commonest first. A level can fail more than one check.",
                   html.empty() || tally.rejected > 0 ? html : level_legend(*report.view.rules.legend) + html);
}

std::string metric_card(const TallyView& view, Metric metric) {
    const MetricKind& info = view.rules.kind_of(metric);
    const MetricTally& values = view.tally.of(metric);
    if (values.count == 0) return "";
    std::string figures;
    for (const auto& [name, value] : {std::pair("min", values.min.value), std::pair("1%", values.quantile(0.01)),
                                      std::pair("median", values.quantile(0.5)),
                                      std::pair("99%", values.quantile(0.99)), std::pair("max", values.max.value)})
        figures += fmt::format("<span><small>{}</small>{}</span>", name, shown(view, metric, value));
    return box("card", fmt::format("<h3>{}</h3><p>{}</p>", info.name, escaped(info.help)) +
                           histogram_chart(view, metric) + box("quantiles", figures));
}

std::string metric_section(const TallyView& view) {
    std::string cards;
    for (const auto& entry : view.tally.metrics) cards += metric_card(view, entry.first);
    return section("metrics", "Metrics",
                   std::string("Over all levels, accepted or not. Red lies outside a check's bounds") +
                       (view.rules.checks_by_floor.empty() ? "." : ", and amber outside those of some floors."),
                   box("cards", cards));
}

std::string timing_section(const Report& report) {
    const RunTime& time = report.time;
    if (time.seconds <= 0) return "";
    const auto levels = static_cast<double>(report.view.tally.levels);
    double total = 0;
    for (const Stage& stage : time.stages) total += stage.time;
    std::string rows;
    for (const Stage& stage : time.stages)
        if (total > 0)
            rows += ranked_row(escaped(stage.name), stage.time / total, "",
                               fmt::format("{:.0f}%", 100 * stage.time / total));
    const std::string figures = statistic("Time", duration(time.seconds), counted(report.view.tally.levels, "level")) +
                                statistic("Levels a second", grouped(std::llround(levels / time.seconds)),
                                          counted(time.threads, "thread") + (time.isa.empty() ? "" : ", " + time.isa));
    return section("timings", "Timings", "", box("card halves", box("statistics", figures) + box("ranking", rows)));
}

std::string piped_recipe_note(const Report& report) {
    if (!names_piped_recipe(report.title)) return "";
    return fmt::format(R"(<p class="card">The recipe came from a pipe. For the commands on this page, first save )"
                       R"(<a download="{0}" href="{1}">{0}</a>.</p>)",
                       piped_recipe_name, data_url("application/toml", report.recipe));
}

std::string recipe_section(std::string_view recipe) {
    constexpr std::size_t max_recipe_shown = 16'000;
    if (recipe.empty()) return "";
    return section("recipe", "Recipe",
                   recipe.size() > max_recipe_shown ? "Cut short here; --json has all of it."
                                                    : "With every default spelled out.",
                   fmt::format("<pre class=\"card\">{}</pre>", escaped(recipe, max_recipe_shown)));
}

} // namespace

std::string report_sections(const Report& report) {
    const Tally& tally = report.view.tally;
    if (tally.seeds() == 0)
        return box("verdict", fmt::format(R"(<h2><b class="bad">No {}s were judged</b>{}</h2>)", escaped(report.noun),
                                          report.gap.empty() ? "" : ": " + escaped(report.gap))) +
               unreadable_section(report);
    const std::string failures = failure_section(report);
    const std::string typical = box("levels", typical_cards(report));
    return verdict_section(report) + piped_recipe_note(report) + unreadable_section(report) + rejected_section(report) +
           section("floors", "Why each floor fails",
                   "As shares of that floor's attempts, with its commonest reason in red.",
                   reasons_by_floor(report.view)) +
           failures +
           section("typical", "Typical levels", "Those of a sample that lie nearest the medians, accepted ones first.",
                   failures.empty() && !typical.empty() ? level_legend(*report.view.rules.legend) + typical : typical) +
           section("depth", "What changes with depth",
                   "The mean of the accepted levels, in a band from the least to the greatest.",
                   box("cards", depth_cards(report))) +
           metric_section(report.view) +
           section("range", "Expressive range", "Which combinations of two metrics occur, and how often.",
                   box("card", heat_map_chart(report.view))) +
           section("extremes", "Extreme levels", "", box("levels", extreme_cards(report))) + timing_section(report) +
           recipe_section(report.recipe);
}

std::string report_page(const Report& report) {
    return document(report.title, report.subtitle, report_sections(report));
}

} // namespace karst::report
