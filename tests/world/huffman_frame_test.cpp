#include "engine/world/huffman_frame.hpp"
#include "engine/world/tile_codec.hpp"
#include "tests/support/reference.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace karst::test {
namespace {

std::string frame_of(const Grid& cells) {
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(cells.words()), cells.word_count() * sizeof(Word));
    std::string frame(huffman_frame_room(bytes.size()), '\0');
    frame.resize(write_huffman_frame(bytes, frame.data()));
    return frame;
}

void expect_read_back(const Grid& cells) {
    Grid read;
    ASSERT_TRUE(TileDecoder().decode_frame(frame_of(cells), cells.bounds(), read));
    EXPECT_TRUE(read == cells);
}

TEST(HuffmanFrame, ZstdReadsItBackAtAnySizeAndShare) {
    for (const Point size : {Point{64, 512}, {130, 171}, {1024, 1024}, {1024, 1025}}) // the last needs two blocks
        for (const int percent : {0, 1, 10, 30, 97, 100}) {
            SCOPED_TRACE(::testing::Message() << size.x << 'x' << size.y << ", " << percent << '%');
            expect_read_back(random_grid(size.x, size.y, percent, size.y));
        }
}

TEST(HuffmanFrame, CodesBytesThatItsSampleMisses) {
    Grid cells(1024, 64);
    for (int i = 0; i < 256; ++i) cells.words()[i] = static_cast<Word>(i) << 8 * (i % 8);
    expect_read_back(cells);
}

TEST(HuffmanFrame, ComesNearTheEntropy) {
    const double bits = -0.15 * std::log2(0.15) - 0.85 * std::log2(0.85);
    EXPECT_LT(static_cast<double>(frame_of(random_grid(1024, 1024, 15, 1)).size()), 1.04 * bits * 1024 * 1024 / 8);
}

TEST(HuffmanFrame, IsNotWrittenWhereItGainsNothing) {
    EXPECT_EQ(frame_of(random_grid(512, 512, 50, 1)), "");
    EXPECT_EQ(frame_of(random_grid(64, 64, 10, 1)), "");
}

} // namespace
} // namespace karst::test
