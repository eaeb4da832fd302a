#include "engine/core/text.hpp"
#include "tools/device/show/text.hpp"
#include "tools/text/numbers.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace karst::device {
namespace {

std::string factor_text(double factor) { return fmt::format("{:.{}f}", factor, factor < 0.1 ? 4 : 2); }

std::string comparison_row(std::string_view name, std::string_view then, std::string_view now, std::string_view note) {
    return fmt::format("  {:<28} {:>10} {:>10}{}{}\n", name, then, now, note.empty() ? "" : "   ", note);
}

} // namespace

std::string change_text(const Change& change) {
    if (!change.has_interval()) return "too little was timed to tell";
    return fmt::format("{}x ({} to {}), {}", factor_text(change.now / change.then), factor_text(change.low),
                       factor_text(change.high),
                       change.is_slower()   ? "slower"
                       : change.is_faster() ? "faster"
                                            : "no clear change");
}

std::string comparison_text(const Report& report, const Baseline& baseline) {
    const Report& old = baseline.report;
    std::string text = fmt::format("\nAgainst {} ({})\n{}", printable(baseline.path), printable(old.isa),
                                   machine_lines(old.machine, "  "));
    for (const std::string& warning : old.warnings) text += "  That run warned: " + printable(warning) + '\n';
    for (const RecipeCost& cost : report.recipes) {
        const RecipeCost* before = old.counterpart_of(cost);
        if (before == nullptr) {
            text += fmt::format("\n  {} is not in it\n", cost.name);
            continue;
        }
        text += '\n' + comparison_row(cost.name, "then", "now",
                                      cost.recipe_hash == before->recipe_hash ? "" : "(the recipe has changed)");
        for (const Change& change : changes_between(old, *before, report, cost))
            text +=
                comparison_row("  " + change.name, duration(change.then), duration(change.now), change_text(change));
    }
    return text;
}

std::vector<Finding> slowdown_findings(const Report& report, const Baseline& baseline, double max_slowdown) {
    std::vector<Finding> findings;
    for (const RecipeCost& cost : report.recipes) {
        const RecipeCost* before = baseline.report.counterpart_of(cost);
        if (before == nullptr || !cost.gives_levels()) continue;
        std::vector<Change> changes = changes_between(baseline.report, *before, report, cost);
        std::erase_if(changes, [](const Change& change) { return !change.is_gated; });
        const Change& surest = *std::max_element(changes.begin(), changes.end(),
                                                 [](const Change& a, const Change& b) { return a.low < b.low; });
        const std::string limit = fmt::format("{:g}% slower than in {}", 100 * max_slowdown, printable(baseline.path));
        if (!surest.has_interval())
            findings.push_back({false, cost.name, "too little was timed to tell if it is " + limit + "; raise --time"});
        else if (surest.is_slower(max_slowdown))
            findings.push_back({false, cost.name,
                                fmt::format("{} is more than {}: at least {} times as long", surest.name, limit,
                                            factor_text(surest.low))});
        else
            findings.push_back({true, cost.name, "nothing is clearly more than " + limit});
    }
    return findings;
}

} // namespace karst::device
