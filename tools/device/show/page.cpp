#include "tools/device/show/page.hpp"

#include "tools/device/show/spread_chart.hpp"
#include "tools/report/html.hpp"
#include "tools/report/level_figure.hpp"
#include "tools/text/numbers.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace karst::device {
namespace {

using report::box;
using report::escaped;
using report::section;
using report::statistic;

/// One recipe on one device.
struct DeviceRun {
    std::string label;
    const Report& report;
    const RecipeCost& cost;
};

std::string pass_or_fail(bool passes) { return passes ? R"(<b class="good">PASS</b>)" : R"(<b class="bad">FAIL</b>)"; }

std::string verdict_html(const Report& report, const std::vector<Baseline>& others,
                         const std::vector<Finding>& findings) {
    const bool passes = std::all_of(findings.begin(), findings.end(), std::mem_fn(&Finding::passes));
    const std::string headline = findings.empty() ? fmt::format("What a {} costs on", report.recipes.front().unit)
                                                  : pass_or_fail(passes) + " on";
    std::string lines;
    const auto line = [&](const std::string& html) { lines += box("finding", html); };
    for (const Finding& finding : findings)
        line(fmt::format("{} {}: {}", pass_or_fail(finding.passes), escaped(finding.recipe),
                         escaped(finding.text, 2000)));
    for (const Baseline& other : others)
        for (const RecipeCost& cost : report.recipes)
            if (const RecipeCost* theirs = other.report.counterpart_of(cost);
                theirs != nullptr && report.budget.is_set() && !report.budget.admits(*theirs))
                line(fmt::format(R"(<b class="bad">Elsewhere:</b> {} misses this budget on {} ({}))",
                                 escaped(cost.name), escaped(other.report.machine.cpu), escaped(other.path)));
    for (const std::string& warning : report.warnings) line(fmt::format("<p>Warning: {}.</p>", escaped(warning)));
    return fmt::format("<section id=\"verdict\" class=\"verdict\"><h2>{} {}</h2>{}</section>\n", headline,
                       escaped(report.machine.cpu), box("card", lines));
}

std::string figures_html(const RecipeCost& cost) {
    const auto figure = [](std::string_view name, const Figure& time) {
        return statistic(name, duration(time.seconds), time.wall > 0 ? "wall time " + duration(time.wall) : "");
    };
    return box("statistics", figure("p50", cost.times.p50) + figure("p99", cost.times.p99) +
                                 figure(cost.scanned.empty() ? "Worst" : "Worst of " + cost.scanned, cost.times.worst) +
                                 figure("First call", cost.first_call) +
                                 statistic("Peak memory", megabytes(cost.peak_bytes), "the whole process"));
}

std::string spread_cards(const std::vector<DeviceRun>& runs, const Budget& budget) {
    std::vector<const RecipeCost*> costs;
    costs.reserve(runs.size());
    for (const DeviceRun& run : runs) costs.push_back(&run.cost);
    std::string cards;
    for (const DeviceRun& run : runs)
        cards += box("card halves",
                     fmt::format("<div>{}{}</div>{}",
                                 box("eyebrow", escaped(fmt::format("{}: {}, {}, {} timed", run.label,
                                                                    run.report.machine.cpu, run.report.isa,
                                                                    counted(run.cost.times.levels, run.cost.unit)))),
                                 figures_html(run.cost), spread_chart(run.cost, costs, budget)));
    return cards;
}

std::string step_ranking(const RecipeCost& cost) {
    std::string rows;
    for (const StepTime& step : cost.steps)
        rows += report::ranked_row(escaped(step.label()), step.share, "",
                                   fmt::format("{} · {:.0f}%", duration(step.seconds), 100 * step.share));
    return box("card", box("ranking", rows));
}

/// A column for each device. The first is this one.
std::string device_table(const std::vector<DeviceRun>& runs, const Budget& budget) {
    if (runs.size() < 2) return "";
    std::string rows;
    const auto row = [&](std::string_view name, std::string_view tag, const auto& html_of) {
        rows += fmt::format("<tr><{0}>{1}</{0}>", tag, escaped(name));
        for (const DeviceRun& run : runs) rows += fmt::format("<{0}>{1}</{0}>", tag, html_of(run));
        rows += "</tr>\n";
    };
    const DeviceRun& here = runs.front();
    row("", "th", [&](const DeviceRun& run) {
        return escaped(run.label) + (run.cost.recipe_hash == here.cost.recipe_hash ? "" : " (another recipe)");
    });
    row("CPU", "td", [](const DeviceRun& run) {
        return (run.report.machine.emulated ? "An emulator on " : "") + escaped(run.report.machine.cpu);
    });
    if (budget.is_set())
        row("Budget", "td", [&](const DeviceRun& run) {
            const bool is_open =
                budget.admits(run.cost) && !here.cost.scanned.empty() && run.cost.scanned != here.cost.scanned;
            return is_open ? "its worst is not of these seeds" : pass_or_fail(budget.admits(run.cost));
        });
    for (const Change& own : changes_between(here.report, here.cost, here.report, here.cost)) {
        row(own.name, "td", [&](const DeviceRun& run) -> std::string {
            if (&run == &here) return duration(own.now);
            for (const Change& change : changes_between(run.report, run.cost, here.report, here.cost))
                if (change.name == own.name)
                    return fmt::format("{} <small>this run: {}</small>", duration(change.then), change_text(change));
            return "";
        });
    }
    row("peak memory", "td", [](const DeviceRun& run) { return megabytes(run.cost.peak_bytes); });
    return box("card table", "<table>" + rows + "</table>");
}

} // namespace

std::string slow_cards(const Job& job, const RecipeCost& cost,
                       const std::function<std::string(const SlowSeed&)>& command_for) {
    if (!cost.times.incident.empty()) return ""; // which may be a hang
    constexpr std::int64_t max_cells = std::int64_t{1} << 24;
    constexpr std::size_t most_cards = 4;
    const auto maker = job.new_maker();
    std::string cards;
    std::int64_t cells = 0;
    for (std::size_t i = 0; i < std::min(most_cards, cost.times.slowest.size()) && cells < max_cells; ++i) {
        const SlowSeed& slow = cost.times.slowest[i];
        const Outcome& outcome = maker->settle({slow.seed, 0, slow.floor}, nullptr);
        if (!outcome.has_level()) continue;
        cells += outcome.level.floor().bounds().area();
        const std::string figure =
            report::level_figure({"", "", outcome.level, outcome.verdict}, maker->explain(false), job.recipe.movement);
        cards += fmt::format("<figure>{}<figcaption>{}{}</figcaption></figure>\n", figure,
                             box("name", fmt::format("<span>{}</span><span class=\"tag\">{}</span>",
                                                     escaped(slow_seed_text(slow)), duration(slow.seconds))),
                             report::command_box(command_for(slow)));
    }
    return box("levels", cards);
}

std::string bench_page(const Report& report, const std::vector<Baseline>& others, const std::vector<Finding>& findings,
                       const SlowCards& slow_cards) {
    const bool has_several = report.recipes.size() > 1;
    std::string html = verdict_html(report, others, findings);
    for (std::size_t i = 0; i < report.recipes.size(); ++i) {
        const RecipeCost& cost = report.recipes[i];
        std::vector<DeviceRun> runs{{"This run", report, cost}};
        for (const Baseline& other : others)
            if (const RecipeCost* theirs = other.report.counterpart_of(cost))
                runs.push_back({other.path, other.report, *theirs});
        const auto id = [&](std::string_view name) {
            return has_several ? fmt::format("{}-{}", name, i + 1) : std::string(name);
        };
        if (has_several) html += box("part", fmt::format("<h3>{}</h3>", escaped(cost.name)));
        html +=
            section(id("times"), fmt::format("The time of a {}", cost.unit),
                    "One call on one thread, without the time that other programs took.",
                    spread_cards(runs, report.budget)) +
            section(id("devices"), "Side by side", "A ratio is this run's time over the other's, with its interval.",
                    device_table(runs, report.budget)) +
            section(id("steps"), "Where the time goes", "In the mean call, over all its attempts.",
                    step_ranking(cost)) +
            section(id("slowest"), fmt::format("The slowest {}s", cost.unit), "", slow_cards(i));
    }
    std::string machine = machine_lines(report.machine, "");
    machine.replace(machine.find('\n'), 1, " · ");
    return report::document(has_several ? "The built-in recipes" : report.recipes.front().name, machine, html);
}

} // namespace karst::device
