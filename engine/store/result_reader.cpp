#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/json/setting_json.hpp"
#include "engine/pack/pack_reader.hpp"
#include "engine/pack/source_json.hpp"
#include "engine/settings/floors.hpp"
#include "engine/sweep/files/check_result.hpp"
#include "engine/sweep/programs/command_text.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace karst {
namespace {

void require(bool holds, std::string_view what) {
    if (!holds) throw Error(concat("the sweep result is damaged: ", what));
}

std::uint64_t count_of(const Json& json) {
    require(json.is_number_unsigned(), "a count is not a whole number");
    return json.get<std::uint64_t>();
}

std::vector<std::uint64_t> counts_of(const Json& json) {
    std::vector<std::uint64_t> counts;
    for (const Json& item : json) counts.push_back(count_of(item));
    return counts;
}

std::uint64_t seed_of(const Json& json) { return parse_seed(json.get<std::string>()); }

LevelId level_id_of(const Json& seed, const Json& attempt, const Json& floor) {
    require(count_of(attempt) < max_attempts, "an attempt is out of range");
    require(count_of(floor) <= max_floors, "a floor is out of range");
    return {seed_of(seed), attempt.get<int>(), floor.get<int>()};
}

LevelId level_id_of(const Json& json) {
    return level_id_of(json.at("seed"), json.at("attempt"), json.value("floor", Json(0U)));
}

Examples examples_of(const Json& json, Examples examples = {}) {
    for (std::size_t i = 0; i < json.at("seeds").size(); ++i)
        examples.add(level_id_of(json.at("seeds").at(i), json.at("attempts").at(i),
                                 json.contains("floors") ? json.at("floors").at(i) : Json(0U)));
    return examples;
}

Reason reason_of(const Json& failure, const Rules& rules) {
    const std::string side = failure.value("side", "");
    if (const auto reason =
            rules.find_reason(concat(failure.at("check").get<std::string>(), side.empty() ? "" : ".", side)))
        return *reason;
    throw Error("unknown check " + in_quotes(failure.at("check").get<std::string>()));
}

Total total_of(const Json& json) { return Total::from_text(json.get<std::string>()); }

std::int64_t metric_value_of(const Json& json, std::int64_t whole) {
    const double value = json.get<double>() * static_cast<double>(whole);
    require(std::abs(value) <= static_cast<double>(metric_limit), "a metric is out of range");
    return std::llround(value);
}

/// A check names its levels otherwise than by seed, and they are not read.
MetricTally metric_tally_of(const Json& json, std::int64_t whole) {
    const auto extreme = [&](const std::string& key) {
        const Json& level = json.at(key + "_at");
        return MetricTally::Extreme{metric_value_of(json.at(key), whole),
                                    level.contains("file") ? LevelId{} : level_id_of(level)};
    };
    MetricTally tally{count_of(json.at("count")), total_of(json.at("sum")), extreme("min"), extreme("max"), {}};
    const Json& bins = json.at("histogram");
    const std::vector<std::uint64_t> counts = counts_of(bins.at("counts"));
    Histogram& histogram = tally.histogram;
    histogram.add(tally.max.value);
    histogram.add(tally.min.value);
    const auto first = static_cast<std::size_t>(histogram.bin_of(tally.min.value));
    require(tally.min.value <= tally.max.value && first + counts.size() == histogram.counts.size() &&
                counts.back() > 0 && tally.count > 0 &&
                std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) == tally.count,
            "a histogram does not match its metric");
    std::copy(counts.begin(), counts.end(), &histogram.counts[first]);
    return tally;
}

std::map<Metric, MetricTally> metric_tallies_of(const Json& json, const TallyView& view) {
    std::map<Metric, MetricTally> tallies;
    for (const auto& item : json.items()) {
        const Metric metric = view.rules.metric_named(item.key());
        tallies[metric] = metric_tally_of(item.value(), view.denominator_of(metric));
    }
    return tallies;
}

void read_heat_map(const Json& json, const Rules& recipe, Tally& tally) {
    tally.heat_x = recipe.metric_named(json.at("x").get<std::string>());
    tally.heat_y = recipe.metric_named(json.at("y").get<std::string>());
    const Json& bins = json.at("bins");
    // A bin starts up to its width before the least value.
    const auto start_at = [&](std::size_t at) {
        require(bins.at(at).is_number_integer() && std::abs(bins.at(at).get<double>()) <= 2.0 * metric_limit,
                "the heat map is out of range");
        return bins.at(at).get<std::int64_t>();
    };
    for (std::size_t i = 0; i + 2 < bins.size(); i += 3)
        tally.heat_map.add(start_at(i), start_at(i + 1), count_of(bins.at(i + 2)));
}

FloorTally floor_tally_of(const Json& json, const TallyView& view) {
    FloorTally floor{count_of(json.at("levels")), count_of(json.at("accepted")), {}};
    for (const auto& item : json.at("metrics").items()) {
        const Metric metric = view.rules.metric_named(item.key());
        const Json& spread = item.value();
        require(count_of(spread.at("count")) > 0, "a floor's metric has no values");
        floor.metrics[metric] = {count_of(spread.at("count")), total_of(spread.at("sum")),
                                 metric_value_of(spread.at("min"), view.denominator_of(metric)),
                                 metric_value_of(spread.at("max"), view.denominator_of(metric))};
    }
    const Json failures = json.value("failures", Json::object());
    for (const auto& item : failures.items()) {
        const std::optional<Reason> reason = view.rules.find_reason(item.key());
        if (!reason) throw Error("unknown check " + in_quotes(item.key()));
        floor.failures[*reason] = count_of(item.value());
    }
    return floor;
}

/// A result of release 0.2 knows only its examples.
RejectedSeeds rejected_seeds_of(const Json& result, const Tally& tally, const Rules& rules) {
    constexpr std::size_t most_rows = 256 * max_listed_rejects; // a short text can name many
    std::vector<RejectedSeeds::Row> rows;
    if (!result.contains("rejected_seeds")) {
        for (const LevelId level : tally.rejected_examples.levels) rows.push_back({level.seed, Reason(Fault::none)});
        const std::uint64_t next = rows.empty() ? 0 : rows.back().seed + 1;
        return {rows, rows.size() < tally.rejected ? std::optional(next) : std::nullopt, std::nullopt};
    }
    const Json& json = result.at("rejected_seeds");
    for (const auto& item : json.at("by_reason").items()) {
        const std::optional<Reason> reason = item.key() == "none" ? Reason(Fault::none) : rules.find_reason(item.key());
        const SeedSet seeds = parse_seeds(item.value().get<std::string>());
        require(reason && rows.size() + seeds.size() <= most_rows, "a list of rejected seeds is unknown or too long");
        for (const SeedRange range : seeds.ranges())
            for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset)
                rows.push_back({range.first + offset, *reason});
    }
    RejectedSeeds listed(std::move(rows),
                         json.contains("unlisted_from") ? std::optional(seed_of(json.at("unlisted_from")))
                                                        : std::nullopt,
                         json.contains("digest") ? std::optional(parse_hash(json.at("digest"))) : std::nullopt);
    require((listed.seeds() < tally.rejected) == listed.unlisted_from().has_value() && listed.seeds() <= tally.rejected,
            "its list of rejected seeds does not match their number");
    return listed;
}

Tally tally_of(const Json& json, const TallyView& view) {
    const Rules& recipe = view.rules;
    Tally tally;
    tally.accepted = count_of(json.at("accepted"));
    tally.rejected = count_of(json.at("rejected"));
    tally.levels = count_of(json.at("levels"));
    if (json.contains("placed_stairs")) tally.placed_stairs = count_of(json.at("placed_stairs"));
    tally.attempts = counts_of(json.at("attempts"));
    require(std::accumulate(tally.attempts.begin(), tally.attempts.end(), std::uint64_t{0}) == tally.accepted,
            "attempts do not add up to the accepted seeds");
    if (tally.seeds() > 0) tally.worst = level_id_of(json.at("worst"));
    tally.rejected_examples = examples_of(json.at("rejected_examples"), tally.rejected_examples);
    if (json.contains("more_rejected_examples"))
        tally.rejected_examples = examples_of(json.at("more_rejected_examples"), tally.rejected_examples);
    tally.rejected_seeds = rejected_seeds_of(json, tally, recipe);
    for (const Json& failure : json.at("failures"))
        tally.failures[reason_of(failure, recipe)] = {count_of(failure.at("count")),
                                                      count_of(failure.at("rejected_seeds")), examples_of(failure)};
    tally.metrics = metric_tallies_of(json.at("metrics"), view);
    if (json.contains("accepted_metrics"))
        tally.accepted_metrics = metric_tallies_of(json.at("accepted_metrics"), view);
    for (const Json& floor : json.value("floors", Json::array())) tally.floors.push_back(floor_tally_of(floor, view));
    for (const Json& incident : json.value("incidents", Json::array()))
        tally.note_incident(seed_of(incident.at("seed")), incident.at("what"));
    for (const Json& assumption : json.value("assumptions", Json::array()))
        tally.note_assumption(printable(assumption.get<std::string>()));
    read_heat_map(json.at("heat_map"), recipe, tally);
    return tally;
}

/// Takes the lists of seeds out of a result while it is parsed: they may have millions of ranges.
struct SeedLists {
    std::vector<SeedRange> covered;
    std::vector<SeedRange> planned;

    bool take(const std::string& key, const Json& range) {
        if (key != "ranges" && key != "planned") return false;
        const SeedRange seeds{seed_of(range.at(0)), seed_of(range.at(1))};
        require(seeds.first <= seeds.last, "a range runs backwards");
        (key == "ranges" ? covered : planned).push_back(seeds);
        return true;
    }
};

TopLevels top_of(const Json& json, const TallyView& view) {
    const std::uint64_t count = count_of(json.at("count"));
    require(count >= 1 && count <= max_listed_levels, "the length of the top list is out of range");
    const Metric metric = view.rules.metric_named(json.at("by").get<std::string>());
    TopLevels top{
        {static_cast<std::size_t>(count), metric, json.at("order") == "lowest", json.value("among", "") == "rejected"}};
    std::vector<RankedLevel> levels;
    for (const Json& level : json.at("levels"))
        levels.push_back({level_id_of(level), metric_value_of(level.at("value"), view.denominator_of(metric))});
    top.add(levels);
    return top;
}

FirstLevels first_of(const Json& json) {
    FirstLevels first{count_of(json.at("count"))};
    for (const Json& level : json.at("levels")) first.add({level_id_of(level)});
    return first;
}

LogRecords log_records_of(const Json& json) {
    LogRecords records;
    for (const LogKind kind : log_kinds)
        if (const auto log = json.find(std::string(log_names[kind])); log != json.end())
            records[kind] = LogRecord{log->at("path"), {count_of(log->at("bytes")), log->at("hash")}};
    return records;
}

SampleLevels samples_of(const Json& json) {
    SampleLevels samples;
    for (const auto& level : json.items()) samples[parse_seed(level.key())] = parse_hash(level.value());
    return samples;
}

Imprint imprint_of(const Json& json) {
    Imprint imprint{.levels = samples_of(json.at("levels")), .timeout_seconds = json.at("timeout_seconds")};
    for (const auto& file : json.at("files").items()) imprint.files[file.key()] = file.value().get<std::string>();
    imprint.doubt = printable(json.value("doubt", ""));
    return imprint;
}

Timing timing_of(const Json& json, const Recipe& recipe) {
    Timing timing{json.at("seconds"), json.at("threads"), json.at("isa"), count_of(json.at("resumed_seeds")), {}};
    for (const Json& step : json.at("steps")) timing.stage_seconds.push_back(step.at("sampled_seconds"));
    timing.stage_seconds.resize(recipe.steps.size() + 1);
    if (json.contains("parts")) timing.parts = count_of(json.at("parts"));
    require(json.value("planned", Json::array()).empty(), "a range is not a list");
    if (json.contains("packed_levels")) timing.packed_levels = count_of(json.at("packed_levels"));
    if (json.contains("logs")) timing.logs = log_records_of(json.at("logs"));
    if (json.contains("generator")) timing.generator = imprint_of(json.at("generator"));
    if (const auto witnesses = json.find("witnesses"); witnesses != json.end())
        timing.witnesses = {samples_of(witnesses->at("accepted")), samples_of(witnesses->at("rejected"))};
    timing.log_edition = count_of(json.value("log_edition", Json(0U)));
    if (const auto saved = json.find("saved_rejects"); saved != json.end())
        timing.saved_rejects = {count_of(saved->at("count")), saved->at("files").get<std::vector<std::string>>()};
    return timing;
}

SweepResult result_of(const Json& json, SeedLists seeds) {
    if (!json.is_object() || json.value("format", Json()) != sweep_format)
        throw Error("not a sweep result; make one with karst sweep --json");
    if (count_of(json.at("version")) > sweep_format_version) throw Error("written by a newer karst");
    const SourceId source = json.contains("source") ? source_from_json(json.at("source")) : SourceId{};
    SweepResult result{read_recipe(recipe_from_json(json.at("recipe")), source.recipe_options()), {}, {}, {}};
    result.source = recorded_source(source);
    require(json.at("ranges").empty(), "a range is not a list");
    result.covered = SeedSet(std::move(seeds.covered));
    result.tally = tally_of(json, result.view());
    if (!has_hidden_part(source.detail)) // as in files of 0.2
        for (auto& [seed, what] : result.tally.incidents) what = without_values_of(source.detail, what);
    require(result.tally.seeds() == result.covered.size(),
            "accepted and rejected do not add up to the seeds of its ranges");
    const bool has_floors = result.floors() > 1 && !result.tally.metrics.empty(); // a program may have given no level
    require(std::ssize(result.tally.floors) == (has_floors ? result.floors() : 0),
            "its floors are not those of its recipe");
    result.timing = timing_of(json.at("timing"), result.recipe);
    result.timing.planned = SeedSet(std::move(seeds.planned));
    for (const Json& name : json.at("measured"))
        result.measured.set(index_of(result.recipe.metric_named(name.get<std::string>())));
    if (json.contains("top")) result.top = top_of(json.at("top"), result.view());
    if (json.contains("first")) result.first = first_of(json.at("first"));
    return result;
}

RejectedLevels rejected_levels_of(const Json& json) {
    RejectedLevels listed{
        .count = count_of(json.at("count")), .digest = parse_hash(json.at("digest")), .root = json.at("root")};
    for (const Json& level : json.at("levels"))
        listed.levels.push_back({level.at("file"), level.at("part"), level.at("reasons"),
                                 level.contains("seed") ? std::optional(seed_of(level.at("seed"))) : std::nullopt});
    require(listed.levels.size() == std::min<std::uint64_t>(listed.count, max_listed_rejects),
            "its list of rejected levels does not match their number");
    if (json.contains("seeds")) listed.seeds = parse_seeds(json.at("seeds").get<std::string>());
    return listed;
}

CheckRecord check_record_of(const Json& json) {
    if (count_of(json.at("version")) > check_format_version) throw Error("written by a newer karst");
    if (!json.contains("rejected_levels")) throw Error("it does not list its rejected levels; run karst check again");
    const auto side = [&](const char* key) {
        return json.at(key).at("min") == json.at(key).at("max") ? json.at(key).at("min").get<int>() : 0;
    };
    CheckRecord record{read_recipe(recipe_from_json(json.at("recipe")), {.checks_only = true}),
                       side("width") > 0 && side("height") > 0 ? Point{side("width"), side("height")} : millionths_size,
                       {},
                       rejected_levels_of(json.at("rejected_levels"))};
    Tally& tally = record.tally;
    tally.accepted = count_of(json.at("accepted"));
    tally.rejected = count_of(json.at("rejected"));
    tally.levels = count_of(json.at("levels"));
    for (const Json& failure : json.at("failures"))
        tally.failures[reason_of(failure, record.recipe)].levels = count_of(failure.at("count"));
    tally.metrics = metric_tallies_of(json.at("metrics"), record.view());
    return record;
}

template <class Read> auto read_result(std::string_view text, std::string_view source, Read read) {
    require_utf8(text, source);
    try {
        SeedLists seeds;
        const Json json =
            parse_json(text, [&](const std::string& key, const Json& list) { return seeds.take(key, list); });
        return read(json, std::move(seeds));
    } catch (const Json::exception& error) {
        throw Error(concat(source, ": not a whole sweep result: ", error.what()));
    } catch (const Error& error) {
        throw Error(concat(source, ": ", error.what()));
    }
}

} // namespace

SweepResult read_sweep_json(std::string_view text, std::string_view source) {
    return read_result(text, source, result_of);
}

AnyResult read_any_result(std::string_view text, std::string_view source) {
    return read_result(text, source, [](const Json& json, SeedLists seeds) -> AnyResult {
        if (json.is_object() && json.value("format", Json()) == check_format) return check_record_of(json);
        return result_of(json, std::move(seeds));
    });
}

} // namespace karst
