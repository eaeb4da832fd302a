// Registry entries of the steps that shape caves.

#include "engine/core/error.hpp"
#include "engine/recipe/step_table.hpp"

namespace karst {
namespace {

constexpr int max_times = 10'000;

Rule read_rule(Fields& fields) {
    fields.refuse_both("dies_below", "rule");
    fields.refuse_both("born_above", "rule");
    if (fields.has("dies_below") != fields.has("born_above"))
        fields.refuse(fields.has("dies_below") ? "dies_below" : "born_above", "dies_below and born_above go together");
    if (fields.has("dies_below")) {
        const int dies_below = fields.integer("dies_below", 0, 9, 0);
        return rule_from_limits(dies_below, fields.integer("born_above", 0, 8, 0));
    }
    const std::string text = fields.text("rule", "R1 >= 5");
    try {
        return parse_rule(text);
    } catch (const Error& error) {
        fields.refuse("rule", error.what());
    }
}

StepOptions read_automaton(Fields& fields, StepReading& /*reading*/) {
    return AutomatonStep{.rule = read_rule(fields),
                         .times = fields.integer("times", 0, max_times, 1),
                         .outside_is_wall = fields.choice("outside", {"wall", "floor"}) == 0};
}

StepOptions read_fill_small(Fields& fields, StepReading& reading) {
    return FillSmallStep{fields.long_integer("below", 0, reading.options.max_cells, 10)};
}

} // namespace

std::vector<StepEntry> cave_entries() {
    return {
        {"automaton",
         "Update all cells at once by a rule",
         {{"rule", R"(such as "R1 >= 5" (the default), "B5678/S45678" or "R2,C0,M1,S12..25,B13..25,NM")"},
          {"dies_below", "instead of a rule: a wall with fewer wall neighbours becomes floor"},
          {"born_above", "instead of a rule: a floor with more wall neighbours becomes wall"},
          {"times", "how often (1)"},
          {"outside", R"(what lies beyond the edge: "wall" or "floor")"}},
         read_automaton},
        {"keep_largest",
         "Wall up all regions but the largest",
         {},
         [](Fields&, StepReading&) -> StepOptions { return KeepLargestStep{}; }},
        {"fill_small", "Wall up small regions", {{"below", "regions of fewer cells go (10)"}}, read_fill_small},
    };
}

} // namespace karst
