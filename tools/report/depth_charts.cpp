#include "tools/report/depth_charts.hpp"

#include "engine/core/text.hpp"
#include "engine/io/signals.hpp"
#include "engine/recipe/inspector.hpp"
#include "tools/report/html.hpp"
#include "tools/report/plot.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/tally_tables.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst::report {
namespace {

struct DepthPoint {
    double floor;
    double low;
    double mean;
    double high;
};

using DepthCurves = std::map<Metric, std::vector<DepthPoint>>;

DepthCurves curves_of(const std::vector<FloorTally>& floors, const TallyView& view) {
    DepthCurves curves;
    for (std::size_t floor = 0; floor < floors.size(); ++floor)
        for (const auto& [metric, spread] : floors[floor].metrics) {
            const auto whole = static_cast<double>(view.denominator_of(metric));
            curves[metric].push_back({static_cast<double>(floor + 1), static_cast<double>(spread.min) / whole,
                                      spread.mean() / whole, static_cast<double>(spread.max) / whole});
        }
    return curves;
}

/// The accepted samples, with what is cheap to count and that the sweep did not: rooms, loops, tiles and items.
std::vector<FloorTally> count_in_samples(const Report& report) {
    constexpr std::int64_t most_cells = std::int64_t{1} << 24;
    const Rules& rules = report.view.rules;
    MetricSet wanted;
    for (const Metric metric : metrics_in(rules.all_metrics() & ~report.view.tally.metrics_seen())) {
        const std::string& name = rules.name_of(metric);
        wanted[index_of(metric)] = metric == Metric::rooms || metric == Metric::loops ||
                                   (name.starts_with("count_") && name != "count_floor" && name != "count_wall");
    }
    Inspector inspector(rules, {}, wanted);
    std::vector<FloorTally> floors(report.view.tally.floors.size());
    std::int64_t cells = 0;
    for (const LevelId id : report.samples) {
        if (cells > most_cells || stop_requested()) break;
        Specimen sample = report.specimen(id);
        if (!sample.level || id.floor < 1) continue;
        cells += sample.level->floor().bounds().area();
        if (!sample.verdict->accepted()) continue;
        Verdict counts;
        for (const auto& [metric, value] : inspector.judge(*sample.level, id.floor).metrics)
            if (wanted[index_of(metric)]) counts.metrics.set(metric, value);
        floors.at(id.floor - 1).add(counts);
    }
    return floors;
}

/// Whether the means of two floors lie farther apart than levels of one floor mostly do.
bool changes_with_depth(const std::vector<DepthPoint>& points) {
    const auto [least, most] =
        std::minmax_element(points.begin(), points.end(), [](const auto& a, const auto& b) { return a.mean < b.mean; });
    return most->mean - least->mean > (most->high - most->low + least->high - least->low) / 4;
}

std::string figure_of(double value) {
    return std::abs(value) < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

std::string depth_card(std::string_view name, std::string_view note, const std::vector<DepthPoint>& points,
                       std::size_t floors, double least_step) {
    std::vector<Plot::Spot> means;
    std::vector<Plot::Spot> outline;
    double lowest = 0;
    double highest = least_step;
    for (const DepthPoint& point : points) {
        means.push_back({point.floor, point.mean});
        outline.push_back({point.floor, point.high});
        outline.insert(outline.begin(), {point.floor, point.low});
        lowest = std::min(lowest, point.low);
        highest = std::max(highest, point.high);
    }
    Plot plot(round_axis(0.5, static_cast<double>(floors) + 0.5, "floor", 1),
              round_axis(1.05 * lowest, 1.05 * highest, "", least_step));
    plot.draw("band", plot.through(outline));
    plot.draw("line accepted", plot.through(means));
    constexpr std::size_t most_figures = 10;
    const std::size_t figures = std::min(most_figures, points.size());
    std::string row;
    for (std::size_t i = 0; i < figures; ++i) {
        const DepthPoint& point = points[i * (points.size() - 1) / std::max<std::size_t>(figures - 1, 1)];
        row += fmt::format("<span><small>floor {}</small>{}</span>", point.floor, figure_of(point.mean));
    }
    for (const DepthPoint& point : points)
        plot.dot(
            "dot", {point.floor, point.mean},
            fmt::format("floor {}: {:.4g}, from {:.4g} to {:.4g}", point.floor, point.mean, point.low, point.high));
    return box("card", fmt::format("<h3>{}</h3><p>{}</p>", escaped(name), escaped(note)) +
                           plot.html("depth", fmt::format("{} by floor", name)) + box("by-floor", row));
}

} // namespace

std::string reasons_by_floor(const TallyView& view) {
    constexpr std::size_t most_reasons = 8;
    const Tally& tally = view.tally;
    std::vector<Reason> reasons = reasons_seen(tally);
    if (reasons.empty() || !tally.knows_failures_by_floor()) return "";
    // Each floor's own leading reason has a column, however rare it is elsewhere.
    std::stable_partition(reasons.begin(), reasons.end(), [&](Reason reason) {
        return std::ranges::any_of(tally.floors,
                                   [&](const FloorTally& floor) { return floor.main_failure() == reason; });
    });
    reasons.erase(reasons.begin() + std::min<std::ptrdiff_t>(most_reasons, std::ssize(reasons)), reasons.end());
    std::string html = "<table><tr><th>Floor</th><th>Attempts that fail</th>";
    for (const Reason reason : reasons) html += fmt::format("<th>{}</th>", view.rules.name_of(reason));
    int number = 0;
    for (const FloorTally& floor : tally.floors) {
        html += fmt::format("</tr>\n<tr><td>{}</td><td>{}</td>", ++number,
                            percent(ratio(floor.levels - floor.accepted, floor.levels)));
        for (const Reason reason : reasons) {
            const auto found = floor.failures.find(reason);
            const std::string share = found != floor.failures.end() ? percent(ratio(found->second, floor.levels)) : "";
            html +=
                concat("<td>", floor.main_failure() == reason ? "<b class=\"bad\">" + share + "</b>" : share, "</td>");
        }
    }
    return box("card table", html + "</tr></table>");
}

std::string depth_cards(const Report& report) {
    const TallyView& view = report.view;
    const std::size_t floors = view.tally.floors.size();
    if (floors == 0) return "";
    std::string cards;
    const auto add = [&](Metric metric, const std::vector<DepthPoint>& points, std::string_view note) {
        cards +=
            depth_card(view.rules.name_of(metric), note, points, floors, view.rules.per(metric) == Per::one ? 1 : 0.01);
    };
    for (const auto& [metric, points] : curves_of(count_in_samples(report), view))
        if (changes_with_depth(points)) add(metric, points, "In a sample");
    for (const auto& [metric, points] : curves_of(view.tally.floors, view)) {
        const auto varies = [first = points[0].low](const DepthPoint& point) {
            return point.low != first || point.high != first;
        };
        if (metric != Metric::exit_ratio && std::ranges::any_of(points, varies))
            add(metric, points, "In all accepted levels");
    }
    return cards;
}

} // namespace karst::report
