#pragma once
// karst._native, on which karst/__init__.py rests. karst/_native.pyi gives its types.

#include "engine/store/recipe_source.hpp"
#include "engine/sweep/seeded_source.hpp"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace karst::python {

namespace nb = nanobind;

struct LoadedRecipe {
    Recipe recipe;
    std::string words; ///< see shell_words()

    /// Throws Error if it can only check levels.
    [[nodiscard]] const Recipe& with_steps() const;
};
using RecipePointer = std::shared_ptr<LoadedRecipe>;

/// What a call's `metrics` and `threads` ask for.
struct Effort {
    Effort(const Recipe& recipe, const std::vector<std::string>& metric_names, std::optional<int> thread_count);

    MetricSet metrics;
    int threads;
};

/// Runs `work` without the GIL. If a signal's handler raises an exception, as that of Ctrl-C does, the backend's stop
/// is raised, and the exception comes out once the work has ended.
void run_interruptibly(const std::function<void(const Backend&)>& work);

/// A judged level with its recipe.
struct JudgedLevel {
    RecipePointer loaded;
    Outcome outcome;
    Explanation explanation{};
    bool is_generated = true;
    std::optional<Point> origin{}; ///< of a part of a world, which is not judged
};

std::vector<std::string> tile_names(const Legend& legend);
/// The tile that each number of an array stands for. One that no tile has gets a wall without a name.
std::vector<TileKind> tiles_by_number(const Legend& legend);

void bind_levels(nb::module_& module);
void bind_batches(nb::module_& module);
void bind_sweeps(nb::module_& module);
void bind_worlds(nb::module_& module);

} // namespace karst::python
