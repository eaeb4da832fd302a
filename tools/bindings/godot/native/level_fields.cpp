#include "tools/bindings/godot/native/level_fields.hpp"

namespace karst::godot {
namespace {

template <class T, class Convert> Variant array_of(const std::vector<T>& values, Convert convert) {
    Variant array(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const T& value : values) array.append(convert(value));
    return array;
}

Variant whole(std::int64_t number) { return number; }

Variant cell_of(Point point) { return Variant::cell(point.x, point.y); }

template <class Kind> Variant look_of(const Kind& kind) {
    Variant properties = Variant::dictionary();
    for (const auto& [name, value] : kind.properties)
        properties.with(name.c_str(), std::visit([](const auto& held) { return Variant(held); }, value));
    return Variant::dictionary()
        .with("name", kind.name)
        .with("symbol", kind.symbol)
        .with("colour", whole(kind.colour))
        .with("properties", properties);
}

Variant tile_kind_of(const TileKind& kind) { return look_of(kind).with("walk", kind.walk); }

Variant item_kind_of(const ItemKind& kind) { return look_of(kind).with("blocks", kind.blocks); }

Variant failure_of(const Failure& failure) {
    return Variant::dictionary()
        .with("check", failure.check)
        .with("side", failure.side)
        .with("help", failure.help)
        .with("value", failure.value)
        .with("bound", failure.bound);
}

void add_features(Variant& fields, const Level& level, Point corner) {
    const auto place = [corner](Point cell) { return Variant::cell(corner.x + cell.x, corner.y + cell.y); };
    const auto item_of = [&](const Item& item) -> Variant {
        return Variant::dictionary()
            .with("name", item.name)
            .with("at", place(item.at))
            .with("kind", whole(item.kind))
            .with("blocks", item.blocks);
    };
    const auto room_of = [&](Rect room) {
        return Variant::rect(corner.x + room.x, corner.y + room.y, room.width, room.height);
    };
    const auto link_of = [&](const Link& link) -> Variant {
        return Variant::dictionary()
            .with("from", place(link.from))
            .with("to", place(link.to))
            .with("length", whole(link.length))
            .with("loop", link.loop != 0)
            .with("blocked", link.blocked != 0);
    };
    fields.with("bounds", room_of({0, 0, level.width, level.height}))
        .with("items", array_of(level.items, item_of))
        .with("entrances", array_of(level.entrances, place))
        .with("exits", array_of(level.exits, place))
        .with("rooms", array_of(level.rooms, room_of))
        .with("links", array_of(level.links, link_of));
}

Variant event_of(const Play::Event& event) {
    return Variant::dictionary()
        .with("verb", event.verb)
        .with("name", event.name)
        .with("at", cell_of(event.at))
        .with("step", whole(event.step))
        .with("to", event.to ? cell_of(*event.to) : Variant());
}

Variant play_of(const std::optional<Play>& play) {
    if (!play) return {};
    return Variant::dictionary()
        .with("text", play->text)
        .with("path", array_of(play->path, cell_of))
        .with("floors", array_of(play->floors, whole))
        .with("events", array_of(play->events, event_of));
}

Variant evidence_of(const Explanation::Evidence& evidence) {
    return Variant::dictionary()
        .with("reason", evidence.reason)
        .with("cells", array_of(evidence.cells, cell_of))
        .with("play", play_of(evidence.play))
        .with("why", evidence.why);
}

} // namespace

Variant fields_of(const Level& level, Point corner) {
    Variant metrics = Variant::dictionary();
    for (const Metric& metric : level.metrics) metrics.with(metric.name, metric.value);
    Variant fields = Variant::dictionary();
    add_features(fields, level, corner);
    return fields.with("seed", static_cast<std::int64_t>(level.seed))
        .with("attempt", whole(level.attempt))
        .with("floor", whole(level.floor))
        .with("hash", static_cast<std::int64_t>(level.hash))
        .with("cells", Variant::bytes({reinterpret_cast<const char*>(level.tiles.data()), level.tiles.size()}))
        .with("tile_kinds", array_of(level.tile_kinds, tile_kind_of))
        .with("item_kinds", array_of(level.item_kinds, item_kind_of))
        .with("metrics", metrics)
        .with("reasons", array_of(level.reasons, [](const std::string& reason) { return Variant(reason); }))
        .with("failures", array_of(level.failures, failure_of));
}

Variant fields_of(const Explanation& explanation) {
    return Variant::dictionary()
        .with("evidence", array_of(explanation.evidence, evidence_of))
        .with("solution", play_of(explanation.solution));
}

} // namespace karst::godot
