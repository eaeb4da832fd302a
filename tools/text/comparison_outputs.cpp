#include "engine/core/text.hpp"
#include "engine/json/json.hpp"
#include "engine/study/comparison.hpp"
#include "tools/text/numbers.hpp"

#include <cmath>
#include <fmt/core.h>

namespace karst {
namespace {

constexpr int comparison_format_version = 1;

std::string row(std::string_view name, const std::array<std::string, 4>& cells, std::string_view verdict) {
    return concat(fmt::format("{:<23} {:>9} {:>9} {:>9}  {:>20}", name, cells[0], cells[1], cells[2], cells[3]),
                  verdict.empty() ? "" : "  ", verdict, '\n');
}

/// The change and its interval, with enough decimals to show the margin.
std::array<std::string, 2> change_cells(Estimate change, double scale) {
    const double margin = scale * (change.high - change.low) / 2;
    const double finest = margin > 0 ? margin : std::abs(scale * change.value);
    const int decimals = finest > 0 ? std::clamp(1 - static_cast<int>(std::floor(std::log10(finest))), 1, 9) : 2;
    const auto shown = [&](double value) { return fmt::format("{:+.{}f}", scale * value, decimals); };
    return {shown(change.value), concat(shown(change.low), " to ", shown(change.high))};
}

std::string_view direction(Estimate change) {
    if (!change.excludes_zero()) return change.value == 0 ? "equal" : "within chance";
    return change.value > 0 ? "HIGHER" : "LOWER";
}

std::string recipe_lines(const std::vector<RecipeChange>& changes) {
    if (changes.empty()) return "\nThe recipes are the same.\n";
    const auto shown = [](const std::optional<std::string>& value) -> std::string {
        constexpr std::size_t longest = 100;
        if (!value) return "(none)";
        const bool is_plain = std::all_of(value->begin(), value->end(), [](char c) { return c >= ' ' && c <= '~'; });
        return is_plain && value->size() <= longest ? *value : in_quotes(*value);
    };
    std::string text = "\nRecipe\n";
    for (const RecipeChange& change : changes)
        text += fmt::format("  {:<21} {} -> {}\n", change.key, shown(change.a), shown(change.b));
    return text;
}

std::string rate_lines(const std::vector<RateChange>& rates) {
    std::string text = '\n' + row("Rejected", {"A", "B", "points", "interval"}, "");
    for (const RateChange& rate : rates) {
        const auto [change, interval] = change_cells(rate.change, 100);
        text += row("  " + rate.name, {percent(rate.a), percent(rate.b), change, interval}, direction(rate.change));
    }
    return text;
}

std::string metric_row(const MetricChange& metric) {
    const auto mean = [&](double value) { return fmt::format("{:.{}f}", value, std::abs(value) < 10 ? 4 : 2); };
    const auto [change, interval] =
        metric.change ? change_cells(*metric.change, 1)
                      : std::array<std::string, 2>{fmt::format("{:+.3g}", metric.b - metric.a), "too few levels"};
    const std::string_view verdict = metric.beyond_chance() && !metric.mean_moved() ? "OTHER SHAPE"
                                     : metric.change                                ? direction(*metric.change)
                                                                                    : "not tested";
    return row(concat("  ", metric.name), {mean(metric.a), mean(metric.b), change, interval}, verdict);
}

std::string metric_lines(const Comparison& comparison) {
    std::string text = '\n' + row("Means, all levels", {"A", "B", "change", "interval"}, "");
    for (const MetricChange& metric : comparison.metrics) text += metric_row(metric);
    for (const int side : {0, 1})
        for (const std::string& metric : comparison.unmatched[side])
            text += fmt::format("  {:<21} only in {}\n", metric, "AB"[side]);
    return text;
}

std::string closing_lines(const Comparison& comparison) {
    const std::size_t changed = comparison.beyond_chance();
    const std::size_t rows = comparison.rates.size() + comparison.metrics.size();
    std::string text =
        changed == 0 ? "\nNo difference exceeds chance."
                     : fmt::format("\n{} of {} differences exceed{} chance.", changed, rows, changed == 1 ? "s" : "");
    text += " The intervals hold together with 95% confidence.\n";
    if (comparison.shared_seeds > 0 && comparison.seeds[0] == comparison.seeds[1] && !comparison.recipe.empty())
        text += "On these seeds every difference comes from the recipes; the verdicts are about all seeds.\n";
    return text;
}

std::string change_lines(std::string_view heading, const std::vector<VerdictChange>& changes, std::string_view noun) {
    constexpr std::size_t most = 20;
    if (changes.empty()) return "";
    std::string text = fmt::format("\n{}: {}\n", heading, counted(changes.size(), noun));
    for (std::size_t i = 0; i < std::min(changes.size(), most); ++i)
        text += printable(
            fmt::format("  {:<21} {}\n", changes[i].name, changes[i].reasons == "none" ? "" : changes[i].reasons));
    if (changes.size() > most) text += fmt::format("  and {} more; --json lists all\n", grouped(changes.size() - most));
    return text;
}

std::string regression_lines(const Comparison& comparison) {
    const auto& [broken, mended, changed, gap] = comparison.regressions;
    const std::string_view noun = comparison.noun();
    if (noun == "seed" && comparison.shared_seeds == 0) return "\nThe sweeps share no seed.\n";
    const std::string text = change_lines("Newly broken", broken, noun) +
                             change_lines(noun == "seed" ? "Mended" : "Mended or gone", mended, noun) +
                             change_lines("Rejected for other reasons", changed, noun);
    if (!gap.empty())
        return concat(text, "\nMore may be newly broken: ", gap, ". Sweep again, in smaller parts if need be.\n");
    return broken.empty() ? concat(text, "\nNo ", noun, " is newly broken.\n") : text;
}

Json changes_json(const std::vector<VerdictChange>& changes, std::string_view noun) {
    Json list = Json::array();
    for (const auto& [name, reasons] : changes) list.push_back({{noun, name}, {"reasons", split(reasons, " ")}});
    return list;
}

Json change_json(double a, double b, const std::optional<Estimate>& change) {
    return {{"a", a},
            {"b", b},
            {"change", b - a},
            {"interval", change ? Json::array({change->low, change->high}) : Json()}};
}

} // namespace

std::string comparison_text(const Comparison& comparison, const std::array<std::string, 2>& names) {
    std::string text;
    for (const int side : {0, 1})
        text +=
            fmt::format("{}  {}: {}{}\n", "AB"[side], names[side], counted(comparison.judged[side], comparison.noun()),
                        comparison.seeds[side].size() > 0 ? concat(" (", comparison.seeds[side].text(), ')') : "");
    return text + recipe_lines(comparison.recipe) + rate_lines(comparison.rates) + metric_lines(comparison) +
           closing_lines(comparison) + regression_lines(comparison);
}

std::string comparison_json(const Comparison& comparison) {
    Json recipe = Json::object();
    for (const RecipeChange& change : comparison.recipe)
        recipe[change.key] = {{"a", change.a ? Json(*change.a) : Json()}, {"b", change.b ? Json(*change.b) : Json()}};
    Json rates = Json::object();
    for (const RateChange& rate : comparison.rates) {
        Json& json = rates[rate.name] = change_json(rate.a, rate.b, rate.change);
        json["beyond_chance"] = rate.change.excludes_zero();
    }
    Json metrics = Json::object();
    for (const MetricChange& metric : comparison.metrics) {
        Json& json = metrics[metric.name] = change_json(metric.a, metric.b, metric.change);
        json["gap"] = metric.gap;
        json["gap_limit"] = metric.gap_limit;
        json["beyond_chance"] = metric.beyond_chance();
    }
    return json_text(
        {{"format", "karst-diff"},
         {"version", comparison_format_version},
         {"seeds", {{"a", comparison.judged[0]}, {"b", comparison.judged[1]}, {"shared", comparison.shared_seeds}}},
         {"recipe", std::move(recipe)},
         {"rejected", std::move(rates)},
         {"metrics", std::move(metrics)},
         {"beyond_chance", comparison.beyond_chance()},
         {"broken", changes_json(comparison.regressions.broken, comparison.noun())},
         {"mended", changes_json(comparison.regressions.mended, comparison.noun())},
         {"changed", changes_json(comparison.regressions.changed, comparison.noun())},
         {"lists_all_broken", comparison.regressions.gap.empty()},
         {"worse", comparison.is_worse()}});
}

} // namespace karst
