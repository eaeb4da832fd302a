#include "engine/steps/step.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/steps/placement.hpp"

#include <algorithm>

namespace karst {

std::string Step::title() const { return concat("step ", id.empty() ? std::to_string(number) : id, " (", name, ')'); }

bool StepReading::follows(std::string_view name) const {
    return std::any_of(steps.begin(), steps.end(), [name](const Step& step) { return step.name == name; });
}

void StepReading::require_size(const Fields& fields, std::string_view key, int least_width, int least_height) const {
    if (width < least_width || height < least_height)
        fields.refuse(key,
                      concat("needs a map of at least ", least_width, 'x', least_height, ", not ", width, 'x', height));
}

void StepReading::require_own_rng(const Fields& fields, std::string_view key, std::string_view consequence) const {
    if (rng != Rng::threefry) fields.refuse(key, concat("another game's rng is one sequence, ", consequence));
}

const std::vector<StepKind>& step_kinds() {
#define KARST_ENTRY(name) name##_step(),
    static const std::vector<StepKind> kinds{KARST_STEPS(KARST_ENTRY)};
#undef KARST_ENTRY
    return kinds;
}

Keys common_step_keys() {
    return {{"id", {}, "a name, which gives the step its random numbers, so that adding it rerolls no other step"},
            {"floors", {}, R"(on which the step runs, such as "3..9", "4.." or "last" (all))"}};
}

namespace {

int next_number(const StepReading& reading) {
    const auto is_numbered = [](const Step& step) { return step.id.empty(); };
    return 1 + static_cast<int>(std::count_if(reading.steps.begin(), reading.steps.end(), is_numbered));
}

/// Without an id, a stream has a byte for the step's number in the recipe, from 0, and one for each shape, from 1.
std::uint32_t next_stream(const StepReading& reading, std::string_view id) {
    if (!id.empty()) return static_cast<std::uint32_t>(hash_bytes(id.data(), id.size()));
    const auto number = static_cast<std::uint32_t>(next_number(reading));
    return reading.depth == 0 ? number - 1 : reading.outer_stream ^ number << 8 * reading.depth;
}

std::string read_id(Fields& fields, const StepReading& reading) {
    if (!fields.has("id")) return "";
    std::string id = read_plain_name(fields, "id");
    reading.require_own_rng(fields, "id", "so a step cannot have numbers of its own");
    for (const Step& step : reading.steps)
        if (step.id == id) fields.refuse("id", concat("an earlier step is called ", in_quotes(id), " too"));
    return id;
}

const StepKind& kind_of_step(const Setting& table, const Key& use) {
    Fields first_look = Fields::only(table, "step.", use);
    if (!first_look.has("use"))
        first_look.refuse("use", "every step needs it; use " + one_of(std::get<Choices>(use.fallback)));
    return step_kinds()[first_look.choice("use")];
}

/// A step whose numbers vary is read once for each of its floors.
Step read_on_floors(const StepKind& kind, Fields& fields, const FloorSet& floors, StepReading& reading) {
    int first = 1;
    while (floors.any() && !floors[first]) ++first;
    fields.read_at_floor(first, reading.floors);
    Step step = kind.read(fields, reading);
    if (!fields.varies_by_floor()) return step;
    const auto by_floor = std::make_shared<std::vector<Step>>(reading.floors + 1, step);
    for (int floor = first + 1; floor <= reading.floors; ++floor) {
        fields.read_at_floor(floor, reading.floors);
        if (floors[floor]) (*by_floor)[floor] = kind.read(fields, reading);
    }
    step.apply = [by_floor](StepContext& context) { return (*by_floor)[context.attempt.floor].apply(context); };
    if (step.shape)
        step.shape = [by_floor](StepContext& context, Grid& cells) {
            (*by_floor)[context.attempt.floor].shape(context, cells);
        };
    return step;
}

} // namespace

Setting read_step(const Setting& table, StepReading& reading) {
    Choices names;
    for (const StepKind& kind : step_kinds()) names.push_back(kind.name);
    const Key use{"use", names, ""};
    const StepKind& kind = kind_of_step(table, use);
    Keys keys = kind.keys;
    keys.insert(keys.begin(), use);
    for (const Key& key : common_step_keys()) keys.push_back(key);
    Fields fields(table, concat(kind.name, '.'), std::move(keys));
    fields.choice("use");

    const FloorSet floors = fields.has("floors") ? read_floor_set(fields, "floors", reading.floors) : FloorSet().set();
    const std::string id = read_id(fields, reading);
    reading.step_floors = floors;
    reading.step_stream = next_stream(reading, id);
    reading.shared_parts.clear();
    Step step = read_on_floors(kind, fields, floors, reading);
    if (fields.has("floors")) step.role = in_worlds::Refused("a step with floors");
    if (const auto* nearby = std::get_if<in_worlds::Nearby>(&step.role);
        nearby != nullptr && nearby->choose_sites && reading.depth > 0)
        step.role = in_worlds::Refused("choosing places");
    step.name = kind.name;
    step.floors = floors;
    step.id = id;
    step.number = id.empty() ? next_number(reading) : 0;
    step.stream = reading.step_stream;
    if (!id.empty() && step.shape) add_shape_place(fields, step, reading);
    reading.steps.push_back(std::move(step));
    return fields.take_resolved();
}

std::vector<Step> read_inner_steps(Fields& fields, std::string_view key, const StepReading& reading) {
    constexpr int max_depth = 3;
    constexpr std::size_t max_inner_steps = 255;
    const auto* tables = fields.has(key) ? fields.find(key)->as<Setting::List>() : nullptr;
    if (tables == nullptr || tables->empty())
        fields.refuse(key, concat("expected at least one [[step.", key, "]], in double brackets"));
    if (tables->size() > max_inner_steps) fields.refuse(key, concat("it may have at most ", max_inner_steps, " steps"));
    if (reading.depth == max_depth) fields.refuse(key, concat("these may nest at most ", max_depth, " deep"));
    StepReading inner{reading.options, reading.width, reading.height, false, reading.rng, reading.legend};
    inner.floors = reading.floors;
    inner.depth = reading.depth + 1;
    inner.outer_stream = reading.step_stream;
    Setting::List resolved;
    for (const Setting& table : *tables) resolved.push_back(read_step(table, inner));
    if (inner.shaft_floors.any()) fields.refuse(key, "a shaft has no place here");
    fields.resolve(key, {std::move(resolved)});
    return std::move(inner.steps);
}

// A region of so many cells has that many within one cell less of any of them.
std::optional<in_worlds::Nearby> in_worlds::as_nearby(const Role& role) {
    if (const auto* nearby = std::get_if<Nearby>(&role)) return *nearby;
    const auto* prunes = std::get_if<Prunes>(&role);
    if (prunes == nullptr || !prunes->least_area) return std::nullopt;
    return Nearby{static_cast<int>(std::clamp<std::int64_t>(*prunes->least_area - 1, 0, max_reach + 1))};
}

in_worlds::Role joint_role(const std::vector<Step>& steps) {
    using namespace in_worlds;
    std::int64_t reach = 0;
    std::string faults;
    for (const Step& step : steps) {
        const auto blame = [&](std::string_view detail) {
            faults += concat(faults.empty() ? "" : "; ", step.title(), detail);
        };
        const auto* own = std::get_if<Refused>(&step.role);
        if (std::holds_alternative<Links>(step.role)) {
            blame(" without within");
        } else if (const std::optional<Nearby> nearby = as_nearby(step.role)) {
            const std::int64_t before = std::exchange(reach, reach + std::int64_t{nearby->radius} * nearby->times);
            if (before <= max_reach && reach > max_reach) blame(concat(": looking farther than ", max_reach, " cells"));
        } else {
            blame(own != nullptr && own->what != never().what ? ": " + own->what : "");
        }
    }
    if (!faults.empty()) return Refused(faults);
    return Nearby{static_cast<int>(reach)};
}

namespace {

Fault apply_on_own_stream(const Step& step, StepContext& context) {
    context.random.begin_step(context.attempt.key(), step.stream);
    return step.apply(context);
}

// Items are mended on what is left of the last stream, which a step with an id must not disturb.
Fault apply_and_restore_stream(const Step& step, StepContext& context) {
    const CounterStream before = context.random.own_stream();
    const Fault result = apply_on_own_stream(step, context);
    context.random.own_stream() = before;
    return result;
}

} // namespace

Fault run_step(const Step& step, StepContext& context) {
    if (!step.floors[context.attempt.floor]) return Fault::none;
    const std::uint64_t revision = context.level.floor().revision();
    const Fault result = step.id.empty() ? apply_on_own_stream(step, context) : apply_and_restore_stream(step, context);
    if (!context.level.further_tiles().empty() && context.level.floor().revision() != revision)
        context.level.drop_buried_tiles();
    if (!step.spares_protected && context.notes.has_protected()) context.notes.restore(context.level);
    return result;
}

} // namespace karst
