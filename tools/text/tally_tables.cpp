#include "tools/text/tally_tables.hpp"

#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace karst {

std::string verdict_sentence(const Tally& tally, std::string_view noun, std::string_view gap) {
    const std::string all = counted(tally.seeds(), noun);
    std::string text = gap.empty() ? "" : fmt::format("Incomplete: {}. ", gap);
    if (tally.rejected > 0)
        return text +
               fmt::format("{} of {} {} rejected.\n", grouped(tally.rejected), all, tally.rejected == 1 ? "is" : "are");
    text += gap.empty() ? fmt::format("Every {} passes", noun)
                        : fmt::format("The {} judged {}", all, tally.seeds() == 1 ? "passes" : "pass");
    if (tally.levels == tally.first_attempts()) return text + ".\n";
    return text + fmt::format(", but {} of attempts are thrown away.\n",
                              percent(1 - ratio(tally.accepted_levels(), tally.levels)));
}

std::string movement_text(const Rules& rules) {
    if (const std::optional<Body> body = rules.terms.side)
        return fmt::format("side movement (jump {}, drift {}, tall {})", body->jump, body->drift, body->tall);
    return fmt::format("{} movement", movement_names[static_cast<std::size_t>(rules.movement)]);
}

std::string held_to_line(const Rules& rules, bool has_stairs) {
    std::vector<std::string> parts;
    if (has_stairs) parts.emplace_back(rules.terms.has_tasks() ? "a win" : "a way to the exit");
    const auto has_rule = [](const TileKind& tile) { return tile.has_rule(); };
    const auto is_pushed = [](const ItemKind& item) { return !item.properties.empty(); };
    if (has_stairs && !rules.allow_soft_locks &&
        (rules.terms.has_tasks() || rules.terms.joins_floors() || rules.terms.side ||
         std::ranges::any_of(rules.legend->tiles, has_rule) || std::ranges::any_of(rules.legend->items, is_pushed)))
        parts.emplace_back("no soft-lock");
    for (const Metric route : rules.routes) parts.push_back("the route " + rules.name_of(route));
    for (std::size_t i = 0; i < rules.checks.size(); ++i) {
        const auto& [metric, min, max] = rules.checks[i];
        if (!min && !max) {
            parts.push_back(rules.name_of(metric));
            continue;
        }
        const std::string bounds = min && max ? fmt::format("from {} to {}", *min, *max)
                                              : fmt::format("at {} {}", min ? "least" : "most", min ? *min : *max);
        const bool varies = rules.checks_on(1)[i] != rules.checks_on(rules.floors)[i];
        parts.push_back(fmt::format("{} {}{}", rules.name_of(metric), bounds, varies ? " (tighter by floor)" : ""));
    }
    if (rules.checks.empty()) parts.emplace_back(parts.empty() ? "no check" : "no other check");
    return fmt::format("Held to: {}\n", fmt::join(parts, ", "));
}

std::string verdict_lines(const Tally& tally) {
    const auto line = [&](std::string_view name, std::uint64_t count) {
        const Interval interval = confidence_interval(count, tally.seeds());
        return fmt::format("  {}  {:>{}}  {:>9}   95% interval {} to {}\n", name, grouped(count),
                           grouped(tally.seeds()).size(), percent(ratio(count, tally.seeds())), percent(interval.low),
                           percent(interval.high));
    };
    return line("accepted", tally.accepted) + line("rejected", tally.rejected);
}

std::vector<Reason> reasons_seen(const Tally& tally) {
    std::vector<Reason> reasons;
    reasons.reserve(tally.failures.size());
    for (const auto& failure : tally.failures) reasons.push_back(failure.first);
    std::stable_sort(reasons.begin(), reasons.end(),
                     [&](Reason a, Reason b) { return tally.of(a).levels > tally.of(b).levels; });
    return reasons;
}

std::string failure_lines(const TallyView& view, std::string_view noun, std::string_view heading,
                          const LevelNamer& name_of) {
    const Tally& tally = view.tally;
    std::string text;
    std::string hopeless;
    for (const Reason reason : reasons_seen(tally)) {
        const FailureTally& failure = tally.of(reason);
        std::string names;
        for (std::size_t i = 0; i < std::min<std::size_t>(failure.examples.levels.size(), 4) && names.size() < 20; ++i)
            names += fmt::format("{}{}", i > 0 ? ", " : "", name_of(failure.examples.levels[i]));
        text += fmt::format("  {:<28}{:>13} {:>10}   {}\n", reason_text(reason, view.rules), grouped(failure.levels),
                            percent(ratio(failure.levels, tally.levels)), names);
        if (failure.levels < tally.levels) continue;
        if (!reason.is_bound()) {
            hopeless += fmt::format("  In every level, {}.\n", view.rules.help_of(reason));
        } else {
            const MetricTally& metric = tally.of(reason.metric());
            const auto shown = [&](std::int64_t value) {
                return metric_text(view.rules.per(reason.metric()), value, view.width, view.height);
            };
            hopeless += fmt::format("  No level passed the {} check: it ranged from {} to {}.\n",
                                    view.rules.check_of(reason), shown(metric.min.value), shown(metric.max.value));
        }
    }
    if (text.empty()) return "";
    return fmt::format("\n{:<30}{:>13} {:>10}   {}\n", fmt::format("Why {} fail", noun), noun, "share", heading) +
           text + hopeless;
}

std::string placed_stairs_line(const Tally& tally) {
    if (tally.placed_stairs == 0) return "";
    return fmt::format("  karst placed an entrance or an exit in {}; --set require_stairs=true rejects those\n",
                       counted(tally.placed_stairs, "level"));
}

std::string metric_lines(const TallyView& view, const std::map<Metric, MetricTally>& tallies, std::string_view whose) {
    if (tallies.empty()) return "";
    std::size_t width = 17;
    for (const auto& entry : tallies) width = std::max(width, view.rules.name_of(entry.first).size());
    std::string text = fmt::format("\n{:<{}}{:>10} {:>10} {:>10} {:>10} {:>10}\n", whose, width + 3, "min", "1%",
                                   "median", "99%", "max");
    for (const auto& [which, metric] : tallies) {
        if (metric.count == 0) continue;
        text += fmt::format("  {:<{}}", view.rules.name_of(which), width);
        for (const std::int64_t value :
             {metric.min.value, metric.quantile(0.01), metric.quantile(0.5), metric.quantile(0.99), metric.max.value})
            text += fmt::format(" {:>10}", metric_text(view.rules.per(which), value, view.width, view.height));
        text += '\n';
    }
    return text;
}

std::string floor_lines(const TallyView& view) {
    const Tally& tally = view.tally;
    if (tally.floors.empty()) return "";
    // A metric that never changes says nothing about depth, and exit_ratio repeats exit_distance.
    std::vector<Metric> shown;
    std::string text =
        fmt::format("\nBy floor, with the means of the accepted levels\n  floor {:>9} {:>8}", "accepted", "attempts");
    for (const auto& [metric, values] : tally.metrics) {
        const auto differs = [&, which = metric](const FloorTally& floor) {
            return floor.metrics.contains(which) && floor.metrics.at(which).max != tally.of(which).min.value;
        };
        if (metric == Metric::exit_ratio || std::none_of(tally.floors.begin(), tally.floors.end(), differs)) continue;
        shown.push_back(metric);
        text += fmt::format(" {:>7}", view.rules.name_of(metric));
    }
    const bool names_failures = !tally.failures.empty() && tally.knows_failures_by_floor();
    if (names_failures) text += "  fails most";
    int number = 0;
    for (const FloorTally& floor : tally.floors) {
        text += fmt::format("\n  {:>5} {:>9} {:>8.2f}", ++number, percent(ratio(floor.accepted, tally.seeds())),
                            ratio(floor.levels, tally.seeds()));
        for (const Metric metric : shown) {
            const auto found = floor.metrics.find(metric);
            const auto whole = static_cast<double>(view.denominator_of(metric));
            text += fmt::format(" {:>{}}",
                                found == floor.metrics.end()
                                    ? "-"
                                    : fmt::format("{:.{}f}", found->second.mean() / whole, whole > 1 ? 4 : 1),
                                std::max<std::size_t>(7, view.rules.name_of(metric).size()));
        }
        if (names_failures && floor.main_failure()) text += "  " + view.rules.name_of(*floor.main_failure());
    }
    return text + '\n';
}

} // namespace karst
