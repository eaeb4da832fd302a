#include "engine/world/atlas/summary.hpp"

#include "engine/world/reader.hpp"
#include "engine/world/tile_sketch.hpp"

namespace karst {
namespace {

/// Whether the bytes were long enough.
template <class T> bool take_value(std::string_view& bytes, T& value) {
    if (bytes.size() < sizeof value) return false;
    value = world_format::value_at<T>(bytes);
    bytes.remove_prefix(sizeof value);
    return true;
}

bool take_places(std::string_view& bytes, Rect world, Places& places) {
    if (!take_value(bytes, places.count) || places.count < 0) return false;
    places.cells.resize(places.are_listed() ? static_cast<std::size_t>(places.count) : 0);
    for (Point& cell : places.cells)
        if (!take_value(bytes, cell) || !world.contains(cell)) return false;
    return true;
}

/// Gives the sketch and the things of each tile, and leaves the rest of its payload packed.
WorldSource sketched(const WorldSource& world) {
    const auto new_reader = [&world]() -> WorldSource::Reader {
        Level things;
        things.set_legend(world.legend);
        return [&world, things, decoder = std::make_shared<TileDecoder>(),
                buffer = std::string()](int tile, Rect /*window*/) mutable {
            const Rect area = world.head.tiling.area(tile);
            const std::string_view payload = world.payload(tile, buffer);
            if (!decoder->decode(payload, area, things, TileDecoder::Planes::things))
                throw DamagedTile(world.head.tiling.describe(tile) + " is damaged");
            return WorldPart{things, area.corner(), stored_sketch(payload)};
        };
    };
    return {world.head, world.legend, new_reader};
}

} // namespace

int summary_scale(const Tiling& tiling) {
    int scale = sketch_scale;
    while (std::max(tiling.width, tiling.height) > 2048 * scale) scale *= 2;
    return scale;
}

WorldSummary summarize(const WorldSource& world, OverviewOptions options) {
    options.scale = summary_scale(world.head.tiling);
    Overview overview = world_overview(world.payload ? sketched(world) : world, world.head.tiling.bounds(), options);
    return {std::move(overview.things), overview.picture.png({}, true), std::move(overview.damaged_tiles)};
}

std::string summary_payload(const WorldSummary& summary) {
    std::string payload;
    for (const Places& places : summary.things) {
        payload += world_format::bytes_of(places.count);
        for (const Point cell : places.cells) payload += world_format::bytes_of(cell);
    }
    return payload + summary.png;
}

std::optional<WorldSummary> stored_summary(const WorldSource& world) {
    if (world.file.empty()) return std::nullopt;
    WorldReader reader(world.file);
    std::optional<std::string_view> payload = reader.summary_payload();
    if (!payload || reader.head() != world.head) return std::nullopt;
    std::vector<Places> things(thing_marks(*world.legend).size());
    for (Places& places : things)
        if (!take_places(*payload, world.head.tiling.bounds(), places)) return std::nullopt;
    return WorldSummary{std::move(things), std::string(*payload)};
}

std::optional<std::vector<Point>> known_places(const WorldSource& world, std::size_t kind) {
    if (const std::optional<WorldSummary> summary = stored_summary(world);
        summary && summary->things[kind].are_listed())
        return summary->things[kind].cells;
    if (world.areas.empty() || !world.areas[kind]) return std::nullopt;
    std::vector<Point> cells;
    for (const Rect area : *world.areas[kind])
        for_each_thing({read_window(world, area), area.corner()}, area, [&](std::size_t found, Point cell) {
            if (found == kind) cells.push_back(cell);
        });
    std::sort(cells.begin(), cells.end(), reads_before);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

} // namespace karst
