#include "tools/bindings/python/native.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/array_map.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/sweep/threads.hpp"
#include "tools/text/shell.hpp"

#include <future>

namespace karst::python {

const Recipe& LoadedRecipe::with_steps() const {
    if (recipe.steps.empty()) throw Error("the recipe has no [[step]], so it can only check levels");
    return recipe;
}

Effort::Effort(const Recipe& recipe, const std::vector<std::string>& metric_names, std::optional<int> thread_count)
    : metrics(recipe.reported_metrics()), threads(thread_count.value_or(default_threads())) {
    for (const std::string& name : metric_names) metrics.set(index_of(recipe.metric_named(name)));
    if (threads < 1 || threads > max_threads)
        throw Error(concat("threads: expected 1 to ", max_threads, ", not ", threads));
}

std::vector<TileKind> tiles_by_number(const Legend& legend) {
    TileKind unused = legend[Tile::wall];
    unused.name.clear();
    const ArrayNumbers numbers(legend);
    std::vector<TileKind> tiles;
    for (std::size_t place = 0; place < legend.tiles.size(); ++place) {
        const std::optional<std::uint8_t> number = numbers.by_place()[place];
        if (!number) continue;
        tiles.resize(std::max<std::size_t>(tiles.size(), *number + 1), unused);
        tiles[*number] = legend.tiles[place];
    }
    return tiles;
}

// Python handles signals only on its main thread, so that one waits while another works.
void run_interruptibly(const std::function<void(const Backend&)>& work) {
    StopFlag stop = false;
    std::future<void> done = std::async(std::launch::async, [&] { work({.stop = &stop}); });
    const auto ends_soon = [&] {
        const nb::gil_scoped_release released;
        return done.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
    };
    while (!ends_soon()) {
        if (PyErr_CheckSignals() == 0) continue;
        stop = true;
        while (!ends_soon()) {
        }
        throw nb::python_error();
    }
    done.get();
}

std::vector<std::string> tile_names(const Legend& legend) {
    std::vector<std::string> names;
    for (const TileKind& tile : tiles_by_number(legend)) names.push_back(tile.name);
    return names;
}

namespace {

RecipePointer load(std::string name, std::vector<std::string> overrides, std::optional<std::string> text) {
    const RecipeSource source{std::move(name), std::move(overrides), {}, std::move(text)};
    const std::string words = source.text ? std::string(piped_recipe_name) : shell_words(source);
    return std::make_shared<LoadedRecipe>(LoadedRecipe{source.load({.may_lack_steps = true}), words});
}

std::vector<std::string> builtin_names() {
    std::vector<std::string> names;
    for (const BuiltinRecipe& builtin : builtin_recipes()) names.emplace_back(builtin.name);
    return names;
}

} // namespace
} // namespace karst::python

NB_MODULE(_native, module) { // NOLINT(performance-unnecessary-value-param): the macro's own
    using namespace karst;
    using namespace karst::python;
    const nb::exception<Error> registered(module, "Error", PyExc_ValueError);
    module.attr("version") = KARST_VERSION;
    module.def("builtin_names", builtin_names);
    module.def("seed_from_text", [](const std::string& text) { return seed_from_text(text); });
    module.def("load", load, nb::arg(), nb::arg(), nb::arg().none());
    nb::class_<LoadedRecipe>(module, "Recipe")
        .def_prop_ro("width", [](const LoadedRecipe& loaded) { return loaded.recipe.width; })
        .def_prop_ro("height", [](const LoadedRecipe& loaded) { return loaded.recipe.height; })
        .def_prop_ro("floors", [](const LoadedRecipe& loaded) { return loaded.recipe.floors; })
        .def_prop_ro("tiles", [](const LoadedRecipe& loaded) { return tile_names(*loaded.recipe.legend); })
        .def_prop_ro("toml", [](const LoadedRecipe& loaded) { return loaded.recipe.toml(); });
    bind_levels(module);
    bind_batches(module);
    bind_sweeps(module);
    bind_worlds(module);
}
