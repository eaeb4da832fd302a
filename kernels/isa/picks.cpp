// The cells of some regions. Each run gets a bit, a word's bits are dealt to the starts of its runs, and a carry from
// there fills the run.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// Those of `starts` whose number among them is a set bit of `choices`.
KARST_INLINE Word chosen_starts(Word starts, Word choices) {
#if defined(__BMI2__) && defined(__x86_64__)
    return __builtin_ia32_pdep_di(choices, starts);
#else
    Word chosen = 0;
    for (; starts != 0; starts &= starts - 1, choices >>= 1) chosen |= starts & (0 - starts) & (0 - (choices & 1));
    return chosen;
#endif
}

void choose_runs(const PickJob& job, Word* choices) {
    const std::uint32_t* label = job.regions.label + job.regions.row_start[job.first_row];
    const std::uint32_t* const region = job.regions.region;
    const std::uint8_t* const wanted = job.wanted;
    for (auto left = static_cast<Index>(job.runs); left > 0; left -= 64, label += 64) {
        Word bits = 0;
#pragma GCC unroll 4
        for (Index run = smaller(left, 64) - 1; run >= 0; --run) bits = 2 * bits + wanted[region[label[run]]];
        *choices++ = bits;
    }
    choices[0] = choices[1] = 0;
}

} // namespace

void pick_regions(const PickJob& job, Word* scratch) {
    choose_runs(job, scratch);
    const auto* const choices = reinterpret_cast<const unsigned char*>(scratch);
    const Index stride = job.floor.stride;
    const Word* const words = job.floor.words;
    Word* const out = job.out;
    std::size_t run = 0;
    for (Index i = job.first_row * stride, end = job.end_row * stride; i < end;) {
        Word carry = 0;
        Word picked = 0;
        const Index row_end = i + stride;
        do {
            const Word here = words[i];
            const Word starts = here & ~(2 * here + carry);
            Word next = 0;
            __builtin_memcpy(&next, choices + run / 8, sizeof next);
            out[i] = picked = here & ~(here + chosen_starts(starts, next >> run % 8) + (picked >> 63 & here));
            run += popcount(starts);
            carry = here >> 63;
        } while (++i < row_end);
    }
}

} // namespace karst::kernels::KARST_ISA
