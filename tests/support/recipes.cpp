#include "tests/support/recipes.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst::test {

Recipe recipe_of(std::string_view text, const std::vector<std::string>& overrides) {
    const BuiltinRecipe* builtin = find_builtin_recipe(text);
    Setting source = parse_toml(builtin != nullptr ? builtin->toml : text, "test.toml");
    for (const std::string& assignment : overrides) apply_override(source, assignment);
    return read_recipe(source);
}

std::string refusal_of(std::string_view text, const std::vector<std::string>& overrides) {
    try {
        recipe_of(text, overrides);
    } catch (const Error& error) {
        return error.what();
    }
    return "(accepted)";
}

std::string map_step(std::string_view rows) {
    std::string text = "{use = 'map', rows = [";
    for (const std::string_view row : split(rows, "/")) text += concat('"', row, "\",");
    return text + "]}";
}

Outcome outcome_of(const Recipe& recipe, std::uint64_t seed) {
    return Generator(recipe, {}, MetricSet().set()).generate(seed);
}

std::string rows_of(const Level& level) {
    std::string text;
    for (const std::string& row : marked_rows(level)) text += concat(text.empty() ? "" : "/", row);
    return text;
}

} // namespace karst::test
