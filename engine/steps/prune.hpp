#pragma once
// Steps that wall up whole regions.

#include "engine/steps/context.hpp"

namespace karst {

struct KeepLargestStep {};

struct FillSmallStep {
    std::int64_t below = 0;
};

Fault apply(const KeepLargestStep& step, StepContext& context);
Fault apply(const FillSmallStep& step, StepContext& context);

} // namespace karst
