// Any text is refused with an Error, or gives a metric that can be worked out and read again from its recipe.
// Its first line is the metric a, its second the metric b, and its third a check.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/metrics/formula.hpp"
#include "engine/recipe/recipe.hpp"

#include <cstdlib>

namespace karst {
namespace {

Recipe recipe_with(std::string_view text) {
    Setting source;
    Setting formulas;
    for (const char* name : {"a", "b"}) formulas.put(name, {std::string(take_any_line(text))});
    source.put("metric", formulas);
    source.put("check", {}).put("c", {std::string(text)});
    return read_recipe(source, {.checks_only = true});
}

Verdict verdict_on(const Rules& rules, std::int64_t value) {
    Verdict verdict;
    for (std::size_t index = 0; index < index_of(Metric::first_own); index += 1 + index % 2)
        verdict.metrics.set(static_cast<Metric>(index), value + static_cast<std::int64_t>(index / 4));
    Calculator calculator(rules);
    calculator.judge(rules.checks, {79, 45}, verdict);
    for (const Reason reason : verdict.reasons)
        if (rules.find_reason(rules.name_of(reason)) != reason) std::abort();
    for (const Metric metric : rules.formulas)
        if (calculator.values_in(metric).empty() && !rules.kind_of(metric).formula->inputs.empty()) std::abort();
    return verdict;
}

} // namespace
} // namespace karst

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace karst;
    Recipe recipe;
    try {
        recipe = recipe_with({reinterpret_cast<const char*>(data), size});
    } catch (const Error& error) {
        if (*error.what() == '\0') std::abort();
        return 0;
    }
    const Recipe again = read_recipe(parse_toml(recipe.toml(), "again"), {.checks_only = true});
    for (const std::int64_t value : {0, 7, 2'000'000'000})
        if (verdict_on(recipe, value) != verdict_on(again, value)) std::abort();
    return 0;
}
