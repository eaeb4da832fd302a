#pragma once

#include "engine/level/windows.hpp"
#include "engine/recipe/recipe.hpp"

#include <span>

namespace karst {

/// Limits under which to read a world's recipe.
RecipeOptions world_recipe_options();

/// Throws Error for what no world can have, whatever its steps.
void require_world_recipe(const Recipe& recipe);

/// Some or all rounds of a step that looks only nearby.
struct NearbyStep {
    const Step* step;
    int times;
    bool is_last; ///< no round is left after these
    int reach;    ///< how far they look
    Sites sites{};
};

/// The window of the world on which the steps must run for an area to come out right.
Rect window_for(std::span<const NearbyStep> steps, Rect area, Rect world);

/// Runs such steps on windows of a recipe's world. Owns the scratch memory for that.
class Shaper {
public:
    Shaper(const Recipe& recipe, Backend backend, std::uint64_t seed, int attempt);

    /// The corner's x is a multiple of 32.
    void run(const std::vector<NearbyStep>& steps, Level& level, Point corner);

    /// Adds to a blank level with its top left cell at this place what the steps are to begin with.
    using Input = std::function<void(Level&, Point corner)>;
    /// Lets each step that needs sites choose them, before any window is run. Returns the first fault.
    Fault choose_sites(std::vector<NearbyStep>& steps, const Input& input = {});

private:
    void run_first(std::span<const NearbyStep> steps, StepContext& context);

    Rect world_;
    std::shared_ptr<const Legend> legend_;
    Attempt attempt_;
    Random random_;
    Grid no_cells_;
    Walkable floor_;
    Scratch scratch_;
    Notes notes_;
};

/// Makes any window of a world on demand, with no file and no thread.
class ChunkMaker {
public:
    /// The recipe must outlive it. Throws an Error that names whatever needs the whole world, such as the choice among
    /// several attempts if none is given, and one for a seed that leaves a stamp or the entrance no place.
    ChunkMaker(const Recipe& recipe, std::uint64_t seed, Backend backend = {}, std::optional<int> attempt = {});

    /// That part of the built world, valid until the next call. Throws Error for a window outside it.
    const Level& make(Rect window);

    /// The few areas outside of which no such stair or item lies. Nothing if a step scatters it.
    [[nodiscard]] std::optional<std::vector<Rect>> areas_of(Mark thing) const;

private:
    Rect world_;
    std::vector<NearbyStep> steps_;
    Shaper shaper_;
    Level canvas_;
    Level chunk_;
};

} // namespace karst
