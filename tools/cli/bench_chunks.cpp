#include "tools/cli/bench_chunks.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/io/console.hpp"
#include "engine/recipe/chunks.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/pairs.hpp"
#include "tools/device/levels.hpp"
#include "tools/text/numbers.hpp"

#include <fmt/core.h>

namespace karst::cli {
namespace {

/// Of chunks at scattered places, on the grid that a game would cut the world by.
std::vector<double> chunk_times(const Recipe& recipe, const Backend& backend, Point size, double seconds) {
    ChunkMaker maker(recipe, 1, backend);
    maker.make({0, 0, size.x, size.y}); // refuses a size that does not fit, and takes the memory
    CounterStream places;
    const auto place = [&](int side, int world) { return static_cast<int>(places.bits() % (world / side)) * side; };
    std::vector<double> times;
    const device::Stopwatch total;
    while (times.empty() || (total.seconds() < seconds && times.size() < device::max_timed_levels)) {
        const Rect window{place(size.x, recipe.width), place(size.y, recipe.height), size.x, size.y};
        const device::Stopwatch watch;
        maker.make(window);
        times.push_back(watch.seconds());
    }
    return times;
}

} // namespace

Status bench_chunks(const Arguments& arguments, double seconds, std::optional<double> budget) {
    if (!arguments.has("RECIPE")) throw Error("--chunk needs a RECIPE whose steps look only nearby");
    for (const std::string option : {"--json", "--against", "--seeds", "--threads", "--exec", "--timeout"})
        if (arguments.has(option)) throw Error(concat(option, " does not go with --chunk"));
    const Point size = size_option(arguments, "--chunk", max_grid_side).value_or(Point{});
    const Recipe recipe = recipe_source(arguments).load(world_recipe_options());
    const Backend backend = chosen_backend(arguments);
    std::vector<double> times = chunk_times(recipe, backend, size, seconds);
    const auto micros = [&](std::size_t percent) { return 1e6 * device::percentile(times, percent); };
    print(fmt::format(
        "{} of {}x{} in a world of {}x{}, on one thread with {}\n  p50 {:.1f} us, p99 {:.1f} us, worst {:.1f} us\n",
        counted(times.size(), "chunk"), size.x, size.y, recipe.width, recipe.height, backend.kernels->name, micros(50),
        micros(99), micros(100)));
    if (!budget) return done;
    const bool fits = micros(99) <= 1e6 * *budget;
    print(fmt::format("  p99 is {} the budget of {:g} us\n", fits ? "within" : "over", 1e6 * *budget));
    return fits ? done : verdict_failed;
}

} // namespace karst::cli
