#include "tools/device/show/spread_chart.hpp"

#include "tools/report/plot.hpp"
#include "tools/text/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst::device {
namespace {

using report::Axis;
using report::Plot;

double decade_of(double seconds) { return std::log10(std::clamp(seconds, 1e-9, 1e5)); }

Axis time_axis(const std::vector<const RecipeCost*>& costs, const Budget& budget) {
    std::vector<double> times;
    if (budget.seconds) times.push_back(*budget.seconds);
    for (const RecipeCost* cost : costs) {
        times.push_back(cost->times.worst.seconds);
        times.push_back(cost->times.bins.empty() ? cost->times.p50.seconds : cost->times.bins.front().seconds);
    }
    const auto [least, most] = std::minmax_element(times.begin(), times.end());
    constexpr double margin = 0.25;
    Axis axis{decade_of(*least) - margin, decade_of(*most) + margin};
    for (int decade = -9; decade <= 5; ++decade) {
        for (const int factor : {1, 2, 5}) {
            const double at = decade + std::log10(factor);
            if (at >= axis.low && at <= axis.high && (factor == 1 || axis.high - axis.low < 2))
                axis.ticks.push_back({at, duration(factor * std::pow(10, decade))});
        }
    }
    return axis;
}

void mark(Plot& plot, double seconds, std::string_view name, std::string_view line_class, double height) {
    const double at = decade_of(seconds);
    plot.draw(line_class, plot.through({{at, 0}, {at, height}}));
    plot.label(plot.x().place(at) > 0.6 ? "bound-text before" : "bound-text", {at, height},
               fmt::format("{} {}", name, duration(seconds)));
}

} // namespace

std::string spread_chart(const RecipeCost& cost, const std::vector<const RecipeCost*>& beside, const Budget& budget) {
    std::uint64_t most = 1;
    for (const TimeBin& bin : cost.times.bins) most = std::max(most, bin.levels);
    constexpr double room_for_labels = 1.4;
    constexpr double least_visible = 0.02;
    Plot plot(time_axis(beside, budget), {0, room_for_labels});
    if (budget.seconds)
        plot.draw("outside", plot.rectangle({decade_of(*budget.seconds), 0}, {plot.x().high, room_for_labels}));
    for (const TimeBin& bin : cost.times.bins) {
        const double end = bin.seconds * std::exp2(1.0 / TimeBin::per_octave);
        const double height = std::max(static_cast<double>(bin.levels) / static_cast<double>(most), least_visible);
        plot.draw(budget.seconds && bin.seconds > *budget.seconds ? "bar bad" : "bar",
                  plot.rectangle({decade_of(bin.seconds), 0}, {decade_of(end), height}),
                  fmt::format("{} to {}: {}", duration(bin.seconds), duration(end), counted(bin.levels, cost.unit)));
    }
    mark(plot, budget.figure_of(cost).seconds, budget.at, "base", (1 + room_for_labels) / 2);
    if (budget.seconds) mark(plot, *budget.seconds, "budget", "bound", room_for_labels);
    return plot.html("", "How many calls took each time");
}

} // namespace karst::device
