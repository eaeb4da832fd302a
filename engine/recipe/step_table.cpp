#include "engine/recipe/step_table.hpp"

namespace karst {

const std::vector<StepEntry>& step_table() {
    static const std::vector<StepEntry> table = [] {
        std::vector<StepEntry> entries{noise_entry()};
        for (const auto& group : {cave_entries(), drawing_entries(), gameplay_entries()})
            entries.insert(entries.end(), group.begin(), group.end());
        return entries;
    }();
    return table;
}

} // namespace karst
