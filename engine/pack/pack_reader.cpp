#include "engine/pack/pack_reader.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/json/setting_json.hpp"
#include "engine/pack/source_json.hpp"

#include <charconv>
#include <cmath>

namespace karst {
namespace {

PackEntry level_entry_of(const Json& json, std::uint64_t seed, int floor, const Recipe& recipe) {
    const Json& attempt = json.at("attempt");
    if (!attempt.is_number_unsigned() || attempt >= max_attempts) throw Error("the attempt is out of range");
    PackEntry entry{{seed, attempt.get<int>(), floor}, parse_hash(json.at("hash")), {}};
    if (json.contains("undeclared")) entry.undeclared = parse_hash(json.at("undeclared"));
    for (const auto& item : json.at("metrics").items()) {
        const Metric metric = recipe.metric_named(item.key());
        const double value = item.value().get<double>();
        const Per per = recipe.per(metric);
        const double limit = per == Per::one ? 1e15 : per == Per::million ? 1e9 : 1e6;
        if (!(std::abs(value) < limit) || (value < 0 && !recipe.kind_of(metric).formula))
            throw Error(item.key() + " is out of range");
        entry.metrics.emplace_back(metric, value);
    }
    return entry;
}

PackEntry entry_of(const Json& json, const PackFacts& facts) {
    const std::optional<std::uint64_t> given = parse_unsigned(trim(json.at("seed").get<std::string>()));
    if (!given) throw Error(in_quotes(json.at("seed").get<std::string>()) + " is not a seed");
    const std::uint64_t seed = *given;
    require_seed(facts.recipe.rng, seed);
    const int floors = facts.source.floors_of(facts.recipe);
    if (floors == 1) return level_entry_of(json, seed, 0, facts.recipe);
    const Json& listed = json.at("floors");
    if (!listed.is_array() || std::ssize(listed) != floors) throw Error(concat("expected ", floors, " floors"));
    PackEntry run{{seed}, parse_hash(json.at("hash")), {}};
    for (int floor = 1; floor <= floors; ++floor)
        run.floors.push_back(level_entry_of(listed[floor - 1], seed, floor, facts.recipe));
    return run;
}

/// Takes each level out of the document as soon as it is parsed.
class PackReader {
public:
    PackReader(std::istream& stream, const PackVisitor& visit) : stream_(stream), visit_(visit) {}

    PackFacts read() {
        const Json rest = parse();
        require_known_format();
        if (!rest.at("levels").is_array() || !rest.at("count").is_number_unsigned())
            throw Error("levels must be a list, and count a whole number");
        if (!rest.contains("recipe")) throw Error("the pack has no recipe");
        if (!facts_) { // there are no levels, or a tool has sorted the keys, so that they came first
            read_facts(rest);
            stream_.clear();
            stream_.seekg(0);
            parse();
        }
        facts_->count = rest.at("count");
        return *facts_;
    }

private:
    using Event = Json::parse_event_t;

    Json parse() {
        return Json::parse(stream_, [this](int depth, Event event, Json& json) { return keeps(depth, event, json); });
    }

    bool keeps(int depth, Event event, const Json& json) {
        if (depth > max_json_depth) throw Error(concat("the JSON nests more than ", max_json_depth, " deep"));
        if (depth == 1 && event == Event::key) key_ = json;
        if (event != Event::value && event != Event::object_end && event != Event::array_end) return true;
        if (depth == 1) note_field(json);
        if (depth != 2 || key_ != "levels") return true;
        if (event != Event::object_end) throw Error("levels must be a list of objects");
        if (!facts_ && head_.contains("recipe") && head_.contains("version")) read_facts(head_);
        if (facts_) visit_(*facts_, next_entry(json));
        return false;
    }

    void note_field(const Json& json) {
        if (key_ == "format") is_pack_ = json == pack_format;
        if (key_ == "version") has_version_ = json.is_number_unsigned() && json >= 1;
        if (key_ == "version" && json.is_number() && json > pack_format_version)
            throw Error("written by a newer karst");
        if (key_ == "recipe" || key_ == "source" || key_ == "version") head_[key_] = json;
    }

    void read_facts(const Json& head) {
        const SourceId source = head.contains("source") ? source_from_json(head.at("source")) : SourceId{};
        Setting recipe = recipe_from_json(head.at("recipe"));
        // Version 1 was written when a level with one stair got the other by default.
        if (!source.is_steps() && head.at("version") == 1 && recipe.as<Setting::Table>() != nullptr &&
            recipe.find("require_stairs") == nullptr)
            recipe.put("require_stairs", {false});
        facts_ = {read_recipe(recipe, source.recipe_options()), source};
    }

    void require_known_format() const {
        if (!is_pack_ || !has_version_) throw Error("not a seed pack; make one with karst sweep --pack");
    }

    PackEntry next_entry(const Json& json) {
        ++entries_;
        try {
            return entry_of(json, *facts_);
        } catch (const std::exception& error) {
            throw Error(concat("level ", entries_, ": ", error.what()));
        }
    }

    std::istream& stream_;
    const PackVisitor& visit_;
    std::string key_; ///< the top-level key being read
    Json head_;       ///< the version, the recipe and the source, as far as they have been read
    std::optional<PackFacts> facts_;
    std::uint64_t entries_ = 0;
    bool is_pack_ = false;
    bool has_version_ = false;
};

} // namespace

std::uint64_t undeclared_hash(const Level& level, const Legend& declared) {
    const Legend& legend = level.legend();
    std::string names;
    for (const Tile tile : level.further_tiles())
        if (static_cast<std::size_t>(tile) >= declared.tiles.size()) names += legend[tile].name + '\n';
    for (const Item& item : level.items)
        if (item.kind >= std::ssize(declared.items))
            names += concat(legend.items[item.kind].name, level.blocks(item) ? "\tblocks\n" : "\n");
    if (level.floors_above)
        for (const Level& above : *level.floors_above) names += hash_text(made_level_hash(above, declared));
    return names.empty() ? 0 : hash_bytes(names.data(), names.size());
}

std::uint64_t parse_hash(const std::string& text) {
    std::uint64_t hash = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(text.data(), end, hash, 16).ptr != end)
        throw Error(in_quotes(text) + " is not a hash of sixteen hexadecimal digits");
    return hash;
}

PackFacts read_pack(std::istream& stream, const std::string& name, const PackVisitor& visit) {
    try {
        return PackReader(stream, visit).read();
    } catch (const Json::exception& error) {
        throw Error(concat(name, ": not a whole seed pack: ", error.what()));
    } catch (const Error& error) {
        throw Error(concat(name, ": ", error.what()));
    }
}

std::string pack_entry_fault(const PackEntry& entry, const Outcome& outcome, const Rules& rules, bool needs_metrics) {
    if (!outcome.verdict.accepted())
        return concat("is rejected: ", rules.name_of(outcome.verdict.reasons.front()),
                      outcome.incident.empty() ? "" : ", ", outcome.incident);
    if (outcome.attempt != entry.level.attempt)
        return concat("passes on attempt ", outcome.attempt, ", not ", entry.level.attempt);
    if (const std::uint64_t hash = level_hash(outcome.level); hash != entry.hash)
        return concat("gives the hash ", hash_text(hash), ", not ", hash_text(entry.hash));
    if (entry.undeclared && entry.undeclared != undeclared_hash(outcome.level, *rules.legend))
        return "gives other items or tiles in the same places";
    for (const auto& [metric, value] : entry.metrics) {
        if (!needs_metrics && !outcome.verdict.metrics[metric]) continue;
        const auto whole =
            static_cast<double>(denominator(rules.per(metric), outcome.level.width(), outcome.level.height()));
        if (outcome.verdict.metrics[metric] != std::llround(value * whole))
            return "gives another " + rules.name_of(metric);
    }
    return "";
}

} // namespace karst
