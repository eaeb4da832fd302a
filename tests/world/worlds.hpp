#pragma once

#include "engine/world/builder/builder.hpp"
#include "engine/world/reader.hpp"
#include "tests/support/program.hpp"
#include "tests/support/recipes.hpp"
#include "tests/support/reference.hpp"

namespace karst::test {

/// `steps` are inline tables, each followed by a comma.
inline Recipe world_recipe(int width, int height, const std::string& steps, std::vector<std::string> overrides = {}) {
    overrides.insert(overrides.end(), {"width=" + std::to_string(width), "height=" + std::to_string(height)});
    return recipe_of("step = [" + steps + "]\n", overrides);
}

inline const std::string caves = R"({use="noise", walls=0.48}, {use="automaton", times=4},)";
inline const std::string keep_largest = R"({use="keep_largest"},)";
inline const std::string link_all = R"({use="link"},)";

class WorldTest : public InFolder {
protected:
    /// Builds the file "w".
    BuiltWorld build(const Recipe& recipe, const WorldOptions& options) { // NOLINT(modernize-use-nodiscard)
        return WorldBuilder(recipe, options).build(path("w"), [](const WorldProgress&) {});
    }

    [[nodiscard]] Grid built_cells() const {
        WorldReader reader(path("w"));
        return reader.read(reader.head().tiling.bounds());
    }
};

} // namespace karst::test
