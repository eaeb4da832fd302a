// Prints the hash and the cells of a level. Usage: level RECIPE SEED
#include <iomanip>
#include <iostream>
#include <karst/karst.hpp>

int main(int argc, char** argv) try {
    karst::Generator generator(karst::Recipe::builtin(argc > 1 ? argv[1] : "cave"));
    const karst::Level level = generator.generate(argc > 2 ? std::stoull(argv[2]) : 7);

    std::cout << std::hex << std::setw(16) << std::setfill('0') << level.hash << '\n';
    for (int y = 0; y < level.height; ++y) std::cout << level.row(y) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
