#include "engine/world/atlas/summary.hpp"

#include "engine/world/reader.hpp"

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

} // namespace

int summary_scale(const Tiling& tiling) {
    int scale = 64;
    while (std::max(tiling.width, tiling.height) > 2048 * scale) scale *= 2;
    return scale;
}

WorldSummary summarize(const WorldSource& world, OverviewOptions options) {
    options.scale = summary_scale(world.head.tiling);
    Overview overview = world_overview(world, world.head.tiling.bounds(), options);
    return {std::move(overview.things), overview.picture.png(), std::move(overview.damaged_tiles)};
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

KnownPlaces known_places(const WorldSource& world) {
    KnownPlaces known(thing_marks(*world.legend).size());
    const std::optional<WorldSummary> summary = stored_summary(world);
    for (std::size_t kind = 0; summary && kind < known.size(); ++kind)
        if (summary->things[kind].are_listed()) known[kind] = summary->things[kind].cells;
    return known;
}

} // namespace karst
