#include "engine/json/setting_json.hpp"
#include "engine/store/tally_json.hpp"
#include "engine/sweep/result.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/pack/source_json.hpp"
#include <numeric>

namespace karst {
namespace {

Json level_id_json(LevelId level) {
    Json json{{"seed", std::to_string(level.seed)}, {"attempt", level.attempt}};
    if (level.floor > 0) json["floor"] = level.floor;
    return json;
}

void add_examples(Json& json, std::span<const LevelId> examples) {
    Json seeds = Json::array();
    Json attempts = Json::array();
    for (const LevelId level : examples) {
        seeds.push_back(std::to_string(level.seed));
        attempts.push_back(level.attempt);
    }
    json["seeds"] = std::move(seeds);
    json["attempts"] = std::move(attempts);
    for (const LevelId level : examples)
        if (level.floor > 0) json["floors"].push_back(level.floor);
}

void add_failure_details(Json& failure, const FailureTally& tally) {
    failure["rejected_seeds"] = tally.rejected_seeds;
    add_examples(failure, tally.examples.levels);
}

/// Fills the empty list at which `opening` ends. Millions of ranges as JSON values would take ten times their text.
void insert_ranges(std::string& text, std::string_view opening, const SeedSet& seeds) {
    if (seeds.size() == 0) return;
    const std::string_view margin = opening.substr(0, opening.find('"'));
    const std::size_t at = text.find(opening) + opening.size();
    const std::string after = text.substr(at);
    const std::size_t longest_range = 4 * margin.size() + 20 + 2 * std::to_string(seeds.ranges().back().last).size();
    text.reserve(text.size() + (seeds.ranges().size() + 1) * longest_range);
    text.resize(at);
    for (const SeedRange range : seeds.ranges())
        text += concat(margin, "  [", margin, "    \"", range.first, "\",", margin, "    \"", range.last, '"', margin,
                       "  ],");
    text.pop_back();
    text.append(margin).append(after);
}

Json floor_json(const FloorTally& floor, const TallyView& view) {
    Json metrics = Json::object();
    for (const auto& [metric, spread] : floor.metrics) {
        const std::int64_t whole = view.denominator_of(metric);
        metrics[view.rules.name_of(metric)] = {{"count", spread.count},
                                               {"min", metric_json(view.rules.per(metric), spread.min, whole)},
                                               {"mean", spread.mean() / static_cast<double>(whole)},
                                               {"max", metric_json(view.rules.per(metric), spread.max, whole)},
                                               {"sum", spread.sum.text()}};
    }
    Json json{{"levels", floor.levels}, {"accepted", floor.accepted}, {"metrics", std::move(metrics)}};
    if (!view.tally.knows_failures_by_floor()) return json;
    json["failures"] = Json::object();
    for (const auto& [reason, count] : floor.failures) json["failures"][view.rules.name_of(reason)] = count;
    return json;
}

Json top_json(const TopLevels& top, const TallyView& view) {
    const Metric metric = top.query.metric;
    Json levels = Json::array();
    for (const RankedLevel& best : top.levels) {
        levels.push_back(level_id_json(best.level));
        levels.back()["value"] = metric_json(view.rules.per(metric), best.value, view.denominator_of(metric));
    }
    Json json{{"count", top.query.count},
              {"by", view.rules.name_of(metric)},
              {"order", top.query.lowest ? "lowest" : "highest"},
              {"levels", std::move(levels)}};
    if (top.query.of_rejected) json["among"] = "rejected";
    return json;
}

/// For each reason its seeds, as --seeds takes them.
Json rejected_seeds_json(const RejectedSeeds& listed, const Rules& rules) {
    std::map<Reason, SeedSet> by_reason;
    for (const auto& [seed, reason] : listed.rows()) by_reason[reason].append({seed, seed});
    Json json{{"by_reason", Json::object()}};
    for (const auto& [reason, seeds] : by_reason) json["by_reason"][rules.name_of(reason)] = seeds.text(SIZE_MAX);
    if (listed.unlisted_from()) json["unlisted_from"] = std::to_string(*listed.unlisted_from());
    if (listed.unlisted_from() && listed.digest()) json["digest"] = hash_text(*listed.digest());
    return json;
}

Json first_json(const FirstLevels& first) {
    Json levels = Json::array();
    for (const LevelId level : first.levels) levels.push_back(level_id_json(level));
    return {{"count", first.wanted}, {"levels", std::move(levels)}};
}

/// What `merge` needs to know of the run.
void add_parts(Json& json, const Timing& timing) {
    if (timing.parts > 1) json["parts"] = timing.parts;
    if (timing.planned.size() > 0) json["planned"] = Json::array();
    if (timing.packed_levels) json["packed_levels"] = *timing.packed_levels;
    for (const LogKind kind : log_kinds)
        if (const std::optional<LogRecord>& log = timing.logs[kind])
            json["logs"][std::string(log_names[kind])] = {
                {"path", log->path}, {"bytes", log->content.bytes}, {"hash", log->content.hash}};
}

Json samples_json(const SampleLevels& samples) {
    Json levels = Json::object();
    for (const auto& [seed, hash] : samples) levels[std::to_string(seed)] = hash_text(hash);
    return levels;
}

Json imprint_json(const Imprint& imprint) {
    Json json{{"levels", samples_json(imprint.levels)},
              {"files", imprint.files},
              {"timeout_seconds", imprint.timeout_seconds}};
    if (!imprint.doubt.empty()) json["doubt"] = imprint.doubt;
    return json;
}

Json timing_json(const SweepResult& result) {
    const Timing& timing = result.timing;
    const double sampled = std::accumulate(timing.stage_seconds.begin(), timing.stage_seconds.end(), 0.0);
    Json steps = Json::array();
    for (std::size_t stage = 0; stage < timing.stage_seconds.size(); ++stage)
        steps.push_back({{"step", stage_name(result.recipe, stage)},
                         {"share", sampled > 0 ? timing.stage_seconds[stage] / sampled : 0},
                         {"sampled_seconds", timing.stage_seconds[stage]}});
    Json json{{"seconds", timing.seconds},
              {"levels_per_second", timing.seconds > 0 ? static_cast<double>(result.tally.levels) / timing.seconds : 0},
              {"threads", timing.threads},
              {"isa", timing.isa},
              {"resumed_seeds", timing.resumed_seeds},
              {"steps", std::move(steps)}};
    add_parts(json, timing);
    if (!timing.generator.is_empty()) json["generator"] = imprint_json(timing.generator);
    if (!timing.witnesses.accepted.empty() || !timing.witnesses.rejected.empty())
        json["witnesses"] = {{"accepted", samples_json(timing.witnesses.accepted)},
                             {"rejected", samples_json(timing.witnesses.rejected)}};
    if (timing.log_edition > 0) json["log_edition"] = timing.log_edition;
    if (timing.saved_rejects.count > 0)
        json["saved_rejects"] = {{"count", timing.saved_rejects.count}, {"files", timing.saved_rejects.files}};
    return json;
}

} // namespace

std::string sweep_json(const SweepResult& result) {
    const Tally& tally = result.tally;
    Json measured = Json::array();
    for (const Metric metric : metrics_in(result.measured)) measured.push_back(result.recipe.name_of(metric));
    const TallyView view = result.view();
    Json rejected_examples;
    add_examples(rejected_examples, tally.rejected_examples.first_few());
    const Interval interval = confidence_interval(tally.rejected, tally.seeds());

    Json json{{"format", sweep_format},
              {"version", sweep_format_version},
              {"recipe", recipe_json(result.recipe.resolved)},
              {"ranges", Json::array()},
              {"seeds", tally.seeds()},
              {"accepted", tally.accepted},
              {"rejected", tally.rejected},
              {"rejected_interval", Json::array({interval.low, interval.high})},
              {"rejected_examples", std::move(rejected_examples)},
              {"levels", tally.levels},
              {"attempts", tally.attempts},
              {"worst", tally.seeds() > 0 ? level_id_json(tally.worst) : Json()},
              {"failures", failures_json(view, add_failure_details)},
              {"measured", std::move(measured)},
              {"metrics", metrics_json(view, tally.metrics, level_id_json)},
              {"heat_map", heat_map_json(view)}};
    if (const std::span all(tally.rejected_examples.levels); all.size() > Examples::few)
        add_examples(json["more_rejected_examples"], all.subspan(Examples::few));
    if (tally.knows_accepted_metrics())
        json["accepted_metrics"] = metrics_json(view, tally.accepted_metrics, level_id_json);
    for (const FloorTally& floor : tally.floors) json["floors"].push_back(floor_json(floor, view));
    add_source(json, result.source->id(), result.recipe);
    if (!result.source->id().is_steps()) json["placed_stairs"] = tally.placed_stairs;
    for (const auto& [seed, what] : tally.incidents)
        json["incidents"].push_back({{"seed", std::to_string(seed)}, {"what", what}});
    if (!tally.assumptions.empty()) json["assumptions"] = tally.assumptions;
    if (result.top) json["top"] = top_json(*result.top, view);
    if (result.first) json["first"] = first_json(*result.first);
    json["rejected_seeds"] = rejected_seeds_json(tally.rejected_seeds, result.recipe);
    json["timing"] = timing_json(result);
    std::string text = json_text(json);
    insert_ranges(text, "\n    \"planned\": [", result.timing.planned);
    insert_ranges(text, "\n  \"ranges\": [", result.covered);
    return text;
}

} // namespace karst
