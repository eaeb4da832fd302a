#pragma once

#include "engine/steps/context.hpp"

namespace karst {

/// Puts items on random free cells that the entrance reaches. One that blocks never cuts any floor or item off.
struct ItemsStep {
    int kind = 0; ///< index into Level::item_kinds
    int count = 1;
    int min_detour = 0;
};

Fault apply(const ItemsStep& step, StepContext& context);

} // namespace karst
