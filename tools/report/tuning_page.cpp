#include "tools/report/tuning_page.hpp"

#include "tools/report/html.hpp"
#include "tools/report/plot.hpp"
#include "tools/report/sweep_report.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/shell.hpp"
#include "tools/text/tuning_outputs.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace karst::report {
namespace {

struct ValueAxis {
    Axis axis;
    std::string key; ///< HTML that spells out the values, if the axis has only numbers for them
};

/// Value i lies at i. As many are labelled as fit a phone, with `room` characters for all and `most` for one.
ValueAxis value_axis(const Variation& variation, std::size_t room, std::size_t most) {
    std::size_t longest = 1;
    for (const std::string& value : variation.values) longest = std::max(longest, value.size());
    const bool spells = longest <= most;
    const std::size_t labels = std::max<std::size_t>(room / (spells ? longest + 2 : 5), 2);
    ValueAxis made{{-0.5, static_cast<double>(variation.values.size()) - 0.5, variation.key}, ""};
    for (std::size_t i = 0; i < variation.values.size(); i += (variation.values.size() + labels - 1) / labels) {
        const std::string text = spells ? variation.values[i] : fmt::format("({})", i + 1);
        made.axis.ticks.push_back({static_cast<double>(i), text});
        if (!spells) made.key += fmt::format("<span>{} {}</span>", text, escaped(variation.values[i]));
    }
    if (!spells) made.key = box("legend", fmt::format("<span>{}:</span>", escaped(variation.key)) + made.key);
    return made;
}

constexpr std::size_t longest_across = 9;
constexpr std::size_t characters_across = 36;

std::string tip(const Tuning& tuning, const Trial& trial) {
    return fmt::format("{} ({}) at {}", percent(tuning.share(trial)),
                       interval_text(trial.accepted, tuning.seeds.size()), tuning.name(trial));
}

template <class Height> std::vector<Plot::Spot> line_of(const std::vector<const Trial*>& row, Height height) {
    std::vector<Plot::Spot> spots;
    for (std::size_t i = 0; i < row.size(); ++i)
        if (row[i] != nullptr) spots.push_back({static_cast<double>(i), height(*row[i])});
    return spots;
}

/// Draws a line for each of the commonest reasons, and returns their legend.
std::string draw_failures(Plot& plot, const Tuning& tuning, const std::vector<const Trial*>& row) {
    constexpr std::size_t most_lines = 4;
    std::map<std::string, std::uint64_t> by_reason;
    for (const Trial& trial : tuning.trials)
        for (const auto& [reason, count] : trial.failures) by_reason[reason] += count;
    std::vector<std::pair<std::uint64_t, std::string>> totals;
    totals.reserve(by_reason.size());
    for (const auto& [reason, count] : by_reason) totals.emplace_back(count, reason);
    std::sort(totals.rbegin(), totals.rend());
    std::string keys;
    for (std::size_t line = 0; line < std::min(most_lines, totals.size()); ++line) {
        const std::string& reason = totals[line].second;
        plot.draw(fmt::format("line failure{}", line), plot.through(line_of(row, [&](const Trial& trial) {
            return ratio(trial.failures_of(reason), tuning.seeds.size());
        })));
        keys += legend_key(fmt::format("height:2px;background:var(--failure{})", line), "fails " + reason);
    }
    return keys;
}

std::string curve(const Tuning& tuning, const TuningMap& map) {
    constexpr std::size_t most_dots = 60;
    const std::vector<const Trial*>& row = map.rows[0];
    const ValueAxis across = value_axis(tuning.variations[map.across], characters_across, longest_across);
    Plot plot(across.axis, percent_axis("first attempts"));
    const std::string failure_keys = draw_failures(plot, tuning, row);
    std::vector<Plot::Spot> band = line_of(row, [&](const Trial& trial) { return tuning.interval(trial).low; });
    const std::vector<Plot::Spot> upper = line_of(row, [&](const Trial& trial) { return tuning.interval(trial).high; });
    band.insert(band.end(), upper.rbegin(), upper.rend());
    plot.draw("band", plot.through(band));
    plot.draw("line accepted", plot.through(line_of(row, [&](const Trial& trial) { return tuning.share(trial); })));
    for (std::size_t i = 0; i < row.size(); ++i)
        if (row[i] != nullptr && (row.size() <= most_dots || row[i] == tuning.best()))
            plot.dot(row[i] == tuning.best() ? "dot best" : "dot", {static_cast<double>(i), tuning.share(*row[i])},
                     tip(tuning, *row[i]));
    return plot.html("tall", "Acceptance by " + plot.x().title) + across.key +
           box("legend",
               legend_key("height:4px;background:var(--good)", "accepted, with its 95% interval") + failure_keys);
}

std::string heat_map(const Tuning& tuning, const TuningMap& map) {
    constexpr std::size_t most_numbered = 20;
    constexpr std::size_t characters_down = 80;
    constexpr std::size_t longest_down = 6;
    constexpr std::size_t most_numbered_on_a_phone = 10;
    const ValueAxis across = value_axis(tuning.variations[map.across], characters_across, longest_across);
    const ValueAxis down = value_axis(tuning.variations[*map.down], characters_down, longest_down);
    Plot plot(across.axis, down.axis);
    const bool has_numbers = std::max(map.rows.size(), map.rows[0].size()) <= most_numbered;
    std::string best_cell;
    for (std::size_t y = 0; y < map.rows.size(); ++y) {
        for (std::size_t x = 0; x < map.rows[y].size(); ++x) {
            const Trial* trial = map.rows[y][x];
            if (trial == nullptr) continue;
            const Plot::Spot centre{static_cast<double>(x), static_cast<double>(y)};
            const std::string cell = plot.rectangle({centre.x - 0.5, centre.y - 0.5}, {centre.x + 0.5, centre.y + 0.5});
            const double share = tuning.share(*trial);
            plot.draw(heat_class(share), cell, tip(tuning, *trial));
            if (trial == tuning.best()) best_cell = cell;
            if (has_numbers)
                plot.label(share < 0.625 ? "cell-text" : "cell-text on-hot", centre, brief_percent(share, 0));
        }
    }
    plot.draw("best-cell", best_cell);
    return plot.html(map.rows[0].size() > most_numbered_on_a_phone ? "tall dense" : "tall",
                     fmt::format("Acceptance by {} and {}", plot.x().title, plot.y().title)) +
           across.key + down.key + heat_ramp("0%", "100% accepted. The best is outlined; blank cells were not swept.");
}

std::string table(const Tuning& tuning) {
    constexpr std::size_t most_rows = 25;
    const std::vector<const Trial*> listed = listed_trials(tuning, most_rows);
    std::string html = "<table><tr>";
    for (const Variation& variation : tuning.variations) html += fmt::format("<th>{}</th>", escaped(variation.key));
    html += "<th>Accepted</th><th>95% interval</th><th class=\"wide\"></th><th>Fails most</th></tr>\n";
    for (const Trial* trial : listed) {
        html += trial == tuning.best() ? "<tr class=\"best\">" : "<tr>";
        for (std::size_t i = 0; i < tuning.variations.size(); ++i)
            html += fmt::format("<td>{}</td>", escaped(tuning.value(*trial, i)));
        html += trial->was_swept()
                    ? fmt::format("<td>{}</td><td>{}</td><td class=\"wide\">{}</td><td>{}</td></tr>\n",
                                  percent(tuning.share(*trial)), interval_text(trial->accepted, tuning.seeds.size()),
                                  meter(tuning.share(*trial), "good"), trial->main_failure())
                    : "<td colspan=\"4\">refused</td></tr>\n";
    }
    return section("settings", "Settings",
                   listed.size() < tuning.ranking.size() ? fmt::format("The best {}; --json has all.", listed.size())
                                                         : "",
                   box("card table", html + "</table>"));
}

std::string summary(const Tuning& tuning) {
    const auto share = [](std::string_view name, std::uint64_t count, std::uint64_t total) {
        return statistic(name, percent(ratio(count, total)), interval_text(count, total));
    };
    std::string html = fmt::format(fmt::runtime(tuning.interrupted ? "<h2>Interrupted before a {} passed</h2>"
                                                                   : "<h2>No setting passed a {}</h2>"),
                                   tuning.noun());
    if (const Trial* best = tuning.best()) {
        std::string figures = tuning.unchanged ? share("Before", tuning.unchanged->accepted, tuning.seeds.size()) : "";
        figures += share("After", best->accepted, tuning.seeds.size());
        if (const auto& fresh = tuning.confirmation; fresh && fresh->tally.seeds() > 0)
            figures += share("On fresh seeds", first_attempt_passes(fresh->tally), fresh->tally.seeds());
        const bool is_worse = tuning.unchanged && best->accepted < tuning.unchanged->accepted;
        html =
            fmt::format(R"(<h2><b class="{}">{}</b> of {}s pass at the best setting{}{}</h2>)",
                        is_worse ? "bad" : "good", percent(tuning.share(*best)), tuning.noun(),
                        tuning.interrupted ? " so far" : "", is_worse ? ", fewer than with the recipe as it is" : "") +
            box("statistics", figures) +
            box("next", fmt::format("<h3>{}</h3>", escaped(tuning.name(*best))) +
                            command_box("karst gen " + shell_words(tuning.source_of(*best))));
    }
    for (const std::string& remark : tuning_remarks(tuning)) html += box("next", escaped(remark));
    return html;
}

} // namespace

std::string tuning_page(const Tuning& tuning) {
    const TuningMap map = tuning_map(tuning);
    const std::string chart = map.down ? heat_map(tuning, map) : curve(tuning, map);
    std::string html =
        fmt::format(
            "<section id=\"tuning\" class=\"verdict\"><div>{}</div>{}</section>\n", summary(tuning),
            box("card", chart + (map.hides_others ? "<p>Each cell is the best over the other keys.</p>" : ""))) +
        table(tuning);
    if (tuning.confirmation && tuning.confirmation->covered.size() > 0) {
        Report best = sweep_report(*tuning.confirmation, shell_words(tuning.source_of(*tuning.best())));
        best.next_command.clear();
        html += box("part", fmt::format("<h2>The best setting on fresh seeds</h2><p>{}</p>", escaped(best.subtitle))) +
                report_sections(best);
    }
    return document("tune " + shell_words(tuning.source), tuning_scope(tuning), html);
}

} // namespace karst::report
