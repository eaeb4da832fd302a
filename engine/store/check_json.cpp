#include "engine/core/hash.hpp"
#include "engine/json/long_list.hpp"
#include "engine/json/setting_json.hpp"
#include "engine/store/tally_json.hpp"
#include "engine/sweep/files/check_result.hpp"

namespace karst {
namespace {

Json rejected_levels_json(const RejectedLevels& listed) {
    Json json{{"count", listed.count}, {"digest", hash_text(listed.digest)}, {"root", listed.root}};
    if (listed.seeds) json["seeds"] = listed.seeds->text(SIZE_MAX);
    json["levels"] = Json::array();
    return json;
}

/// Overwrites the fields of another level, in their order, so that their memory serves again.
void fill_level(Json& json, const RejectedLevel& level) {
    auto field = json.begin();
    for (const std::string* text : {&level.file, &level.part, &level.reasons}) field++->get_ref<std::string&>() = *text;
    if (level.seed)
        json["seed"] = std::to_string(*level.seed);
    else if (field != json.end())
        json.erase(field);
}

} // namespace

std::string check_json(const CheckResult& result) {
    const TallyView view = result.view();
    const Tally& tally = view.tally;
    const auto level_json = [&](LevelId id) -> Json {
        const Origin& origin = result.level(id).origin;
        Json json{{"file", origin.file}, {"level", origin.level}, {"line", origin.line}};
        if (origin.seed) json["seed"] = std::to_string(*origin.seed);
        if (origin.floor > 0) json["floor"] = origin.floor;
        return json;
    };
    const auto examples_json = [&](const Examples& examples) {
        Json list = Json::array();
        for (const LevelId id : examples.first_few()) list.push_back(level_json(id));
        return list;
    };
    const auto add_examples = [&](Json& failure, const FailureTally& counts) {
        failure["examples"] = examples_json(counts.examples);
    };
    const Interval interval = confidence_interval(tally.rejected, tally.levels);
    const Timing& timing = result.timing;
    const Setting& recipe = result.recipe.resolved;

    const Json document(
        {{"format", check_format},
         {"version", check_format_version},
         {"movement", setting_json(*recipe.find("movement"))},
         {"checks", setting_json(*recipe.find("check"))},
         {"files", result.files},
         {"levels", tally.levels},
         {"accepted", tally.accepted},
         {"rejected", tally.rejected},
         {"rejected_interval", Json::array({interval.low, interval.high})},
         {"rejected_examples", examples_json(tally.rejected_examples)},
         {"unreadable", result.unreadable},
         {"errors", result.errors},
         {"width", {{"min", result.survey.least_size.x}, {"max", result.survey.greatest_size.x}}},
         {"height", {{"min", result.survey.least_size.y}, {"max", result.survey.greatest_size.y}}},
         {"failures", failures_json(view, add_examples)},
         {"metrics", metrics_json(view, tally.metrics, level_json)},
         {"placed_stairs", tally.placed_stairs},
         {"heat_map", heat_map_json(view)},
         {"recipe", recipe_json(recipe)},
         {"rejected_levels", rejected_levels_json(result.rejected_levels)},
         {"timing",
          {{"seconds", timing.seconds},
           {"levels_per_second", timing.seconds > 0 ? static_cast<double>(tally.levels) / timing.seconds : 0},
           {"threads", timing.threads},
           {"isa", timing.isa}}}});
    const std::vector<RejectedLevel>& rejected = result.rejected_levels.levels;
    Json item{{"file", ""}, {"part", ""}, {"reasons", ""}};
    return json_text(document,
                     {&document["rejected_levels"]["levels"], rejected.size(), [&](std::size_t index) -> const Json& {
                          fill_level(item, rejected[index]);
                          return item;
                      }});
}

} // namespace karst
