#include "engine/formats/level_json.hpp"

#include "engine/core/hash.hpp"
#include "engine/formats/json.hpp"

namespace karst {
namespace {

Json point_json(const std::optional<Point>& cell) { return cell ? Json::array({cell->x, cell->y}) : Json(); }

void add_features(Json& json, const Level& level) {
    json["entrance"] = point_json(level.entrance());
    json["exit"] = point_json(level.exit());
    Json& rooms = json["rooms"] = Json::array();
    for (const Rect& room : level.rooms)
        rooms.push_back({{"x", room.x}, {"y", room.y}, {"width", room.width}, {"height", room.height}});
    Json& links = json["links"] = Json::array();
    for (const Link& link : level.links)
        links.push_back({{"from", point_json(link.from)},
                         {"to", point_json(link.to)},
                         {"length", link.length},
                         {"loop", link.loop},
                         {"blocked", link.blocked}});
    Json& items = json["items"] = Json::array();
    for (const Item& item : level.items) {
        const ItemKind& kind = level.item_kinds[item.kind];
        items.push_back({{"name", kind.name},
                         {"at", point_json(item.at)},
                         {"letter", std::string(1, kind.letter)},
                         {"blocks", kind.blocks}});
    }
}

void add_verdict(Json& json, const Verdict& verdict, const LevelDocument& document) {
    Json metrics = Json::object();
    for (const MetricInfo& info : metric_table)
        if (const auto value = verdict.metrics[info.metric])
            metrics[std::string(info.name)] = metric_json(
                info.metric, *value, denominator(info.metric, document.level.width(), document.level.height()));
    Json failures = Json::array();
    for (const Reason reason : verdict.reasons()) {
        const std::string check(reason.check());
        if (const auto bound = broken_bound(document.checks, reason))
            failures.push_back(
                {{"check", check}, {"side", reason.side()}, {"value", metrics[check]}, {"bound", *bound}});
        else
            failures.push_back({{"check", check}});
    }
    json["metrics"] = std::move(metrics);
    json["accepted"] = verdict.accepted();
    json["failures"] = std::move(failures);
}

} // namespace

std::string level_json(const LevelDocument& document) {
    const Level& level = document.level;
    Json json{{"format", level_format},      {"version", level_format_version}, {"seed", std::to_string(document.seed)},
              {"attempt", document.attempt}, {"width", level.width()},          {"height", level.height()}};
    json["rows"] = terrain_rows(level);
    add_features(json, level);
    if (document.verdict != nullptr) add_verdict(json, *document.verdict, document);
    json["hash"] = hash_text(level_hash(level));
    return json_text(json);
}

} // namespace karst
