#include "kernels/text.hpp"

#include "engine/core/grid.hpp"
#include "kernels/dispatch.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace karst::test {
namespace {

/// Exactly as long as its bytes, so that a sanitizer sees a read past it.
std::vector<char> random_lines(int width, int height, std::size_t pitch, std::mt19937& random) {
    std::vector<char> text(pitch * height, '\n');
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) text[y * pitch + x] = random() % 2 == 0 ? '.' : '\xa3';
    return text;
}

TEST(TextKernels, ReadLinesUpToTheFirstWithAnotherByte) {
    std::mt19937 random(1);
    for (int width = 1; width < 200; ++width) {
        const int height = 1 + static_cast<int>(random() % 70);
        const std::size_t pitch = width + 1 + random() % 2;
        std::vector<char> text = random_lines(width, height, pitch, random);
        const int good_lines = width % 3 == 0 ? static_cast<int>(random() % height) : height;
        if (good_lines < height) text[good_lines * pitch + random() % width] = '#'; // a bit away from a wall
        Grid expected(width, good_lines);
        for (int y = 0; y < good_lines; ++y)
            for (int x = 0; x < width; ++x) expected.set({x, y}, text[y * pitch + x] == '.');
        for (const kernels::Table* table : kernels::available_tables()) {
            Grid cells(width, height);
            ASSERT_EQ(table->read_lines({text.data(), pitch, width, height, '.', '\xa3', cells.words()}), good_lines)
                << table->name << ' ' << width;
            ASSERT_TRUE(std::equal(expected.words(), expected.words() + expected.word_count(), cells.words()))
                << table->name << ' ' << width;
        }
    }
}

TEST(TextKernels, CountBytes) {
    std::mt19937 random(2);
    for (std::size_t size = 0; size < 300; ++size) {
        std::vector<char> text(size);
        std::generate(text.begin(), text.end(), [&] { return "\n\x8a\x0b\t"[random() % 4]; });
        for (const kernels::Table* table : kernels::available_tables())
            ASSERT_EQ(table->count_bytes(text.data(), size, '\n'),
                      static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')))
                << table->name << ' ' << size;
    }
}

} // namespace
} // namespace karst::test
