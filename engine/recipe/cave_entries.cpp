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

StepOptions read_link(Fields& fields, StepReading& reading) {
    LinkStep step{.method = static_cast<LinkStep::Method>(fields.choice("method", {"kruskal", "prim"})),
                  .links_per_round = fields.integer("links_per_round", 1, 1'000'000, 1),
                  .rubble = Chance::of(fields.share("rubble", 0)),
                  .width = fields.integer("width", 1, 16, 1)};
    for (const Step& earlier : reading.recipe.steps)
        if (const auto* border = std::get_if<BorderStep>(&earlier.options))
            step.border = std::max(step.border, border->width);
    return step;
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
        {"link",
         "Join all caves by the shortest tunnels",
         {{"method", R"("kruskal" or "prim")"},
          {"links_per_round", "1 digs a minimum spanning tree; more close loops (1)"},
          {"rubble", "the chance that a loop's tunnel is blocked (0)"},
          {"width", "of the tunnels (1)"}},
         read_link},
    };
}

} // namespace karst
