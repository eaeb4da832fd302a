#pragma once

#include "engine/core/backend.hpp"
#include "kernels/dispatch.hpp"

#include <gtest/gtest.h>

namespace karst::test {

/// A test that runs once for each instruction set of this CPU.
class EachIsa : public ::testing::TestWithParam<const kernels::Table*> {
protected:
    static Backend backend(Counts counts = Counts::automatic) { return {GetParam(), counts}; }
};

/// Round the edges of words, of pairs of words, of vectors, and of the rows that stay in registers.
inline constexpr std::array<Point, 16> awkward_sizes{{{1, 1},
                                                      {2, 9},
                                                      {9, 1},
                                                      {7, 130},
                                                      {130, 7},
                                                      {32, 17},
                                                      {33, 16},
                                                      {63, 20},
                                                      {64, 33},
                                                      {65, 21},
                                                      {80, 45},
                                                      {127, 25},
                                                      {128, 12},
                                                      {129, 30},
                                                      {20, 200},
                                                      {577, 5}}};

} // namespace karst::test

#define KARST_ON_EACH_ISA(Suite)                                                                                       \
    INSTANTIATE_TEST_SUITE_P(Isa, Suite, ::testing::ValuesIn(::karst::kernels::available_tables()),                    \
                             [](const auto& isa) { return isa.param->name; })
