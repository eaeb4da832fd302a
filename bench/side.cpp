// Caves with ladders, seen from the side with a jump of 3, proved free of soft-locks beside a plain search.

#include "bench/peers/plain_side.hpp"
#include "bench/play.hpp"
#include "bench/support/harness.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/recipe/builtin.hpp"
#include "engine/recipe/generator.hpp"

#include <map>

namespace karst::bench {
namespace {

struct SideScene {
    struct Copy {
        PlainSide search;
        int entrance;
        int exit;
    };

    /// The recipe `cliffs`, with its caves linked, so that even a long level is one cave from end to end.
    explicit SideScene(Size size) {
        constexpr int cells_of_all = 128 * 80 * 45;
        Setting source = parse_toml(find_builtin_recipe("cliffs")->toml, "cliffs");
        for (const std::string& change :
             {concat("width=", size.width), concat("height=", size.height), std::string("step.4.use=link")})
            apply_override(source, change);
        recipe = read_recipe(source);
        Generator generator(recipe);
        for (std::uint64_t seed = 1; std::ssize(levels) * size.width * size.height < cells_of_all; ++seed) {
            const Outcome& outcome = generator.generate(seed);
            copies.push_back(copy_of(levels.emplace_back(outcome.level)));
            if (!outcome.verdict.accepted() ||
                !copies.back().search.is_safe(copies.back().entrance, copies.back().exit))
                throw Error("the two searches disagree");
        }
    }

    [[nodiscard]] Copy copy_of(const Level& level) const {
        const auto number_of = [&](Point cell) { return cell.y * level.width() + cell.x; };
        std::vector<std::uint8_t> cells(level.floor().bounds().area());
        level.floor().for_each_cell([&](Point cell) { cells[number_of(cell)] |= PlainSide::open; });
        play::ground_of(level).for_each_cell([&](Point cell) { cells[number_of(cell)] |= PlainSide::held; });
        const Body body = recipe.terms.side.value();
        return {{std::move(cells), level.width(), body.jump, body.drift},
                number_of(level.entrances[0]),
                number_of(level.exits[0])};
    }

    Recipe recipe;
    std::vector<Level> levels;
    std::vector<Copy> copies;
};

SideScene& side_scene(Size size) {
    static std::map<std::pair<int, int>, SideScene> scenes;
    return scenes.try_emplace({size.width, size.height}, size).first->second;
}

} // namespace

void add_side_benchmarks() {
    for (const Size size : {Size{80, 45}, {800, 45}, {8000, 45}, {80, 450}, {80, 4500}}) {
        const std::string name = concat("side/", size.width, 'x', size.height);
        add(name + "/karst", [size](benchmark::State& state) {
            const SideScene& scene = side_scene(size);
            Walkable floor(scene.levels[0].floor(), scene.recipe.movement, {});
            Play play(floor, scene.recipe.search_budget, scene.recipe.terms);
            for (std::size_t i = 0; state.KeepRunning(); ++i) {
                const Level& level = scene.levels[i % scene.levels.size()];
                floor.look_at(level.floor());
                play.look_at(level, floor);
                if (play.judge(false) != Play::Result::safe) throw Error("a safe level was rejected");
            }
            report_per_cell(state, size);
        });
        add(name + "/plain", [size](benchmark::State& state) {
            SideScene& scene = side_scene(size);
            for (std::size_t i = 0; state.KeepRunning(); ++i) {
                SideScene::Copy& copy = scene.copies[i % scene.copies.size()];
                benchmark::DoNotOptimize(copy.search.is_safe(copy.entrance, copy.exit));
            }
            report_per_cell(state, size);
        });
    }
}

} // namespace karst::bench
