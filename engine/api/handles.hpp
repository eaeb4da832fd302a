#pragma once
// What stands behind the C API's handles, and the guard that keeps exceptions behind it.

#include "engine/api/explanation_view.hpp"
#include "engine/api/level_view.hpp"
#include "engine/recipe/inspector.hpp"

#include <map>
#include <memory>

struct karst_recipe {
    std::shared_ptr<const karst::Recipe> recipe; ///< shared with the contexts that last used it
    std::vector<std::string> reason_names;
    std::vector<const char*> reasons;
    std::vector<const char*> steps;
    std::vector<std::int32_t> step_runs;
    karst_recipe_info info{};
};

namespace karst::api {

/// What makes and judges the levels of one recipe, with its working memory.
struct Makers {
    explicit Makers(const Recipe& recipe) : generator(recipe), inspector(recipe.for_inspection(), {}, {}) {}

    Generator generator;
    Inspector inspector;
    Level stage;
    Level checked;
    int floor = 0; ///< of the last level, as karst_level counts it
    enum class Last : std::uint8_t { nothing, generated, checked } last = Last::nothing; ///< what can be explained
};

} // namespace karst::api

struct karst_context {
    std::shared_ptr<const karst::Recipe> recipe; ///< which makers and view refer to
    std::optional<karst::api::Makers> makers;
    karst::api::LevelView view;
    karst::api::ExplanationView explanation;
    std::map<std::vector<karst::Reason>, karst::api::ReasonList> swept; ///< what karst_sweep_reasons() last gave
    std::array<char, 1024> error{}; ///< fixed, so that lack of memory can be reported
};

namespace karst::api {

/// Ends the call with KARST_NULL_ARGUMENT if the caller's pointer is null.
void require_pointer(const void* pointer, const char* name);

/// Parses a recipe and applies the overrides, one a line, which may be null.
Setting overridden_source(std::string_view toml, std::string_view name, const char* overrides);

/// The caller owns it.
karst_recipe* handle_for(Recipe read);

/// What karst_generate_floor() makes. The context can then explain it.
const Outcome& generate_floor(karst_context& context, const karst_recipe* recipe, std::uint64_t seed, int floor);

/// Turns the exception being handled into a status and the context's message.
karst_status report_exception(karst_context& context) noexcept;

template <class Work> karst_status guarded(karst_context* context, Work work) noexcept {
    if (context == nullptr) return KARST_NULL_ARGUMENT;
    context->error[0] = '\0';
    try {
        work();
        return KARST_OK;
    } catch (...) {
        return report_exception(*context);
    }
}

/// The same for work that makes a pointer. `*result` is null unless it succeeds.
template <class T, class Make> karst_status guarded(karst_context* context, T** result, Make make) noexcept {
    if (result != nullptr) *result = nullptr;
    return guarded(context, [&] {
        require_pointer(static_cast<const void*>(result), "the place for the result");
        *result = make();
    });
}

} // namespace karst::api
