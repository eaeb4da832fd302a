#pragma once

#include "engine/analysis/surveyor.hpp"
#include "engine/analysis/verdict.hpp"
#include "engine/core/random.hpp"

#include <memory>
#include <vector>

namespace karst {

/// Keeps one value of each type from level to level, so that steps reuse their working memory.
class Scratch {
public:
    template <class T> T& get() {
        static constexpr char tag = 0; // its address stands for T
        for (const auto& [key, value] : values_)
            if (key == &tag) return *static_cast<T*>(value.get());
        return *static_cast<T*>(values_.emplace_back(&tag, std::make_shared<T>()).second.get());
    }

private:
    std::vector<std::pair<const void*, std::shared_ptr<void>>> values_;
};

/// What a step works with. A step is an options struct and `Fault apply(const Options&, StepContext&)`.
struct StepContext {
    Level& level;
    Random& random;
    Surveyor& surveyor;
    Scratch& scratch;
};

} // namespace karst
