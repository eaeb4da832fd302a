// Any text is refused with an Error, or gives a rule that the automaton can run.

#include "engine/core/error.hpp"
#include "engine/steps/rule.hpp"
#include "kernels/kernels.hpp"

#include <cstdlib>

namespace karst {
namespace {

bool is_sound(const Rule& rule) {
    for (const Rule::Term& term : rule.terms) {
        if (term.radius < 0 || term.radius > kernels::max_radius) return false;
        for (const int bound : {term.if_floor, term.if_wall})
            if (bound < 0 || bound > cells_in_square(term.radius) + 1) return false;
    }
    std::size_t terms = 0;
    int stacked = 0;
    for (const Rule::Op op : rule.postfix) {
        terms += op == Rule::Op::next_term ? 1 : 0;
        stacked += op == Rule::Op::next_term ? 1 : -1;
        if (stacked < 1) return false;
    }
    return stacked == 1 && terms == rule.terms.size() && terms <= max_rule_terms;
}

} // namespace
} // namespace karst

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        if (!karst::is_sound(karst::parse_rule({reinterpret_cast<const char*>(data), size}))) std::abort();
    } catch (const karst::Error& error) {
        if (*error.what() == '\0') std::abort();
    }
    return 0;
}
