#include "engine/core/error.hpp"
#include "engine/steps/noise.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/reference.hpp"

namespace karst::test {
namespace {

using Words = std::array<std::uint32_t, 4>;

// The known answers that Random123 publishes.
TEST(Threefry, GivesThePublishedVectors) {
    EXPECT_EQ(reference_threefry({}, {}), (Words{0x531c7e4f, 0x39491ee5, 0x2c855a92, 0x3d6abf9a}));
    EXPECT_EQ(reference_threefry({~0U, ~0U, ~0U, ~0U}, {~0U, ~0U, ~0U, ~0U}),
              (Words{0xc4189358, 0x1c9cc83a, 0xd5881c67, 0x6a0a89e0}));
    EXPECT_EQ(reference_threefry({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
                                 {0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89}),
              (Words{0x4aa71d8f, 0x734738c2, 0x431fc6a8, 0xae6debf1}));
}

class Stream : public EachIsa {};

TEST_P(Stream, IsThreefryOverACounter) {
    CounterStream stream;
    stream.reseed(0x500000007, *GetParam());
    for (const std::uint32_t step : {3, 4}) {
        stream.rekey(2, step);
        for (std::uint32_t i = 0; i < 200; ++i)
            ASSERT_EQ(stream.bits(), reference_threefry({i / 4, 0, 0, 1}, {7, 5, 2, step})[i % 4]);
    }
}

TEST_P(Stream, GivesTheSameWordsInBatchesAndOnlyIfWanted) {
    CounterStream plain(9);
    CounterStream stream;
    stream.reseed(9, *GetParam());
    for (const int count : {0, 63, 0, 1, 200, 58}) {
        int drawn = 0;
        stream.bits_if(false);
        stream.draw_words(count, [&](std::uint32_t word) { drawn += word == plain.bits() ? 1 : 0; });
        EXPECT_EQ(drawn, count);
        EXPECT_EQ(stream.bits_if(true), plain.bits());
    }
}

KARST_ON_EACH_ISA(Stream);

std::uint32_t noise_value(Point cell, const Words& key) {
    std::uint32_t value = 0;
    for (std::uint32_t block = 0; block < 3; ++block) {
        const Words planes = reference_threefry({cell.x / 32U, static_cast<std::uint32_t>(cell.y), block, 0}, key);
        for (std::uint32_t i = 0; i < 4; ++i) value |= ((planes[i] >> (cell.x % 32)) & 1) << (4 * block + i);
    }
    return value;
}

class Noise : public EachIsa {};

TEST_P(Noise, EqualsTheReferenceAtAnySizeAndPlace) {
    const CounterStream stream(0xfedcba9876543210, 4, 1);
    std::size_t round = 0;
    for (const Point size : awkward_sizes) {
        NoiseStep step;
        step.threshold = std::array{1843, 0, 4096, 1, 4095, 2048, 2730, 2816, 256}[round++ % 9];
        const Point origin = round % 2 == 0 ? Point{} : Point{999'968, 70'001};
        Grid floor(size.x, size.y);
        fill_noise(floor, step, stream, origin, backend());
        EXPECT_TRUE(floor ==
                    grid_where(size.x, size.y,
                               [&](Point cell) { return noise_value(origin + cell, stream.key()) >= step.threshold; }))
            << size.x << 'x' << size.y;
    }
}

TEST_P(Noise, NeighbouringSeedsAgreeOnlyByChance) {
    NoiseStep step;
    step.threshold = 2048;
    Grid first(256, 256);
    Grid second(256, 256);
    fill_noise(first, step, CounterStream(1), {}, backend());
    fill_noise(second, step, CounterStream(2), {}, backend());
    for (std::size_t i = 0; i < first.word_count(); ++i) first.words()[i] ^= second.words()[i];
    EXPECT_NEAR(backend().count(first), 32768, 4 * 128);
}

TEST_P(Noise, ForcingAnInstructionSetGivesIt) { EXPECT_EQ(&kernels_for(GetParam()->name), GetParam()); }

KARST_ON_EACH_ISA(Noise);

TEST(Dispatch, PicksTheWidestAndRefusesTheUnknown) {
    for (const kernels::Table* table : kernels::available_tables())
        EXPECT_GE(kernels_for("auto").vector_words, table->vector_words);
    EXPECT_THROW(kernels_for("mmx"), Error);
}

} // namespace
} // namespace karst::test
