#include "engine/core/text.hpp"
#include "engine/recipe/step_table.hpp"

#include <numeric>

namespace karst {
namespace {

constexpr std::int64_t max_moves = std::int64_t{1} << 32;

using Weights = std::vector<double>;

std::vector<Weights> read_weights(Fields& fields) {
    if (!fields.has("turns")) return {4, Weights(4, 1)};
    constexpr std::string_view form = "four rows of four weights from 0 to 1000, in the order up, down, left, right";
    const auto* rows = fields.find("turns")->as<Setting::List>();
    if (rows == nullptr || rows->size() != 4) fields.refuse("turns", concat("expected ", form));
    std::vector<Weights> weights;
    Setting::List resolved;
    for (const Setting& row : *rows) {
        weights.push_back(fields.numbers("turns", row, 4, form));
        for (const double weight : weights.back())
            if (weight < 0 || weight > 1000) fields.refuse("turns", concat("expected ", form));
        resolved.push_back(Fields::list_of(weights.back()));
    }
    fields.resolve("turns", {std::move(resolved)});
    return weights;
}

/// `straight` fixes the chance of going on; the weights share out the rest.
WalkStep::Turns read_turns(Fields& fields) {
    const bool has_straight = fields.has("straight");
    const double straight = has_straight ? fields.share("straight", 0) : 0;
    std::vector<Weights> rows = read_weights(fields);
    WalkStep::Turns turns{};
    for (std::size_t from = 0; from < 4; ++from) {
        Weights& weights = rows[from];
        if (has_straight) weights[from] = 0;
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        if (total == 0)
            fields.refuse("turns",
                          concat("row ", from + 1, " gives no weight to any ", has_straight ? "turn" : "direction"));
        double sum = 0;
        for (std::size_t to = 0; to < 3; ++to) {
            sum += weights[to];
            turns[from][to] = Chance::of(sum / total * (1 - straight) + (to >= from ? straight : 0)).units;
        }
    }
    return turns;
}

std::vector<Point> read_starts(Fields& fields, Rect map, int walkers) {
    const auto* list = fields.has("start") ? fields.find("start")->as<Setting::List>() : nullptr;
    if (list == nullptr)
        return fields.choice("start", {"centre", "center", "random"}) == 2 ? std::vector<Point>{}
                                                                           : std::vector{map.centre()};
    const bool is_one_point = list->empty() || list->front().as<Setting::List>() == nullptr;
    std::vector<Point> starts;
    Setting::List resolved;
    for (const Setting& pair : is_one_point ? Setting::List{*fields.find("start")} : *list) {
        starts.push_back(fields.point("start", pair, map.grown(-1)));
        resolved.push_back(Fields::pair_of(starts.back()));
    }
    if (starts.size() > static_cast<std::size_t>(walkers)) fields.refuse("start", "there are more points than walkers");
    fields.resolve("start", {std::move(resolved)});
    return starts;
}

StepOptions read_walk(Fields& fields, StepReading& reading) {
    reading.require_size(fields, "use", 3, 3);
    fields.refuse_both("coverage", "steps");
    const Rect map{0, 0, reading.recipe.width, reading.recipe.height};
    WalkStep step;
    step.walkers = fields.integer("walkers", 1, 100'000, 1);
    if (fields.has("coverage")) {
        step.open_cells = least_count_for(fields.share("coverage", 0), map.area());
        if (const std::int64_t inner = map.grown(-1).area(); step.open_cells > inner)
            fields.refuse("coverage",
                          concat("asks for ", step.open_cells, " cells, but only ", inner, " lie inside the border"));
    } else {
        step.steps =
            fields.long_integer("steps", 0, max_moves / step.walkers, std::min(map.area(), max_moves) / step.walkers);
    }
    step.starts = read_starts(fields, map, step.walkers);
    if (fields.has("straight") || fields.has("turns")) step.turns = read_turns(fields);
    return step;
}

} // namespace

StepEntry walk_entry() {
    return {"walk",
            "Dig by a random walk inside a one-cell border",
            {{"steps", "moves of each walker (one for each cell of the map, shared out)"},
             {"coverage", "instead of steps: walk until this share of all cells is floor"},
             {"walkers", "how many (1)"},
             {"start", R"("centre", "random" for a place each, [x, y], or a list of those pairs)"},
             {"straight", "the chance to keep direction; the other three share the rest (0.25)"},
             {"turns", "a 4x4 matrix of weights, from row to column, in the order up, down, left, right"}},
            read_walk};
}

} // namespace karst
