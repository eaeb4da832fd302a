#include "engine/world/atlas/source.hpp"

#include "engine/core/text.hpp"
#include "engine/recipe/chunks.hpp"
#include "engine/world/atlas/things.hpp"
#include "engine/world/reader.hpp"

#include <mutex>

namespace karst {
namespace {

/// A reader that is dropped is handed out again, on any thread, with its tiles or its sites.
WorldSource with_reused_readers(WorldSource world) {
    using Reader = WorldSource::Reader;
    struct Pool {
        std::mutex mutex;
        std::vector<std::unique_ptr<Reader>> idle;

        std::unique_ptr<Reader> take() {
            const std::scoped_lock lock(mutex);
            if (idle.empty()) return nullptr;
            std::unique_ptr<Reader> reader = std::move(idle.back());
            idle.pop_back();
            return reader;
        }
    };
    world.new_reader = [pool = std::make_shared<Pool>(), new_reader = world.new_reader]() -> Reader {
        std::unique_ptr<Reader> reader = pool->take();
        if (!reader) reader = std::make_unique<Reader>(new_reader());
        const std::shared_ptr<Reader> lent(reader.release(), [pool](Reader* returned) {
            const std::scoped_lock lock(pool->mutex);
            pool->idle.emplace_back(returned);
        });
        return [lent](int tile, Rect window) { return (*lent)(tile, window); };
    };
    return world;
}

} // namespace

WorldSource stored_world(const std::string& path) {
    const WorldReader world(path);
    const auto new_reader = [path, head = world.head()]() -> WorldSource::Reader {
        const auto reader = std::make_shared<WorldReader>(path);
        if (reader->head() != head)
            throw Error(concat(path, ": another world has taken its place since it was opened"));
        return [reader](int tile, Rect /*window*/) {
            return WorldPart{reader->read_tile(tile), reader->head().tiling.area(tile).corner()};
        };
    };
    return with_reused_readers({world.head(), world.legend(), new_reader, path});
}

WorldSource made_world(Recipe recipe, std::uint64_t seed, std::optional<int> attempt) {
    const Tiling tiling{recipe.width, recipe.height};
    const auto shared = std::make_shared<const Recipe>(std::move(recipe));
    const auto new_reader = [=]() -> WorldSource::Reader {
        const auto maker = std::make_shared<ChunkMaker>(*shared, seed, Backend{}, attempt);
        return [shared, maker, tiling](int tile, Rect window) {
            const Rect area = overlap(tiling.area(tile), window);
            return WorldPart{maker->make(area), area.corner()};
        };
    };
    const WorldHead head{tiling, seed, attempt.value_or(0), ""};
    WorldSource world{head, shared->legend, new_reader};
    const ChunkMaker maker(*shared, seed, {}, attempt);
    for (const Mark thing : thing_marks(*world.legend)) world.areas.push_back(maker.areas_of(thing));
    return with_reused_readers(std::move(world));
}

Level read_window(const WorldSource& world, Rect window, const StopFlag* stop) {
    const WorldSource::Reader read = world.new_reader();
    return level_of_window(world.head.tiling, world.legend, window, [&](int tile, Level& level) {
        heed(stop);
        const WorldPart part = read(tile, window);
        add_cells(part.cells, part.corner, level, window.corner());
    });
}

} // namespace karst
