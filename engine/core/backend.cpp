#include "engine/core/backend.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "kernels/dispatch.hpp"

namespace karst {

const kernels::Table& kernels_for(std::string_view isa) {
    if (isa == "auto") return kernels::best_table();
    std::vector<std::string_view> names{"auto"};
    for (const kernels::Table* table : kernels::available_tables()) {
        if (isa == table->name) return *table;
        names.emplace_back(table->name);
    }
    throw Error(concat("instruction set ", in_quotes(isa), " is not available on this CPU; use ", one_of(names)));
}

} // namespace karst
