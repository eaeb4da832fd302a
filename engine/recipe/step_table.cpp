#include "engine/recipe/step_table.hpp"

#include "engine/core/text.hpp"

namespace karst {

void StepReading::require_size(const Fields& fields, std::string_view key, int width, int height) const {
    if (recipe.width < width || recipe.height < height)
        fields.refuse(
            key, concat("needs a map of at least ", width, 'x', height, ", not ", recipe.width, 'x', recipe.height));
}

const std::vector<StepEntry>& step_table() {
    static const std::vector<StepEntry> table = [] {
        std::vector<StepEntry> entries;
        for (const std::vector<StepEntry>& group : {{noise_entry()},
                                                    cave_entries(),
                                                    {walk_entry()},
                                                    room_entries(),
                                                    drawing_entries(),
                                                    {stamp_entry()},
                                                    gameplay_entries()})
            entries.insert(entries.end(), group.begin(), group.end());
        return entries;
    }();
    return table;
}

} // namespace karst
