#include "engine/formats/write/level_json.hpp"

#include "engine/core/hash.hpp"
#include "engine/formats/own_formats.hpp"
#include "engine/formats/write/json_line.hpp"
#include "engine/formats/write/legend_json.hpp"
#include "engine/level/rows.hpp"

namespace karst {
namespace {

/// A list with an object for each item, whose members `write` gives.
template <class Items, class Write>
void add_objects(JsonLine& json, std::string_view key, const Items& items, Write write) {
    json.key(key).open('[');
    for (const auto& item : items) {
        json.open('{');
        write(item);
        json.close('}');
    }
    json.close(']');
}

void add_legend(JsonLine& json, const Level& level, WrittenLegend& last) {
    if (last.legend != level.shared_legend()) {
        const std::string object = legend_json(level.legend()).dump(-1, ' ', false, Json::error_handler_t::replace);
        last = {level.shared_legend(), object.substr(1, object.size() - 2)};
    }
    json.raw(last.members);
}

void add_features(JsonLine& json, const Level& level) {
    json.field("entrance", level.entrance()).field("exit", level.exit());
    json.field("entrances", level.entrances).field("exits", level.exits);
    add_objects(json, "rooms", level.rooms, [&](const Rect& room) {
        json.field("x", room.x).field("y", room.y).field("width", room.width).field("height", room.height);
    });
    add_objects(json, "links", level.links, [&](const Link& link) {
        json.field("from", link.from).field("to", link.to).field("length", link.length);
        json.field("loop", link.loop).field("blocked", link.blocked);
    });
    add_objects(json, "items", level.items, [&](const Item& item) {
        const ItemKind& kind = level.legend().items[item.kind];
        json.field("name", kind.name).field("at", item.at).field("letter", kind.symbol()).field("blocks", kind.blocks);
    });
}

void add_metric(JsonLine& json, Per per, std::optional<std::int64_t> value, const Level& level) {
    if (!value || per == Per::one) return json.value(value);
    json.tree(metric_json(per, *value, denominator(per, level.width(), level.height())));
}

void add_verdict(JsonLine& json, const Verdict& verdict, const LevelDocument& document) {
    const Rules& rules = *document.rules;
    json.key("metrics").open('{');
    for (const auto& [metric, value] : verdict.metrics)
        add_metric(json.key(rules.name_of(metric)), rules.per(metric), value, document.level);
    json.close('}');
    json.field("accepted", verdict.accepted());
    add_objects(json, "failures", verdict.reasons, [&](Reason reason) {
        json.field("check", rules.check_of(reason));
        if (!reason.side_name().empty()) json.field("side", reason.side_name());
        if (const auto bound = rules.bound_of(reason, document.floor)) {
            add_metric(json.key("value"), rules.per(reason.metric()), verdict.metrics[reason.metric()], document.level);
            json.key("bound").tree(*bound);
        }
    });
}

void add_unseen_faults(JsonLine& json, const Verdict& verdict) {
    std::vector<std::string_view> names;
    for (const Reason reason : verdict.reasons)
        if (reason.is_fault() && !shows_in_cells(reason.fault()))
            names.emplace_back(fault_table[static_cast<std::size_t>(reason.fault())].name);
    if (!names.empty()) add_objects(json, "failures", names, [&](std::string_view name) { json.field("check", name); });
}

void add_walkthrough(JsonLine& json, const Walkthrough& play) {
    json.open('{').field("text", play.in_words());
    add_objects(json, "events", play.events, [&](const Walkthrough::Event& event) {
        json.field("do", event.verb).field("name", event.name).field("at", event.at).field("step", event.step);
        if (event.to) json.field("to", event.to);
    });
    json.field("path", play.cells);
    if (!play.floors.empty()) json.field("floors", play.floors);
    if (!play.in_air.empty()) json.field("in_air", std::vector<int>(play.in_air.begin(), play.in_air.end()));
    json.close('}');
}

void add_explanation(JsonLine& json, const Explanation& explanation, const Rules& rules) {
    add_objects(json, "evidence", explanation.evidence, [&](const Explanation::Evidence& evidence) {
        json.field("reason", rules.name_of(evidence.reason)).field("cells", evidence.cells);
        if (!evidence.why.empty()) json.field("why", evidence.why);
        if (evidence.play) add_walkthrough(json.key("play"), *evidence.play);
    });
    if (!explanation.ledges.unreached.empty()) json.field("unreached_ledges", explanation.ledges.unreached);
    if (!explanation.ledges.traps.empty()) json.field("pits", explanation.ledges.traps);
    json.key("solution");
    explanation.solution ? add_walkthrough(json, *explanation.solution) : json.raw("null");
}

} // namespace

std::string level_json(const LevelDocument& document, bool on_one_line) {
    const Level& level = document.level;
    JsonLine json;
    json.open('{').field("format", level_format).field("version", level_format_version);
    json.field("seed", std::to_string(document.seed)).field("attempt", document.attempt);
    json.field("width", level.width()).field("height", level.height());
    if (document.floor > 0) json.field("floor", document.floor);
    if (document.origin) json.field("origin", document.origin);
    json.key("rows").open('[');
    for_each_terrain_row(level, [&](std::string_view row) { json.value(row); });
    json.close(']');
    WrittenLegend only_legend;
    add_legend(json, level, document.last_legend != nullptr ? *document.last_legend : only_legend);
    add_features(json, level);
    if (document.verdict != nullptr && document.rules != nullptr) add_verdict(json, *document.verdict, document);
    if (document.verdict != nullptr && document.rules == nullptr) add_unseen_faults(json, *document.verdict);
    if (document.explanation != nullptr) add_explanation(json, *document.explanation, *document.rules);
    json.field("hash", hash_text(level_hash(level))).close('}');
    return on_one_line ? json.finish() : json_text(Json::parse(json.finish()));
}

} // namespace karst
