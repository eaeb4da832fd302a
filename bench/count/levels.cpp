// What `tools/dev bench-arm` counts the instructions of: the levels of seeds 1 to COUNT, as a game asks for them.
// Usage: levels COUNT RECIPE, where that is a file or a built-in name. It prints how many levels it made.

#include "engine/core/text.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/generator.hpp"

#include <fstream>
#include <iostream>

int main(int argc, char** argv) try {
    using namespace karst;
    if (argc != 3) throw std::runtime_error("expected COUNT RECIPE");
    std::string toml;
    if (!std::getline(std::ifstream(argv[2]), toml, '\0')) toml = builtin_recipe(argv[2]).toml;
    const Recipe recipe = read_recipe(parse_toml(toml, argv[2]));
    Generator generator(recipe);
    const std::uint64_t count = parse_unsigned(argv[1]).value();
    for (std::uint64_t seed = 1; seed <= count; ++seed)
        for (int floor = 1; floor <= recipe.floors; ++floor) generator.on_floor(floor).generate(seed);
    std::cout << R"({"levels": )" << count * recipe.floors << "}\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << "levels: " << error.what() << '\n';
    return 2;
}
