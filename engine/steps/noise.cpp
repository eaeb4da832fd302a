#include "engine/steps/noise.hpp"

#include "engine/steps/varying_noise.hpp"

#include <algorithm>

namespace karst {
namespace {

template <class Stream> void draw_by_rows(Grid& floor, std::uint64_t threshold, Stream& shared) {
    Stream stream = shared; // a local copy stays in registers
    for (int y = 0; y < floor.height(); ++y) {
        for (int i = 0; i < floor.stride(); ++i) {
            Word word = 0;
            for (int bit = 0, end = std::min(64, floor.width() - 64 * i); bit < end; ++bit)
                word |= Word{stream.draw() >= threshold} << bit;
            floor.row(y)[i] = word;
        }
    }
    shared = stream;
}

template <class Stream> void draw_by_columns(Grid& floor, std::uint64_t threshold, Stream& shared) {
    Stream stream = shared;
    floor.reset(floor.width(), floor.height());
    for (int x = 0; x < floor.width(); ++x)
        for (int y = 0; y < floor.height(); ++y) floor.row(y)[x >> 6] |= Word{stream.draw() >= threshold} << (x & 63);
    shared = stream;
}

} // namespace

void fill_noise(Grid& floor, const NoiseStep& step, const CounterStream& stream, Point origin, const Backend& backend) {
    assert(step.strength == 0);
    const auto& key = stream.key();
    backend.kernels->noise({.key = {key[0], key[1], key[2], key[3]},
                            .threshold = static_cast<std::uint32_t>(step.threshold),
                            .left = static_cast<std::uint32_t>(origin.x),
                            .top = static_cast<std::uint32_t>(origin.y),
                            .width = floor.width(),
                            .height = floor.height(),
                            .out = floor.words()});
}

Fault apply(const NoiseStep& step, StepContext& context) {
    Grid& floor = context.level.edit_floor();
    context.random.visit([&]<class Stream>(Stream& stream) {
        if constexpr (std::is_same_v<Stream, CounterStream>) {
            if (step.strength == 0)
                fill_noise(floor, step, stream, {}, context.surveyor.backend());
            else
                context.scratch.get<VaryingNoise>().fill(floor, step, stream, {}, context.surveyor.backend());
        } else if (step.by_columns) {
            draw_by_columns(floor, step.threshold, stream);
        } else {
            draw_by_rows(floor, step.threshold, stream);
        }
    });
    return Fault::none;
}

} // namespace karst
