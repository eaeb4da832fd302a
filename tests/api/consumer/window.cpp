// Prints a window of the world in the given file.
#include <iostream>
#include <karst/karst.hpp>

#if !defined(__clang_analyzer__) && (__has_include("engine/level/level.hpp") || __has_include("kernels/kernels.hpp"))
#error "karst's inner headers reach its users"
#endif

// NOLINTNEXTLINE(bugprone-exception-escape): an uncaught error fails the test, as it should
int main(int /*argc*/, char** argv) {
    const karst::Terrain window = karst::World::open(argv[1]).read({100, 50, 70, 20});
    for (int y = 0; y < window.height; ++y) std::cout << window.row(y) << '\n';
}
