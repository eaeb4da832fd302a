#include "engine/store/job.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace karst {
namespace {

using Words = std::vector<std::string_view>;

/// How a member of Job is stored. The texts are those of release 0.1, whose unfinished logs are named by their hash.
struct JobField {
    std::string_view name;
    bool (*is_same)(const Job& a, const Job& b);
    std::string (*write)(const Job& job); ///< empty if the line is left out
    void (*read)(std::string_view value, Job& job);
};

template <auto member> bool same(const Job& a, const Job& b) { return a.*member == b.*member; }

template <auto member> constexpr JobField hash_field(std::string_view name) {
    return {name, same<member>, [](const Job& job) { return (job.*member).empty() ? "" : "hash " + job.*member; },
            [](std::string_view value, Job& job) { job.*member = split(value, " ").back(); }};
}

template <auto member, char separator> constexpr JobField names_field(std::string_view name) {
    return {name, same<member>,
            [](const Job& job) { return fmt::format("{}", fmt::join(job.*member, std::string(1, separator))); },
            [](std::string_view value, Job& job) {
                const Words names = split(value, std::string(1, separator));
                (job.*member).assign(names.begin(), names.end());
            }};
}

std::string write_top(const Job& job) {
    const Job::Top& top = job.top;
    return top.count > 0 ? concat(top.count, top.lowest ? " by lowest " : " by highest ", top.metric,
                                  top.of_rejected ? " rejected" : "")
                         : "none";
}

void read_top(std::string_view value, Job& job) {
    if (const Words words = split(value, " "); words.size() >= 4)
        job.top = {parse_unsigned(words[0]).value_or(0), words[2] == "lowest", std::string(words[3]), words.size() > 4};
}

std::string write_logs(const Job& job) {
    std::string names;
    for (const LogKind kind : log_kinds)
        if (job.logs[kind]) names += concat(names.empty() ? "--" : " --", log_names[kind]);
    return names.empty() ? "none" : names;
}

void read_logs(std::string_view value, Job& job) {
    for (const LogKind kind : log_kinds) job.logs[kind] = value.find(log_names[kind]) != std::string_view::npos;
}

constexpr std::array job_fields{
    hash_field<&Job::recipe_hash>("recipe"),
    hash_field<&Job::source_hash>("source of levels"),
    JobField{"--top", same<&Job::top>, write_top, read_top},
    JobField{"--first", same<&Job::first>, [](const Job& job) { return job.first > 0 ? concat(job.first) : "none"; },
             [](std::string_view value, Job& job) { job.first = parse_unsigned(value).value_or(0); }},
    names_field<&Job::heat_map, ','>("--heat-map"),
    names_field<&Job::metrics, ' '>("set of metrics"),
    JobField{"range of seeds", same<&Job::seeds>, [](const Job& job) { return job.seeds; },
             [](std::string_view value, Job& job) { job.seeds = value; }},
    JobField{"set of logs", same<&Job::logs>, write_logs, read_logs},
    JobField{"number of shards", same<&Job::shards>,
             [](const Job& job) { return job.shards > 0 ? concat(job.shards) : ""; },
             [](std::string_view value, Job& job) { job.shards = parse_unsigned(value).value_or(0); }},
};

std::string text_hash(std::string_view text) { return hash_text(hash_bytes(text.data(), text.size())); }

} // namespace

Job job_settings(const SweepResult& result) {
    const Recipe& recipe = result.recipe;
    Job job{.recipe_hash = text_hash(to_toml(recipe.resolved)),
            .first = result.first ? result.first->wanted : 0,
            .heat_map = {recipe.name_of(result.tally.heat_x), recipe.name_of(result.tally.heat_y)}};
    if (const SourceId& source = result.source->id(); !source.is_steps())
        job.source_hash = text_hash(concat(source.kind, ' ', source.detail, result.floors() > 1 ? "\nruns" : ""));
    if (result.top)
        job.top = {result.top->query.count, result.top->query.lowest, recipe.name_of(result.top->query.metric),
                   result.top->query.of_rejected};
    for (const Metric metric : metrics_in(result.measured)) job.metrics.push_back(recipe.name_of(metric));
    return job;
}

Job whole_job(const SweepResult& result, const SeedSet& seeds, const LogPaths& logs) {
    Job job = job_settings(result);
    job.seeds = seeds.text();
    if (const auto& ranges = seeds.ranges(); ranges.size() > 1)
        job.seeds += ", hash " + hash_text(hash_bytes(ranges.data(), ranges.size() * sizeof ranges[0]));
    for (const LogKind kind : log_kinds) job.logs[kind] = logs[kind].has_value();
    return job;
}

std::string job_text(const Job& job) {
    std::string text;
    for (const JobField& field : job_fields)
        if (const std::string value = field.write(job); !value.empty()) text += concat(field.name, ": ", value, '\n');
    return text;
}

std::optional<Job> read_job(std::string_view text) {
    Job job;
    for (const std::string_view line : split_lines(text))
        for (const JobField& field : job_fields)
            if (line.starts_with(concat(field.name, ": "))) field.read(line.substr(field.name.size() + 2), job);
    return job_text(job) == text ? std::optional(job) : std::nullopt;
}

std::string job_difference(const std::optional<Job>& theirs, const Job& ours) {
    for (const JobField& field : job_fields) {
        if (!theirs || field.is_same(*theirs, ours)) continue;
        const auto shown = [&](const Job& job) { return field.write(job).empty() ? "none" : field.write(job); };
        return concat("another ", field.name, " (", shown(*theirs), ", not ", shown(ours), ')');
    }
    return "other settings";
}

} // namespace karst
