#include "tools/bindings/python/native.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/chunks.hpp"
#include "engine/sweep/threads.hpp"
#include "engine/world/atlas/nearest.hpp"

namespace karst::python {
namespace {

using Pair = std::pair<int, int>;

WorldSource make_world(std::string name, std::vector<std::string> overrides, std::optional<std::string> text,
                       std::uint64_t seed, std::optional<int> attempt) {
    if (attempt && (*attempt < 0 || *attempt >= max_attempts))
        throw Error(concat("attempt: expected 0 to ", max_attempts - 1, ", not ", *attempt));
    const RecipeSource source{std::move(name), std::move(overrides), {}, std::move(text)};
    return made_world(source.load(world_recipe_options()), seed, attempt);
}

JudgedLevel window_of(const WorldSource& world, int x, int y, int width, int height) {
    JudgedLevel window{std::make_shared<LoadedRecipe>(), {}};
    window.outcome.seed = world.head.seed;
    window.outcome.attempt = world.head.attempt;
    window.origin = {x, y};
    run_interruptibly([&](const Backend& backend) {
        window.outcome.level = read_window(world, {x, y, width, height}, backend.stop);
    });
    return window;
}

std::vector<Pair> find_in(const WorldSource& world, const std::string& name, std::optional<Pair> near, int count,
                          std::optional<int> within) {
    if (count < 1 || count > max_things_to_find)
        throw Error(concat("count: expected 1 to ", max_things_to_find, ", not ", count));
    if (within && (*within < 0 || *within > 2 * max_world_side))
        throw Error(concat("within: expected 0 to ", 2 * max_world_side, ", not ", *within));
    std::vector<Pair> places;
    run_interruptibly([&](const Backend& backend) {
        const Point from = near ? Point{near->first, near->second} : starting_point(world);
        const ThingSearch search{
            thing_named(*world.legend, name), from, count, within, default_threads(), backend.stop};
        for (const Point cell : nearest_things(world, search).cells) places.emplace_back(cell.x, cell.y);
    });
    return places;
}

} // namespace

void bind_worlds(nb::module_& module) {
    nb::class_<WorldSource>(module, "World")
        .def_prop_ro("width", [](const WorldSource& world) { return world.head.tiling.width; })
        .def_prop_ro("height", [](const WorldSource& world) { return world.head.tiling.height; })
        .def_prop_ro("seed", [](const WorldSource& world) { return world.head.seed; })
        .def_prop_ro("attempt", [](const WorldSource& world) { return world.head.attempt; })
        .def_prop_ro("tiles", [](const WorldSource& world) { return tile_names(*world.legend); })
        .def("window", window_of)
        .def("find", find_in, nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none());
    module.def("open_world", stored_world);
    module.def("make_world", make_world, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none());
}

} // namespace karst::python
