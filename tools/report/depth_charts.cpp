#include "tools/report/depth_charts.hpp"

#include "tools/report/html.hpp"
#include "tools/report/plot.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace karst::report {
namespace {

struct DepthPoint {
    double floor;
    double low;
    double mean;
    double high;
};

std::string depth_card(std::string_view name, const std::vector<DepthPoint>& points, std::size_t floors,
                       double least_step) {
    if (points.empty()) return "";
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
    for (const DepthPoint& point : points)
        plot.dot(
            "dot", {point.floor, point.mean},
            fmt::format("floor {}: {:.4g}, from {:.4g} to {:.4g}", point.floor, point.mean, point.low, point.high));
    return box("card",
               fmt::format("<h3>{}</h3>", escaped(name)) + plot.html("depth", fmt::format("{} by floor", name)));
}

} // namespace

std::string depth_cards(const TallyView& view) {
    const Tally& tally = view.tally;
    std::vector<DepthPoint> attempts;
    std::map<Metric, std::vector<DepthPoint>> metrics;
    double number = 0;
    for (const FloorTally& floor : tally.floors) {
        const double failed = 100 * (1 - ratio(floor.accepted, std::max<std::uint64_t>(floor.levels, 1)));
        attempts.push_back({++number, failed, failed, failed});
        for (const auto& [metric, spread] : floor.metrics) {
            const auto whole = static_cast<double>(view.denominator_of(metric));
            metrics[metric].push_back({number, static_cast<double>(spread.min) / whole, spread.mean() / whole,
                                       static_cast<double>(spread.max) / whole});
        }
    }
    std::string cards = depth_card("attempts that fail, in %", attempts, tally.floors.size(), 0.1);
    for (const auto& [metric, points] : metrics)
        cards += depth_card(view.rules.name_of(metric), points, tally.floors.size(),
                            view.rules.per(metric) == Per::one ? 1 : 0.01);
    return cards;
}

} // namespace karst::report
