#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/json/json.hpp"
#include "tools/device/report.hpp"

#include <algorithm>

namespace karst::device {
namespace {

// Each list of fields is written once, and walked by a Writer or a Reader.

/// A field that is left out while it has its default, as it is in every file of karst 0.2.
template <class T> void optional_field(auto& file, const std::string& key, T& value) {
    if (file.has(key, value != T{})) file(key, value);
}

void figure_fields(auto& file, const std::string& name, Figure& figure) {
    file(name + "_seconds", figure.seconds);
    optional_field(file, name + "_wall_seconds", figure.wall);
    optional_field(file, name + "_low_seconds", figure.low);
    optional_field(file, name + "_high_seconds", figure.high);
}

void fields(auto& file, Machine& machine) {
    file("cpu", machine.cpu);
    file("cores", machine.cores);
    file("architecture", machine.architecture);
    file("system", machine.system);
    file("compiler", machine.compiler);
    file("build_type", machine.build_type);
    file("karst_version", machine.karst_version);
    file("emulated", machine.emulated);
}

void fields(auto& file, SlowSeed& slow) {
    file.seed("seed", slow.seed);
    optional_field(file, "floor", slow.floor);
    optional_field(file, "chunk_at", slow.place);
    file("attempts", slow.attempts);
    file("seconds", slow.seconds);
}

void fields(auto& file, StepTime& step) {
    file("name", step.name);
    optional_field(file, "number", step.number);
    optional_field(file, "id", step.id);
    file("share", step.share);
    if (file.has("seconds", true)) file("seconds", step.seconds);
}

void fields(auto& file, TimeBin& bin) {
    file("seconds", bin.seconds);
    file("levels", bin.levels);
}

void fields(auto& file, Throughput& sweep) {
    file("isa", sweep.isa);
    file("threads", sweep.threads);
    file("seeds_per_second", sweep.seeds_per_second);
    if (file.has("cpu_share", true)) file("cpu_share", sweep.cpu_share);
}

void fields(auto& file, RecipeCost& cost) {
    file("name", cost.name);
    file("recipe_hash", cost.recipe_hash);
    file("width", cost.width);
    file("height", cost.height);
    if (file.has("unit", true)) file("unit", cost.unit);
    file("levels", cost.times.levels);
    file("attempts", cost.times.attempts);
    file("rejected", cost.times.rejected);
    if (file.has("whole_seeds", true)) {
        file("seeds", cost.times.seeds);
        file("whole_seeds", cost.times.whole_seeds);
    } else { // karst 0.2 did not say
        cost.times.seeds = cost.times.levels;
        cost.times.whole_seeds = cost.times.levels - std::min(cost.times.rejected, cost.times.levels);
    }
    optional_field(file, "incident", cost.times.incident);
    figure_fields(file, "first", cost.first_call);
    if (file.has("mean_seconds", true)) figure_fields(file, "mean", cost.times.mean);
    figure_fields(file, "p50", cost.times.p50);
    figure_fields(file, "p99", cost.times.p99);
    figure_fields(file, "worst", cost.times.worst);
    optional_field(file, "worst_of", cost.scanned);
    file("peak_bytes", cost.peak_bytes);
    optional_field(file, "peak_of", cost.weighed);
    file("slowest", cost.times.slowest);
    if (file.has("histogram", true)) file("histogram", cost.times.bins);
    file("steps", cost.steps);
    file("sweeps", cost.sweeps);
}

void fields(auto& file, Steadiness& steadiness) {
    file("spread", steadiness.spread);
    file("slowdown", steadiness.slowdown);
    file("lost_share", steadiness.lost_share);
    optional_field(file, "fixed_work_seconds", steadiness.fixed_work);
    file("clock_step_seconds", steadiness.clock_step);
}

void fields(auto& file, Report& report) {
    const auto limit = [&](const std::string& key, auto& value) {
        if (file.has(key, value.has_value())) file(key, value ? *value : value.emplace());
    };
    limit("budget_seconds", report.budget.seconds);
    if (file.has("budget_at", report.budget.seconds.has_value())) file("budget_at", report.budget.at);
    limit("budget_bytes", report.budget.bytes);
    file("machine", report.machine);
    file("isa", report.isa);
    file("recipes", report.recipes);
    file("steadiness", report.steadiness);
    file("warnings", report.warnings);
}

template <class T> constexpr bool is_plain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

struct Writer {
    Json object;

    template <class T> static Json json_of(T& value) {
        if constexpr (is_plain<T>) {
            return value;
        } else if constexpr (requires { value.begin(); }) {
            Json list = Json::array();
            for (auto& item : value) list.push_back(json_of(item));
            return list;
        } else {
            Writer writer;
            fields(writer, value);
            return writer.object;
        }
    }
    void operator()(const std::string& key, auto& value) { object[key] = json_of(value); }
    /// For a field that may be left out.
    static bool has(const std::string& /*key*/, bool is_set) { return is_set; }
    void seed(const std::string& key, std::uint64_t value) { object[key] = std::to_string(value); }
};

struct Reader {
    const Json& object;

    template <class T> static void read(const Json& json, const std::string& key, T& value) {
        const auto require = [&](bool holds, std::string_view kind) {
            if (!holds) throw Error(concat('"', key, "\" must be ", kind));
        };
        if constexpr (std::is_same_v<T, std::string>) {
            require(json.is_string(), "text");
        } else if constexpr (std::is_same_v<T, bool>) {
            require(json.is_boolean(), "true or false");
        } else if constexpr (std::is_integral_v<T>) {
            require(json.is_number_unsigned() && std::in_range<T>(json.get<std::uint64_t>()), "a count");
        } else if constexpr (std::is_floating_point_v<T>) {
            require(json.is_number() && std::abs(json.get<double>()) < 1e12, "a number below 1e12");
        } else if constexpr (requires { value.begin(); }) {
            require(json.is_array(), "a list");
            for (const Json& item : json) read(item, key, value.emplace_back());
        } else {
            require(json.is_object(), "an object");
            Reader reader{json};
            fields(reader, value);
        }
        if constexpr (is_plain<T>) value = json.get<T>();
    }
    void operator()(const std::string& key, auto& value) const {
        if (!object.contains(key)) throw Error(concat('"', key, "\" is missing"));
        read(object[key], key, value);
    }
    bool has(const std::string& key, bool /*is_set*/) const { return object.contains(key); }
    void seed(const std::string& key, std::uint64_t& value) const {
        std::string text;
        (*this)(key, text);
        value = parse_seed(text);
    }
};

Report report_from(const Json& json) {
    if (!json.contains("format") || json["format"] != report_format)
        throw Error("this is not a result of karst bench --json");
    Reader reader{json};
    int version = 0;
    reader("version", version);
    if (version != report_format_version)
        throw Error(concat("its format version is ", version, ", and this karst reads ", report_format_version));
    Report report;
    fields(reader, report);
    return report;
}

} // namespace

std::string report_json(const Report& report) {
    Writer writer{{{"format", report_format}, {"version", report_format_version}}};
    if (report.budget.is_set()) writer.object["fits_budget"] = report.passes();
    Report copy = report;
    fields(writer, copy);
    return json_text(writer.object);
}

Report read_report_json(std::string_view text, std::string_view source) {
    text = text_of_file(text, source);
    try {
        return report_from(parse_json(text));
    } catch (const Json::exception& error) {
        throw Error(concat(source, ": not valid JSON: ", error.what()));
    } catch (const Error& error) {
        throw Error(concat(source, ": ", error.what()));
    }
}

} // namespace karst::device
