// A metric is an integer over a denominator. On an axis each integer takes up the room half-way to its neighbours,
// so a bound runs between the last value that passes and the first that fails.

#include "tools/report/metric_charts.hpp"

#include "tools/report/plot.hpp"
#include "tools/text/numbers.hpp"

#include "tools/report/html.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <map>

namespace karst::report {
namespace {

struct Bound {
    double at;
    std::string text;
};

/// Where a metric's values and bounds lie on an axis.
class Scale {
public:
    Scale(const TallyView& view, Metric metric)
        : metric_(metric), tally_(view.tally.of(metric)), whole_(static_cast<double>(view.denominator_of(metric))) {}

    void add_bounds(const TallyView& view, Metric checked) {
        const std::int64_t whole = view.denominator_of(checked);
        const std::string name = checked == metric_ ? "" : fmt::format("{} ", view.rules.name_of(checked));
        if (const auto bound = view.rules.bound_of({checked, Reason::Side::min}); bound && !min)
            min = Bound{edge(least_count_for(*bound, whole)), fmt::format("{}min {}", name, *bound)};
        if (const auto bound = view.rules.bound_of({checked, Reason::Side::max}); bound && !max)
            max = Bound{edge(least_count_for(std::nextafter(*bound, HUGE_VAL), whole)),
                        fmt::format("{}max {}", name, *bound)};
    }

    /// The values that pass on every floor.
    [[nodiscard]] std::pair<double, double> passing_everywhere(const TallyView& view) const {
        const std::int64_t whole = view.denominator_of(metric_);
        std::pair range(min ? min->at : -HUGE_VAL, max ? max->at : HUGE_VAL);
        for (int floor = 1; floor <= std::ssize(view.rules.checks_by_floor); ++floor) {
            if (const auto bound = view.rules.bound_of({metric_, Reason::Side::min}, floor))
                range.first = std::max(range.first, edge(least_count_for(*bound, whole)));
            if (const auto bound = view.rules.bound_of({metric_, Reason::Side::max}, floor))
                range.second = std::min(range.second, edge(least_count_for(std::nextafter(*bound, HUGE_VAL), whole)));
        }
        return range;
    }

    /// Where the room of `value` begins.
    [[nodiscard]] double edge(std::int64_t value) const { return (static_cast<double>(value) - 0.5) / whole_; }

    /// Covers the values, and each bound unless it is so lax that it would squeeze them into a corner.
    [[nodiscard]] Axis axis(std::string title) const {
        double low = edge(tally_.min.value);
        double high = edge(tally_.max.value + 1);
        const double reach = std::max(2 * (high - low), 4 / whole_);
        if (min && min->at > low - reach)
            std::tie(low, high) = std::pair(std::min(low, min->at), std::max(high, min->at));
        if (max && max->at < high + reach)
            std::tie(low, high) = std::pair(std::min(low, max->at), std::max(high, max->at));
        const double margin = std::max((high - low) / 25, 1 / whole_);
        return round_axis(low < edge(0) ? low - margin : std::max(low - margin, edge(0)), high + margin,
                          std::move(title), 1 / whole_);
    }

    std::optional<Bound> min;
    std::optional<Bound> max;

private:
    Metric metric_;
    const MetricTally& tally_;
    double whole_;
};

/// In levels of one width, exit_distance and exit_ratio are one measurement, so each obeys the other's bounds.
Scale scale_of(const TallyView& view, Metric metric) {
    Scale scale(view, metric);
    scale.add_bounds(view, metric);
    if (view.tally.of(Metric::exit_distance) != view.tally.of(Metric::exit_ratio)) return scale;
    if (metric == Metric::exit_distance) scale.add_bounds(view, Metric::exit_ratio);
    if (metric == Metric::exit_ratio) scale.add_bounds(view, Metric::exit_distance);
    return scale;
}

void draw_x_bounds(Plot& plot, const Scale& scale) {
    const Axis& x = plot.x();
    const Axis& y = plot.y();
    const auto draw = [&](const Bound& bound, double outer_end, std::string_view row) {
        const bool is_shown = bound.at >= x.low && bound.at <= x.high;
        if (is_shown) {
            plot.draw("outside", plot.rectangle({outer_end, y.low}, {bound.at, y.high}));
            plot.draw("bound", plot.through({{bound.at, y.low}, {bound.at, y.high}}));
        }
        plot.label(fmt::format("bound-text {} {}", x.place(bound.at) < 0.5 ? "after" : "before", row),
                   {bound.at, y.high}, is_shown ? bound.text : bound.text + " (off the chart)");
    };
    if (scale.min) draw(*scale.min, x.low, "");
    if (scale.max) draw(*scale.max, x.high, scale.min ? "second" : "");
}

void draw_y_bounds(Plot& plot, const Scale& scale) {
    const Axis& x = plot.x();
    const Axis& y = plot.y();
    for (const auto& [bound, outer_end] : {std::pair(scale.min, y.low), std::pair(scale.max, y.high)}) {
        if (!bound || bound->at < y.low || bound->at > y.high) continue;
        plot.draw("outside", plot.rectangle({x.low, outer_end}, {x.high, bound->at}));
        plot.draw("bound", plot.through({{x.low, bound->at}, {x.high, bound->at}}));
        plot.label("bound-text over", {x.low, bound->at}, bound->text);
    }
}

struct Bar {
    std::int64_t first;
    std::int64_t end;
    std::uint64_t count;
};

std::vector<Bar> bars_of(const MetricTally& metric) {
    constexpr std::int64_t most_bars = 48;
    const Histogram& histogram = metric.histogram;
    const std::int64_t first_bin = histogram.bin_of(metric.min.value);
    const auto end_bin = static_cast<std::int64_t>(histogram.counts.size());
    std::int64_t bins_per_bar = (end_bin - first_bin + most_bars - 1) / most_bars;
    if (bins_per_bar > 1) bins_per_bar += bins_per_bar % 2; // detours are all even, and would alternate in odd bars
    std::vector<Bar> bars;
    for (std::int64_t bin = first_bin; bin < end_bin; ++bin) {
        if ((bin - first_bin) % bins_per_bar == 0)
            bars.push_back({std::max(histogram.start_of(bin), metric.min.value),
                            std::min(histogram.start_of(bin + bins_per_bar), metric.max.value + 1), 0});
        bars.back().count += histogram.counts[bin];
    }
    std::erase_if(bars, [](const Bar& bar) { return bar.count == 0; });
    return bars;
}

std::string bar_tip(const TallyView& view, Metric metric, const Bar& bar) {
    const auto shown = [&](std::int64_t value) {
        return metric_text(view.rules.per(metric), value, view.width, view.height);
    };
    return fmt::format("{}{}: {}", shown(bar.first), bar.end - bar.first > 1 ? " to " + shown(bar.end - 1) : "",
                       counted(bar.count, "level"));
}

} // namespace

std::string histogram_chart(const TallyView& view, Metric metric) {
    const Scale scale = scale_of(view, metric);
    const std::vector<Bar> bars = bars_of(view.tally.of(metric));
    std::uint64_t tallest = 0;
    for (const Bar& bar : bars) tallest = std::max(tallest, bar.count);

    constexpr double room_for_labels = 1.25;
    constexpr double least_visible = 0.02;
    Plot plot(scale.axis(""), {0, room_for_labels});
    draw_x_bounds(plot, scale);
    const std::pair<double, double> safe = scale.passing_everywhere(view);
    const double safe_from = safe.first;
    const double safe_to = safe.second;
    for (const Bar& bar : bars) {
        const double height = std::max(ratio(bar.count, tallest), least_visible);
        const auto part = [&](std::string_view css_class, double from, double to) {
            from = std::max(from, scale.edge(bar.first));
            to = std::min(to, scale.edge(bar.end));
            if (from < to) plot.draw(css_class, plot.rectangle({from, 0}, {to, height}), bar_tip(view, metric, bar));
        };
        const double passes_from = scale.min ? scale.min->at : -HUGE_VAL;
        const double passes_to = scale.max ? scale.max->at : HUGE_VAL;
        part("bar bad", -HUGE_VAL, passes_from);
        part("bar some", passes_from, std::min(safe_from, passes_to));
        part(scale.min || scale.max ? "bar good" : "bar", safe_from, safe_to);
        part("bar some", std::max(safe_from, safe_to), passes_to);
        part("bar bad", passes_to, HUGE_VAL);
    }
    const bool varies = safe != std::pair(scale.min ? scale.min->at : -HUGE_VAL, scale.max ? scale.max->at : HUGE_VAL);
    return plot.html("histogram", fmt::format("Histogram of {}", view.rules.name_of(metric))) +
           box("legend",
               varies ? legend_key("background:var(--some)", "fails on the floors with a tighter bound") : "");
}

std::string heat_map_chart(const TallyView& view) {
    const Tally& tally = view.tally;
    const HeatMap& map = tally.heat_map;
    if (map.counts.empty() || tally.of(tally.heat_x).count == 0 || tally.of(tally.heat_y).count == 0) return "";
    const Scale across = scale_of(view, tally.heat_x);
    const Scale up = scale_of(view, tally.heat_y);
    Plot plot(across.axis(std::string(view.rules.name_of(tally.heat_x))),
              up.axis(std::string(view.rules.name_of(tally.heat_y))));

    const std::uint64_t most = *std::max_element(map.counts.begin(), map.counts.end());
    std::map<std::string, std::string> cells; // one path for each shade
    for (std::int64_t bin = 0; bin < HeatMap::side * HeatMap::side; ++bin) {
        if (map.counts[bin] == 0) continue;
        const std::int64_t x = bin % HeatMap::side;
        const std::int64_t y = bin / HeatMap::side;
        const double heat = std::log(static_cast<double>(map.counts[bin])) / std::log(static_cast<double>(most) + 1);
        cells[heat_class(heat)] +=
            plot.rectangle({across.edge(map.across.start_of(x)), up.edge(map.up.start_of(y))},
                           {across.edge(map.across.start_of(x + 1)), up.edge(map.up.start_of(y + 1))});
    }
    for (const auto& [shade, path] : cells) plot.draw(shade, path);
    draw_x_bounds(plot, across);
    draw_y_bounds(plot, up);
    return plot.html("tall", fmt::format("Heat map of {} against {}", plot.y().title, plot.x().title)) +
           heat_ramp("1", counted(most, "level") + " a cell, on a log scale");
}

} // namespace karst::report
