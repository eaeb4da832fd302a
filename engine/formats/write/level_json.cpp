#include "engine/formats/write/level_json.hpp"

#include "engine/core/hash.hpp"
#include "engine/formats/own_formats.hpp"
#include "engine/formats/write/legend_json.hpp"
#include "engine/level/rows.hpp"

namespace karst {
namespace {

Json point_json(const std::optional<Point>& cell) { return cell ? Json::array({cell->x, cell->y}) : Json(); }

Json points_json(std::span<const Point> cells) {
    Json list = Json::array();
    for (const Point cell : cells) list.push_back(point_json(cell));
    return list;
}

void add_features(Json& json, const Level& level) {
    json["entrance"] = point_json(level.entrance());
    json["exit"] = point_json(level.exit());
    json["entrances"] = points_json(level.entrances);
    json["exits"] = points_json(level.exits);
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
        const ItemKind& kind = level.legend().items[item.kind];
        items.push_back(
            {{"name", kind.name}, {"at", point_json(item.at)}, {"letter", kind.symbol()}, {"blocks", kind.blocks}});
    }
}

void add_verdict(Json& json, const Verdict& verdict, const LevelDocument& document) {
    Json metrics = Json::object();
    const Rules& rules = *document.rules;
    for (const auto& [metric, value] : verdict.metrics)
        metrics[rules.name_of(metric)] =
            metric_json(metric, value, denominator(metric, document.level.width(), document.level.height()));
    Json failures = Json::array();
    for (const Reason reason : verdict.reasons) {
        Json failure{{"check", rules.check_of(reason)}};
        if (!reason.is_fault()) failure["side"] = reason.side_name();
        if (const auto bound = rules.bound_of(reason, document.floor))
            failure.update({{"value", metrics[rules.name_of(reason.metric())]}, {"bound", *bound}});
        failures.push_back(std::move(failure));
    }
    json["metrics"] = std::move(metrics);
    json["accepted"] = verdict.accepted();
    json["failures"] = std::move(failures);
}

void add_unseen_faults(Json& json, const Verdict& verdict) {
    for (const Reason reason : verdict.reasons)
        if (reason.is_fault() && !shows_in_cells(reason.fault()))
            json["failures"].push_back({{"check", fault_table[static_cast<std::size_t>(reason.fault())].name}});
}

Json walkthrough_json(const Walkthrough& play) {
    Json events = Json::array();
    for (const Walkthrough::Event& event : play.events) {
        events.push_back(
            {{"do", event.verb}, {"name", event.name}, {"at", point_json(event.at)}, {"step", event.step}});
        if (event.to) events.back()["to"] = point_json(event.to);
    }
    Json json{{"text", play.in_words()}, {"events", std::move(events)}, {"path", points_json(play.cells)}};
    if (!play.floors.empty()) json["floors"] = play.floors;
    return json;
}

void add_explanation(Json& json, const Explanation& explanation, const Rules& rules) {
    Json list = Json::array();
    for (const Explanation::Evidence& evidence : explanation.evidence) {
        list.push_back({{"reason", rules.name_of(evidence.reason)}, {"cells", points_json(evidence.cells)}});
        if (!evidence.why.empty()) list.back()["why"] = evidence.why;
        if (evidence.play) list.back()["play"] = walkthrough_json(*evidence.play);
    }
    json["evidence"] = std::move(list);
    json["solution"] = explanation.solution ? walkthrough_json(*explanation.solution) : Json();
}

} // namespace

std::string level_json(const LevelDocument& document, bool on_one_line) {
    const Level& level = document.level;
    Json json{{"format", level_format},      {"version", level_format_version}, {"seed", std::to_string(document.seed)},
              {"attempt", document.attempt}, {"width", level.width()},          {"height", level.height()}};
    if (document.floor > 0) json["floor"] = document.floor;
    json["rows"] = terrain_rows(level);
    json.update(legend_json(level.legend()));
    add_features(json, level);
    if (document.verdict != nullptr && document.rules != nullptr) add_verdict(json, *document.verdict, document);
    if (document.verdict != nullptr && document.rules == nullptr) add_unseen_faults(json, *document.verdict);
    if (document.explanation != nullptr) add_explanation(json, *document.explanation, *document.rules);
    json["hash"] = hash_text(level_hash(level));
    return on_one_line ? json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' : json_text(json);
}

} // namespace karst
